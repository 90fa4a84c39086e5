"""Reads CSV and its relatives into a grid of text."""

import polars as pl

from openassert.errors import InputError, LimitError
from openassert.records.cells.text import trimmed
from openassert.records.formats.quoting import WellFormed, field_counts, quotes_as_text, well_formed
from openassert.records.formats.separators import NO_SEPARATOR, find_separator, sample_lines
from openassert.records.layout.datev import as_datev
from openassert.records.layout.header import find_headings
from openassert.records.reports import name_rows
from openassert.records.source import Grid, Opened

MAX_COLUMNS = 16_384
MAX_CELLS = 1_000_000_000


def open_delimited(data: bytes, name: str, header_row: int | None) -> Opened:
    separator, data = find_separator(data)
    if not data:
        raise InputError(f"{name} is empty.")
    text = well_formed(data, separator, name)
    grid = _read_grid(text, separator, name)
    heading, *others = find_headings(grid, name, header_row)
    layout = {"format": "csv", "separator": "" if separator == NO_SEPARATOR else separator}
    width = len(heading.written)
    notes = _cut_short(text.data, separator, width)
    if text.spans_lines and width > 1 and (joined := _swallowed_rows(grid, separator, width)):
        # Prose holds commas and semicolons, so only rarer separators prove the quotes stray.
        if separator in "|\t" and (plain := quotes_as_text(data, separator, width)):
            grid = _read_grid(plain, separator, name)
            heading, *others = find_headings(grid, name, header_row)
            remark = "a quote opens and closes rows later, so quotes are read as text"
            notes.append(f"{name_rows(joined[:1])}: {remark}")
        else:
            remark = "a quoted cell spans lines that look like rows; check its quotes"
            notes.append(f"{name_rows(joined)}: {remark}")
    return as_datev(Opened(grid, heading, layout, tuple(notes), tuple(others)))


def _read_grid(text: WellFormed, separator: str, name: str) -> Grid:
    sampled = {line.count(separator) + 1 for line in sample_lines(text.data)} - {1}
    if len(sampled) <= 1:
        try:
            return Grid(_read_cells(text, separator, max(sampled, default=1), name))
        except (pl.exceptions.ComputeError, pl.exceptions.SchemaError):
            pass  # a row further down is longer
    widths = field_counts(text.data, separator)
    width = widths.sort(descending=True).item(0)
    if width * len(widths) > MAX_CELLS:
        raise LimitError(f"{name} has over {MAX_CELLS:,} cells. Split it, or save it as Parquet.")
    return Grid(_read_cells(text, separator, width, name), widths)


def _read_cells(text: WellFormed, separator: str, width: int, name: str) -> pl.DataFrame:
    if width > MAX_COLUMNS:
        raise LimitError(f"{name} has a row of {width:,} fields; the limit is {MAX_COLUMNS:,}.")
    cells = pl.scan_csv(
        text.data,
        has_header=False,
        separator=separator,
        schema={str(position): pl.String for position in range(width)},
        missing_columns="insert",
        truncate_ragged_lines=False,
    )
    if text.tidy:
        return cells.collect(engine="in-memory")
    return cells.select(trimmed(pl.all()).name.keep()).collect()


def _cut_short(data: bytes, separator: str, width: int) -> list[str]:
    last_line = data[data.rfind(b"\n") + 1 :]
    if b'"' not in last_line and 1 < last_line.count(separator.encode()) + 1 < width:
        return ["the last row is short and has no line end, so the file may be cut short"]
    return []


def _swallowed_rows(grid: Grid, separator: str, width: int) -> list[int]:
    """Find where two stray quotes, such as ditto marks, may have made one cell of several rows."""
    breaks = pl.all().str.count_matches("\n", literal=True)
    marks = pl.all().str.count_matches(separator, literal=True)
    # Rows may end with a separator, and the two quotes may stand in different columns.
    rowlike = (marks == breaks * (width - 1)) | (marks == breaks * (grid.cells.width - 1))
    if separator == "|":
        rowlike = marks > 0
    elif width > 2:
        rowlike |= marks >= breaks * (width - 1)
    whole_rows = pl.any_horizontal((breaks > 0) & rowlike)
    return grid.cells.select(whole_rows.arg_true() + 1).to_series().to_list()
