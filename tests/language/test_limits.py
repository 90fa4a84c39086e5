import polars as pl
import pytest

import openassert
from openassert import BookError, UsageError, compile_book

TABLE = "tables: {t: {columns: {a: integer}}}\n"


def rule(expression):
    return f"assertions:\n  rule:\n    for: t\n    assert: >\n      {expression}\n"


def aliases():
    levels = "".join(f"  p{n + 1}: &p{n + 1} [{', '.join([f'*p{n}'] * 9)}]\n" for n in range(12))
    return f"params:\n  p0: &p0 [x]\n{levels}"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (aliases(), "too-many-values"),
        ("params: " + "[" * 5000 + "]" * 5000, "yaml-too-deep"),
        (TABLE + rule("(" * 5000 + "a" + ")" * 5000 + " > 0"), "expression-too-deep"),
        (TABLE + rule("not " * 5000 + "a > 0"), "expression-too-deep"),
        (TABLE + rule(" or ".join(["a > 0"] * 6000)), "expression-too-long"),
        ("extends: book.yaml\n", "extends-cycle"),
    ],
    ids=["aliases", "lists", "brackets", "nots", "length", "extends"],
)
def test_a_book_past_a_limit_is_refused(body, code, book):
    with pytest.raises(BookError) as raised:
        compile_book(book(body))
    assert [fault.code for fault in raised.value.diagnostics] == [code]


def test_a_huge_file_is_refused(book):
    with pytest.raises(UsageError, match="1,000,000 bytes"):
        compile_book(book("#" * 1_000_000))


def verdicts(path):
    return openassert.check(pl.DataFrame({"a": [1, 2, None]}), path).verdicts["verdict"].to_list()


def test_the_deepest_expression_runs(book):
    expression = "a" + " + a" * 60 + " = 61"
    assert verdicts(book(TABLE + rule(expression))) == ["true", "false", "uncertain"]


def test_many_alternatives_run(book):
    expression = " or ".join(f"a = {-n}" for n in range(-1, 1000))
    assert verdicts(book(TABLE + rule(expression))) == ["true", "false", "uncertain"]


def test_lets_chain_further_than_python_recurses(book):
    lets = "".join(f"      n{n}: n{n - 1} + 1\n" for n in range(1200, 0, -1))
    tables = f"tables:\n  t:\n    columns: {{a: integer}}\n    let:\n{lets}      n0: a\n"
    assert verdicts(book(tables + rule("n1200 = 1201"))) == ["true", "false", "uncertain"]


def test_a_long_decision_table_runs(book):
    rows = "".join(f"      - {{when: a = {n}, then: {{b: {n * 2}}}}}\n" for n in range(500, 0, -1))
    path = book(TABLE + f"decisions:\n  d:\n    for: t\n    rows:\n{rows}" + rule("b = 2"))
    assert verdicts(path) == ["true", "false", "uncertain"]
