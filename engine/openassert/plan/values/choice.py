"""Chooses among values, and hands the chosen one on as it is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from openassert.plan.values.currencies import (
    NO_CURRENCY,
    has_currency,
    may_lack_currency,
    merged,
    sources_of,
)
from openassert.plan.values.logic import truth
from openassert.plan.values.quantities import aligned, equality_key, integer_type
from openassert.plan.values.value import (
    BLANK_CELL,
    Value,
    computed,
    constant,
    mask_of,
    unknown_where,
    unknown_with,
)


def pick(which: Value, options: Sequence[Value]) -> Value:
    """Return `options[which]` on each row."""
    frame, at = which.frame, which.frame.bind(which.data)
    options = _one_list_type(aligned(options))
    real = {n: option for n, option in enumerate(options) if not option.void}
    doubtful = {n: option for n, option in enumerate(options) if option.reasons}

    def chosen(columns: dict[int, pl.Expr], nothing: pl.Expr) -> pl.Expr:
        branches = [pl.when(at == n).then(column) for n, column in columns.items()]
        return frame.bind(pl.coalesce(branches)) if branches else nothing

    model = next(iter(real.values()), options[0])
    bound = None if model.bound is None else max(option.bound or 0 for option in real.values())
    if real and all(option.constant is not None for option in real.values()):
        dtype = None if bound is None else integer_type(bound)
        table = pl.Series([option.constant for option in options], dtype=dtype)
        data = frame.bind(pl.lit(table).gather(at))
    else:
        data = chosen({n: option.data for n, option in real.items()}, pl.lit(None))
    reasons = 0
    for option in doubtful.values():
        reasons |= option.reasons
    places = {n: option.places for n, option in real.items() if option.places is not None}
    raws = {n: option.raw for n, option in real.items() if option.raw is not None}
    result = Value(
        frame,
        data,
        reasons,
        chosen({n: o.own_why for n, o in doubtful.items()}, mask_of(0)) if reasons else None,
        void=not real,
        scale=model.scale,
        bound=bound,
        places=chosen(places, at) if places else None,
        daily=model.daily,
        currency=_currency(which, options),
        raw=chosen(raws, at) if raws else None,
        dtype=model.dtype,
    )
    return unknown_with(result, which)


def _one_list_type(options: Sequence[Value]) -> list[Value]:
    """Give lists one member type. Only numbers can differ, and text holds any of them."""
    dtypes = {option.dtype for option in options if option.dtype is not None} - {pl.List(pl.Null)}
    if not dtypes:
        return list(options)
    dtype = next(iter(dtypes)) if len(dtypes) == 1 else pl.List(pl.String)
    return [o if o.void else replace(o, data=o.data.cast(dtype), dtype=dtype) for o in options]


def _currency(which: Value, options: Sequence[Value]) -> Value | None:
    real = [option for option in options if not option.void]
    if not any(map(has_currency, real)):
        return None
    none = constant(which.frame, NO_CURRENCY)
    first = real[0].currency or none
    if all(first.same_as(option.currency or none) for option in real):
        return first
    sources = merged(
        (Value(which.frame, which.frame.bind((which.data == n) & where.data)), cell)
        for n, option in enumerate(options)
        for where, cell in sources_of(option.currency or none)
    )
    chosen = pick(which, [option.currency or none for option in options])
    return replace(chosen, partial=any(map(may_lack_currency, real)), sources=sources)


def cases(conditions: Sequence[Value], options: Sequence[Value]) -> Value:
    """Return the option of the first true condition, or the last option if all are false."""
    frame = conditions[0].frame
    stops = [pl.when(truth(c).fill_null(True)).then(n) for n, c in enumerate(conditions)]
    at = frame.bind(pl.coalesce(*stops, pl.lit(len(conditions))))
    which = Value(frame, at)
    doubtful = {n: condition for n, condition in enumerate(conditions) if condition.reasons}
    if doubtful:
        masks = [pl.when(at == n).then(condition.mask) for n, condition in doubtful.items()]
        why = frame.bind(pl.coalesce(*masks, mask_of(0)))
        which = unknown_where(which, why != 0, why, computed(conditions, at).reasons)
    return pick(which, options)


def otherwise(value: Value, fallback: Value) -> Value:
    if value.reasons & BLANK_CELL != BLANK_CELL:
        return value
    which = Value(value.frame, value.is_cell(BLANK_CELL).cast(pl.Int32))
    only_blanks = value.why is None and not value.void
    return pick(which, [replace(value, reasons=0) if only_blanks else value, fallback])


def position_among(value: Value, constants: Sequence[Value]) -> pl.Expr:
    """Return the place of each value among some constants; null where it is not there."""
    value, *constants = aligned([value, *constants])
    key = equality_key(value)
    if not constants:
        return pl.lit(None, pl.Int64)
    if value.places is not None:
        return pl.coalesce(pl.when(key == equality_key(c)).then(n) for n, c in enumerate(constants))
    places = {item.constant: n for n, item in enumerate(constants)}
    dtype = None if value.bound is None else integer_type(value.bound)
    old, new = pl.Series(list(places), dtype=dtype), pl.Series(list(places.values()))
    return key.replace_strict(old, new, default=None)
