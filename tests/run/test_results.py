import json
from decimal import Decimal
from pathlib import Path

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import openassert

BOOK = """\
params: {limit: 100.00}
tables:
  staff: {key: id, columns: {id: text, grade: integer}}
  claims:
    key: id
    columns: {id: text, who: text, day: date, amount: {type: money, currency: cur}, cur: text}
    links: {person: {to: staff, by: who}}
assertions:
  small:
    for: claims
    when: amount > 0
    assert: amount <= limit
    severity: high
    message: "{amount} by {who}"
  once: {for: claims, assert: "not any(o in other claims where same(who, day))", severity: low}
  graded: {for: claims, assert: person.grade > 0, optional: true}
signals:
  round: {for: claims, flag: amount % 10 = 0, group_by: [who], message: "{who} is round"}
decisions:
  routing:
    for: claims
    rows:
      - {when: amount > limit, then: {route: director, excess: = amount - limit}}
      - {when: amount > 0, then: {route: manager, excess: }}
"""
CLAIMS = """\
id,who,day,amount,cur
a,ann,2026-01-01,150.00,EUR
b,ann,2026-01-01,20.00,EUR

c,bob,2026-01-09,200.50,USD
c,,2026-01-05,n/a,USD
e,cy,2026-01-05,-30,EUR
"""


@pytest.fixture
def run(book, write):
    return openassert.check(write("claims.csv", CLAIMS), book(BOOK))


def test_each_record_gets_one_verdict_in_input_order(run):
    columns = ["table", "key", "file", "row", "verdict", "basis", "severity", "bound"]
    assert run.verdicts.columns == columns
    assert run.verdicts.drop("table", "file", "bound").rows() == [
        ("a", 2, "false", "rules", "high"),
        ("b", 3, "false", "rules", "low"),
        ("c", 5, "false", "rules", "high"),
        ("c", 6, "uncertain", "rules", "high"),
        ("e", 7, "true", "rules", None),
    ]


def test_findings_carry_messages_values_and_matches(run):
    assert run.findings.select("assertion", "row", "outcome", "reason", "message").rows()[:4] == [
        ("small", 2, "false", None, "150.00 by ann"),
        ("small", 5, "false", None, "200.50 by bob"),
        ("small", 6, "uncertain", "unreadable", 'Cannot tell: amount is unreadable ("n/a")'),
        (
            "once",
            2,
            "false",
            None,
            "once is false: who = ann, day = 2026-01-01, matching rows in claims: 1",
        ),
    ]
    assert run.findings["values"][0].to_list() == [
        {"name": "amount", "value": "150.00 EUR", "unknown": None},
        {"name": "limit", "value": "100.00", "unknown": None},
    ]
    first, second = (run.findings["matches"][at][0] for at in (3, 4))
    assert first["examples"] == [{"key": "b", "file": "claims.csv", "row": 3}]
    assert second["examples"] == [{"key": "a", "file": "claims.csv", "row": 2}]
    assert (first["count"], first["group"]) == (1, second["group"])


@pytest.mark.parametrize(
    ("condition", "rows", "count", "doubtful"),
    [
        ("same(who)", [2, 3, 4, 5, 6], 8, 0),
        ("same(who) and o.kind != kind", [3, 5, 9], 3, 0),
        ("same(who) and o.n >= n + 6", [4, 7, 8, 9], 3, 1),
        ("same(who) and o.kind != kind and o.n > n + 2", [5, 9], 2, 0),
        ("same(who) and o.n * n = 2", [2, 4], 1, 1),
    ],
)
def test_examples_are_at_most_five_rows_that_match(condition, rows, count, doubtful, book):
    frame = pl.DataFrame(
        {"who": ["a"] * 9, "kind": list("xxyxyxxxy"), "n": [1, 2, 3, None, 5, 6, 7, 8, 9]}
    )
    path = book(f"""\
        tables: {{t: {{columns: {{who: text, kind: text, n: integer}}}}}}
        assertions: {{alone: {{for: t, assert: not any(o in other t where {condition})}}}}
        """)
    match = openassert.check(frame, path).findings["matches"][0][0]
    assert [example["row"] for example in match["examples"]] == rows
    assert (match["count"], match["doubtful"]) == (count, doubtful)


def test_signals_are_grouped_and_ranked_and_change_no_verdict(run):
    assert run.signals.select("rank", "records", "score", "currency", "message", "rows").rows() == [
        (1, 2, Decimal(170), "EUR", "ann is round", [2, 3]),
        (2, 1, Decimal(30), "EUR", "cy is round", [7]),
    ]
    (counts,) = run.summary["signals"]
    assert (counts["fired"], counts["unknown"], counts["groups"]) == (3, 1, 2)


def test_decision_tables_give_outputs_and_say_where_they_cannot(run):
    assert run.outputs.select("key", "route", "excess").rows() == [
        ("a", "director", Decimal(50)),
        ("b", "manager", None),
        ("c", "director", Decimal("100.5")),
        ("c", None, None),
        ("e", None, None),
    ]
    undecided = run.findings.filter(assertion="routing").select("row", "outcome", "reason")
    assert undecided.rows() == [(6, "uncertain", "unreadable"), (7, "uncertain", "undefined")]


