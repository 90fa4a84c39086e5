"""Reads a column of a sheet, where a cell's own type outranks what its text could mean."""

from collections.abc import Callable

import polars as pl

from openassert.language.types import NUMERIC, Kind, Type
from openassert.records.cells.context import Cells, ColumnContext, cells_of, only_where
from openassert.records.cells.decimals import EXACT_FLOATS, floats_to_plain, to_decimals
from openassert.records.cells.serials import SERIAL, SWAPPED, seem_swapped
from openassert.records.formats.workbooks.prepared import ERROR_CELL
from openassert.records.source import Grid

Reader = Callable[[pl.Series, Type, ColumnContext], Cells]

_DATE_CELL = "^([0-9]{4}-[0-9]{2}-[0-9]{2})"
_SPELT_DATE = "^([0-9]{1,2})[-/.]([0-9]{1,2})[-/.][0-9]{2}"


def typed_reader(reader: Reader, grid: Grid, position: int, rows: pl.Series) -> Reader:
    """Wrap a reader of text for the grid's column. `rows` numbers the cells that it will get."""
    typed = grid.typed
    if typed is None:
        return reader

    def read(text: pl.Series, type_: Type, context: ColumnContext) -> Cells:
        numbers = _beside(text, typed.numbers.get(str(position)), rows)
        clocks = _beside(text, typed.clocks.get(str(position)), rows)
        sound = only_where(~text.str.contains(ERROR_CELL), text)
        if numbers is not None and type_ in NUMERIC:
            strings = only_where(numbers.is_null(), sound)
            plain = floats_to_plain(numbers)
            if strings.count():
                plain = plain.fill_null(reader(strings, type_, context).values.cast(pl.String))
            return cells_of(text, to_decimals(plain, whole=type_.kind == Kind.INTEGER))
        if numbers is not None:
            # So long an id has lost digits, and would pass for another.
            sound = only_where((numbers.abs() < EXACT_FLOATS).fill_null(True), sound)
        if type_.kind in (Kind.DATE, Kind.TIMESTAMP):
            sound = _without_serials(sound, context) if typed.from_1904 else sound
            sound = _without_swapped(sound, context)
        if clocks is not None and type_.kind in (Kind.DURATION, Kind.DAYS):
            sound = clocks.fill_null(sound)
        return cells_of(text, reader(sound, type_, context).values)

    return read


def as_typed_in(text: pl.Series, grid: Grid, position: int, rows: pl.Series) -> pl.Series:
    """Leave out number cells, whose point says nothing of how the sheet's text is written."""
    numbers = _beside(text, grid.typed.numbers.get(str(position)) if grid.typed else None, rows)
    return text if numbers is None else only_where(numbers.is_null(), text)


def _without_serials(text: pl.Series, context: ColumnContext) -> pl.Series:
    """A bare serial may have lost its format here, or have been pasted in from a 1900 workbook."""
    is_serial = text.str.contains(SERIAL)
    if is_serial.any():
        context.note(
            "numbers without a date format are unreadable, since this workbook counts days from "
            "1904 and they may count from 1900; format them as dates"
        )
    return only_where(~is_serial, text)


def _without_swapped(text: pl.Series, context: ColumnContext) -> pl.Series:
    spelt = text.filter(text.str.contains(_SPELT_DATE))
    if spelt.is_empty():
        return text
    pairs = spelt.str.extract_groups(_SPELT_DATE).struct.unnest().cast(pl.Int8)
    dates = text.str.extract(_DATE_CELL).str.to_date("%Y-%m-%d", strict=False)
    if not seem_swapped(dates.drop_nulls(), pairs.max_horizontal()):
        return text
    doubtful = (dates.dt.day() != dates.dt.month()).fill_null(False)
    if doubtful.any():
        context.note(
            f"date cells ({doubtful.sum():,}) are unreadable, since {SWAPPED}: all fall on days "
            "1 to 12, and the dates left as text never do; use the export as it was first saved"
        )
    return only_where(~doubtful, text)


def _beside(text: pl.Series, column: pl.Series | None, rows: pl.Series) -> pl.Series | None:
    return None if column is None else only_where(text.is_not_null(), column.gather(rows - 1))
