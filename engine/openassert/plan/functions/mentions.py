"""`numbers` and `dates`: what a text mentions, as a list."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from decimal import Decimal

import polars as pl

from openassert.language.literals import EXACT
from openassert.language.types import MAX_DIGITS
from openassert.plan.frames import Store
from openassert.plan.functions import notations
from openassert.plan.values.value import Value, computed

_PLACES = 12
_UNREADABLE = "?"
_Reader = Callable[[str, str], Iterable[str]]


def _mentioned(text: Value, pattern: str, read: _Reader, setting: str, dtype: pl.DataType) -> Value:
    """polars finds the mentions, and each distinct one is read once."""

    found = text.frame.keep(text.frame.bind(text.data).str.extract_all(pattern))

    def canonical(store: Store) -> pl.LazyFrame:
        lists = store.series(found)
        distinct = lists.explode().drop_nulls().unique()
        spelt = pl.Series(
            [" ".join(read(mention, setting)) for mention in distinct], dtype=pl.String
        )
        each = pl.element().replace_strict(distinct, spelt, default="", return_dtype=pl.String)
        return lists.to_frame().lazy().select(pl.all().list.eval(each).list.join(" "))

    (spelt,) = text.frame.plan.step(("mentions", setting), [found], canonical)
    member = pl.element().cast(dtype, strict=False)
    if dtype == pl.Date:
        member = pl.element().str.to_date("%Y-%m-%d", strict=False)
    return computed([text], spelt.str.extract_all(r"\S+").list.eval(member), dtype=pl.List(dtype))


def _exact(number: Decimal) -> str:
    whole, _, fraction = f"{number.normalize(EXACT):f}".partition(".")
    fits = len(fraction) <= _PLACES and len(whole) <= MAX_DIGITS - _PLACES
    return f"{whole}.{fraction or 0}" if fits else _UNREADABLE


def _spell_numbers(mention: str, decimal_mark: str) -> Iterable[str]:
    return map(_exact, notations.read_numbers(mention, decimal_mark))


def _spell_dates(mention: str, order: str) -> Iterable[str]:
    return (day.isoformat() if day else _UNREADABLE for day in notations.read_dates(mention, order))


def _numbers(text: Value, decimal_mark: Value | None = None) -> Value:
    mark, dtype = (
        decimal_mark.constant if decimal_mark else "point",
        pl.Decimal(MAX_DIGITS, _PLACES),
    )
    return _mentioned(text, notations.NUMBER_MENTION, _spell_numbers, mark, dtype)


def _dates(text: Value, order: Value | None = None) -> Value:
    setting = order.constant if order else ""
    return _mentioned(text, notations.DATE_MENTION, _spell_dates, setting, pl.Date())


FUNCTIONS: dict[str, Callable[..., Value]] = {"numbers": _numbers, "dates": _dates}
