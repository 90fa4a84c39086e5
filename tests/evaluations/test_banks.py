"""The bank tools, and the shipped banks."""

from pathlib import Path

import pytest

from openassert.language.questions import find_question, question_files
from openassert_evaluations.banks.likeness import leaking
from openassert_evaluations.banks.rows import LABELS, SPLITS, Bank

QUESTION = """
question: fits
version: 1
wording: Does it fit?
inputs: {scope: {description: s}, line: {description: l}}
holds: It does.
fails: It does not.
cannot_be_told: It might.
"""
SCOPE = "Clean the offices every day, but not the windows"
OTHER = "Mow the lawns and trim the hedges once a week"


@pytest.fixture
def bank(write):
    write("q/v1.yaml", QUESTION)
    return Bank(Path("q/bank"), ["scope", "line"])


def test_rows_enter_once_and_only_where_two_labels_agree(bank, oa, write):
    header = "label|hard|scope|line|fact\n"
    write(
        "d/holdout-a.txt", f"{header}h|0|{SCOPE}|Mopping|secret\nf|1|^|Glazing|\nh|0|^|MOPPING!|\n"
    )
    write("d/train-b-1.txt", f"{header}h|0|{SCOPE}|Dusting|\nh|0|{OTHER}|Edging|\nf|0|^|Paving|\n")
    assert oa("bank", "blind", "q", "d").status == 0
    sheet = Path("d/sheets/sheet-1.txt").read_text().splitlines()
    assert (sheet[0], len(sheet), "secret" in str(sheet)) == ("row|scope|line", 6, False)
    assert "6 wait" in oa("bank", "merge", "q", "d").out

    answers = [f"{line.split('|')[0]}{'f' if 'Glazing' in line else 'h'}" for line in sheet[1:]]
    write("d/sheets/answers-1.txt", " ".join(answers))
    assert "6 rows were merged" in oa("bank", "merge", "q", "d").out
    assert "0 rows were merged" in oa("bank", "merge", "q", "d").out
    kept = [(r["label"], r["hard"], r["line"], r["writer"]) for s in SPLITS for r in bank.read(s)]
    assert kept == [
        ("holds", "false", "Mopping", "a"),
        ("fails", "true", "Glazing", "a"),
        ("holds", "false", "Edging", "b"),
    ]
    assert {row["line"]: row["why"] for row in bank.read("dropped")} == {
        "MOPPING!": "repeat",
        "Paving": "disagreement",
        "Dusting": "near another split",
    }
    assert "on a sheet already" in oa("bank", "blind", "q", "d").out

    assert "2 holdout rows" in oa("bank", "retire", "q").out
    assert "0 rows were merged" in oa("bank", "merge", "q", "d").out
    assert bank.read("holdout") == []
    assert [row["line"] for row in bank.read("train")] == ["Edging", "Mopping", "Glazing"]


def test_each_faulty_line_is_named(bank, oa, write):
    write("d/train-a.txt", "label|hard|scope|line\nx|0|a|b\nh|2|a|b\nh|0|a|b|c\nh|0|^|b\nh|0|a|b\n")
    write("d/test-a.txt", "")
    write("d/train-b.txt", "label|scope\n")
    ended = oa("bank", "validate", "q", "d")
    assert (ended.status, ended.out) == (1, "1 rows can be used, and 6 cannot.\n")
    assert all(f"train-a.txt:{line}:" in ended.err for line in (2, 3, 4, 5))


def test_near_duplicates_leak_whatever_their_figures():
    texts = ["Taxi to the depot for job 12", "taxi to the depot for the job 99", "Taxi home"]
    first, *others = ({"text": text} for text in texts)
    assert leaking(others, [first], Bank(Path(), ["text"])) == [True, False]


@pytest.mark.parametrize("name", question_files())
def test_a_shipped_bank_has_every_label_and_no_leak(name):
    bank = Bank.of(find_question(name))
    measuring = []
    for split in SPLITS:
        rows = bank.read(split)
        assert {row["label"] for row in rows} == set(LABELS.values())
        assert len(set(map(bank.identity, rows))) == len(rows)
        assert not any(leaking(rows, measuring, bank))
        measuring += rows


def test_optional_inputs_and_signs_tell_rows_apart(oa, write):
    write("q/v1.yaml", QUESTION.replace("description: l}", "description: l, optional: true}"))
    write("d/train-a.TXT", "label|hard|scope|line\nh|0|At 18|\nf|0|At -18|\nf|0|At 18|Not now\n")
    oa("bank", "blind", "q", "d")
    write("d/sheets/sheet-1 (copy).txt", "")
    write("d/sheets/answers-1.txt", "1h 2h 3h 1f")
    assert "two labels" in oa("bank", "merge", "q", "d").err
    write("d/sheets/answers-1.txt", "1h 2h 3h")
    assert "3 rows were merged" in oa("bank", "merge", "q", "d").out
    write("q/bank/train.csv", "label,scope\nholds,Café\n", "utf-8-sig")
    assert oa("bank", "report", "q").status == 0
    write("q/bank/train.csv", "label,scope\nholds,Café\n", "cp1252")
    assert "UTF-8" in oa("bank", "report", "q").err
