"""Turns the cells of typed frames into values, and values back into cells."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import polars as pl

from openassert.language.reasons import Reason
from openassert.language.types import MAX_DIGITS, NUMERIC, Kind, Type
from openassert.plan.frames import Frame
from openassert.plan.values import wide
from openassert.plan.values.arithmetic import multiply, rounded
from openassert.plan.values.quantities import (
    SECONDS_A_DAY,
    as_wide,
    in_seconds,
    integer_type,
    number,
    small_integer,
)
from openassert.plan.values.value import (
    BLANK_CELL,
    UNREADABLE_CELL,
    Value,
    computed,
    mask_of,
    void,
)

FIRST_DAY, LAST_DAY = -719_162, 2_932_896  # 0001-01-01 and 9999-12-31
MICROSECOND_PLACES = 6
_MICROSECONDS_A_DAY = SECONDS_A_DAY * 10**MICROSECOND_PLACES


def from_cells(
    frame: Frame,
    cells: pl.Expr,
    type_: Type,
    dtype: Any,
    *,
    nulls: int,
    raw: pl.Expr | None = None,
    largest: int | None = None,
) -> Value:
    """Load cells, of which a null is unknown for the reason `nulls`, or unreadable if `raw`."""
    if dtype == pl.Null:
        return void(frame, nulls or Reason.UNDEFINED)
    value = Value(frame, frame.bind(cells), int(nulls))
    if raw is not None:
        why = pl.when(raw.is_null()).then(mask_of(BLANK_CELL)).otherwise(mask_of(UNREADABLE_CELL))
        value = replace(value, reasons=BLANK_CELL | UNREADABLE_CELL, why=frame.bind(why), raw=raw)
    if dtype.is_nested():
        return replace(value, dtype=dtype)
    if type_ in NUMERIC and dtype == pl.String:
        form = wide.parse(frame, value.data)
        return replace(value, data=form.digits, places=form.places)
    if isinstance(dtype, pl.Decimal):
        scale, bound = dtype.scale, 10 ** (dtype.precision or MAX_DIGITS) - 1
    elif dtype == pl.Date:
        scale, bound = 0, LAST_DAY
    elif dtype.is_temporal():
        scale, bound = MICROSECOND_PLACES, 2**63 - 1
    else:
        return value
    bound = bound if largest is None else largest
    data = frame.bind(value.data.to_physical().cast(integer_type(bound)))
    return replace(value, data=data, scale=scale, bound=bound, daily=dtype == pl.Date)


def microseconds(value: Value) -> pl.Expr:
    million = number(value.frame, 10**MICROSECOND_PLACES)
    seconds = rounded(in_seconds(value), MICROSECOND_PLACES, "floor")
    return small_integer(multiply(seconds, million))


def to_cells(value: Value, type_: Type) -> Value:
    """Return the value in polars' own type. A time beyond that type's range is undefined."""
    if value.void:
        return value
    if type_ in NUMERIC:
        if value.bound is None:
            return computed([value], wide.spell(as_wide(value)), dtype=pl.String())
        dtype = pl.Decimal(max(len(str(value.bound)), value.scale), value.scale)
        decimals = value.data.cast(pl.Int128).reinterpret(dtype=pl.Decimal(MAX_DIGITS, value.scale))
        return computed([value], decimals.cast(dtype), dtype=dtype)
    if type_.kind == Kind.DATE:
        days = small_integer(value) if value.daily else small_integer(value) // SECONDS_A_DAY
        return _within(value, days, FIRST_DAY, LAST_DAY, pl.Date())
    if type_.kind == Kind.TIMESTAMP:
        first, last = FIRST_DAY * _MICROSECONDS_A_DAY, (LAST_DAY + 1) * _MICROSECONDS_A_DAY - 1
        return _within(value, microseconds(value), first, last, pl.Datetime("us", "UTC"))
    if value.is_quantity:
        return _within(value, microseconds(value), 1 - 2**58, 2**58 - 1, pl.Duration("us"))
    plain = pl.Boolean() if type_.kind == Kind.BOOLEAN else pl.String()
    return computed([value], value.data, dtype=value.dtype or plain)


def _within(value: Value, integers: pl.Expr, low: int, high: int, dtype: pl.DataType) -> Value:
    integers = value.frame.bind(integers)
    data = pl.when(integers.is_between(low, high)).then(integers).cast(dtype)
    return computed([value], data, Reason.UNDEFINED, dtype=dtype)
