import errno
import json
from pathlib import Path

import polars as pl
import pytest

import openassert
from openassert import UsageError
from openassert.run.folder import file_hash, read_summary, write_run


@pytest.fixture
def run(book):
    path = book("tables: {t: {columns: {a: text}}}\nassertions: {r: {for: t, assert: a = 'x'}}\n")
    return openassert.check(pl.DataFrame({"a": ["x", "=1+1"]}), path)


def contents():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def test_a_run_replaces_an_earlier_one_whole(run):
    run.save("out")
    run.save("out", report=False)
    files = json.loads(Path("out/run.json").read_text(encoding="utf-8"))["files"]
    assert files == {p.name: file_hash(p) for p in Path("out").iterdir() if p.name != "run.json"}
    assert sorted(files) == ["findings.parquet", "signals.parquet", "verdicts.parquet"]
    assert sorted(path.name for path in Path().iterdir()) == ["book.yaml", "out"]


@pytest.mark.parametrize("name", ["notes.txt", "run.json", "verdicts.parquet"])
def test_files_that_are_not_a_runs_are_never_replaced(name, run, write):
    write(f"out/{name}", "{}")
    before = contents()
    with pytest.raises(UsageError, match=f"not a run's \\({name}\\)"):
        run.save("out")
    assert contents() == before


def test_a_file_added_to_a_run_protects_it(run, write):
    run.save("out")
    write("out/notes.txt", "mine")
    with pytest.raises(UsageError, match=r"notes\.txt"):
        run.save("out")


def test_notes_in_a_runs_sheet_are_not_overwritten(run, write):
    run.save("out")
    write("out/findings.csv", "outcome,my note\n")
    with pytest.raises(UsageError, match=r"findings\.csv was edited"):
        run.save("out")


@pytest.mark.parametrize(("out", "words"), [(".", "working folder"), ("book.yaml", "is a file")])
def test_an_unfit_folder_is_refused(out, words, run):
    with pytest.raises(UsageError, match=words):
        run.save(out)


@pytest.mark.parametrize(
    ("fault", "raised"),
    [(KeyboardInterrupt(), KeyboardInterrupt), (OSError(errno.ENOSPC, "Disk full"), UsageError)],
)
def test_a_failure_while_writing_leaves_the_earlier_run(fault, raised, run):
    def fail(path):
        path.write_text("half")
        raise fault

    run.save("out")
    before = contents()
    with pytest.raises(raised):
        write_run(Path("out"), run.summary, {"verdicts.parquet": fail})
    assert contents() == before


def test_an_interrupt_between_the_two_renames_leaves_the_earlier_run(run, monkeypatch):
    def rename(path, target, original=Path.rename):
        if "partial" in path.name:
            raise KeyboardInterrupt
        return original(path, target)

    run.save("out")
    before = contents()
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(KeyboardInterrupt):
        run.save("out", report=False)
    assert contents() == before


def test_a_run_that_a_kill_left_aside_is_put_back(run):
    run.save("out")
    Path("out").rename(".out.previous")
    assert read_summary(Path("out"))["book"]["name"] == "case"


def test_no_cell_of_a_csv_starts_a_formula(book):
    path = book("""\
        tables: {t: {key: a, columns: {a: text, amount: money}}}
        assertions: {r: {for: t, assert: amount > 0, message: "{a}"}}
        """)
    openassert.check(pl.DataFrame({"a": ["=1+1"], "amount": ["-2.5"]}), path).save("out")
    sheet = pl.read_csv("out/findings.csv", infer_schema=False)
    assert sheet["key", "message", "amount"].rows() == [("'=1+1", "'=1+1", "2.50")]
