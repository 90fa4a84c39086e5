"""`oa questions` and `oa sample`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from openassert.cli import options as shared
from openassert.cli.console import complain, progress, say
from openassert.errors import UsageError

if TYPE_CHECKING:
    from openassert.judgment.options import ModelOptions


def model_options(
    model: str | None,
    device: str | None,
    folder: str | None,
    certainty: float | None,
    *,
    reads_folder: bool = False,
) -> ModelOptions:
    from openassert.cli.settings import read_settings
    from openassert.judgment.options import ModelOptions

    given = read_settings().model_options(None, model, device, folder, certainty)
    # Only `oa questions` reads that folder as it is. The others may be about to make it.
    return ModelOptions.given(**given | ({} if reads_folder else {"qualifications": None}))


def questions(
    names: Annotated[list[str] | None, Argument(metavar="[QUESTION]...")] = None,
    as_json: Annotated[bool, Option("--json", help="Print a list, with an entry a side.")] = False,
    recompute: Annotated[
        bool, Option("--recompute", help="Check the counts against the stored scores.")
    ] = False,
    qualifications: shared.Qualifications = None,
    certainty: shared.Certainty = None,
) -> None:
    """Show which sides of each question may decide, and how they measured."""
    from openassert.judgment.files import Shelf
    from openassert.judgment.qualifying import recomputes
    from openassert.judgment.standing import standing_of
    from openassert.language.questions import find_question, load_question, question_files
    from openassert.report.judgments import sides_table

    options = model_options(None, None, qualifications, certainty, reads_folder=True)
    paths = (path for versions in question_files(Path()).values() for path in versions.values())
    found = map(find_question, names) if names else map(load_question, paths)
    shelves = [Shelf(each, options.qualifications) for each in found]
    standings = [standing_of(shelf, options.budget) for shelf in shelves]
    sides = [side for standing in standings for side in standing.described()]
    say([json.dumps(sides, indent=1)] if as_json else sides_table(sides, options.certainty))
    if recompute:
        agrees = {
            shelf.definition.label: recomputes(shelf, standing.qualification)
            for shelf, standing in zip(shelves, standings, strict=True)
            if standing.qualification
        }
        for label, is_same in agrees.items():
            complain(
                f"{label}: the stored scores {'give' if is_same else 'do NOT give'} its counts."
            )
        raise typer.Exit(int(not all(agrees.values())))


def sample(
    question: Annotated[str | None, Argument(help="Needed where the run asks several.")] = None,
    run: Annotated[
        str | None, Option("--run", metavar="DIR", help="The run's folder.  [default: oa-run]")
    ] = None,
    out: Annotated[
        Path | None, Option(metavar="FILE", help="A new CSV file.  [default: NAME-sample.csv]")
    ] = None,
    rows: Annotated[
        int | None, Option(min=0, help="How many to measure on.  [default: as the certainty needs]")
    ] = None,
    train: Annotated[int, Option(min=0, help="How many more to train on.")] = 0,
    seed: int = 0,
    certainty: shared.Certainty = None,
) -> None:
    """Draw random texts from a run into a spreadsheet to label."""
    from openassert.cli.settings import DEFAULT_OUT, read_settings
    from openassert.judgment.files import Shelf
    from openassert.judgment.standing import standing_of
    from openassert.report.judgments import sample_advice
    from openassert.report.sheets import write_sheet
    from openassert.run import sampling

    options, settings = model_options(None, None, None, certainty), read_settings()
    with progress() as reporter:
        found = sampling.population(Path(run or settings.out or DEFAULT_OUT), question, reporter)
    path = out or Path(f"{found.definition.question.question}-sample.csv")
    if path.exists() or path.suffix.lower() != ".csv":
        raise UsageError(f"{path} exists or is no CSV file. Give --out a new one.")
    decisions, needed = sampling.rows_needed(options.budget, found.definition.question.ladder)
    head = standing_of(Shelf(found.definition, settings.qualifications), options.budget).head
    wanted = 2 * needed if rows is None else rows
    drawn = sampling.sheet(found, wanted, train, seed, head.trained_on if head else ())
    write_sheet(drawn.lazy(), path)
    counts = (drawn.height, int((drawn["split"] != "train").sum()), len(found.texts))
    say(sample_advice(found.definition, path, *counts, decisions, needed, options.certainty))
    if drawn.height < min(wanted + train, len(found.texts)):
        complain("The other texts share their words or source with one drawn, or one trained on.")
