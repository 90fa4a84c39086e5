"""Exact arithmetic: on plain integers where bounds prove that they fit, else row by row."""

from __future__ import annotations

from dataclasses import replace

import polars as pl

from openassert.language.reasons import Reason
from openassert.language.types import MAX_DIGITS, QUOTIENT_PLACES
from openassert.plan.values import wide
from openassert.plan.values.quantities import (
    aligned,
    as_wide,
    from_wide,
    held,
    in_one_unit,
    integer_type,
    number,
    rescaled,
)
from openassert.plan.values.value import Value, computed
from openassert.plan.values.wide import LIMIT


def like(value: Value, data: pl.Expr) -> Value:
    """Return a result computed from one value, and held in the same way."""
    result = computed([value], data)
    return replace(
        value, data=result.data, reasons=result.reasons, why=result.why, constant=None, raw=None
    )


def negate(value: Value) -> Value:
    return like(value, 0 - value.data)  # polars has no minus sign for 128-bit integers


def absolute(value: Value) -> Value:
    return like(value, value.data.abs())


def add(a: Value, b: Value) -> Value:
    a, b = aligned([a, b])
    if a.bound is not None and b.bound is not None and (bound := a.bound + b.bound) < LIMIT:
        data = held(a, bound) + held(b, bound)
        return computed([a, b], data, scale=a.scale, bound=bound, daily=a.daily)
    return replace(from_wide([a, b], wide.add(as_wide(a), as_wide(b))), daily=a.daily)


def subtract(a: Value, b: Value) -> Value:
    return add(a, negate(b))


def multiply(a: Value, b: Value) -> Value:
    daily, scale = a.daily or b.daily, a.scale + b.scale
    if a.bound is not None and b.bound is not None:
        bound = max(a.bound, 1) * max(b.bound, 1)
        if bound < LIMIT and scale <= MAX_DIGITS:
            data = held(a, bound) * held(b, bound)
            return computed([a, b], data, scale=scale, bound=bound, daily=daily)
    return replace(from_wide([a, b], wide.multiply(as_wide(a), as_wide(b))), daily=daily)


def _divisor_fault(divisor: Value) -> int:
    return 0 if divisor.constant else Reason.UNDEFINED


def divide(a: Value, b: Value) -> Value:
    a, b = in_one_unit([a, b])
    scale = max(a.scale, b.scale + QUOTIENT_PLACES)
    dividend, divisor = rescaled(a, scale), rescaled(b, scale - QUOTIENT_PLACES)
    if dividend is None or divisor is None:
        return from_wide([a, b], wide.divide(as_wide(a), as_wide(b)))
    room = 2 * ((dividend.bound or 0) + (divisor.bound or 0))
    if room >= LIMIT:
        return from_wide([a, b], wide.divide(as_wide(a), as_wide(b)))
    top, bottom = (a.frame.bind(held(value, room)) for value in (dividend, divisor))
    nonzero = a.frame.bind(pl.when(bottom != 0).then(bottom.abs()))
    quotient = (top.abs() * 2 + nonzero) // (nonzero * 2) * top.sign() * bottom.sign()
    bound = (dividend.bound or 0) // abs(divisor.constant or 1) + 1
    data = quotient.cast(integer_type(bound))
    return computed([a, b], data, _divisor_fault(b), scale=QUOTIENT_PLACES, bound=bound)


def remainder(a: Value, b: Value) -> Value:
    a, b = aligned([a, b])
    if a.bound is None or b.bound is None:
        return replace(from_wide([a, b], wide.remainder(as_wide(a), as_wide(b))), daily=a.daily)
    top, bottom = a.frame.bind(a.data), a.frame.bind(b.data)
    data = top.abs() % pl.when(bottom != 0).then(bottom.abs()) * top.sign()
    return computed([a, b], data, _divisor_fault(b), scale=a.scale, bound=a.bound, daily=a.daily)


def rounded(value: Value, places: int, mode: str = "half_away") -> Value:
    frame = value.frame
    if value.bound is not None and value.scale <= places:
        return like(value, value.data)
    unit = 10 ** (value.scale - places)
    if value.bound is not None and (room := value.bound + unit) < LIMIT:
        dtype = integer_type(room)
        digits = _divided(frame.bind(held(value, room)), pl.lit(unit, dtype), mode, pl.lit(True))
        bound = value.bound // unit + 1
        data = digits.cast(integer_type(bound))
        result = computed([value], data, scale=max(places, 0), bound=bound)
    else:
        form = as_wide(value)
        dropped = frame.bind((form.places - places).clip(lower_bound=0))
        unit_of_row = frame.bind(wide.power(dropped))
        digits = _divided(form.digits, unit_of_row, mode, dropped <= MAX_DIGITS)
        kept = wide.trimmed(frame, digits, form.places.clip(upper_bound=max(places, 0)))
        result = from_wide([value], kept)
    if places < 0:
        result = multiply(result, number(frame, 10**-places))
    return replace(result, currency=value.currency)


def _divided(digits: pl.Expr, unit: pl.Expr, mode: str, can_reach_half: pl.Expr) -> pl.Expr:
    whole, rest = digits.abs() // unit, digits.abs() % unit
    away = {
        "half_away": can_reach_half & (rest >= unit - rest),
        "half_even": can_reach_half & (rest + whole % 2 > unit - rest),
        "down": pl.lit(False),
        "up": rest > 0,
        "floor": (rest > 0) & (digits < 0),
        "ceiling": (rest > 0) & (digits > 0),
    }[mode]
    return (whole + away.cast(pl.Int64)) * digits.sign()


OPERATORS = {"+": add, "-": subtract, "*": multiply, "/": divide, "%": remainder}
