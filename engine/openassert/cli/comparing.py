"""`oa diff`."""

from __future__ import annotations

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from openassert.cli import options as shared
from openassert.cli.console import progress, say
from openassert.errors import UsageError


def diff(
    old: Annotated[str, Argument(help="A book: a path, name or name@version.")],
    new: Annotated[str, Argument(help="The book to compare it with.")],
    inputs: Annotated[
        list[str] | None, Argument(metavar="[INPUT]...", help="Data to check with both.")
    ] = None,
    output: Annotated[
        Path | None, Option(metavar="FILE", help="Write every record that moved to a CSV file.")
    ] = None,
    context: shared.Context = None,
    params: shared.Set = None,
    mapping: shared.Map = None,
    skip_missing: shared.SkipMissing = False,
    dates: shared.Dates = None,
    decimal: shared.DecimalMark = None,
    encoding: shared.Encoding = None,
    header_row: shared.HeaderRow = None,
    sheet: shared.Sheet = None,
    backend: shared.Backend = None,
    model: shared.Model = None,
    device: shared.Device = None,
    qualifications: shared.Qualifications = None,
    certainty: shared.Certainty = None,
) -> None:
    """Show what changed between two books and, given data, which verdicts move."""
    from openassert.cli.settings import check_options, read_settings
    from openassert.language.compiler import compile_book, with_params
    from openassert.report import differences

    if output and not inputs:
        raise UsageError("--output lists the records that move, so it needs an input.")
    if output and (
        output.exists() or output.suffix.lower() != ".csv" or not output.parent.is_dir()
    ):
        raise UsageError(f"Give --output a new .csv file in a folder that exists, not {output}.")
    books = compile_book(old), compile_book(new)
    say(differences.book_changes(*books))
    if not inputs:
        return
    from openassert import api
    from openassert.report.sheets import write_sheet
    from openassert.run.movements import Outcomes, moved

    options = check_options(
        read_settings(), context, params, mapping, skip_missing, dates, decimal, encoding,
        header_row, sheet,
    )  # fmt: skip
    options |= read_settings().model_options(backend, model, device, qualifications, certainty)
    values, runs = options.pop("params"), []
    for book, other in (books, books[::-1]):
        own = {k: v for k, v in values.items() if k in book.params or k not in other.params}
        with progress() as reporter:
            run = api.check(inputs, with_params(book, own), progress=reporter, **options)
        runs.append(Outcomes(run.book, run.verdicts, run.findings, run.outputs))
    found, records = moved(*runs)
    fixed = [f"Both runs set {', '.join(values)}."] if values else []
    say(["", *fixed, *differences.movements(found, records)])
    if output:
        write_sheet(
            found.with_columns(found[c].list.join("; ") for c in ("assertions", "outputs")).lazy(),
            output,
        )
        say([f"Every record that moved is in {output}."])
