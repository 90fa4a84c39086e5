# What the words in headers mean, whatever the book. Words are in lower case, without accents.

# An English word, then its short forms and its French, German, Spanish and Portuguese.
same:
  account: acc acct compte konto sachkonto cuenta conta
  amount: amt sum spend spent montant somme betrag umsatz summe importe monto valor montante vlr vl
  balance: solde saldo
  birth: born dob naissance geburt nacimiento nascimento
  card: carte karte tarjeta cartao
  cardholder: titulaire porteur karteninhaber titular portador
  category: categorie kategorie categoria
  centre: center centro stelle
  code: cod codigo kz kennzeichen schlussel
  cost: cout kosten coste costo custo
  credit: haben credito haber
  currency: ccy cur curr devise monnaie wahrung waehrung wkz moneda divisa moeda
  date: dt when datum tag fecha data
  debit: soll debito debe
  department: dept departement abteilung departamento
  description: desc descr libelle beschreibung buchungstext verwendungszweck descripcion concepto descricao historico
  document: doc piece beleg documento
  due: echeance falligkeit vencimiento vencimento
  employee: employe salarie mitarbeiter empleado funcionario
  gross: ttc brutto bruto
  invoice: inv facture rechnung factura fatura
  limit: plafond limite
  line: ligne zeile linea linha
  merchant: retailer commercant handler haendler comercio establecimiento estabelecimento
  name: nom nombre nome
  net: ht netto neto liquido
  number: n no nr nbr num numero nummer
  order: commande bestellung pedido
  payee: beneficiaire empfanger empfaenger beneficiario favorecido
  payment: paiement reglement zahlung pago pagamento
  posting: comptabilisation ecriture buchung asiento lancamento
  price: prix preis precio preco
  purchase: achat kauf compra
  quantity: qty quantite menge anzahl cantidad quantidade qtd
  rate: taux kurs satz tasa taxa
  reference: ref referenz referencia
  salary: salaire gehalt lohn salario sueldo
  supplier: fournisseur creancier lieferant kreditor proveedor acreedor fornecedor credor
  tax: vat gst tva mwst ust steuer iva impuesto imposto
  total: gesamt
  transaction: tran trans trx txn operation transaktion transaccion operacion transacao
  year: annee exercice jahr ano exercicio

idle: d da das de del des di do du el in l la le of the

# What a word says of its column's values.
money: amount cost total value price balance debit credit salary wage pay paid fee charge tax gross net limit budget premium discount
measure: quantity count hours days miles km units weight age rate ratio percent pct score year month period
code: id number code reference key centre zip postcode phone iban mcc sku cpf cnpj siret siren
thing: account invoice order card line document employee customer supplier vendor merchant transaction type batch journal time

# A header with one of these is not the plain thing: a credit limit is no amount paid.
narrowing: balance birth budget created due expiry hire limit original outstanding price rate salary tax updated debit credit

# A book with one of these in its title or a table's name expects amounts that cancel out.
double_entry: ledger ledgers journal journals entry entries postings
