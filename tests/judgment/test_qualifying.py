"""Training and qualifying, and each way in which a qualification stops holding."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import toy_model
from openassert.judgment import texts
from openassert.judgment.bounds import upper_bound
from openassert.judgment.qualification import Candidate, Side, decisions_needed

THINGS = ["w1 apple w2", "w1 saw w2"]
FOLDER = Path("questions/edible")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def why_not(run):
    assert run.verdicts["verdict"].to_list() == ["uncertain"] * 2
    assert set(run.findings["reason"]) == {"unqualified"}
    (why,) = {
        side["why_not"] for side in run.summary["judgments"]["questions"]["edible@1"]["sides"]
    }
    return why


def test_a_changed_head_decides_nothing(ask, oa, backbone):
    toy_model.write_rows("few.csv", toy_model.rows(0, 20))
    assert oa("train", "edible", "few.csv", "--model", backbone).status == 0
    assert "head is not the one" in why_not(ask(THINGS))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Can it be eaten?", "Can it be sold?", "wording has changed"),
        ("It is not food.", "It is a tool.", "wording has changed"),
        ("ladder:", "premise: a {thing}\nladder:", "built otherwise"),
    ],
)
def test_a_changed_definition_decides_nothing(old, new, why, ask):
    edit(FOLDER / "v1.yaml", old, new)
    assert why in why_not(ask(THINGS))


def test_a_changed_construction_decides_nothing(ask, monkeypatch):
    monkeypatch.setattr(texts, "CONSTRUCTION", texts.CONSTRUCTION + 1)
    assert "built otherwise" in why_not(ask(THINGS))


def test_only_the_backbone_that_was_measured_decides(ask, backbone):
    assert "differs" in why_not(ask(THINGS, model=toy_model.write_backbone("other", seed=1)))
    moved = shutil.copytree(backbone, "moved")
    assert ask(THINGS, model=moved).verdicts["verdict"].to_list() == ["true", "false"]


def test_a_backbone_that_changed_in_place_decides_nothing(ask, oa, backbone):
    oa("train", "edible", "train.csv", "--model", shutil.copytree(backbone, "mine"))
    assert "qualified" in oa("qualify", "edible", "measure.csv").out
    toy_model.write_backbone("mine", seed=1)
    run = ask(["w5 pear w5 w5"])
    assert run.findings["reason"].to_list() == ["no_model"]
    assert "not the pinned ones" in run.summary["judgments"]["unavailable"]
    shutil.rmtree("mine")
    assert "no longer in" in ask(["w5 pear w5 w5"]).summary["judgments"]["unavailable"]


def test_a_missing_or_damaged_file_decides_nothing(ask):
    path = FOLDER / "v1.qualification.json"
    edit(path, '"dtype": "float32"', '"dtype": "bfloat16"')
    assert "dtype" in why_not(ask(THINGS))
    edit(path, '"format": 1', '"format": 2')
    assert "Upgrade" in why_not(ask(THINGS))
    path.write_text("{}")
    assert "damaged" in why_not(ask(THINGS))
    path.unlink()
    run = ask(THINGS)
    assert (why_not(run), run.findings["score"].null_count()) == ("it has no qualification", 0)
    (FOLDER / "v1.head.safetensors").write_bytes(b"not a head")
    assert "damaged" in why_not(ask(THINGS))


def test_a_changed_bank_decides_nothing(ask, oa):
    (FOLDER / "bank").mkdir()
    rows = toy_model.rows(0, 144)[1::2]
    toy_model.write_rows(FOLDER / "bank/calibration.csv", rows[::5])
    toy_model.write_rows(FOLDER / "bank/holdout.csv", [r for r in rows if r not in rows[::5]])
    assert oa("qualify", "edible").out.count("qualified") == 2
    edit(FOLDER / "bank/holdout.csv", "holds,w0", "fails,w0")
    assert "bank is not the one" in why_not(ask(THINGS))


def test_a_withdrawn_side_decides_nothing_and_stays_so(ask, oa):
    assert oa("qualify", "edible", "--withdraw", "fails").status == 2
    assert oa("qualify", "edible", "--withdraw", "fails", "--reason", "it erred").status == 0
    assert "withdrawn: it erred" in oa("qualify", "edible", "measure.csv").out
    assert "withdrawn: it erred" in oa("qualify", "edible", "measure.csv", "--out", "else").out
    assert ask(THINGS).verdicts["verdict"].to_list() == ["true", "uncertain"]
    assert [side["looks"] for side in json.loads(oa("questions", "edible", "--json").out)] == [2, 2]


def test_another_certainty_needs_no_new_measurement(ask):
    assert "over the budget" in why_not(ask(THINGS, certainty=0.995))


def test_stored_scores_give_the_counts(home, oa):
    assert oa("questions", "edible", "--recompute").status == 0
    path = FOLDER / "v1.qualification.json"
    written = json.loads(path.read_text())
    written["sides"]["holds"]["candidates"][0]["decided"] += 1
    path.write_text(json.dumps(written))
    assert oa("questions", "edible", "--recompute").status == 1


@pytest.mark.parametrize(
    ("command", "rows", "refusal"),
    [
        ("train", toy_model.rows(0, 2), "at least 20 distinct rows"),
        ("train", [r for r in toy_model.rows(0, 50) if r[0] == "holds"], "has 200 and 0"),
        ("train", [("maybe", "w1")], "row 2: the label `maybe`"),
        ("train", [("yes", "w1"), ("no", "W1")], "stands twice"),
        ("qualify", toy_model.rows(0, 8)[1::2], "needs 72 decisions"),
        ("qualify", [r for r in toy_model.rows(0, 144)[1::2] if r[0] == "holds"], "as many"),
        ("qualify", [(a, f"{b}.") for a, b in toy_model.rows(0, 144)], "trained on 648 of these"),
    ],
)
def test_unfit_rows_are_refused_and_nothing_is_lost(command, rows, refusal, home, oa):
    before = {path: path.read_bytes() for path in FOLDER.iterdir()}
    ended = oa(command, "edible", toy_model.write_rows("rows.csv", rows))
    assert (ended.status, refusal in ended.said) == (2, True), ended.said
    assert {path: path.read_bytes() for path in FOLDER.iterdir()} == before


def test_a_sample_is_labelled_and_qualifies_on_a_users_own_texts(home, oa, book):
    truth = {f"={text}": label for label, text in toy_model.rows(0, 144)}
    toy_model.write_rows("t.csv", [(text,) for text in truth], ["thing"])
    rule = "assertions: {a: {for: t, assert: 'ask edible@1(thing: thing)'}}"
    book(f"tables: {{t: {{columns: {{thing: text}}}}}}\n{rule}")
    check = ("check", "t.csv", "--book", "book.yaml")
    oa(*check, "--backend", "none")
    said = oa("sample", "--rows", 500, "--train", 300).said
    assert ("800 of the run's 1,296" in said, "needs 72 decisions" in said) == (True, True)
    assert oa("sample").status == 2

    sheet = pl.read_csv("edible-sample.csv")
    labels = sheet["thing"].str.strip_prefix("'").replace_strict(truth).alias("label")
    sheet.with_columns(labels).write_excel("labelled.xlsx")
    for command in ("train", "qualify"):
        ended = oa(command, "edible", "labelled.xlsx", "--out", "ours")
        assert ended.status == 0, ended.said
    oa(*check, "--qualifications", "ours")
    verdicts = pl.read_parquet("oa-run/verdicts.parquet")["verdict"]
    found = set(zip(truth.values(), verdicts, strict=True))
    assert {("holds", "true"), ("fails", "false")} <= found
    assert found.isdisjoint({("holds", "false"), ("fails", "true")})


def test_an_adapter_is_trained_and_qualified(ask, oa, backbone):
    trained = oa("train", "edible", "train.csv", "--model", backbone, "--adapter-epochs", 30)
    assert (trained.status, oa("qualify", "edible", "measure.csv").out.count("qualified")) == (0, 2)
    assert set(ask(pl.read_csv("measure.csv")["thing"]).verdicts["verdict"]) >= {"true", "false"}


def test_a_side_must_leave_most_rows_that_cannot_be_told():
    def chosen(untold):
        wide = Candidate(share=90, threshold=1, decided=2000, errors=0, untold=untold)
        narrow = Candidate(share=60, threshold=2, decided=1500, errors=0, untold=0)
        side = Side(rows=2500, opposite_rows=2500, untold_rows=300, candidates=[wide, narrow])
        return side.chosen(0.005).share

    assert (chosen(15), chosen(16)) == (90, 60)


def test_a_side_that_passes_the_few_faults_it_met_does_not_qualify():
    passing = Candidate(share=90, threshold=1, decided=5000, errors=2, untold=0)
    side = Side(rows=5000, opposite_rows=2, untold_rows=0, candidates=[passing])
    assert (side.bound(passing) < 0.005, side.chosen(0.005)) == (True, None)


def test_the_decisions_that_a_bound_takes():
    assert [decisions_needed(0.005, [0] * 5, errors) for errors in range(4)] == [
        919,
        1325,
        1678,
        2006,
    ]
    printed = {(3, 1712): 0.59, (0, 1300): 0.35, (1, 1612): 0.41, (5, 5643): 0.23, (12, 3413): 0.67}
    assert {counts: round(100 * upper_bound(*counts, 0.99), 2) for counts in printed} == printed
