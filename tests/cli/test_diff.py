"""`oa diff`, and the hash that pins a book's rules."""

from pathlib import Path

import polars as pl
import pytest

from openassert import compile_book
from openassert.language.fingerprint import rules_digest

OLD = """
params: {limit: 100, codes: [a, b]}
tables:
  t:
    key: id
    columns: {id: text, amount: money, code: text}
    let: {size: abs(amount)}
assertions:
  small: {for: t, assert: size <= limit}
  coded: {for: t, assert: code in codes or doubt("it is new")}
signals:
  large: {for: t, flag: size > 50, score: size}
"""
DATA = "id,amount,code\nA,50,a\nB,150,a\nC,-250,z\nD,100,z\n"


def changed(old, new):
    assert old in OLD
    return OLD.replace(old, new)


def test_a_rule_changes_through_its_let(oa, book):
    ended = oa("diff", book(OLD), book(changed("abs(amount)", "amount"), "new.yaml"))
    assert ended.out.splitlines() == [
        "case@1 to case@1: 1 change",
        "~ tables.t.let.size: abs(amount) -> amount",
        "Results may differ for: small, large",
    ]


def test_additions_and_removals_are_named(oa, book):
    new = changed("[a, b]", "[a, c]").replace("  small:", "  tiny:")
    said = oa("diff", book(OLD), book(new, "new.yaml")).said
    assert "~ params.codes - b + c - assertions.small: size <= limit + assertions.tiny:" in said


def test_moved_verdicts_are_counted_and_written(oa, book, write):
    new = book(changed("limit: 100, codes: [a, b]", "limit: 200, codes: [a, z]"), "new.yaml")
    ended = oa("diff", book(OLD), new, write("t.csv", DATA), "--output", "moved.csv")
    assert "Verdicts move for 2 of 4 records. For 1 more, the verdict stays" in ended.said
    assert pl.read_csv("moved.csv")["key", "old", "new", "assertions"].cast(pl.String).rows() == [
        ("B", "false", "true", "small: false to -"),
        ("C", "false", "false", "coded: uncertain to -"),
        ("D", "uncertain", "true", "coded: uncertain to -"),
    ]
    assert oa("diff", "book.yaml", new, "t.csv", "--output", "t.csv").status == 2
    assert Path("t.csv").read_text() == DATA


def test_records_are_paired_even_if_the_key_changes(oa, book, write):
    new = book(changed("key: id", "key: code"), "new.yaml")
    assert "move for 0 of 4" in oa("diff", book(OLD), new, write("t.csv", DATA)).said


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ("size <= limit}", "(size)<=limit, message: Too much, description: Small}  # why", True),
        ("it is new", "nobody knows it", True),
        ("<= limit", "< limit", False),
        ("limit: 100", "limit: 101", False),
        ("limit}", "limit, severity: low}", False),
        ("limit}", "limit, optional: true}", False),
        ("limit}", "limit, at_stake: size - limit}", False),
        ("score: size", "score: amount", False),
        ("key: id", "key: code", False),
        ("amount: money", "amount: number", False),
        ("code: text}", "code: {type: text, placeholders: [none]}}", False),
    ],
)
def test_the_hash_covers_rules_and_not_words(old, new, is_same, book, oa):
    paths = book(OLD), book(changed(old, new), "new.yaml")
    assert (len({rules_digest(compile_book(path)) for path in paths}) == 1) == is_same
    assert ("The rules are the same." in oa("diff", *paths).out) == is_same


def test_an_alias_keeps_the_hash_and_may_still_move_results(oa, book):
    paths = book(OLD), book(changed("code: text}", "code: {type: text, aka: [Kind]}}"), "new.yaml")
    assert len({rules_digest(compile_book(path)) for path in paths}) == 1
    assert oa("diff", *paths).out.endswith("Results may differ for: coded\n")


def test_outputs_groups_and_masked_keys_are_compared(oa, book, write):
    more = "decisions: {d: {for: t, rows: [{when: size > 90, then: {to: x}}, {then: {to: y}}]}}\n"
    more += "groups: {g: {of: t, by: code}}\n"
    old = (
        OLD.replace("signals:", "  few: {for: g, assert: count(m in members) < 2}\nsignals:") + more
    )
    new = old.replace("size > 90", "size > 200").replace("by: code", "by: amount")
    old = old.replace("id: text", "id: {type: text, sensitive: true}")
    ended = oa("diff", book(old), book(new, "new.yaml"), write("t.csv", DATA), "--output", "m.csv")
    assert "move for 6 of 10 records. Decision outputs change for 2." in ended.said
    rows = pl.read_csv("m.csv").filter(table="t")["key", "outputs"].rows()
    assert rows == [("***|2", "to: x to y"), ("***|4", "to: x to y")]
