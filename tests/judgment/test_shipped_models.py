"""The shipped heads, on their real backbones."""

import json
import os
from pathlib import Path

import polars as pl
import pytest

import openassert
from openassert.judgment.head_files import open_head

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "examples"


def checked(data, book):
    run = openassert.check(data, book, backend="local")
    if (why := run.summary["judgments"]["unavailable"]) and not os.environ.get("CI"):
        pytest.skip(why)
    return run


def test_the_shipped_qualifications_hold_and_recompute(oa):
    ended = oa("questions", "--json", "--recompute")
    sides = [side for side in json.loads(ended.out) if side["qualified"]]
    named = [side["question"] for side in sides]
    assert (ended.status, named) == (0, ["business_expense"] * 2 + ["statement_supported"] * 2)
    assert all(side["bound"] <= 0.005 and side["coverage"] >= 0.75 for side in sides)


def test_the_demo_finds_the_personal_purchase():
    run = checked(EXAMPLES / "cards.csv", EXAMPLES / "card-policy.yaml")
    assert run.findings.filter(assertion="personal_purchase")["key"].to_list() == ["T-1040"]


def test_statements_are_judged_against_their_source(book):
    rule = "ask statement_supported@1(source: source, statement: statement)"
    tables = "tables: {t: {columns: {source: text, statement: text}}}"
    source = "The depot closes at six on weekdays, and stays shut on Sundays."
    statements = ["On weekdays the depot shuts at six.", "The depot is open on Sundays.", "Thanks!"]
    data = pl.DataFrame({"statement": statements}).with_columns(source=pl.lit(source))
    run = checked(data, book(f"{tables}\nassertions: {{a: {{for: t, assert: '{rule}'}}}}"))
    assert run.verdicts["verdict"].to_list() == ["true", "false", "uncertain"]


@pytest.mark.parametrize(
    ("suite", "question"), [("purposes", "business_expense"), ("statements", "statement_supported")]
)
def test_the_published_real_data_figures_are_the_shipped_heads(suite, question, oa):
    path = ROOT / f"evaluations/results/{suite}.json"
    head = open_head(ROOT / f"questions/{question}/v1.head.safetensors")
    assert json.loads(path.read_bytes())["model"]["head"] == head.sha256
    assert question in oa("eval", "--predictions", path).out
