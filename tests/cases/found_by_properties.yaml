# Each case is cut down from a random one on which the engine and the reference once disagreed.

a number beyond 64 bits can be subtracted:
  columns: {a: number, b: number}
  assert: a - b < 0 and -b < 0
  files: {t.csv: "a,b\n1,10000000000000000000\n2,1\n"}
  want: {t: "TF"}

a bound without a currency rules out a row in another currency:
  columns: {amount: "{type: money, currency: code}", code: text, floor: money}
  assert: any(o in other t where o.amount > floor and o.amount < amount)
  files: {t.csv: "amount,code,floor\n5,EUR,9\n5,USD,1\n"}
  want: {t: "F?"}

bounds in two currencies are judged one by one:
  columns:
    amount: "{type: money, currency: USD}"
    floor: "{type: money, currency: EUR}"
  assert: any(o in other t where o.amount >= floor and o.amount < amount)
  files: {t.csv: "amount,floor\n1,0\n2,0\n"}
  want: {t: "F?"}

a fallback without a currency matches any currency:
  columns: {amount: "{type: money, currency: EUR}", paid: "{type: money, currency: EUR}"}
  assert: any(o in t where o.amount = otherwise(paid, 0))
  files: {t.csv: "amount,paid\n0,\n5,7\n"}
  want: {t: "TF"}

a sum over no rows bounds any currency:
  columns: {amount: "{type: money, currency: EUR}"}
  assert: any(o in t where o.amount > sum(v.amount for v in t where v.amount < amount))
  files: {t.csv: "amount\n1\n2\n"}
  want: {t: "TT"}

amounts with one currency cell mix through a fallback:
  columns: {net: &amount "{type: money, currency: code}", tax: *amount, code: text}
  assert: net + otherwise(tax, 0) <= 10
  files: {t.csv: "net,tax,code\n5,1,\n5,6,\n5,,\n5,1,EUR\n"}
  want: {t: "TFTT"}

equal amounts in two currencies form two groups:
  book: |
    tables:
      t: {columns: {amount: {type: money, currency: code}, code: text}}
    groups:
      g: {of: t, by: amount}
    assertions:
      in_euros: {for: g, assert: currency(amount) = "EUR"}
  files: {t.csv: "amount,code\n5,EUR\n5,USD\n5,EUR\n"}
  want: {g: "TF"}

a missing currency is not the reason where the amount is blank:
  book: |
    tables:
      t: {columns: {amount: &amount {type: money, currency: code}, cap: *amount, code: text}}
    assertions:
      within_cap: {for: t, optional: true, assert: any(o in other t where o.amount <= cap)}
      always: {for: t, assert: "true"}
  files: {t.csv: "amount,cap\n1,\n2,5\n"}
  want: {t: "?T"}
