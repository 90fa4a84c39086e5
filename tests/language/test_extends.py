from datetime import date
from decimal import Decimal

import pytest

from openassert import BookError, UsageError, compile_book

BASE = """\
params: {limit: 100, codes: [1, 2], pattern: x}
tables:
  t: {columns: {amount: money, name: {type: text, sensitive: true}}, let: {double: amount * 2}}
assertions:
  small: {for: t, when: name != "", assert: double <= limit, severity: low}
  named: {for: t, when: amount > 0, assert: name is present}
  coded: {for: t, assert: "name in codes or matches(name, pattern)"}
tests:
  one: {rows: {t: [{amount: 1, name: a}]}, expect: {small: [true]}}
"""


@pytest.fixture
def base(book):
    return book(BASE, "shared/base.yaml")


def test_a_book_changes_adds_replaces_and_switches_off(base, book):
    compiled = compile_book(
        book(
            """\
            extends: base.yaml
            params: {limit: 5}
            tables:
              t: {columns: {day: date, name: {aka: Who}, amount: number}}
            assertions:
              small: {severity: high}
              named: {for: t, assert: name is present}
              coded: off
              dated: {for: t, assert: day is present}
            """,
            "shared/own.yaml",
        )
    )
    rules = {rule.name: (rule.severity, rule.when is not None) for rule in compiled.assertions}
    assert rules == {
        "small": ("high", True),
        "named": ("medium", False),
        "dated": ("medium", False),
    }
    assert compiled.params == {"limit": "5", "codes": ["1", "2"], "pattern": "x"}
    columns = [(column.name, column.sensitive) for column in compiled.schemas[0].columns]
    assert columns == [("amount", False), ("name", True), ("day", False)]
    assert (str(compiled.schemas[0].columns[0].type), compiled.schemas[0].columns[1].aka) == (
        "number",
        ("Who",),
    )
    assert compiled.tests == ()


def test_a_misspelt_param_is_not_taken_for_a_new_one(base, book):
    with pytest.raises(BookError, match=r"(?s)unused-param.*Did you mean `limit`"):
        compile_book(book(f"extends: {base}\nparams: {{limt: 5}}\n"))


def test_an_error_points_into_the_book_that_holds_it(base, book):
    with pytest.raises(BookError) as raised:
        compile_book(book(f"extends: {base}\nparams: {{limit: lots}}\n"))
    (fault,) = raised.value.diagnostics
    assert fault.span.source.name.endswith("base.yaml")
    assert fault.span.text == "double <= limit"


def test_an_unknown_base_is_named(book):
    with pytest.raises(BookError, match="unknown-base"):
        compile_book(book("extends: nothing@3\n"))


@pytest.mark.parametrize(
    ("name", "given", "held"),
    [
        ("limit", Decimal("1E+3"), "1000"),
        ("limit", 0.1, "0.1"),
        ("limit", "", None),
        ("codes", "7995,0742", ["7995", "0742"]),
        ("codes", "[7995, 0742]", ["7995", "0742"]),
        ("codes", [date(2026, 1, 31), True, 7], ["2026-01-31", "true", "7"]),
        ("pattern", "[a-z]+", "[a-z]+"),
    ],
)
def test_a_caller_sets_params(name, given, held, base):
    assert compile_book(base, {name: given}).params[name] == held


@pytest.mark.parametrize(("given", "held"), [("7995", ["7995"]), ("7995, 0742", ["7995", "0742"])])
def test_an_unset_param_takes_a_list_without_brackets(given, held, book):
    path = book(BASE.replace("codes: [1, 2]", "codes: "))
    assert compile_book(path, {"codes": given}).params["codes"] == held


def test_a_caller_cannot_set_a_param_that_the_book_lacks(base):
    with pytest.raises(UsageError, match="Did you mean `limit`"):
        compile_book(base, {"limt": 1})


def test_each_node_declares_the_rows_that_it_needs(book):
    graph = compile_book(
        book("""\
        tables: {t: {columns: {who: text, a: integer}}}
        assertions:
          own: {for: t, assert: a > 0}
          keyed: {for: t, assert: any(o in other t where same(who) and o.a < a)}
          whole: {for: t, assert: any(o in t where o.a * a = 6)}
        """)
    ).graph
    reach = {
        n.name: (g.reach.kind, g.reach.forms_pairs)
        for n, g in graph.items()
        if n.kind == "assertion"
    }
    assert reach == {"own": ("row", False), "keyed": ("keys", False), "whole": ("table", True)}
