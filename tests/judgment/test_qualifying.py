"""Training and qualifying, and each way in which a qualification stops holding."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

import toy_model
from openassert.judgment import teaching, texts, weights
from openassert.judgment.bounds import upper_bound
from openassert.judgment.labelled import MEASURING, bank_rows, in_two, labelled_rows
from openassert.judgment.options import ModelUnavailable
from openassert.judgment.qualification import Candidate, Side, decisions_needed
from openassert.language.questions import find_question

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
    moved = shutil.copytree(backbone, "others/moved")
    shutil.move("other", "others/first")
    for folder in (moved, "others"):
        assert ask(THINGS, model=folder).verdicts["verdict"].to_list() == ["true", "false"]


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
    fewer = toy_model.write_rows("fewer.csv", toy_model.rows(0, 144)[3::2])
    assert "withdrawn: it erred" in oa("qualify", "edible", fewer, "--out", "else").out
    assert (
        "ONLY"
        in oa("qualify", "edible", "--withdraw", "holds", "--reason", "x", "--out", "else").err
    )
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
        ("train", [("yes", "w1"), ("no", "")], "row 3: it has a label, and `thing` is empty"),
        ("train", [("yes", "w1"), ("no", "W1")], "stands twice"),
        ("qualify", toy_model.rows(0, 8)[1::2], "needs 72 decisions"),
        ("qualify", [r for r in toy_model.rows(0, 144)[1::2] if r[0] == "holds"], "as many"),
        (
            "qualify",
            [(a, f"{b}.") for a, b in toy_model.rows(0, 144)],
            "648 of these rows or their sources: rows 2, 4, 6",
        ),
        ("qualify", [("yes", "w1 fig" + "!" * n) for n in range(6)], "6 rows have the same words"),
    ],
)
def test_unfit_rows_are_refused_and_nothing_is_lost(command, rows, refusal, home, oa):
    before = {path: path.read_bytes() for path in FOLDER.iterdir()}
    ended = oa(command, "edible", toy_model.write_rows("rows.csv", rows))
    assert (ended.status, refusal in ended.said) == (2, True), ended.said
    assert {path: path.read_bytes() for path in FOLDER.iterdir()} == before


def test_a_sample_with_few_faults_can_qualify_the_side_that_holds(home, oa):
    rows = toy_model.rows(0, 144)[1::2]
    holding = [(*row, "holdout" if at % 5 else "calibration") for at, row in enumerate(rows)]
    kept = [r for r in holding if r[0] == "holds"] + [("fails", "w1 saw w1 café", "holdout")]
    text = "\n".join(map(",".join, [("label", "thing", "split"), *kept]))
    Path("few.csv").write_text(text, encoding="mac-roman")
    ended = oa("qualify", "edible", "few.csv", "--encoding", "mac-roman")
    assert "qualified" in ended.out
    assert texts.identity(["w1 saw w1 café"]) in (FOLDER / "v1.scores.csv").read_text()


def test_no_copy_of_a_source_is_taught_as_out_of_domain():
    definition = find_question("statement_supported")
    made = list(teaching._out_of_domain(definition.question, bank_rows(definition, ["validation"])))
    assert len(made) > 400
    assert all(source != statement for source, statement in made)


def test_rows_of_one_source_stay_in_one_split():
    question = find_question("statement_supported").question
    rows = [
        {"label": label, "source": f"{n} a b c d e f g h", "statement": label}
        for n in range(20)
        for label in ("h", "f")
    ]
    found, _ = labelled_rows(question, enumerate(rows), "rows.csv")
    few, most = ({r.texts[0] for r in part} for part in in_two(found, MEASURING, 5))
    assert (len(few), len(most)) == (4, 16)


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ('a 6" pipe', "a 6' pipe", False),
        ('a 6" x 4″ post', "a 6'' x 4” post", True),
        ('"Room 6" isn\'t free', "‘room 6’ isn’t free", True),
        ('"It\'s 6", he said', "'It's 6', he said", True),
        ("10⁶ cells", "106 cells", False),
        ("1½ hours", "11⁄2 hours", False),
    ],
)
def test_style_is_removed_and_facts_are_kept(one, other, is_same):
    assert (texts.canonical(one) == texts.canonical(other)) == is_same


@pytest.mark.parametrize("folder", ["/no/such/model", "Z:\\no\\such\\model"])
def test_a_backbones_folder_on_another_machine_is_only_unavailable(folder):
    with pytest.raises(ModelUnavailable, match="no longer in"):
        weights.locate(weights.Pin(folder, None, "0" * 64))


def test_a_sample_is_labelled_and_qualifies_on_a_users_own_texts(home, oa, book):
    truth = {f"={text}": label for label, text in toy_model.rows(0, 144)}  # It trained on half.
    toy_model.write_rows("t.csv", [(text,) for text in truth], ["thing"])
    rule = "assertions: {a: {for: t, assert: 'ask edible@1(thing: thing)'}}"
    book(f"tables: {{t: {{columns: {{thing: text}}}}}}\n{rule}")
    check = ("check", "t.csv", "--book", "book.yaml")
    oa(*check, "--backend", "none")
    said = oa("sample", "--rows", 440, "--train", 200).said
    assert ("640 of the run's 1,296" in said, "needs 72 decisions" in said) == (True, True)
    assert oa("sample").status == 2
    assert "The other texts" in oa("sample", "--rows", 649, "--out", "all.csv").err
    oa("sample", "--rows", 0, "--train", 200, "--out", "later.csv")

    sheet = pl.read_csv("edible-sample.csv")
    assert sheet.filter(split="train").equals(pl.read_csv("later.csv"))
    assert "'=w0 apple w0" not in pl.read_csv("all.csv")["thing"]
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


@pytest.mark.parametrize(
    "recipe", ["--adapter-epochs 30", "--adapter-epochs 30 --adapter-layers 1", "--layers 1"]
)
def test_each_recipe_is_trained_and_qualified(recipe, ask, oa, backbone):
    trained = oa("train", "edible", "train.csv", "--model", backbone, *recipe.split())
    assert (trained.status, oa("qualify", "edible", "measure.csv").out.count("qualified")) == (0, 2)
    assert set(ask(pl.read_csv("measure.csv")["thing"]).verdicts["verdict"]) >= {"true", "false"}


@pytest.mark.parametrize(
    "recipe",
    ["--layers 3", "--layers 1 --adapter-epochs 1 --adapter-layers 2", "--adapter-layers 1"],
)
def test_a_recipe_that_the_backbone_cannot_follow_is_refused(recipe, home, oa, backbone):
    ended = oa("train", "edible", "train.csv", "--model", backbone, *recipe.split())
    assert (ended.status, "layers" in ended.err) == (2, True)


def test_a_lighter_third_label_raises_the_odds_of_the_other_two(ask, oa, backbone):
    def odds_of_failing():
        (score,) = ask(["w1 w2 w1"]).findings["score"]
        return score / (1 - score)

    before = odds_of_failing()
    oa("train", "edible", "train.csv", "--model", backbone, "--untold-weight", 0.1)
    assert odds_of_failing() / before == pytest.approx(10, rel=0.2)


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
