from pathlib import Path

import polars as pl

BOOK = """\
tables:
  staff:
    key: iban
    columns: {name: text, iban: &secret {type: text, sensitive: true}}
  payments:
    key: iban
    columns:
      iban: *secret
      amount: {type: money, sensitive: true}
      born: {type: date, sensitive: true}
      note: text
      fee: {type: money, currency: iban}
    links: {owner: {to: staff, by: iban}}
    let: {tail: "right(iban, 6)", pooled: "sum(o.amount for o in payments where same(iban))"}
assertions:
  not_staff: {for: payments, assert: owner is blank, message: "{iban} {tail} {owner.iban} {note}"}
  small: {for: payments, assert: pooled * 1 < 5 and year(born) > 1900 and tail in words(iban)}
  dated: {for: payments, assert: born > 1900-01-01 and fee < 0, at_stake: fee}
signals:
  any_payment: {for: payments, flag: amount > 0, score: amount, group_by: [iban]}
decisions:
  echo: {for: payments, rows: [{then: {account: = lower(iban), paid: = amount}}]}
"""
SECRETS = ["774411", "31415", "62831", "1987", "tuesday"]


def test_a_sensitive_column_shows_nowhere(oa, book, write):
    write("staff.csv", "name,iban\nAnn,XX774411\n")
    rows = "XX774411,31415.90,1987-06-05,open note,1\nXX774411,31415.90,tuesday,,2\n"
    rows += "Total,62831.80,,,3\n"
    write("payments.csv", "iban,amount,born,note,fee\n" + rows)
    ended = oa("check", "staff.csv", "payments.csv", "--book", book(BOOK))
    assert ended.status == 0, ended.said
    shown = [ended.said]
    shown += [oa("explain", "--row", row, "--all").said for row in (2, 3)]
    for path in Path("oa-run").iterdir():
        is_frame = path.suffix == ".parquet"
        text = str(pl.read_parquet(path).rows()) if is_frame else path.read_text(encoding="utf-8")
        shown.append(text)
    assert "*** *** *** open note" in shown[1]
    assert [(secret, text) for secret in SECRETS for text in shown if secret in text] == []
    assert pl.read_parquet("oa-run/verdicts.parquet")["key"].to_list() == ["***|1", "***|2"]
