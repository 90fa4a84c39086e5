import hashlib

import polars as pl
import pytest

import openassert

BOOK = """\
params: {{limit: {limit}, unread: {unread}}}
tables:
  t:
    columns: {{name: text, amount: money, day: date, note: text}}
    let: {{share: {share}}}
groups:
  names: {{of: t, by: name}}
assertions:
  small: {{for: t, assert: "{rule}", message: {message}}}
  none: {{for: names, assert: count(o in members) = 0}}
"""
PARTS = {
    "limit": 1,
    "unread": 1,
    "share": "amount / 2",
    "rule": "share <= limit and any(o in t where same(name))",
    "message": "big",
}
ROWS = {"name": ["a", "b", "a"], "amount": ["5.50", "7", "5.5"], "day": ["2026-01-31"] * 3}


@pytest.fixture
def findings(book):
    def check(rows=ROWS, table="t", **parts):
        path = book(BOOK.format(**PARTS | parts))
        return openassert.check(pl.DataFrame(rows), path).findings.filter(table=table)

    return check


def test_a_record_id_is_a_digest_of_typed_values_and_occurrence(findings):
    def digest(occurrence):
        content = f"t\x1famount=5.5\x1fday=2026-01-31\x1fname=a\x1f{occurrence}"
        return hashlib.sha256(content.encode()).hexdigest()[:32]

    assert findings()["record_id"].gather([0, 2]).to_list() == [digest(1), digest(2)]


def test_record_ids_survive_moved_rows_and_other_spellings(findings):
    moved = {
        "name": ["b", "z", "a", "a"],
        "amount": ["7.00", "9.123456", "5.500", "5.5"],
        "day": ["31/01/2026"] * 4,
        "note": [""] * 4,
    }
    for table in ("t", "names"):
        assert set(findings(table=table)["record_id"]) < set(findings(moved, table)["record_id"])


def test_a_group_changes_its_id_with_its_members(findings):
    changed = findings(ROWS | {"amount": ["5.5", "7", "6"]}, "names")["record_id"]
    assert (findings(table="names")["record_id"] == changed).to_list() == [False, True]


def test_the_rule_id_is_pinned(findings):
    # Decisions are stored under it, so no later version may compute another.
    assert findings()["rule_id"][0] == "8a86f64efb3d2159ea5ea55c309ee68c"


@pytest.mark.parametrize(
    ("change", "same"),
    [
        ({"unread": 2}, True),
        ({"message": "huge"}, True),
        ({"rule": "(share<=limit) and any(p in t where same(name))"}, True),
        ({"limit": 2}, False),
        ({"share": "amount / 3"}, False),
        ({"rule": "share < limit and any(o in t where same(name))"}, False),
    ],
)
def test_a_rule_id_follows_the_rules_meaning(change, same, findings):
    assert (findings(**change)["rule_id"][0] == findings()["rule_id"][0]) is same
