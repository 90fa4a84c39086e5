"""The data that ships with the engine, and the package that carries it."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

from openassert import compile_book
from openassert.language import library
from openassert.language.fingerprint import rules_digest
from openassert.language.library import shipped_books
from openassert.language.questions import find_question, question_files
from openassert_evaluations.pages.__main__ import pages

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "grammars/book.schema.json").read_text(encoding="utf-8"))
BOOKS = [*shipped_books().values(), *(ROOT / "examples").glob("*.yaml")]
QUESTION_INPUTS = {
    "business_expense": ["text"],
    "expense_category": ["text", "category"],
    "exception_justified": ["text"],
    "invoice_specific": ["text"],
    "line_in_scope": ["scope", "line"],
    "expense_reimbursable": ["terms", "expense"],
    "narrative_matches_peril": ["narrative", "peril"],
    "items_consistent": ["narrative", "items"],
    "statement_supported": ["source", "statement"],
    "right_field": ["context", "field", "value"],
    "serves_instruction": ["instruction", "action"],
    "user_originated": ["instruction", "context", "action"],
}


@pytest.mark.parametrize("path", BOOKS, ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_book_passes_its_tests_and_the_schema(path, oa):
    ended = oa("test", path, "--coverage")
    assert (ended.status, "tests pass" in ended.said) == (0, True), ended.said
    gaps = [line for line in ended.out.splitlines() if " never " in line and "judgment" not in line]
    # This one asks for a param, and cannot be false.
    gaps = [line for line in gaps if line.split() != ["sign_understood", "never", "false"]]
    assert gaps == [] or path.parent.name == "examples"
    jsonschema.validate(YAML(typ="safe", pure=True).load(path), SCHEMA)


def test_each_version_keeps_its_rules():
    """A released version's hash never changes. Its rules change in a new version."""
    pinned = json.loads((ROOT / "tests/project/rules.json").read_text(encoding="utf-8"))
    assert {label: rules_digest(compile_book(label)) for label in shipped_books()} == pinned


def test_generated_files_are_current():
    stale = [path for path, text in pages(ROOT).items() if path.read_text("utf-8") != text]
    assert stale == [], "Run `make docs`."


def test_a_superseded_version_is_still_served(oa, write, monkeypatch, tmp_path):
    tables = "tables: {t: {columns: {n: integer}}}"
    for version, limit in ((1, 5), (2, 1), (10, 2)):
        rule = f"assertions: {{a: {{for: t, assert: n < {limit}}}}}"
        write(f"shelf/b/v{version}.yaml", f"book: b\nversion: {version}\n{tables}\n{rule}")
    monkeypatch.setattr(library, "shipped", lambda _: tmp_path / "shelf")
    write("t.csv", "n\n3\n")
    runs = [oa("check", "t.csv", "--fail-on", "false", *book) for book in (["--book", "b@1"], [])]
    assert [(run.out.split()[0], run.status) for run in runs] == [("b@1", 0), ("b@10", 1)]


def test_the_published_schema_is_current(oa):
    assert json.loads(oa("schema").out) == SCHEMA


@pytest.mark.parametrize(
    "body",
    [
        {"assertions": {"a": {"for": "t", "assert": "x", "sevrity": "low"}}},
        {"assertions": {"a": {"for": "t"}}},
        {"tables": {"t": {"columns": {"a": "string"}}}},
    ],
)
def test_the_schema_marks_mistakes(body):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({"book": "b", "version": 1, **body}, SCHEMA)


def test_the_questions_keep_their_inputs():
    questions = {name: find_question(f"{name}@1").question for name in question_files()}
    assert all(question.question == name for name, question in questions.items())
    needed = {n: [k for k, i in q.inputs.items() if not i.optional] for n, q in questions.items()}
    assert needed == QUESTION_INPUTS


def test_the_engine_names_no_shipped_book_or_question():
    names = [*(label.partition("@")[0] for label in shipped_books()), *question_files()]
    sources = {path: path.read_text(encoding="utf-8") for path in (ROOT / "engine").rglob("*.py")}
    assert [(path, name) for path, text in sources.items() for name in names if name in text] == []


def test_a_wheel_carries_its_data_and_needs_no_torch(tmp_path):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    script = (
        "import sys; sys.modules['torch'] = None; import openassert\n"
        "print(openassert.__file__, openassert.check(sys.argv[1]).verdicts.height, sep='\\n')"
    )
    printed = subprocess.check_output(
        [sys.executable, "-c", script, ROOT / "examples/cards.csv"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONPATH": str(tmp_path / "site")},
        text=True,
    )
    assert printed.splitlines() == [str(tmp_path / "site/openassert/__init__.py"), "28"]
