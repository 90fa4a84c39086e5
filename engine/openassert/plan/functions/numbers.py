"""Functions of numbers and money."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from openassert.language.reasons import Reason
from openassert.plan.values import wide
from openassert.plan.values.arithmetic import absolute, like, negate, rounded
from openassert.plan.values.choice import pick
from openassert.plan.values.comparison import compare
from openassert.plan.values.currencies import NO_CURRENCY, code_of, mixed
from openassert.plan.values.quantities import from_wide
from openassert.plan.values.value import Value, computed, needing


def _recomputed(value: Value, currency: Value | None) -> Value:
    return replace(like(value, value.data), currency=currency)


def _number(value: Value) -> Value:
    if value.is_quantity:
        return _recomputed(value, None)
    return from_wide([value], wide.parse(value.frame, value.frame.bind(value.data)))


def _round(value: Value, places: Value | None = None, mode: Value | None = None) -> Value:
    return rounded(value, places.constant if places else 0, mode.constant if mode else "half_away")


def _currency(money: Value) -> Value:
    code = code_of(money)
    operands = [money, money.currency] if money.currency else [money]
    return computed(
        operands, pl.when(~money.unknown & (code != NO_CURRENCY)).then(code), Reason.UNDEFINED
    )


def _extreme(keeps_first: str) -> Callable[..., Value]:
    def function(*values: Value) -> Value:
        plain = [replace(value, currency=None) for value in values]
        best = plain[0]
        for other in plain[1:]:
            first_wins = compare(keeps_first, best, other)
            best = pick(computed([first_wins], (~first_wins.data).cast(pl.Int32)), [best, other])
        return mixed(_recomputed(best, None), values, keeps_currency=True)

    return function


FUNCTIONS: dict[str, Callable[..., Value]] = {
    "negate": negate,
    "abs": absolute,
    "round": _round,
    "floor": lambda value: rounded(value, 0, "floor"),
    "ceiling": lambda value: rounded(value, 0, "ceiling"),
    "number": _number,
    "in_currency": lambda value, code: needing(_recomputed(value, code), [code]),
    "currency": _currency,
    "min": _extreme("<="),
    "max": _extreme(">="),
}
