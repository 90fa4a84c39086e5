"""`oa bank`: the commands for people who write a question's phrase bank."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from openassert.cli.console import complain, say

if TYPE_CHECKING:
    from openassert_evaluations.banks.drafts import Drafts
    from openassert_evaluations.banks.rows import Bank

app = typer.Typer(
    help="Validate, relabel, merge and describe a question's phrase bank.",
    no_args_is_help=True,
    rich_markup_mode=None,
)
_Question = Annotated[str, Argument(help="A question's name, or its folder.")]
_Drafts = Annotated[Path, Argument(help="A folder of drafts, named like train-a.txt.")]


def _bank(reference: str) -> Bank:
    from openassert.language.questions import find_question
    from openassert_evaluations.banks.rows import Bank

    return Bank.of(find_question(reference))


def _read(drafts: Path, bank: Bank) -> Drafts:
    from openassert_evaluations.banks.drafts import read_drafts

    found = read_drafts(drafts, bank)
    for problem in found.problems:
        complain(problem)
    return found


@app.command()
def validate(question: _Question, drafts: _Drafts) -> None:
    """List the lines of drafts that cannot be used."""
    found = _read(drafts, _bank(question))
    say([f"{len(found.rows):,} rows can be used, and {len(found.problems):,} cannot."])
    raise typer.Exit(int(bool(found.problems)))


@app.command()
def blind(
    question: _Question,
    drafts: _Drafts,
    rows: Annotated[int, Option(min=1, help="The most rows on one sheet.")] = 1000,
) -> None:
    """Shuffle new rows onto sheets without their labels, for a second labeller."""
    from openassert_evaluations.banks.sheets import write_sheets

    bank = _bank(question)
    sheets = write_sheets(drafts, [row for _, row in _read(drafts, bank).rows], bank, rows)
    say([str(sheet) for sheet in sheets] or ["Every row is on a sheet already."])


@app.command()
def merge(question: _Question, drafts: _Drafts) -> None:
    """Add the rows whose two labels agree to the bank, and count the others."""
    from openassert_evaluations.banks import merging
    from openassert_evaluations.banks.sheets import read_answers

    bank = _bank(question)
    merged = merging.merge(_read(drafts, bank).rows, read_answers(drafts, bank), bank)
    say([f"{merged.new:,} rows were merged, and {merged.waiting:,} wait for a second label."])
    report(question)


@app.command()
def retire(question: _Question) -> None:
    """Move a spent holdout to the training rows. Nothing decides until a new one is measured."""
    from openassert_evaluations.banks import merging

    say([f"{merging.retire(_bank(question)):,} holdout rows are now training rows."])


@app.command()
def report(question: _Question) -> None:
    """Count a bank's rows, and those that were dropped."""
    from openassert.report.layout import aligned
    from openassert_evaluations.banks.describing import HEADINGS, describe

    lines = describe(_bank(question))
    say(aligned([HEADINGS, *lines], "<>>>>>>>>>") if lines else [f"{question} has no bank."])