@pytest.mark.parametrize(
    ("cells", "outputs"),
    [
        (["9" * 20, "0.5"], [Decimal(10**20 - 1), Decimal("0.5")]),
        (["9" * 30, "0.5"], ["9" * 30, "0.5"]),
    ],
)
def test_a_large_output_keeps_every_digit(cells, outputs, book):
    path = book("""\
        tables: {t: {columns: {a: number}}}
        decisions: {d: {for: t, rows: [{then: {b: = a * (a / a) * (a / a)}}]}}
        """)
    assert openassert.check(pl.DataFrame({"a": cells}), path).outputs["b"].to_list() == outputs


def test_the_stored_summary_counts_everything(run):
    run.save("out")
    summary = json.loads(Path("out/run.json").read_text(encoding="utf-8"))
    assert (summary["format"], summary["params"]) == (1, {"limit": "100.00"})
    (described,) = summary["inputs"]
    assert (described["rows"], described["unreadable"]) == (5, {"amount": 1})
    assert described["totals"] == {"amount": "340.50"}
    assert described["totals_by_currency"] == {"amount": {"EUR": "140.00", "USD": "200.50"}}
    assert described["dates"] == {"day": ["2026-01-01", "2026-01-09"]}
    small, _, graded = summary["assertions"]
    counts = [small[word] for word in ("true", "false", "uncertain", "not_applicable", "not_run")]
    assert counts == [1, 2, 1, 1, 0]
    assert small["at_stake"] == {"EUR": "150.00", "USD": "200.50"}
    assert (graded["not_run"], graded["missing"]) == (5, [{"kind": "table", "name": "staff"}])
    assert summary["tables"]["claims"]["repeated_keys"] == {"count": 1, "examples": ["c"]}
    assert summary["tables"]["claims"]["at_stake"] == {"EUR": "170.00", "USD": "200.50"}
    assert summary["unmatched_rows"] == [{"table": "claims", "key": "who", "rows": 1}]


def test_each_file_of_a_table_has_its_own_controls(book, write):
    head = "id,who,day,amount,cur\n"
    files = [
        write("jan.csv", head + f"a,x,2026-01-01,{'9' * 38},EUR\nb,y,2026-01-02,{'9' * 38},EUR\n"),
        write("feb.csv", head + "c,x,2026-02-01,0.001,EUR\n"),
    ]
    run = openassert.check({"claims": files}, book(BOOK))
    totals = [each["totals"]["amount"] for each in run.summary["inputs"]]
    assert totals == [f"{2 * (10**38 - 1)}.00", "0.001"]
    assert run.verdicts.select("file", "row").rows() == [
        ("jan.csv", 2),
        ("jan.csv", 3),
        ("feb.csv", 2),
    ]


@pytest.mark.parametrize("make", [pl.DataFrame, pl.LazyFrame, pd.DataFrame, pa.table])
def test_frames_are_checked_with_floats_as_they_were_meant(make, book):
    path = book("""\
        tables: {t: {columns: {a: money}}}
        assertions: {exact: {for: t, assert: a = 0.3}}
        """)
    run = openassert.check(make({"a": [0.1 + 0.2, 0.31, float("inf")]}), book=path)
    assert run.verdicts["key", "verdict"].rows() == [
        ("1", "true"),
        ("2", "false"),
        ("3", "uncertain"),
    ]


@pytest.mark.parametrize(
    "wrong", [{"dates": "DMY"}, {"decimal": ","}, {"book": {"book": "a"}}, {"book": "a: b\n" * 999}]
)
def test_a_wrong_argument_is_a_usage_error(wrong):
    with pytest.raises(openassert.UsageError):
        openassert.check(pl.DataFrame({"a": [1]}), **{"book": "spend-review", **wrong})


def test_keys_of_several_columns_are_compared_part_by_part(book):
    path = book("""\
        tables: {t: {key: [a, b], columns: {a: text, b: text}}}
        assertions: {any: {for: t, assert: a != b}}
        """)
    run = openassert.check(pl.DataFrame({"a": ["x|y", "x"], "b": ["z", "y|z"]}), path)
    assert run.summary["tables"]["t"]["repeated_keys"]["count"] == 0


def test_a_flood_of_findings_keeps_its_counts_and_one_example(book):
    path = book("""\
        tables: {t: {columns: {who: text}}}
        assertions: {alone: {for: t, assert: not any(o in other t where same(who))}}
        """)
    run = openassert.check(pl.DataFrame({"who": ["a"] * 100_001 + ["b"]}), path)
    match = run.findings["matches"][0][0]
    assert (run.findings.height, match["count"], len(match["examples"])) == (100_001, 100_000, 1)
    assert len(run.explain(row=1)[0].rules[0].matches[0].examples) == 5


def test_evidence_for_many_findings_stays_with_its_records(book):
    frame = pl.DataFrame({"n": range(70_000)})
    path = book("""\
        tables: {t: {key: n, columns: {n: integer}}}
        assertions: {last: {for: t, assert: not any(o in t where o.n = n + 1), message: "{n + 1}"}}
        """)
    findings = openassert.check(frame, path).findings
    matched = findings["matches"].list.first().struct["examples"].list.first().struct["key"]
    assert matched.to_list() == findings["message"].to_list() == [str(n) for n in range(1, 70_000)]
