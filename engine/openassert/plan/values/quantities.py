"""How numbers, dates and durations are held, and brought to one form."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

import polars as pl

from openassert.language.literals import EXACT
from openassert.language.reasons import Reason
from openassert.language.types import MAX_DIGITS
from openassert.plan.frames import Frame
from openassert.plan.values import wide
from openassert.plan.values.value import Value, computed
from openassert.plan.values.wide import LIMIT, Wide

SECONDS_A_DAY = 86_400


def integer_type(bound: int) -> pl.DataType:
    return pl.Int64() if bound < 2**63 else pl.Int128()


def number(frame: Frame, value: Decimal | int, *, daily: bool = False) -> Value:
    exact = Decimal(value).normalize(EXACT)
    scale = max(0, -int(exact.as_tuple().exponent))
    digits = int(exact.scaleb(scale, EXACT))
    data = pl.lit(digits, integer_type(abs(digits)))
    return Value(frame, data, constant=digits, scale=scale, bound=abs(digits), daily=daily)


def count(frame: Frame, data: pl.Expr, bound: int) -> Value:
    return Value(frame, frame.bind(data.cast(pl.Int64)), bound=bound)


def held(value: Value, bound: int) -> pl.Expr:
    """Return a fixed value's integers in a type that holds `bound` too."""
    return value.data.cast(integer_type(max(bound, value.bound or 0)))


def rescaled(value: Value, scale: int, factor: int = 1) -> Value | None:
    """Return a fixed value, times `factor`, at a scale no smaller; None if it might not fit."""
    if value.bound is None or not value.scale <= scale <= MAX_DIGITS:
        return None
    factor *= 10 ** (scale - value.scale)
    bound = max(value.bound, 1) * factor
    if factor == 1 or bound >= LIMIT:
        return value if factor == 1 else None
    if value.constant is not None:
        digits = value.constant * factor
        data = pl.lit(digits, integer_type(bound))
        return replace(value, data=data, constant=digits, scale=scale, bound=bound)
    data = value.frame.bind(held(value, bound) * pl.lit(factor, integer_type(bound)))
    return replace(value, data=data, scale=scale, bound=bound)


def as_wide(value: Value) -> Wide:
    if value.places is not None:
        return Wide(value.frame, value.data, value.places)
    if value.constant is not None or not value.scale:
        exact = number(value.frame, Decimal(value.constant or 0).scaleb(-value.scale, EXACT))
        data = value.data if value.constant is None else exact.data
        bind = value.frame.bind
        return Wide(value.frame, bind(data.cast(pl.Int128)), bind(pl.lit(exact.scale, pl.Int64)))
    return wide.trimmed(value.frame, value.data, pl.lit(value.scale))


def widened(value: Value) -> Value:
    form = as_wide(value)
    return replace(value, data=form.digits, places=form.places, scale=0, bound=None, constant=None)


def from_wide(operands: Sequence[Value], result: Wide) -> Value:
    return computed(operands, result.digits, Reason.UNDEFINED, places=result.places)


def in_seconds(value: Value) -> Value:
    if not value.daily:
        return value
    if fixed := rescaled(value, value.scale, SECONDS_A_DAY):
        return replace(fixed, daily=False)
    day = as_wide(number(value.frame, SECONDS_A_DAY))
    return from_wide([value], wide.multiply(as_wide(value), day))


def in_one_unit(values: Sequence[Value]) -> list[Value]:
    mixed = len({value.daily for value in values if not value.void}) > 1
    return [in_seconds(value) if mixed else value for value in values]


def aligned(values: Sequence[Value]) -> list[Value]:
    """Bring values of one type to one form, in which their `data` can meet."""
    if values and values[0].items:
        columns = [aligned(parts) for parts in zip(*(v.items for v in values), strict=True)]
        return [replace(v, items=tuple(c[at] for c in columns)) for at, v in enumerate(values)]
    if not any(value.is_quantity for value in values):
        return list(values)
    values = in_one_unit(values)
    scale = max(value.scale for value in values)
    fixed = [value if value.void else rescaled(value, scale) for value in values]
    found = [value for value in fixed if value is not None]
    if len(found) < len(values):
        return [value if value.void else widened(value) for value in values]
    bound = max(value.bound or 0 for value in found)
    return [
        replace(value, data=held(value, bound), bound=max(value.bound, 2**63))
        if value.bound is not None and integer_type(value.bound) != integer_type(bound)
        else value
        for value in found
    ]


def equality_key(value: Value) -> pl.Expr:
    """Return a column that is equal where aligned values are."""
    if value.places is None:
        return value.frame.bind(value.data)
    return value.frame.bind(value.data.cast(pl.String) + "e" + value.places.cast(pl.String))


def sort_key(value: Value) -> pl.Expr:
    """Return a column that orders as aligned values do."""
    if value.void:
        return value.frame.bind(pl.lit(None, pl.Int64))
    if value.places is None and not value.items:
        return value.frame.bind(value.data)
    parts = [sort_key(item) for item in value.items] or list(wide.split(as_wide(value)))
    named = pl.struct(part.alias(str(at)) for at, part in enumerate(parts))
    return value.frame.bind(pl.when(~value.unknown).then(named))


def small_integer(value: Value) -> pl.Expr:
    """Return a value's floor, held within a range where sums and products stay in 64 bits."""
    if value.places is not None:
        floor = wide.split(as_wide(value))[0]
    else:
        floor = held(value, 10**value.scale) // pl.lit(
            10**value.scale, integer_type(10**value.scale)
        )
    return value.frame.bind(floor.clip(-(2**58), 2**58).cast(pl.Int64))


def summable(value: Value) -> list[tuple[pl.Expr, int]]:
    """Return parts that cannot overflow when summed over the frame, each with its power of ten."""
    if value.bound is not None and (bound := value.bound * max(value.frame.max_rows, 1)) < LIMIT:
        return [(held(value, bound), -value.scale)]
    parts = wide.limbs(as_wide(value))
    return [(part, at * wide.LIMB_DIGITS - MAX_DIGITS) for at, part in enumerate(parts)]
