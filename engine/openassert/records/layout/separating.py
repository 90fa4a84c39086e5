"""Tells a body's records from its balances, totals and headings, once its amounts are read."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import ROW
from openassert.language.types import DATE, MONEY, NUMBER, NUMERIC, TIMESTAMP
from openassert.records.cells.context import Cells
from openassert.records.cells.scalars import read_text
from openassert.records.cells.sides import read_credits
from openassert.records.layout.balances import find_balances
from openassert.records.layout.candidates import figure_columns, find_candidates
from openassert.records.layout.closing import find_closing_totals
from openassert.records.layout.groups import find_group_headings
from openassert.records.layout.reconciling import Totals, find_totals
from openassert.records.matching.sides import SIGN
from openassert.records.parts import Job
from openassert.records.reports import SetAside, name_rows


def find_records(
    rows: pl.DataFrame, columns: list[str], read: Mapping[str, Cells], job: Job
) -> Totals:
    booked = {
        str(position): read[column.name].values
        for column, position in job.columns
        if column.type in NUMERIC and column.name not in job.match.table.key
    }
    money = {str(position) for column, position in job.columns if column.type == MONEY}
    amounts = {name: values for name, values in booked.items() if name in money}
    dates = {
        str(position): read[column.name].values
        for column, position in job.columns
        if column.type in (DATE, TIMESTAMP)
    }
    balances, notes = find_balances(
        rows, columns, amounts, job.match.heading.written, lambda: _netted(rows, amounts, job)
    )
    rest, booked, dates = _without(balances, rows, booked, dates)
    totals = _find_totals(rest, columns, booked, job)
    # Counts and rates sum by chance too often to be judged without a total's shape.
    amounts = {name: booked[name] for name in amounts}
    closing = find_closing_totals(rest, columns, amounts, dates, totals.is_record)
    if closing.set_aside:
        # The totals right above these now close the records, which is evidence.
        rest, booked, dates = _without(closing.set_aside, rest, booked, dates)
        totals = _find_totals(rest, columns, booked, job)
        totals.printed.extend(closing.printed)
    more = balances + closing.set_aside + find_group_headings(rest, columns, totals.set_aside)
    if doubtful := sorted({*totals.doubtful, *closing.doubtful}):
        doubt = "could be a total, but is kept as a record for lack of evidence"
        totals.notes.append(f"{name_rows(doubtful)}: {doubt}")
    totals.notes.extend(notes)
    if not more:
        return totals
    set_aside = totals.set_aside + more
    is_record = ~rows[ROW].is_in([aside.row for aside in set_aside])
    return replace(totals, is_record=is_record, set_aside=set_aside)


def _without(
    set_aside: list[SetAside],
    rows: pl.DataFrame,
    booked: dict[str, pl.Series],
    dates: dict[str, pl.Series],
) -> tuple[pl.DataFrame, dict[str, pl.Series], dict[str, pl.Series]]:
    if not set_aside:
        return rows, booked, dates
    kept = ~rows[ROW].is_in([aside.row for aside in set_aside])
    booked, dates = ({n: cells.filter(kept) for n, cells in one.items()} for one in (booked, dates))
    return rows.filter(kept), booked, dates


def _find_totals(
    rows: pl.DataFrame, columns: list[str], booked: Mapping[str, pl.Series], job: Job
) -> Totals:
    fed = {str(position) for _, position in job.columns}
    identifying = {
        str(position)
        for column, position in job.columns
        if column.name in job.match.table.key or column.type in (DATE, TIMESTAMP)
    }
    # A total may sum a column that the book does not read.
    unbooked = figure_columns(rows, [name for name in columns if name not in fed])
    figures = [*booked, *unbooked]
    others = [name for name in columns if name not in figures]
    if not figures:
        return Totals()
    shaped = find_candidates(rows, figures, others, identifying)
    if shaped.is_empty():
        return Totals()
    unread = {
        name: values
        for name in unbooked
        if shaped[name].count() and (values := _read_figures(rows[name], job)) is not None
    }
    # Beside an indicator, a report may total its amounts as written, or debits less credits.
    readings = [booked, *([netted] if (netted := _netted(rows, booked, job)) else [])]
    found = [find_totals(rows, shaped, {**one, **unread}, booked, others) for one in readings]
    return max(
        found,
        key=lambda totals: (len(totals.set_aside), -len(totals.notes) - bool(totals.doubtful)),
    )


def _netted(rows: pl.DataFrame, booked: Mapping[str, pl.Series], job: Job) -> dict[str, pl.Series]:
    netted = {}
    for name, places in job.match.roles.items():
        values = booked.get(amount := str(job.match.positions[name]))
        if SIGN in places and values is not None and values.dtype == pl.Decimal:
            is_credit = read_credits(rows[str(places[SIGN])]).fill_null(False)
            netted[amount] = (-values).zip_with(is_credit, values)
    return {**booked, **netted} if netted else {}


def _read_figures(text: pl.Series, job: Job) -> pl.Series | None:
    context = job.bare_context(text.name)
    try:
        return read_text(text, NUMBER, context).values
    except InputError:
        # A column that the book does not read must not stop the run, and sums agree under any mark.
        return read_text(text, MONEY, replace(context, standard=True)).values
