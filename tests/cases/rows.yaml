# --max-pairs 1 shows that a condition forms none.

a window and a difference form no pairs:
  columns: {id: text, who: text, day: date}
  assert: not any(o in t where same(who) and o.id != id and abs(day - o.day) < 2 days)
  args: [--max-pairs, "1"]
  files: {t.csv: "id,who,day\n1,a,2026-01-01\n2,a,2026-01-02\n3,a,2026-01-04\n3,a,2026-01-05\n"}
  want: {t: "FFTT"}

a running total forms no pairs:
  columns: {day: date, amount: money}
  assert: sum(o.amount for o in t where o.day <= day) <= 100
  args: [--max-pairs, "1"]
  files: {t.csv: "day,amount\n2026-01-03,0.01\n2026-01-01,60\n2026-01-02,40\n"}
  want: {t: "FTT"}

a moving median forms no pairs:
  columns: {n: integer, x: number, want: number}
  assert: median(o.x for o in other t where o.n >= n - 2 and o.n <= n + 1) = want
  args: [--max-pairs, "1"]
  files: {t.csv: "n,x,want\n1,9,2\n2,2,7\n3,5,7\n4,7,3.5\n9,1,1\n"}
  want: {t: "TTTT?"}
  reasons: [undefined]

distinct values in a window form no pairs:
  columns: {n: integer, x: text, want: integer}
  assert: distinct(o.x for o in other t where o.n <= n) = want
  args: [--max-pairs, "1"]
  files: {t.csv: "n,x,want\n1,a,0\n2,b,1\n3,a,2\n4,c,2\n5,d,4\n"}
  want: {t: "TTTTF"}

all compares with the record without pairs:
  columns: {entry: text, cur: text}
  assert: all(o.cur = cur for o in t where same(entry))
  args: [--max-pairs, "1"]
  files: {t.csv: "entry,cur\nA,EUR\nA,EUR\nB,EUR\nB,USD\nC,EUR\nC,\n"}
  want: {t: "TTFF??"}

anything else forms pairs within the keys:
  columns: &near {who: text, number: text}
  assert: &typo not any(o in other t where same(who) and edit_distance(o.number, number) <= 1)
  files: &numbers {t.csv: "who,number\na,INV-100\na,INV-10\na,PO-7\nb,INV-100\n"}
  want: {t: "FFTT"}

too many pairs are refused:
  columns: *near
  assert: *typo
  args: [--max-pairs, "9"]
  files: *numbers
  error: ["`rule` would compare 10 pairs", "--max-pairs"]

a condition on the row alone is no match key:
  columns: {id: text, status: text}
  assert: not any(o in other t where o.status = "open")
  files: {t.csv: "id,status\n1,closed\n2,\n"}
  want: {t: "?T"}

the least of no rows is blank:
  columns: {who: text, x: integer}
  assert: otherwise(min(o.x for o in other t where same(who)), 0) = 0
  files: {t.csv: "who,x\na,1\nb,2\nb,\n"}
  want: {t: "T?F"}

the previous row is in order, not in position:
  columns: {n: integer, book: text}
  assert: previous(o in t where same(book) order by o.n) is blank or previous(o in t where same(book) order by o.n).n = n - 1
  files: {t.csv: "n,book\n4,a\n1,a\n2,a\n7,b\n7,b\n"}
  want: {t: "FTT??"}

the row in force on a date:
  book: |
    tables:
      lines: {columns: {role: text, day: date, rate: money}}
      rates: {columns: {role: text, since: date, rate: money}}
    assertions:
      on_card:
        for: lines
        assert: rate <= last(r in rates where r.role = role and r.since <= day order by r.since).rate
  files:
    lines.csv: "role,day,rate\nx,2026-01-31,110\nx,2026-02-01,110\nx,2025-01-01,1\ny,2026-03-01,1\n"
    rates.csv: "role,since,rate\nx,2026-02-01,110\nx,2026-01-01,100\ny,2026-01-01,5\ny,2026-01-01,6\n"
  want: {lines: "FT??"}
  reasons: [no_match, ambiguous_match]

