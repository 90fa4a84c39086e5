"""`oa check` and `oa explain`."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Argument, Option

from openassert.cli import options as shared
from openassert.cli.console import progress, say

_Text = str | None


def check(
    inputs: shared.Inputs,
    book: shared.Book = None,
    out: Annotated[
        _Text, Option(metavar="DIR", help="The run's folder.  [default: oa-run]")
    ] = None,
    context: shared.Context = None,
    params: shared.Set = None,
    mapping: shared.Map = None,
    skip_missing: shared.SkipMissing = False,
    no_report: Annotated[bool, Option("--no-report", help="Write no files for people.")] = False,
    fail_on: Annotated[
        Literal["false", "uncertain"] | None,
        Option(help="Exit with 1 on such a verdict; uncertain covers false too."),
    ] = None,
    dates: shared.Dates = None,
    decimal: shared.DecimalMark = None,
    encoding: shared.Encoding = None,
    header_row: shared.HeaderRow = None,
    sheet: shared.Sheet = None,
    placeholders: Annotated[
        list[str] | None,
        Option("--placeholder", metavar="TABLE.COLUMN=TEXT", help="Read this cell text as blank."),
    ] = None,
    max_pairs: Annotated[
        int | None, Option(min=1, help="The most pairs of rows that one condition may form.")
    ] = None,
    backend: shared.Backend = None,
    model: shared.Model = None,
    device: shared.Device = None,
    qualifications: shared.Qualifications = None,
    certainty: shared.Certainty = None,
    top: Annotated[int, Option(min=0, help="How many signals to show.")] = 5,
) -> None:
    """Give every record a verdict, and write the evidence to a folder."""
    from openassert import api
    from openassert.cli.settings import DEFAULT_OUT, check_options, read_settings
    from openassert.report.terminal import summarise
    from openassert.run.folder import ensure_replaceable

    kept = read_settings()
    folder, report = Path(out or kept.out or DEFAULT_OUT), not (no_report or kept.no_report)
    ensure_replaceable(folder)
    options = check_options(
        kept, context, params, mapping, skip_missing, dates, decimal, encoding, header_row, sheet,
        placeholders, max_pairs,
    )  # fmt: skip
    options |= kept.model_options(backend, model, device, qualifications, certainty)
    with progress() as reporter:
        named = book or (kept.book and str(kept.book))
        run = api.check(inputs, named, progress=reporter, **options)
        reporter("Writing the results", 0, 1)
        run.save(folder, report=report)
    start = ": start with findings.csv and signals.csv" if report else ""
    where = "" if str(folder) == (kept.out or DEFAULT_OUT) else f" --run {folder}"
    ending = f"Results are in {folder}{start}. For one record: oa explain --row N{where}"
    say([*summarise(run.summary, run.signals, top), ending])
    if _fails(run.summary, fail_on or kept.fail_on):
        raise typer.Exit(1)


def _fails(summary: Mapping[str, Any], fail_on: str | None) -> bool:
    counts = [table["verdicts"] for table in summary["tables"].values() if "verdicts" in table]
    if fail_on and any(each["false"] for each in counts):
        return True
    # An assertion on a table that nobody supplied has no record to be uncertain about.
    unrun = any(
        not rule["optional"] and rule["table"] not in summary["tables"]
        for rule in summary["assertions"]
    )
    undecided = any(each["uncertain"] for each in (*counts, *summary["decisions"]))
    return fail_on == "uncertain" and (undecided or unrun)


def explain(
    key: Annotated[_Text, Argument(help="The record's key, as the results give it.")] = None,
    row: Annotated[int | None, Option(min=1, help="Its row, as a spreadsheet numbers it.")] = None,
    table: Annotated[_Text, Option(help="Its table, where several have that key or row.")] = None,
    run: Annotated[
        _Text, Option("--run", "--out", metavar="DIR", help="The run's folder.  [default: oa-run]")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Also detail quiet signals and rules that did not run.")
    ] = False,
) -> None:
    """Show one record of a run: each rule, the values it saw and the records it matched."""
    from openassert import api
    from openassert.cli.settings import DEFAULT_OUT, read_settings
    from openassert.report.explanations import describe

    folder = run or read_settings().out or DEFAULT_OUT
    with progress() as reporter:
        found = api.explain(folder, key, table=table, row=row, progress=reporter)
    say(["\n\n".join("\n".join(describe(each, everything=everything)) for each in found)])
