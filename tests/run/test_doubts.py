"""What an uncertain finding says of its cause."""

import polars as pl
import pytest

import openassert
from openassert import BookError

TABLES = """
params: {names: {a: b}, limits: {b: 1}}
tables:
  parts:
    key: id
    columns: {id: text, n: integer}
    let:
      size: if n > 5 then doubt("it is huge") else if n < 0 then doubt("it is negative") else n
  t:
    columns: {c: text, n: integer, m: integer}
    links: {part: {to: parts, by: c}}
    let:
      k: if c in names then names[c] else c
      settled: n > 0 or m > 0
      small: n < 5 or doubt("it may be a batch")
"""
PARTS = pl.DataFrame({"id": ["a", "b", "c"], "n": [9, -1, 1]})


@pytest.fixture
def said(book):
    def check(rule, rows):
        path = book(f"{TABLES}assertions:\n  rule:\n    for: t\n    assert: '{rule}'\n")
        records = pl.DataFrame(rows, {"c": str, "n": int, "m": int}, orient="row")
        findings = openassert.check({"t": records, "parts": PARTS}, path).findings
        return [
            (reason, message.removeprefix("Cannot tell: "))
            for reason, message in findings["reason", "message"].rows()
        ]

    return check


def test_each_record_gets_the_words_of_its_own_doubt(said):
    rule = 'small and (m < 5 or doubt("m is odd"))'
    found = said(rule, [("a", 1, 1), ("a", 9, 1), ("a", 1, 9)])
    assert found == [("doubted", "it may be a batch"), ("doubted", "m is odd")]


def test_a_doubt_is_traced_through_a_link(said):
    found = said("part.size > 0", [("b", 1, 1), ("c", 1, 1), ("a", 1, 1)])
    assert found == [("doubted", "it is negative"), ("doubted", "it is huge")]


def test_a_doubt_is_traced_to_a_matching_row(said):
    found = said("sum(p.size for p in parts where p.id = c) > 0", [("b", 1, 1), ("a", 1, 1)])
    assert found == [("doubted", "it is negative"), ("doubted", "it is huge")]
    found = said("all(p.size > 0 for p in parts where p.n < 5)", [("a", 1, 1)])
    assert found == [("doubted", "it is negative")]


def test_a_doubt_is_not_stated_where_its_guard_is_unknown(said):
    assert said("small", [("a", None, 1)]) == [("blank", "n is blank")]


def test_a_fallback_does_not_hide_a_doubt(said):
    assert said('otherwise(doubt("no"), 1) = 1', [("a", 1, 1)]) == [("doubted", "no")]


def test_a_branch_that_was_not_taken_is_not_blamed(said):
    assert said("n <= limits[k]", [("z", 5, 1)]) == [
        ("undefined", "limits[k] has no defined value")
    ]


def test_a_blank_that_changed_nothing_is_not_blamed(said):
    assert said('settled and c = "a"', [(None, 1, None)]) == [("blank", "c is blank")]


@pytest.mark.parametrize("call", ["doubt()", "doubt(c)", 'doubt(" ")', "doubt(1)"])
def test_a_doubt_needs_its_words(call, said):
    with pytest.raises(BookError, match="why"):
        said(f"n > 0 or {call}", [("a", 1, 1)])


def test_a_column_of_a_row_that_is_in_doubt(said):
    found = said("first(p in parts where p.size > 0 order by p.n).n > 0", [("a", 1, 1)])
    assert found == [("doubted", "it is huge")]
