"""Reads as blank the values that stand for no value, and points out likely ones."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import unreadable_name
from openassert.language.schema import ColumnSchema
from openassert.language.types import DATE, NUMERIC, SCALARS, TIMESTAMP
from openassert.records.cells.context import ColumnContext
from openassert.records.cells.scalars import read_text
from openassert.records.matching.names import placeholder_flag

NO_DATE = r"^(?:0[-0/.: T]*|9{8}|99\W99\W9999|9999\W99\W99)$"

_SAMPLE = 20_000
_FREQUENT = 3
# The first and last days of spreadsheets and databases.
_ENDS_OF_TIME = (
    *(date(year, 1, 1) for year in (1, 1753, 1900, 1901)),
    *(date(1899, 12, day) for day in (30, 31)),
    *(date(year, 12, 31) for year in (2099, 2999, 4712, 9999)),
)


def blank_placeholders(
    frame: pl.LazyFrame, column: ColumnSchema, context: ColumnContext
) -> pl.LazyFrame:
    """Blank by value, so that 19000101 covers 1900-01-01. Text was compared as it was read."""
    if not context.placeholders or column.type not in SCALARS:
        return frame
    cell, dtype = pl.col(column.name), frame.collect_schema()[column.name]
    values = _values(column, context)
    if dtype == pl.String:
        same = [cell.is_in([*context.placeholders, *(str(value[0]) for value in values)])]
    else:
        same = [cell == pl.lit(value).first() for value in values if value.dtype != pl.String]
    if not same:
        return frame
    return frame.with_columns(pl.when(~pl.any_horizontal(same)).then(cell).alias(column.name))


def likely_placeholders(frame: pl.LazyFrame, table: str, column: ColumnSchema) -> Sequence[str]:
    """Return a note for each date that is frequent and hardly meant."""
    if column.type not in (DATE, TIMESTAMP):
        return ()
    day = pl.col(column.name).dt.date()
    odd = pl.when(day.is_in(_ENDS_OF_TIME)).then(day).cast(pl.String)
    if (name := unreadable_name(column.name)) in frame.collect_schema():
        odd = pl.coalesce(odd, pl.when(pl.col(name).str.contains(NO_DATE)).then(name))
    cells = frame.head(_SAMPLE).select(odd.alias("odd")).collect().to_series()
    return [
        f"{column.name} is often {text}; if that stands for no date, add "
        f"{placeholder_flag(table, column.name, text)}"
        for text, count in cells.drop_nulls().value_counts().sort("odd").iter_rows()
        if count >= _FREQUENT or count * 2 >= cells.len()
    ]


def _values(column: ColumnSchema, context: ColumnContext) -> list[pl.Series]:
    if column.type not in (*NUMERIC, DATE, TIMESTAMP):
        return []
    # A placeholder that could be read in two ways is read as its column was.
    decided: dict[str, str] = {
        flag: answer for flag, answer in context.conventions.items() if flag in ("dates", "decimal")
    }
    options = replace(context.options, **decided)  # type: ignore[arg-type]
    values = []
    for text in context.placeholders:
        with suppress(InputError):
            alone = ColumnContext(context.file, context.header, options, context.timezone)
            values.append(read_text(pl.Series([text]), column.type, alone).values)
    return [value for value in values if value.count()]
