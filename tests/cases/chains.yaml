a chain is followed to any depth:
  columns: &staff {id: text, boss: text, sought: text}
  assert: &reaches sought in chain(o.boss for o in t where o.id = id)
  files: {t.csv: "id,boss,sought\na,,b\nb,a,a\nc,b,a\nd,c,a\ne,d,f\nf,e,f\n"}
  want: {t: "FTTTFF"}

a circle ends a chain:
  columns: *staff
  assert: *reaches
  files: {t.csv: "id,boss,sought\na,b,a\nb,c,z\nc,a,b\nd,a,d\ne,e,e\n"}
  want: {t: "TFTFT"}

a gap leaves open only what lies beyond it:
  columns: *staff
  assert: *reaches
  files: {t.csv: "id,boss,sought\na,gone,gone\nb,a,a\nc,b,z\n,a,a\nd,,\n"}
  want: {t: "TT???"}
  reasons: [no_match, blank, blank]

every branch of a chain is followed:
  columns: *staff
  assert: *reaches
  files: {t.csv: "id,boss,sought\na,b,d\na,c,z\nb,,z\nc,d,d\nd,,a\n"}
  want: {t: "TFFTF"}

a chain keeps to the rows in force:
  book: &dated |
    tables:
      lines: {columns: {who: integer, boss: integer, since: date, until: date}}
      t: {columns: {approver: integer, claimant: integer, day: date}}
    assertions:
      independent:
        for: t
        assert: >
          claimant not in chain(o.boss for o in lines where o.who = approver and o.since <= day
                                and (o.until is blank or day <= o.until))
  files:
    lines.csv: "who,boss,since,until\n1,,2020-01-01,\n2,1,2020-01-01,\n3,1,2020-01-01,2026-03-31\n3,2,2026-04-01,\n4,3,2020-01-01,\n5,4,2020-01-01,soon\n6,x,2020-01-01,\n"
    t.csv: "approver,claimant,day\n4,2,2026-03-31\n4,2,2026-04-01\n4,2,2019-01-01\n4,2,\n5,2,2026-04-01\n6,2,2026-04-01\n9,2,2026-04-01\n"
  want: {t: "TF?????"}
  reasons: [no_match, blank, unreadable, unreadable, no_match]

a chain without its table is uncertain:
  book: *dated
  files: {t.csv: "approver,claimant,day\n4,2,2026-03-31\n"}
  want: {t: "?"}
  reasons: [missing_input]

a chain without the column that it follows is uncertain:
  columns: *staff
  assert: *reaches
  files: {t.csv: "id,sought\na,b\nb,a\n"}
  want: {t: "??"}
  reasons: [missing_input, missing_input]

further match keys hold along a chain:
  columns: {firm: text, id: text, boss: text, sought: text}
  assert: sought in chain(o.boss for o in t where o.id = id and same(firm))
  files: {t.csv: "firm,id,boss,sought\nx,a,b,c\nx,b,,c\ny,a,b,c\ny,b,c,a\ny,c,,a\n"}
  want: {t: "FFTFF"}

a chain's pairs are limited:
  columns: *staff
  assert: *reaches
  args: [--max-pairs, "5"]
  files: {t.csv: "id,boss,sought\na,,b\nb,a,a\nc,b,a\n"}
  error: [pairs, --max-pairs]

rows are listed in their order:
  columns: &lines {claim: text, n: integer, item: text, want: text}
  assert: join(list(o.item for o in t where same(claim) order by o.n), "+") = want
  files: {t.csv: "claim,n,item,want\nA,2,a,z+a\nA,1,z,a+z\nB,1,y,x+y\nB,1,x,x+y\nC,,x,x\nD,1,,x\n"}
  want: {t: "TFTT??"}

a list of no rows is empty, and unknown where one might belong:
  columns: *lines
  assert: length(list(o.item for o in other t where same(claim) and o.n > 1)) = 0
  files: {t.csv: "claim,n,item,want\nA,2,a,\nA,1,z,\nB,x,y,\nB,1,x,\n"}
  want: {t: "TFT?"}

a list's members keep their order:
  columns: {a: text}
  assert: join(list(upper(w) for w in words(a) where w != "x"), "") = "ZA"
  files: {t.csv: "a\nz x a\na z\n"}
  want: {t: "TF"}
