"""The five use cases on their corpora."""

import csv
import json
import os
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import polars as pl
import pytest

import openassert
from openassert.run import sparing
from openassert_evaluations.corpora.measuring import corpus_of, evaluate
from openassert_generators.corpus import USE_CASES, generator
from openassert_generators.splits import SPLITS

ROOT = Path(__file__).parents[2]
CATALOGUE = ROOT.parent / "shared/catalogue.csv"
PUBLISHED = json.loads((ROOT / "evaluations/results/holdout.json").read_text(encoding="utf-8"))
# The items, and the share of them that rules alone leave open, which keep a corpus from being easy.
AT_LEAST = {
    "financial-audit": (8100, 0.4864),
    "contract-compliance": (4458, 0.7295),
    "insurance-claims": (4853, 0.532),
    "ai-output-verification": (5462, 0.9205),
    "agent-actions": (4496, 0.8926),
}


@pytest.mark.parametrize("use_case", USE_CASES)
def test_rules_alone_decide_what_they_can_and_nothing_wrongly(use_case):
    (run,) = evaluate("holdout", [use_case])["runs"]
    items, judged = AT_LEAST[use_case.partition("@")[0]]
    assert (run["items"] >= items, 1 - run["certified_coverage"] >= judged) == (True, True)
    for name, fault in run["faults"].items():
        assert fault["uncertain" if fault["question"] else "false"] == fault["items"] >= 30, name
    for name, each in run["look_alikes"].items():
        assert (each["false"], each["items"] >= 10) == (0, True), name
    assert {stratum["errors"] for stratum in run["strata"].values() if stratum} == {0}
    wrong = run["reasons"]["passed"], run["reasons"]["wrongly_false"], run["other_records"]["false"]
    assert wrong == (0, 0, 0)

    (published,) = (
        each
        for each in PUBLISHED["runs"]
        if (each["use_case"], each["backend"]) == (use_case, "none")
    )
    for part in ("dataset_sha256", "rules_sha256"):
        assert run["identity"][part] == published["identity"][part], "Run `make docs`."
    assert (run["faults"], run["items"]) == (published["faults"], published["items"])


@pytest.mark.skipif(not CATALOGUE.exists(), reason="the catalogue is absent")
def test_the_catalogue_is_covered():
    with CATALOGUE.open(encoding="utf-8") as file:
        wanted = {tuple(row)[:4] for row in list(csv.reader(file))[1:]}
    made = set()
    for label in USE_CASES:
        name, world = label.partition("@")[0], generator(label)
        made |= {(name, "fault", key, fault.question or "") for key, fault in world.faults.items()}
        made |= {(name, "look-alike", key, "") for key in world.look_alikes}
    assert made == wanted


def test_splits_share_no_seed_and_no_bank():
    for one, other in combinations(SPLITS.values(), 2):
        assert set(one.seeds).isdisjoint(other.seeds)
        assert one.bank != other.bank
    assert list(SPLITS["holdout"].seeds) == list(range(101, 111))


def test_the_hash_follows_the_seeds_and_not_the_process():
    script = (
        "from openassert_evaluations.corpora.measuring import USE_CASES, corpus_of\n"
        "print(*(corpus_of(label, 'dev', 300).sha256 for label in USE_CASES))"
    )
    environment = {**os.environ, "PYTHONHASHSEED": "12345"}
    theirs = subprocess.check_output([sys.executable, "-c", script], env=environment, text=True)
    assert theirs.split() == [corpus_of(label, "dev", 300).sha256 for label in USE_CASES]
    assert corpus_of(USE_CASES[0], "validation", 300).sha256 not in theirs


@pytest.mark.parametrize(
    ("use_case", "format_"),
    [*((label, "csv") for label in USE_CASES), (USE_CASES[0], "jsonl"), (USE_CASES[1], "parquet")],
)
def test_written_files_find_their_book_and_get_the_labelled_verdicts(use_case, format_, oa):
    made = oa("generate", use_case, "--items", 600, "--out", "c", "--format", format_)
    ended = oa("check", "c/records")
    assert (made.status, ended.status, ended.out.startswith(use_case)) == (0, 0, True), ended.said
    labels = pl.read_csv("c/labels.csv", infer_schema=False)
    found = labels.join(pl.read_parquet("oa-run/verdicts.parquet"), ["table", "key"])
    assert found.height == labels.height >= 600
    assert found.filter(verdict="false")["breaks"].null_count() == 0
    assert found.filter(verdict="true")["breaks"].count() == 0
    doubts = pl.read_parquet("oa-run/findings.parquet").filter(outcome="uncertain")
    of_valid = doubts.join(labels.filter(pl.col("breaks").is_null()), ["table", "key"])
    assert set(of_valid["reason"]) == {"no_model"}


def test_a_rule_at_a_time_gives_the_same_run(monkeypatch):
    tables = dict(corpus_of("insurance-claims@1", "dev", 600).tables)
    usual = openassert.check(tables, "insurance-claims")
    for name, value in (("FROM_ROWS", 0), ("_BATCH_ROWS", 100)):
        monkeypatch.setattr(sparing, name, value)
    spared = openassert.check(tables, "insurance-claims")
    assert len(spared._evaluation.executor.stored) * 2 < len(usual._evaluation.executor.stored)
    for name in ("verdicts", "findings", "signals"):
        assert getattr(spared, name).equals(getattr(usual, name)), name
    assert {**spared.summary, "created": 0} == {**usual.summary, "created": 0}


def test_generate_overwrites_nothing(oa, write):
    write("c/mine.txt", "notes")
    ended = oa("generate", "agent-actions", "--out", "c")
    assert (ended.status, [path.name for path in Path("c").iterdir()]) == (2, ["mine.txt"])


@pytest.mark.parametrize("command", [("generate",), ("eval", "--use-case")])
def test_an_unknown_use_case_lists_the_known(command, oa):
    ended = oa(*command, "agent-actions@9")
    assert (ended.status, "insurance-claims@1" in ended.err) == (2, True)


def test_a_corpus_with_empty_tables_can_be_checked(oa):
    oa("generate", "insurance-claims", "--items", 1, "--format", "jsonl", "--out", "c")
    assert oa("check", "c/records").status == 0
