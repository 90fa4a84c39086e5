an overflow clouds one record only:
  columns: {a: number, b: number, c: number}
  assert: a * b = c
  files: {t.csv: "a,b,c\n99999999999999999999999999999999999999,10,1\n0.000000000001,2000000000000,2\n1.5,1.5,2.26\n"}
  want: {t: "?TF"}
  reasons: [undefined]

thirty-eight digits compare exactly beside twelve places:
  columns: {a: number, b: number}
  assert: a + 1 > b
  files: {t.csv: "a,b\n99999999999999999999999999999999999998,99999999999999999999999999999999999998\n0.000000000001,1.000000000001\n99999999999999999999999999999999999999,0\n"}
  want: {t: "TF?"}

a thirteenth place is unreadable, never rounded:
  columns: {id: text, a: number}
  assert: a = 1
  files: {t.csv: "id,a\nx,1.0000000000001\ny,1.0000000000000\n"}
  want: {t: "?T"}
  reasons: [unreadable]

a quotient has twelve places, rounded away from zero:
  columns: {a: number, b: number, c: number}
  assert: a / b = c
  files: {t.csv: "a,b,c\n2,3,0.666666666667\n-2,3,-0.666666666667\n0.000000000001,2,0.000000000001\n1,3,0.33\n"}
  want: {t: "TTTF"}

a remainder takes the sign of the dividend:
  columns: {a: integer, b: integer, c: integer}
  assert: a % b = c
  files: {t.csv: "a,b,c\n-7,3,-1\n7,-3,1\n-7,3,2\n7,0,0\n"}
  want: {t: "TTF?"}

integers do not wrap at sixty-four bits:
  columns: {id: text, a: integer}
  assert: a + a > a
  files: {t.csv: "id,a\nx,9223372036854775807\n"}
  want: {t: "T"}

a sum that overflows clouds its own group:
  columns: {who: text, a: number}
  assert: sum(o.a for o in t where same(who)) > 0
  files: {t.csv: "who,a\nx,90000000000000000000000000000000000000\nx,90000000000000000000000000000000000000\ny,0.5\ny,-0.75\n"}
  want: {t: "??FF"}

counts subtract below zero:
  columns: {who: text, a: integer}
  assert: count(o in t where same(who)) - count(o in t) < 0
  files: {t.csv: "who,a\nx,1\ny,2\n"}
  want: {t: "TT"}

an unknown member might be the one:
  columns: {a: integer, b: integer}
  assert: a in [1, b]
  files: {t.csv: "a,b\n1,\n2,\n2,2\n2,3\n"}
  want: {t: "T?TF"}

a key that a map lacks is undefined:
  book: "params: {limits: {meals: 80.00, 0100: 5}}\n"
  columns: {kind: text, amount: money}
  assert: amount <= limits[kind]
  files: {t.csv: "kind,amount\nmeals,80\n0100,6\nother,1\n"}
  want: {t: "TF?"}
  reasons: [undefined]

maps nest, and may hold lists of codes:
  book: "params: {codes: {UK: {meals: [5811, 0742]}, DE: {meals: [5812]}}}\n"
  columns: {country: text, kind: text, code: text}
  assert: code in codes[country][kind]
  files: {t.csv: "country,kind,code\nUK,meals,0742\nDE,meals,5811\nDE,rail,4112\n"}
  want: {t: "TF?"}

two currencies do not mix:
  book: |
    tables:
      t:
        columns: {net: {type: money, currency: cur}, cur: text, cap: {type: money, currency: EUR}}
    assertions:
      capped: {for: t, assert: net <= cap}
  files: {t.csv: "net,cur,cap\n5,EUR,9\n10,EUR,9\n5,USD,9\n5,,9\n"}
  want: {t: "TF??"}
  reasons: [currency_mismatch, blank]

amounts that share a currency cell always mix:
  book: |
    tables:
      t:
        columns: {net: &m {type: money, currency: cur}, tax: *m, total: *m, cur: text}
    assertions:
      adds_up: {for: t, assert: net + tax = total and total <= 100}
  files: {t.csv: "net,tax,total\n5,1,6\n5,1,7\n"}
  want: {t: "TF"}

a sum over two currencies is unknown:
  book: |
    tables:
      t: {columns: {entry: text, amount: {type: money, currency: cur}, cur: text}}
    assertions:
      balances: {for: t, assert: sum(o.amount for o in t where same(entry)) = 0}
  files: {t.csv: "entry,amount,cur\nA,5,EUR\nA,-5,EUR\nB,5,EUR\nB,-5,USD\nC,1,USD\n"}
  want: {t: "TT??F"}
  reasons: [currency_mismatch, currency_mismatch]

an equal amount in another currency is no sure duplicate:
  book: |
    tables:
      t: {columns: {who: text, amount: {type: money, currency: cur}, cur: text}}
    assertions:
      once: {for: t, assert: "not any(o in other t where same(who, amount))"}
  files: {t.csv: "who,amount,cur\na,5,EUR\na,5,EUR\nb,5,EUR\nb,5,USD\nb,6,USD\n"}
  want: {t: "FF??T"}

an open-ended date survives arithmetic:
  columns: {day: date, until: date}
  assert: day <= until + 30 days
  files: {t.csv: "day,until\n2026-01-01,9999-12-31\n2026-03-01,2026-01-01\n"}
  want: {t: "TF"}

a timestamp's day is the book's:
  book: "timezone: Pacific/Auckland\n"
  columns: {at: timestamp, day: date}
  assert: date(at) = day
  files: {t.csv: "at,day\n2026-01-01T12:00:00Z,2026-01-02\n2026-01-01T12:00:00Z,2026-01-01\n"}
  want: {t: "TF"}
