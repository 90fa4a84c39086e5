"""Reads sources that have columns and no layout: Parquet, frames and JSON."""

from functools import cache

import polars as pl

from openassert.language.cells import ROW
from openassert.records.cells.columns import read_column
from openassert.records.cells.dates import outside_calendar
from openassert.records.cells.scalars import direct
from openassert.records.matching.spellings import in_any_spelling
from openassert.records.parts import Job, Part, frame_of
from openassert.records.source import Objects, Scan, numbered_from_one


def read_objects(objects: Objects, job: Job) -> Part:
    read, unused = {}, job.unused_headers()
    for column, position in job.columns:
        context = job.context(column, objects.column)
        raw = objects.column(position)
        raw = in_any_spelling(raw, column, context.header, unused, objects.column)
        read[column.name] = read_column(raw, column.type, context)
    job.check_fits(read)
    frame = frame_of(read, objects.row_numbers).hstack(job.marks())
    return Part(frame.lazy(), frame.height)


def read_scan(scan: Scan, job: Job) -> Part:
    """Leave lazy every column whose dtype proves it readable, and read only the others now."""
    sources = list(scan.columns.values())

    @cache
    def raw(position: int) -> pl.Series:
        return scan.frame.select(sources[position][0]).collect().to_series()

    lazy, read = {}, {}
    for column, position in job.columns:
        cells, dtype = sources[position]
        conversion = direct(cells, dtype, column.type, job.timezone)
        if conversion is None or _leaves_calendar(scan, cells, dtype):
            read[column.name] = read_column(raw(position), column.type, job.context(column, raw))
        else:
            lazy[column.name] = conversion
    job.check_fits(read)
    if lazy and not read:
        return Part(scan.frame.select(**lazy).with_row_index(ROW, offset=1), scan.rows)
    numbers = numbered_from_one(scan.rows)
    frame = frame_of(read, numbers).hstack(job.marks())
    if not lazy:
        return Part(frame.lazy(), scan.rows)
    return Part(pl.concat([scan.frame.select(**lazy), frame.lazy()], how="horizontal"), scan.rows)


def _leaves_calendar(scan: Scan, cells: pl.Expr, dtype: pl.DataType) -> bool:
    """Look for a year outside 1 to 9999. For dates, Parquet's statistics answer without a read."""
    if dtype not in (pl.Date, pl.Datetime) or dtype == pl.Datetime("ns", "*"):
        return False
    outside = scan.frame.filter(outside_calendar(cells, dtype)).select(cells).head(1)
    return not outside.collect().is_empty()
