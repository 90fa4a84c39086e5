"""Kleene's logic, and tests of a value's state."""

from __future__ import annotations

from collections.abc import Sequence

import polars as pl

from openassert.plan.frames import Frame
from openassert.plan.values.value import (
    BLANK_CELL,
    UNREADABLE_CELL,
    Value,
    computed,
    constant,
)


def truth(value: Value) -> pl.Expr:
    return pl.lit(None, pl.Boolean) if value.void else value.data


def surely(value: Value) -> pl.Expr:
    return truth(value).fill_null(False) if value.reasons else value.data


def possibly(value: Value) -> pl.Expr:
    return truth(value).fill_null(True) if value.reasons else value.data


def negated(value: Value) -> Value:
    return computed([value], ~truth(value))


def all_of(frame: Frame, values: Sequence[Value]) -> Value:
    values = [value for value in values if value.constant is not True]
    if not values:
        return constant(frame, True)
    return computed(values, pl.all_horizontal(frame.bind(truth(value)) for value in values))


def any_of(frame: Frame, values: Sequence[Value]) -> Value:
    if not values:
        return constant(frame, False)
    return computed(values, pl.any_horizontal(frame.bind(truth(value)) for value in values))


def known(value: Value) -> Value:
    """Return true where the value is known, and its own unknown elsewhere."""
    if not value.reasons:
        return constant(value.frame, True)
    return computed([value], pl.when(~value.unknown).then(True))


def is_present(value: Value) -> Value:
    if value.present:
        return value.present
    data = pl.when(~value.unknown).then(True).when(value.is_cell(BLANK_CELL)).then(False)
    return _about(value, data)


def is_unreadable(value: Value) -> Value:
    readable = ~value.unknown | value.is_cell(BLANK_CELL)
    return _about(
        value, pl.when(readable).then(False).when(value.is_cell(UNREADABLE_CELL)).then(True)
    )


def _about(value: Value, data: pl.Expr) -> Value:
    if value.why is None and value.reasons == BLANK_CELL:
        return Value(value.frame, value.frame.bind(data))
    return computed([value], data)
