"""Functions of dates, timestamps and durations."""

from __future__ import annotations

from collections.abc import Callable

import polars as pl

from openassert.language.reasons import Reason
from openassert.language.types import TEXT, TIMESTAMP, Type
from openassert.plan.values.arithmetic import divide
from openassert.plan.values.cells import FIRST_DAY, LAST_DAY, to_cells
from openassert.plan.values.quantities import SECONDS_A_DAY, in_seconds, number, small_integer
from openassert.plan.values.value import Value, computed

_MONDAY_BEFORE_EPOCH = 3


def on_calendar(value: Value, type_: Type, timezone: str) -> Value:
    """Return a date, ISO text or a timestamp as polars' date or local time."""
    if type_ == TEXT:
        text = value.frame.bind(value.data)
        return computed([value], _parse(text), Reason.UNDEFINED)
    cells = to_cells(value, type_)
    if type_ != TIMESTAMP:
        return cells
    local = value.frame.bind(cells.data.dt.convert_time_zone(timezone).dt.replace_time_zone(None))
    in_range = local.dt.date().to_physical().is_between(FIRST_DAY, LAST_DAY)
    return computed([cells], pl.when(in_range).then(local), Reason.UNDEFINED)


def _parse(text: pl.Expr) -> pl.Expr:
    is_iso = text.str.contains("^[0-9]{4}-[0-9]{2}-[0-9]{2}$") & ~text.str.starts_with("0000")
    return pl.when(is_iso).then(text).str.to_date("%Y-%m-%d", strict=False)


def _from_parts(year: pl.Expr, month: pl.Expr, day: pl.Expr) -> pl.Expr:
    parts = (
        part.cast(pl.String).str.zfill(width) for part, width in ((year, 4), (month, 2), (day, 2))
    )
    return _parse(pl.concat_str(parts, separator="-"))


def _as_date(operands: list[Value], date: pl.Expr) -> Value:
    days = date.cast(pl.Date).to_physical().cast(pl.Int64)
    return computed(operands, days, Reason.UNDEFINED, bound=LAST_DAY, daily=True)


def _date(first: Value, *month_and_day: Value) -> Value:
    if not month_and_day:
        return _as_date([first], first.data)
    parts = [first, *month_and_day]
    return _as_date(parts, _from_parts(*map(small_integer, parts)))


def _add_months(date: Value, months: Value) -> Value:
    here = date.data.dt
    total = date.frame.bind(
        here.year().cast(pl.Int64) * 12 + here.month() - 1 + small_integer(months)
    )
    start = date.frame.bind(_from_parts(total // 12, total % 12 + 1, pl.lit(1)))
    day = pl.min_horizontal(here.day(), start.dt.days_in_month()).cast(pl.Int32)
    return _as_date([date, months], start.to_physical() + day - 1)


def _business_days(start: Value, end: Value) -> Value:
    def weekdays_before(date: Value) -> pl.Expr:
        days = date.data.cast(pl.Date).to_physical().cast(pl.Int64) + _MONDAY_BEFORE_EPOCH
        return days // 7 * 5 + (days % 7).clip(upper_bound=5)

    data = weekdays_before(end) - weekdays_before(start)
    return computed([start, end], data, bound=LAST_DAY - FIRST_DAY)


def _part(name: str) -> Callable[[Value], Value]:
    return lambda date: computed([date], getattr(date.data.dt, name)().cast(pl.Int64), bound=9999)


def _length_in(seconds: int) -> Callable[[Value], Value]:
    return lambda duration: divide(in_seconds(duration), number(duration.frame, seconds))


# These get their dates and timestamps through `on_calendar`.
CALENDAR: dict[str, Callable[..., Value]] = {
    **{n: _part(n) for n in ("year", "quarter", "month", "day", "weekday", "hour", "minute")},
    "is_weekend": lambda date: computed([date], date.data.dt.weekday() > 5),
    "start_of_month": lambda date: _as_date([date], date.data.cast(pl.Date).dt.month_start()),
    "end_of_month": lambda date: _as_date([date], date.data.cast(pl.Date).dt.month_end()),
    "date": _date,
    "add_months": _add_months,
    "business_days": _business_days,
}
FUNCTIONS: dict[str, Callable[..., Value]] = {
    "days": _length_in(SECONDS_A_DAY),
    "hours": _length_in(3600),
    "minutes": _length_in(60),
    "seconds": _length_in(1),
}
