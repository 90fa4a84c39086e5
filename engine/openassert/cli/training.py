"""`oa train` and `oa qualify`."""

from __future__ import annotations

import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Option

from openassert.cli import options as shared
from openassert.cli.console import complain, progress, say
from openassert.cli.questions import model_options
from openassert.errors import UsageError

if TYPE_CHECKING:
    from openassert.judgment.files import Shelf
    from openassert.judgment.labelled import Labelled
    from openassert.language.questions import Definition

_OWN_FOLDER = "qualifications"
_Question = Annotated[str, Argument(help="A name, name@version, or a question's YAML file.")]
_Rows = Annotated[
    str | None, Argument(help="A CSV file or workbook of labelled rows.  [default: its bank]")
]
_Out = Annotated[
    str | None,
    Option(
        "--out",
        "--qualifications",
        metavar="DIR",
        help=f"Where its files go.  [default: beside your own question, else {_OWN_FOLDER}]",
    ),
]


def train(
    question: _Question,
    rows: _Rows = None,
    out: _Out = None,
    layers: Annotated[
        int, Option(min=0, help="Read only the backbone's lowest so many layers; 0 for all.")
    ] = 0,
    adapter_epochs: Annotated[
        int, Option(min=0, help="Also train an adapter, for so many passes. Slow on a CPU.")
    ] = 0,
    adapter_layers: Annotated[
        int, Option(min=0, help="Adapt only the highest so many layers read; 0 for all.")
    ] = 0,
    untold_weight: Annotated[
        float, Option(min=0.001, max=1000, help="Multiply the odds of cannot_be_told by this.")
    ] = 1,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    model: shared.Model = None,
    device: shared.Device = None,
) -> None:
    """Train a question's head. It decides nothing until it is qualified."""
    from openassert.judgment.files import HEAD, Shelf
    from openassert.judgment.head_files import Recipe
    from openassert.judgment.labelled import TRAINING, split_for_training
    from openassert.judgment.options import require_libraries
    from openassert.judgment.standing import standing_of
    from openassert.language.questions import find_question

    options, definition = model_options(model, device, None, None), find_question(question)
    own, held = split_for_training(_labelled(definition, rows, TRAINING, encoding, sheet))
    require_libraries()
    from openassert.judgment.teaching import teach

    shelf = _shelf(definition, out)
    # A user's few rows go further on top of what the question's bank has taught.
    builds_on = rows and shelf.place(HEAD) != Shelf(shelf.definition).place(HEAD)
    earlier = standing_of(Shelf(shelf.definition), options.budget).head if builds_on else None
    with progress() as reporter:
        recipe = Recipe(layers, adapter_epochs, adapter_layers, untold_weight)
        head = teach(shelf, own, held, options, reporter, recipe, earlier)
    accuracy = f"{head.facts.validation_accuracy:.1%} right on {len(held):,} others"
    step = ["oa qualify", definition.label, rows and "FILE", out and f"--out {out}"]
    say([f"{definition.label}: trained on {len(own):,} rows, and {accuracy}. Wrote {head.path}."])
    say([f"It decides nothing until: {' '.join(filter(None, step))}"])


def qualify(
    question: _Question,
    rows: _Rows = None,
    out: _Out = None,
    withdraw: Annotated[
        Literal["holds", "fails"] | None, Option(help="Stop this side from deciding instead.")
    ] = None,
    reason: Annotated[str | None, Option(help="Why it is withdrawn.")] = None,
    encoding: shared.Encoding = None,
    sheet: shared.Sheet = None,
    model: shared.Model = None,
    device: shared.Device = None,
    certainty: shared.Certainty = None,
) -> None:
    """Measure a head on rows that it has never seen, and let it decide where it erred little."""
    from openassert.judgment import qualifying
    from openassert.judgment.labelled import MEASURING, bank_digest
    from openassert.judgment.standing import standing_of
    from openassert.language.questions import find_question
    from openassert.report.judgments import sides_table

    options, definition = model_options(model, device, None, certainty), find_question(question)
    if bool(withdraw) != bool(reason and reason.strip()) or (withdraw and rows):
        raise UsageError("--withdraw and --reason go together, and take no rows.")
    shelf = _shelf(definition, out)
    if withdraw and reason:
        qualifying.withdraw(shelf, withdraw, reason)
    else:
        labelled, bank = (
            _labelled(definition, rows, MEASURING, encoding, sheet),
            None if rows else bank_digest(definition),
        )
        with progress() as reporter:
            qualifying.qualify(shelf, labelled, bank, options, reporter)
    say(sides_table(standing_of(shelf, options.budget).described(), options.certainty))
    flags = f" --qualifications {shelf.qualifications}" if shelf.qualifications else ""
    flags += f" --certainty {certainty}" if certainty else ""
    say([f"To use it: oa check ...{flags}"] * bool(flags))
    if withdraw and shelf.qualifications:
        kept = f"`qualifications: {shelf.qualifications}` in oa.yaml"
        complain(f"The side is withdrawn ONLY in runs with that option, or with {kept}.")


def _labelled(
    definition: Definition,
    file: str | None,
    splits: Sequence[str],
    encoding: str | None,
    sheet: str | None,
) -> list[Labelled]:
    from openassert.judgment.labelled import bank_rows, labelled_rows
    from openassert.records import ReadOptions
    from openassert.run.label_sheets import read_sheet

    if file is None:
        return bank_rows(definition, splits)
    rows = read_sheet(file, definition, ReadOptions(encoding=encoding, sheet=sheet))
    found, unlabelled = labelled_rows(definition.question, rows, file)
    if unlabelled:
        complain(f"{unlabelled:,} rows of {file} have no label, and are left out.")
    return found


def _shelf(definition: Definition, out: str | None) -> Shelf:
    """Shipped files are never written over unasked, and a loose definition gets a folder."""
    from openassert.cli.settings import read_settings
    from openassert.judgment.files import Shelf
    from openassert.language.questions import FOLDER, load_question
    from openassert.resources import shipped

    name, file = str(definition.question.question), f"v{definition.question.version}.yaml"
    if definition.path.parts[-2:] != (name, file):
        home = Path(FOLDER, name, file)
        if home.exists() and home.read_bytes() != definition.path.read_bytes():
            raise UsageError(f"{home} defines {definition.label} otherwise. Raise the version.")
        home.parent.mkdir(parents=True, exist_ok=True)
        definition = load_question(Path(shutil.copyfile(definition.path, home)))
    is_shipped = definition.path.parents[1] == shipped("questions")
    kept = read_settings().qualifications
    return Shelf(definition, out or (kept and str(kept)) or (_OWN_FOLDER if is_shipped else None))
