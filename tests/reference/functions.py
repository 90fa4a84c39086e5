"""The function library, apart from the functions that look at unknown values."""

import calendar
import re
from datetime import date, datetime, timedelta
from fractions import Fraction

from reference import cells
from reference.arithmetic import calculate, clash, exact, like, places, rounded
from reference.texts import TEXT_FUNCTIONS
from reference.values import (
    UNDEFINED,
    Currency,
    Duration,
    Number,
    as_text,
    bare,
    doubt,
    is_unknown,
    meet,
    plain,
)


def text(value):
    if isinstance(value, Number):
        count = places(value.value)
        whole, part = divmod(int(abs(value.value) * 10**count), 10**count)
        return ("-" if value.value < 0 else "") + (
            f"{whole}.{part:0{count}}" if count else f"{whole}"
        )
    return str(value).lower() if isinstance(value, bool) else str(value)


def number(value):
    if isinstance(value, Number):
        return Number(value.value)
    return like(exact(Fraction(value))) if re.fullmatch(cells.DECIMAL, value) else UNDEFINED


def round_to(amount, count=0, mode="half_away"):
    return like(exact(rounded(amount.value, count, mode)), amount)


def absolute(value):
    if isinstance(value, Duration):
        return Duration(abs(value.seconds))
    return like(abs(value.value), value)


def extreme(pick, values):
    values = meet(*values)
    if (unknown := clash(*values)) is not None:
        return unknown
    best = pick(values, key=bare)
    return like(best.value, *values) if isinstance(best, Number) else best


def currency(amount):
    if amount.currency is None:
        return UNDEFINED
    code = amount.currency.code
    return doubt(code) if is_unknown(code) else code


def to_date(first, *rest):
    if rest:
        return date(int(first.value), *rest)
    return cells.read(first, "date", None) if isinstance(first, str) else first


def end_of_month(day):
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def add_months(day, count):
    year, month = divmod(day.year * 12 + day.month - 1 + count, 12)
    last = end_of_month(date(year, month + 1, 1))
    return last.replace(day=min(day.day, last.day))


def business_days(start, end):
    if end < start:
        return -business_days(end, start)
    weeks, rest = divmod((end - start).days, 7)
    return 5 * weeks + sum((start + timedelta(n)).isoweekday() < 6 for n in range(rest))


def _counted_in(unit):
    return "value", lambda span: like(calculate("/", span.seconds, Fraction(cells.SECONDS[unit])))


FUNCTIONS = {
    **TEXT_FUNCTIONS,
    "text": ("value", text),
    "number": ("value", number),
    "round": ("value whole text", round_to),
    "floor": ("value", lambda amount: round_to(amount, 0, "floor")),
    "ceiling": ("value", lambda amount: round_to(amount, 0, "ceiling")),
    "abs": ("value", absolute),
    "min": ("written", lambda *values: extreme(min, values)),
    "max": ("written", lambda *values: extreme(max, values)),
    "in_currency": ("value text", lambda amount, code: Number(amount.value, True, Currency(code))),
    "currency": ("value", currency),
    "date": ("day whole", to_date),
    "year": ("day", lambda day: day.year),
    "quarter": ("day", lambda day: (day.month + 2) // 3),
    "month": ("day", lambda day: day.month),
    "day": ("day", lambda day: day.day),
    "weekday": ("day", date.isoweekday),
    "is_weekend": ("day", lambda day: day.isoweekday() > 5),
    "hour": ("local", lambda moment: moment.hour),
    "minute": ("local", lambda moment: moment.minute),
    "start_of_month": ("day", lambda day: day.replace(day=1)),
    "end_of_month": ("day", end_of_month),
    "add_months": ("day whole", add_months),
    "business_days": ("day", business_days),
    **{f"{unit}s": _counted_in(unit) for unit in ("day", "hour", "minute", "second")},
}


def _argument(kind, value, zone):
    if is_unknown(value) or kind == "written":
        return value
    if kind == "text":
        return as_text(value)
    if kind == "texts":
        unknown = doubt(*value)
        return [as_text(member) for member in value] if unknown is None else unknown
    if kind == "whole":
        return int(bare(value))
    value = plain(value)
    if kind in ("day", "local") and isinstance(value, datetime):
        return value.astimezone(zone) if kind == "local" else value.astimezone(zone).date()
    return value


def call(name, values, zone):
    kinds, function = FUNCTIONS[name]
    kinds = kinds.split()
    kinds += kinds[-1:] * len(values)
    try:
        values = [_argument(kind, value, zone) for kind, value in zip(kinds, values, strict=False)]
        if (unknown := doubt(*values)) is not None:
            return unknown
        result = function(*values)
    except (ValueError, OverflowError):  # no such date
        return UNDEFINED
    return Number(Fraction(result)) if type(result) is int else result
