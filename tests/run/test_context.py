import json
from pathlib import Path

import polars as pl
import pytest

import openassert

BOOK = """\
tables:
  t: {key: id, columns: {id: text, who: text, amount: money}}
groups:
  people: {of: t, by: who}
assertions:
  once: {for: t, assert: "not any(o in other t where same(who, amount))"}
  capped: {for: people, assert: sum(o.amount for o in members) <= 100}
signals:
  large: {for: t, flag: amount > 50}
decisions:
  size: {for: t, rows: [{when: amount > 0, then: {positive: true}}]}
"""
HEAD = "id,who,amount\n"


@pytest.fixture(autouse=True)
def months(book, write):
    book(BOOK)
    write("data/feb.csv", HEAD + "f1,ann,60\nf2,cy,999\nf2,cy,999\nf4,dee,n/a\n")
    write("data/mar.csv", HEAD + "m1,ann,60\nm2,bob,5\n")


def test_context_is_matched_against_but_gets_no_results():
    run = openassert.check("data/mar.csv", context="data/feb.csv")
    assert run.verdicts["table", "key", "verdict"].rows() == [
        ("t", "m1", "false"),
        ("t", "m2", "true"),
        ("people", "ann", "false"),
        ("people", "bob", "true"),
    ]
    assert run.findings["assertion", "key"].rows() == [
        ("once", "m1"),
        ("capped", "ann"),
        ("large", "m1"),
    ]
    assert run.findings["matches"][0][0]["examples"] == [{"key": "f1", "file": "feb.csv", "row": 2}]
    assert run.outputs["key"].to_list() == ["m1", "m2"]
    table = run.summary["tables"]["t"]
    assert (table["records"], table["repeated_keys"]["count"]) == (2, 0)
    assert (table["verdicts"], table["at_stake"]) == (
        {"true": 1, "false": 1, "uncertain": 0},
        {"": "60.00"},
    )
    assert [run.summary["assertions"][0][word] for word in ("true", "false", "uncertain")] == [
        1,
        1,
        0,
    ]


def test_a_folder_as_context_may_hold_the_input_itself(oa):
    ended = oa("check", "data/mar.csv", "--context", "data")
    assert "feb.csv: 4 records as context for t" in ended.said
    inputs = json.loads(Path("oa-run/run.json").read_text(encoding="utf-8"))["inputs"]
    assert [(each["file"], each["context"]) for each in inputs] == [
        ("mar.csv", False),
        ("feb.csv", True),
    ]
    assert "feb.csv row 2: f1 | ann | 60.00" in oa("explain", "m1").said
    assert "No record has key f1" in oa("explain", "f1").said


def test_context_with_the_inputs_own_name_is_kept_apart(oa, write):
    write("oa.yaml", "context: last-year/mar.csv\n")
    write("last-year/mar.csv", HEAD + "old,bob,5\n")
    assert oa("check", "data/mar.csv").status == 0
    verdicts = pl.read_parquet("oa-run/verdicts.parquet").filter(table="t")
    assert verdicts["key", "verdict"].rows() == [("m1", "true"), ("m2", "false")]
    assert "mar.csv (context) row 2" in oa("explain", "m2").said


def test_context_alone_is_nothing_to_check(oa, write):
    ended = oa("check", write("apr.csv", HEAD), "--context", "data")
    assert (ended.status, ended.said) == (2, "apr.csv has no records, so nothing was checked.")
