"""Reads a grid of text as a table: its body, its cells, then its totals."""

from collections.abc import Mapping
from dataclasses import replace

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import ROW
from openassert.language.types import DATE, MONEY, NUMBER, NUMERIC, SCALARS, TEXT, TIMESTAMP
from openassert.records.cells.columns import read_column
from openassert.records.cells.context import Cells, ColumnContext, only_where
from openassert.records.cells.scalars import read_text
from openassert.records.layout.body import Body, find_body
from openassert.records.layout.candidates import figure_columns, find_candidates
from openassert.records.layout.reconciling import Totals, find_totals
from openassert.records.parts import Job, Part, frame_of
from openassert.records.source import Grid


def read_grid(grid: Grid, job: Job) -> Part:
    typed = {str(position) for column, position in job.columns if column.type != TEXT}
    body = find_body(grid, job.match.heading, typed, job.source.name)
    rows = body.cells
    if body.shifted is not None:
        rows = rows.with_columns(pl.when(~body.shifted).then(pl.col(body.columns)).name.keep())

    def raw(position: int) -> pl.Series:
        return rows[str(position)]

    read = {}
    for column, position in job.columns:
        reader = read_text if column.type in SCALARS else read_column
        read[column.name] = reader(raw(position), column.type, job.context(column, raw))
    totals = _find_totals(body, rows, read, job)
    job.check_fits({name: _records(cells, totals) for name, cells in read.items()})
    if body.shifted is not None:
        for column, position in job.columns:
            text = only_where(body.shifted, body.cells[str(position)].fill_null(""))
            cells = read[column.name]
            unreadable = text if cells.unreadable is None else text.fill_null(cells.unreadable)
            read[column.name] = Cells(cells.values, unreadable)
    read = {name: _records(cells, totals) for name, cells in read.items()}
    numbers = rows[ROW] if totals.is_record is None else rows[ROW].filter(totals.is_record)
    printed = [
        replace(total, column=column.name)
        for total in totals.printed
        for column, position in job.columns
        if total.column == str(position) and column.type in NUMERIC
        if not any(other.sensitive for other, place in job.columns if place == position)
    ]
    return Part(
        frame_of(read, numbers).lazy(),
        rows=numbers.len(),
        set_aside=tuple(sorted(body.set_aside + totals.set_aside, key=lambda aside: aside.row)),
        blank_rows=body.blank_rows,
        printed_totals=tuple(printed),
        notes=(*body.notes, *totals.notes),
    )


def _records(cells: Cells, totals: Totals) -> Cells:
    if totals.is_record is None:
        return cells
    unreadable = None if cells.unreadable is None else cells.unreadable.filter(totals.is_record)
    return Cells(cells.values.filter(totals.is_record), unreadable)


def _find_totals(body: Body, rows: pl.DataFrame, read: Mapping[str, Cells], job: Job) -> Totals:
    key = job.match.table.key
    booked = {
        str(position): read[column.name].values
        for column, position in job.columns
        if column.type in NUMERIC and column.name not in key
    }
    fed = {str(position) for _, position in job.columns}
    identifying = {
        str(position)
        for column, position in job.columns
        if column.name in key or column.type in (DATE, TIMESTAMP)
    }
    # A total may sum a column that the book does not read.
    unbooked = figure_columns(rows, [name for name in body.columns if name not in fed])
    figures = [*booked, *unbooked]
    others = [name for name in body.columns if name not in figures]
    if not figures:
        return Totals()
    shaped = find_candidates(rows, figures, others, identifying)
    if shaped.is_empty():
        return Totals()
    amounts = dict(booked)
    for name in unbooked:
        if shaped[name].count() and (values := _read_figures(rows[name], job)) is not None:
            amounts[name] = values
    return find_totals(rows, shaped, amounts, booked, others)


def _read_figures(text: pl.Series, job: Job) -> pl.Series | None:
    context = ColumnContext(job.source.name, text.name, job.options, job.timezone)
    try:
        return read_text(text, NUMBER, context).values
    except InputError:
        # A column that the book does not read must not stop the run, and sums agree under any mark.
        return read_text(text, MONEY, replace(context, standard=True)).values
