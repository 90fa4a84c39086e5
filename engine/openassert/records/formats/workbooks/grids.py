"""Loads a sheet as a grid of text, beside the numbers and times that its cells really are."""

from typing import Literal

import fastexcel
import polars as pl

from openassert.records.cells.context import only_where
from openassert.records.cells.decimals import EXACT_FLOATS, floats_to_plain
from openassert.records.cells.text import trimmed
from openassert.records.formats.workbooks.prepared import Prepared
from openassert.records.source import Grid, TypedCells

_MS_A_DAY = 86_400_000
# The last day of the year 9999. Past it a spreadsheet shows no date either.
_LAST_DAY = 2_958_465
# An elapsed time is stored as a date in the first years of the calendar.
_LONGEST_SPAN_DAYS = 3_650

_Dtype = Literal["string", "boolean", "float", "duration"]


def load(reader: fastexcel.ExcelReader, place: int, dtype: _Dtype) -> fastexcel.ExcelSheet:
    # Without `skip_rows`, blank rows above the first cell are dropped and the numbering with them.
    return reader.load_sheet(place, header_row=None, skip_rows=0, dtypes=dtype)


def load_text(reader: fastexcel.ExcelReader, place: int) -> tuple[pl.DataFrame, bool]:
    """Return the cells under their columns' places from A, and whether the sheet is hidden."""
    sheet = load(reader, place, "string")
    # As in text files, so that one supplier is not two between a sheet and its CSV.
    plain = pl.all().str.normalize("NFC").str.replace_all("\u00a0", " ", literal=True)
    text = _frame(sheet).select(trimmed(plain).name.keep())
    return text, sheet.visible != "visible"


def load_grid(
    reader: fastexcel.ExcelReader, place: int, text: pl.DataFrame, book: Prepared
) -> Grid:
    # fastexcel gives a column one type, so each kind of cell takes a pass of its own. As floats
    # it also parses text such as "007", but as booleans it takes only numbers and booleans.
    truths, floats, spans = (
        _frame(load(reader, place, dtype)) for dtype in ("boolean", "float", "duration")
    )
    errors = book.errors.get(place)
    columns, numbers, clocks = {}, {}, {}
    for name in text.columns:
        cells = text[name]
        is_number = truths[name].is_not_null() & ~cells.is_in(["true", "false"])
        if is_number.any():
            numbers[name] = only_where(is_number, floats[name])
            cells = _written(numbers[name]).fill_null(cells)
        if spans[name].count():
            cells, clocks[name] = _with_times(cells, spans[name])
        if book.form == "ods":
            cells = cells.str.replace(r"^([0-9]{4}-[0-9]{2}-[0-9]{2})T00:00:00$", "${1}")
        if errors is not None and int(name) in errors["column"]:
            cells = _with_errors(cells, errors.filter(pl.col("column") == int(name)))
        columns[name] = cells
    blank = pl.repeat(None, text.height, dtype=pl.String, eager=True)
    filled = [int(name) for name, cells in columns.items() if cells.count()]
    # The layout looks for labels in the first column, so a margin of blank ones is cut off.
    names = [str(at) for at in range(min(filled, default=0), max(filled, default=0) + 1)]

    def renamed(by_name: dict[str, pl.Series]) -> dict[str, pl.Series]:
        return {str(at): by_name[name] for at, name in enumerate(names) if name in by_name}

    frame = pl.DataFrame(renamed(dict.fromkeys(names, blank) | columns))
    return Grid(frame, typed=TypedCells(renamed(numbers), renamed(clocks), book.from_1904))


def _frame(sheet: fastexcel.ExcelSheet) -> pl.DataFrame:
    names = {column.name: str(column.absolute_index) for column in sheet.selected_columns}
    return sheet.to_polars().rename(names)


def _written(numbers: pl.Series) -> pl.Series:
    """Write whole numbers with every digit, since they may be ids."""
    is_whole = (numbers == numbers.floor()) & (numbers.abs() < EXACT_FLOATS)
    whole = pl.select(pl.when(is_whole).then(numbers).cast(pl.Int64).cast(pl.String)).to_series()
    return whole if is_whole.all() else whole.fill_null(floats_to_plain(numbers))


def _with_times(text: pl.Series, spans: pl.Series) -> tuple[pl.Series, pl.Series]:
    """Return the text with its date cells in ISO form, and those that may be elapsed times."""
    cell, signed = pl.col("cell"), pl.col("ms")
    ms = signed.abs()

    def digits(number: pl.Expr, width: int) -> pl.Expr:
        return number.cast(pl.String).str.zfill(width)

    clock = pl.format(
        "{}{}:{}:{}.{}",
        pl.when(signed < 0).then(pl.lit("-")).otherwise(pl.lit("")),
        digits(ms // 3_600_000, 2),
        digits(ms // 60_000 % 60, 2),
        digits(ms // 1000 % 60, 2),
        digits(ms % 1000, 3),
    ).str.strip_suffix(".000")
    cells = pl.DataFrame({"cell": text, "ms": spans.dt.total_milliseconds()})
    written = (
        pl.when(signed.is_null())
        .then(cell)
        .when(cell.is_null() | (ms // _MS_A_DAY > _LAST_DAY))
        .then(pl.lit("#NUM!"))
        # A time of day has no date, though it is stored as one on the calendar's day zero.
        .when(signed < _MS_A_DAY)
        .then(clock)
        .otherwise(cell.str.strip_suffix(" 00:00:00"))
    )
    both = cells.lazy().select(
        text=written, clock=pl.when(ms < _LONGEST_SPAN_DAYS * _MS_A_DAY).then(clock)
    )
    texts, clocks = both.collect()
    return texts, clocks


def _with_errors(text: pl.Series, errors: pl.DataFrame) -> pl.Series:
    errors = errors.unique("row")
    rows = pl.int_range(text.len(), eager=True)
    codes = rows.replace_strict(errors["row"], errors["text"], default=None, return_dtype=pl.String)
    return text.fill_null(codes)
