"""Reads a column of single values, of any dtype, as the type that the book declares."""

from dataclasses import replace

import polars as pl

from openassert.language.types import MAX_CELL_PLACES, NUMERIC, Kind, Type
from openassert.records.cells.context import Cells, ColumnContext, cells_of, evaluate, only_where
from openassert.records.cells.dates import (
    TIMESTAMP,
    read_dates,
    read_timestamps,
    to_utc,
    within_calendar,
)
from openassert.records.cells.decimals import EXACT_FLOATS, floats_to_plain, to_decimals
from openassert.records.cells.durations import DURATION, read_durations
from openassert.records.cells.numbers import read_numbers
from openassert.records.cells.text import read_booleans, trimmed

_INTEGER_DIGITS: dict[type[pl.DataType], int] = {
    pl.Int8: 3,
    pl.UInt8: 3,
    pl.Int16: 5,
    pl.UInt16: 5,
    pl.Int32: 10,
    pl.UInt32: 10,
    pl.Int64: 19,
    pl.UInt64: 20,
}


def direct(column: pl.Expr, dtype: pl.DataType, type_: Type, timezone: str) -> pl.Expr | None:
    """Return the conversion where the dtype proves every cell readable, but for a year's range."""
    kind = type_.kind
    if kind == Kind.TEXT and dtype in (pl.String, pl.Categorical, pl.Enum):
        return trimmed(column if dtype == pl.String else column.cast(pl.String))
    if kind == Kind.TEXT and (dtype.is_integer() or dtype.is_decimal() or dtype == pl.Boolean):
        return column.cast(pl.String)
    if type_ in NUMERIC and isinstance(dtype, pl.Decimal):
        return column if dtype.scale <= (0 if kind == Kind.INTEGER else MAX_CELL_PLACES) else None
    if type_ in NUMERIC and type(dtype) in _INTEGER_DIGITS:
        return column.cast(pl.Decimal(_INTEGER_DIGITS[type(dtype)], 0))
    if (kind == Kind.BOOLEAN and dtype == pl.Boolean) or (kind == Kind.DATE and dtype == pl.Date):
        return column
    if isinstance(dtype, pl.Datetime) and kind == Kind.DATE:
        return column.dt.date()
    if isinstance(dtype, pl.Datetime) and kind == Kind.TIMESTAMP:
        return column.cast(TIMESTAMP) if dtype.time_zone or timezone == "UTC" else None
    if isinstance(dtype, pl.Duration) and kind == Kind.DURATION and dtype.time_unit != "ms":
        return column.cast(DURATION)
    return None


def read_scalars(raw: pl.Series, type_: Type, context: ColumnContext) -> Cells:
    dtype = raw.dtype
    if dtype.is_float():
        raw = context.blanked(raw)
    if dtype in (pl.Date, pl.Datetime):
        return _read_moments(raw, type_, context)
    if (conversion := direct(pl.col("cell"), dtype, type_, context.timezone)) is not None:
        return Cells(evaluate(raw, lambda _: conversion))
    if dtype.is_float():
        return _read_floats(raw, type_, context)
    if dtype.is_numeric():
        context = replace(context, standard=True)
    if dtype == pl.Duration:
        return read_text(raw.dt.to_string("iso"), type_, context)
    text = raw.cast(pl.String, strict=False) if dtype != pl.Binary else _decoded(raw)
    return read_text(evaluate(text, trimmed), type_, context)


def read_text(text: pl.Series, type_: Type, context: ColumnContext) -> Cells:
    """Read text that is already trimmed."""
    text = context.blanked(text)
    match type_.kind:
        case Kind.INTEGER | Kind.NUMBER | Kind.MONEY:
            values = read_numbers(text, type_.kind, context)
        case Kind.DATE:
            values = read_dates(text, context)
        case Kind.TIMESTAMP:
            values = read_timestamps(text, context)
        case Kind.DURATION | Kind.DAYS:
            values = read_durations(text)
        case Kind.BOOLEAN:
            values = read_booleans(text)
        case _:
            values = text
    return cells_of(text, values)


def _decoded(raw: pl.Series) -> pl.Series:
    """Read bytes as UTF-8, or all of them as hexadecimal, which is how binary ids are written."""
    try:
        return raw.cast(pl.String)
    except pl.exceptions.PolarsError:
        return raw.bin.encode("hex")


def _read_floats(raw: pl.Series, type_: Type, context: ColumnContext) -> Cells:
    plain = floats_to_plain(raw)
    if type_ in NUMERIC:
        values = to_decimals(plain, whole=type_.kind == Kind.INTEGER)
    else:
        whole = only_where(raw == raw.floor(), raw).cast(pl.Int64, strict=False).cast(pl.String)
        # Beyond this, an id may have lost digits.
        exact = raw.abs() < (2.0**24 if raw.dtype == pl.Float32 else EXACT_FLOATS)
        values = read_text(only_where(exact, whole.fill_null(plain)), type_, context).values
    return _beside(raw, values)


def _read_moments(raw: pl.Series, type_: Type, context: ColumnContext) -> Cells:
    moments = within_calendar(raw)
    if type_.kind == Kind.DATE:
        values = moments.dt.date() if raw.dtype == pl.Datetime else moments
    elif type_.kind == Kind.TIMESTAMP:
        local = moments.cast(pl.Datetime("us")) if raw.dtype == pl.Date else moments
        values = to_utc(local, context.timezone)
    else:
        values = read_text(moments.cast(pl.String), type_, context).values
    if values.null_count() == raw.null_count():
        return Cells(values)
    # Polars cannot write a date that lies far outside the calendar.
    text = moments.cast(pl.String).fill_null(raw.to_physical().cast(pl.String))
    return cells_of(text, values)


def _beside(raw: pl.Series, values: pl.Series) -> Cells:
    if values.null_count() == raw.null_count():
        return Cells(values)
    return cells_of(raw.cast(pl.String), values)
