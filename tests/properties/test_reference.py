"""The reference interpreter is held to the language cases and to the manual's examples."""

import csv
import io
import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from case_books import body_of
from reference import audit

ROOT = Path(__file__).parents[2]
LETTER = {"true": "T", "false": "F", "uncertain": "?"}
# Python's patterns backtrack.
TOO_SLOW = {"a nested pattern does not hang"}
# These read prose by tables of spellings. tests/plan holds them to written-out results instead.
WITHOUT_A_TWIN = re.compile(r"\b(plain|replace_words|numbers|dates)\(")


def book_text(case):
    return f"book: case\nversion: 1\n{body_of(case)}"


def cases(*stems):
    for stem in stems:
        for name, case in YAML(typ="base").load(ROOT / "tests/cases" / f"{stem}.yaml").items():
            if "want" in case and name not in TOO_SLOW:
                yield pytest.param(case, id=name)


@pytest.mark.parametrize("case", list(cases("language", "found_by_properties")))
def test_the_reference_satisfies_the_case(case):
    files = {Path(n).stem: csv.DictReader(io.StringIO(text)) for n, text in case["files"].items()}
    tables = {name: list(reader) for name, reader in files.items()}
    headers = {name: reader.fieldnames for name, reader in files.items()}
    verdicts = audit(book_text(case), tables, headers=headers).verdicts
    assert {t: "".join(LETTER[v] for _, v in rows) for t, rows in verdicts.items()} == case["want"]


def examples():
    manual = (ROOT / "docs/functions.md").read_text(encoding="utf-8")
    found = re.findall(r"^\| `.*\| `(.*)` \|$", manual, re.MULTILINE)
    return [example for example in found if not WITHOUT_A_TWIN.search(example)]


@pytest.mark.parametrize("example", examples())
def test_the_reference_finds_the_example_true(example):
    book = book_text({"columns": {"a": "text"}, "assert": example})
    assert audit(book, {"t": [{"a": "x"}]}).verdicts == {"t": [(1, "true")]}
