"""Comparisons."""

from __future__ import annotations

import operator
from collections.abc import Callable

import polars as pl

from openassert.plan.values import wide
from openassert.plan.values.currencies import mixed
from openassert.plan.values.quantities import aligned, as_wide
from openassert.plan.values.value import Value, computed, void_from

_TESTS: dict[str, Callable[[pl.Expr, pl.Expr], pl.Expr]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def compare(symbol: str, a: Value, b: Value) -> Value:
    if nothing := void_from([a, b]):
        return nothing
    left, right = aligned([a, b])
    test = _TESTS[symbol]
    if left.places is None:
        data = test(left.data, right.data)
    else:
        (whole, part), (other_whole, other_part) = (wide.split(as_wide(v)) for v in (left, right))
        tied = whole == other_whole
        data = pl.when(tied).then(test(part, other_part)).otherwise(test(whole, other_whole))
    return mixed(computed([left, right], data), [a, b], keeps_currency=False)
