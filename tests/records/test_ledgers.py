"""Invented samples of the ledgers that accounting programs export."""

import pytest

COLUMNS = "day:date amount:money"
FEC_HEADERS = (
    "JournalCode|JournalLib|EcritureNum|EcritureDate|CompteNum|CompteLib|CompAuxNum|CompAuxLib|"
    "PieceRef|PieceDate|EcritureLib|{}|EcritureLet|DateLet|ValidDate|Montantdevise|Idevise\r\n"
)
FEC_LINE = "AC|Achats|001|20260314|060400|Études|||F1|20260301|{}|{}|||20260331||\r\n"
JOURNAL = """\
Journal,,,,
,,,,
,Date,Account,Debit,Credit
7,,,,
,03/14/2026,Rent,120.50,
,03/14/2026,Bank,,120.50
Total for 7,,,120.50,120.50
8,,,,
,03/15/2026,Opening Balance,30.00,
9,,,,
,03/15/2026,Bank,,30.00
Total for 8,,,30.00,30.00
,TOTAL,,150.50,150.50
,,,,
"Cash Basis Monday, March 16, 2026 09:20 PM GMTZ",,,,
"""


def datev(fiscal_year, start, end, *days):
    meta = (
        f'"EXTF";700;21;"Buchungsstapel";12;20260401000000000;;"RE";"";"";1001;1;{fiscal_year};4;'
        f'{start};{end};"Test";"";1;;0;"EUR";;;;;;;;;\r\n'
        "Umsatz (ohne Soll/Haben-Kz);Soll/Haben-Kennzeichen;WKZ Umsatz;Konto;Belegdatum\r\n"
    )
    lines = (f'1{n},50;"{"SH"[n % 2]}";"";1200;{day}\r\n' for n, day in enumerate(days))
    return (meta + "".join(lines)).encode("cp1252")


def test_a_datev_batch_takes_its_year_and_currency_from_the_first_row(read):
    mapping = {"t.day": "Belegdatum", "t.amount": "Umsatz (ohne Soll/Haben-Kz)"}
    mapping |= {"t.amount.sign": "Soll/Haben-Kennzeichen", "t.currency": "WKZ Umsatz"}
    data = datev(20250701, 20251201, 20260131, "3112", "201", "0301", "1511", "1503", "3102")
    result = read(data, f"{COLUMNS} currency", mapping=mapping)
    assert result["day"] == ["2025-12-31", "2026-01-02", "2026-01-03", "2025-11-15", "?", "?"]
    assert result["amount"][:2] == ["10.50", "-11.50"]
    assert set(result["currency"]) == {"EUR"}
    assert (result.report.layout["format"], result.set_aside) == ("datev", {1: "title"})


@pytest.mark.parametrize("separator", ["|", "\t"])
@pytest.mark.parametrize("encoding", ["iso-8859-15", "cp1252", "utf-8"])
@pytest.mark.parametrize(
    ("headers", "sides"),
    [
        ("Debit|Credit", ["0000001234,56|0000000000,00", "0,00|+1234,56", "5,00-|0,00", "|7,00+"]),
        ("Montant|Sens", ["1234,56|D", "0001234,56|C", "-5,00|D", "7,00|C"]),
        ("Montant|Sens", ["1234,56|+1", "1234,56|-1", "5,00-|+1", "7,00|-1"]),
    ],
)
def test_a_french_fec_is_read(read, separator, encoding, headers, sides):
    labels = ["Main d'œuvre 5 €", "Total", 'Écran 24"', "Solde"]
    text = FEC_HEADERS.format(headers) + "".join(map(FEC_LINE.format, labels, sides))
    data = text.replace("|", separator).encode(encoding)
    result = read(data, "EcritureDate:date CompteNum EcritureLib montant:money", name="FEC.txt")
    assert result["montant"] == ["1234.56", "-1234.56", "-5.00", "-7.00"]
    assert result["EcritureLib"] == labels
    assert set(result["EcritureDate"] + result["CompteNum"]) == {"2026-03-14", "060400"}


def test_a_brazilian_statement_is_read(read):
    text = (
        "Extrato de conta corrente;;;\n\nData;Histórico;Valor;Saldo\n"
        "01/03/2026;SALDO ANTERIOR;;5.000,00 C\n"
        "02/03/2026;Padaria São João;R$ 1.234,56 D;3.765,44 C\n"
        "13/03/2026;Total Distribuidora;100,00 C;3.865,44 C\n"
        "13/03/2026;Saldo do dia;3.865,44 C;\n"
        "14/03/2026;Tarifa;R$ 10,00;3.855,44 C\n"
        "Total;;R$ 1.144,56;\n"
        ";Saldo final;3.855,44 C;\n"
        "Emitido em 15/03/2026 às 10:30;;;\n"
    )
    result = read(text.encode("latin-1"), "data:date historico valor:money")
    assert result["valor"] == ["1234.56", "-100.00", "10.00"]
    assert result["historico"][0] == "Padaria São João"
    assert result["data"] == ["2026-03-02", "2026-03-13", "2026-03-14"]
    reasons = ["title", "balance", "balance", "total", "balance", "footer"]
    assert list(result.set_aside.values()) == reasons
    assert [total.agrees for total in result.report.printed_totals] == [True]


def test_a_dated_balance_needs_the_arithmetic(read):
    rows = "day;text;amount\n2026-03-01;Saldo inicial;100,00\n2026-03-02;Luz;-30,25\n"
    assert read(f"{rows}2026-03-31;Saldo final;69,75\n", COLUMNS).rows == [3]
    result = read(f"{rows}2026-03-31;Saldo final;50,00\n", COLUMNS)
    assert result.rows == [2, 3, 4]
    assert "could be a balance" in result.notes


def test_a_posting_called_a_balance_is_a_record(read):
    data = (
        "day,account,text,amount\n2026-03-01,1200,Saldo anterior,5.00\n2026-03-02,1300,Luz,6.00\n"
    )
    assert read(data, COLUMNS).rows == [2, 3]


def test_a_heading_is_set_aside_where_a_total_closes_it(read):
    result = read(JOURNAL, "date:date amount:money")
    assert result["amount"] == ["120.50", "-120.50", "30.00", None, "-30.00"]
    assert result.set_aside == {
        1: "title",
        4: "group_heading",
        7: "subtotal",
        8: "group_heading",
        12: "subtotal",
        13: "total",
        15: "footer",
    }
    printed = [(t.column, t.printed, t.agrees) for t in result.report.printed_totals]
    assert printed == [("amount.debit", "150.50", True), ("amount.credit", "150.50", True)]


@pytest.mark.parametrize("kind", ["text", "integer"])
def test_a_heading_feeds_a_column_that_its_lines_leave_blank(read, kind):
    data = JOURNAL.replace("9,,,,\n", "")
    result = read(data, f"entry:{kind} date:date amount:money", mapping={"t.entry": "column 1"})
    assert result["entry"] == ["7", "7", "8", "8"]


def test_a_supplier_called_balance_is_a_record(read):
    rows = "".join(f"2026-03-0{day},Acme,{day}.10\n" for day in range(1, 5))
    assert len(read(f"day,supplier,amount\n,Balance,45.00\n{rows}", COLUMNS).rows) == 5


def test_a_days_total_has_a_date(read):
    rows = "13/03/2026;Gás;20,15\n13/03/2026;Luz;10,00\n13/03/2026;Total do dia;30,15\n"
    result = read(f"day;text;amount\n{rows}14/03/2026;Pix;1,00\n;Total do período;31,15\n", COLUMNS)
    assert result.set_aside == {4: "subtotal", 6: "total"}
