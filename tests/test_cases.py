"""Runs the cases in `cases/`, which hold the language's meaning.

A case gives a book's body and its files, then either `want` (each table's verdicts in input order:
T, F or ?) or `error` (words that the refusal must contain). `columns` and `assert` are short for a
book with one table `t` and one assertion. `reasons` lists those of the uncertain findings, and
`args` adds to the command.
"""

from pathlib import Path

import polars as pl
import pytest
from ruamel.yaml import YAML

from case_books import body_of

LETTERS = {"true": "T", "false": "F", "uncertain": "?"}
CASES = {
    f"{path.stem}: {name}": case
    for path in sorted((Path(__file__).parent / "cases").glob("*.yaml"))
    for name, case in YAML(typ="base").load(path).items()
}


@pytest.mark.parametrize("case", CASES.values(), ids=CASES.keys())
def test_case(case, oa, book, write):
    files = [
        write(name, text, case.get("encoding", "utf-8")) for name, text in case["files"].items()
    ]
    ended = oa("check", *files, "--book", book(body_of(case)), *case.get("args", []))
    if "error" in case:
        assert ended.status == 2
        assert [word for word in case["error"] if word not in ended.said] == [], ended.said
        return
    assert ended.status == 0, ended.said
    got = {}
    for table, verdict in pl.read_parquet("oa-run/verdicts.parquet")["table", "verdict"].rows():
        got[table] = got.get(table, "") + LETTERS[verdict]
    assert got == case["want"]
    if "reasons" in case:
        reasons = pl.read_parquet("oa-run/findings.parquet")["reason"].drop_nulls()
        assert reasons.to_list() == case["reasons"]
