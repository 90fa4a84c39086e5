"""Reads a grid of text as a table: its body, its cells, then its totals."""

from dataclasses import replace

import polars as pl

from openassert.language.cells import ROW
from openassert.language.types import NUMERIC, SCALARS, TEXT
from openassert.records.cells.columns import read_column
from openassert.records.cells.context import Cells, only_where
from openassert.records.cells.scalars import read_text
from openassert.records.formats.workbooks.typed import Reader, as_typed_in, typed_reader
from openassert.records.layout.body import find_body
from openassert.records.layout.groups import carried_down
from openassert.records.layout.reconciling import Totals
from openassert.records.layout.separating import find_records
from openassert.records.parts import Job, Part, frame_of
from openassert.records.source import Grid


def read_grid(grid: Grid, job: Job) -> Part:
    typed = {str(position) for column, position in job.columns if column.type != TEXT}
    body = find_body(grid, job.match.heading, typed, job.source.name, known_titles=job.is_datev)
    rows = body.cells
    if body.shifted is not None:
        rows = rows.with_columns(pl.when(~body.shifted).then(pl.col(body.columns)).name.keep())

    def raw(position: int) -> pl.Series:
        return rows[str(position)]

    def typed_in(position: int) -> pl.Series:
        return as_typed_in(raw(position), grid, position, rows[ROW])

    read = {}
    for column, position in job.columns:
        reader: Reader = read_text if column.type in SCALARS else read_column
        reader = typed_reader(reader, grid, position, rows[ROW])
        context = job.context(column, typed_in)
        read[column.name] = reader(context.blanked(raw(position)), column.type, context)
    totals = find_records(rows, body.columns, read, job)
    notes = [*body.notes, *totals.notes]
    for column, position in job.columns:
        if (names := carried_down(raw(position), rows[ROW], totals.set_aside)) is not None:
            read[column.name] = read_column(names, column.type, job.context(column, typed_in))
            notes.append(f"{column.name} was read from the headings of the groups")
    job.check_fits({name: _records(cells, totals) for name, cells in read.items()})
    if body.shifted is not None:
        for column, position in job.columns:
            text = only_where(body.shifted, body.cells[str(position)].fill_null(""))
            cells = read[column.name]
            unreadable = text if cells.unreadable is None else text.fill_null(cells.unreadable)
            read[column.name] = Cells(cells.values, unreadable)
    read = {name: _records(cells, totals) for name, cells in read.items()}
    numbers = rows[ROW] if totals.is_record is None else rows[ROW].filter(totals.is_record)
    marks = [m if totals.is_record is None else m.filter(totals.is_record) for m in job.marks()]
    printed = [
        replace(total, column=column.name)
        for total in totals.printed
        for column, position in job.columns
        if total.column == str(position) and column.type in NUMERIC
        if not any(other.sensitive for other, place in job.columns if place == position)
    ]
    return Part(
        frame_of(read, numbers).hstack(marks).lazy(),
        rows=numbers.len(),
        set_aside=tuple(sorted(body.set_aside + totals.set_aside, key=lambda aside: aside.row)),
        blank_rows=body.blank_rows,
        printed_totals=tuple(printed),
        notes=tuple(notes),
    )


def _records(cells: Cells, totals: Totals) -> Cells:
    if totals.is_record is None:
        return cells
    unreadable = None if cells.unreadable is None else cells.unreadable.filter(totals.is_record)
    return Cells(cells.values.filter(totals.is_record), unreadable)
