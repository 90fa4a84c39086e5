"""The shipped heads, on their real backbones."""

import json
import os
from pathlib import Path

import polars as pl
import pytest

import openassert
from openassert.judgment.counting import read_scores
from openassert.judgment.head_files import open_head
from openassert.judgment.texts import identity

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


def test_a_run_gives_statements_the_scores_that_were_measured(book):
    folder = ROOT / "questions/statement_supported"
    data = pl.read_csv(folder / "bank/holdout.csv").head(12).select("source", "statement")
    rule = "ask statement_supported@1(source: source, statement: statement)"
    tables = "tables: {t: {columns: {source: text, statement: text}}}"
    run = checked(data, book(f"{tables}\nassertions: {{a: {{for: t, assert: '{rule}'}}}}"))
    stored = {row.identity: row.score for row in read_scores(folder / "v1.scores.csv")}
    measured = sorted(stored[identity(row)].suspicion for row in data.rows())
    assert sorted(run.judgments["score"]) == pytest.approx(measured, rel=0.01)
    assert {"true", "false"} <= set(run.verdicts["verdict"])


@pytest.mark.parametrize(
    ("suite", "question"), [("purposes", "business_expense"), ("statements", "statement_supported")]
)
def test_the_published_real_data_figures_are_the_shipped_heads(suite, question, oa):
    path = ROOT / f"evaluations/results/{suite}.json"
    head = open_head(ROOT / f"questions/{question}/v1.head.safetensors")
    assert json.loads(path.read_bytes())["model"]["head"] == head.sha256
    assert question in oa("eval", "--predictions", path).out