a refund cancels one charge:
  columns: {who: text, day: date, amount: money}
  assert: pair(o in t where same(who) and o.amount = -amount order by day, o.day) is present
  files: {t.csv: "who,day,amount\na,2026-01-02,5\na,2026-01-01,5\na,2026-01-09,-5\nb,2026-01-01,5\nb,2026-01-01,5\nb,2026-01-09,-5\n"}
  want: {t: "FTT??T"}

conditions nest:
  book: |
    tables:
      orders: {key: id, columns: {id: text, day: date}}
      lines: {columns: {order: text, sku: text}}
      recalls: {columns: {sku: text, since: date}}
    assertions:
      nothing_recalled:
        for: orders
        assert: >
          not any(l in lines where l.order = id
                  and any(r in recalls where r.sku = l.sku and r.since <= day))
  files:
    orders.csv: "id,day\nA,2026-01-01\nB,2026-02-01\nC,\nD,\n"
    lines.csv: "order,sku\nA,p\nB,q\nB,p\nC,p\nD,q\n"
    recalls.csv: "sku,since\np,2026-01-15\n"
  want: {orders: "TF?T"}

groups and whole tables get verdicts, which lines can take:
  book: |
    tables:
      lines:
        columns: {entry: text, amount: money}
        links: {whole: {to: entries, by: entry}}
    groups:
      entries: {of: lines, by: entry}
      ledger: {of: lines}
    assertions:
      balances: {for: entries, assert: sum(l.amount for l in members) = 0}
      in_sound_entry: {for: lines, assert: verdict(whole)}
      is_small: {for: ledger, assert: count(l in members) < 4}
  files: {lines.csv: "entry,amount\nB,7\nA,5\nA,-5\n,0\n"}
  want: {lines: "FTT?", entries: "FT?", ledger: "F"}

lists and nested fields come from JSON:
  book: |
    tables:
      t:
        columns:
          tags: list of text
          head: {fields: {total: money}}
          lines: {type: list, fields: {amount: money}}
    assertions:
      adds_up: {for: t, assert: sum(l.amount for l in lines) = head.total}
      not_void: {for: t, assert: '"void" not in tags'}
  files:
    t.jsonl: |
      {"tags": [], "head": {"total": 0.3}, "lines": [{"amount": 0.1}, {"amount": "0.20"}]}
      {"tags": ["void"], "head": {"total": 0}, "lines": []}
      {"tags": ["a"], "head": {"total": 1}, "lines": [{"amount": 1}, {"amount": "n/a"}]}
      {"tags": ["a"], "head": null, "lines": [{"amount": 1}]}
  want: {t: "TF??"}
  reasons: [unreadable, blank]

the first supplied column is chosen for the run, not for the record:
  columns: {card: text, centre: text, other: text}
  assert: first_supplied(card, centre, other) = "x"
  files: {t.csv: "centre,other\nx,y\ny,x\n,x\n"}
  want: {t: "TF?"}

an optional assertion is left out only for missing input:
  book: &optional |
    tables:
      t: {columns: {a: integer, b: integer, c: integer}}
    assertions:
      first: {for: t, optional: true, assert: a > 0}
      second: {for: t, optional: true, assert: b > 0}
      third: {for: t, assert: c > 0 or a > 1}
  files: &partial {t.csv: "a,z\n2,x\n1,x\n,x\n0,x\n"}
  want: {t: "T??F"}

skipping what is missing makes every assertion optional:
  book: *optional
  args: [--skip-missing]
  files: *partial
  want: {t: "TT?F"}

a judgment is uncertain without a model, and decides nothing that rules can:
  columns: {text: text, amount: money}
  assert: "amount < 10 or (amount < 99 and ask business_expense@1(text: text))"
  files: {t.csv: "text,amount\nPens,5\nPens,50\n,50\nPens,500\n"}
  want: {t: "T??F"}
  reasons: [no_model, blank]
