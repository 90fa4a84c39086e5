"""Operators on exact numbers, money, dates and durations."""

import math
import operator
from datetime import date, timedelta
from fractions import Fraction

from reference.values import (
    MISMATCH,
    UNDEFINED,
    Duration,
    Number,
    bare,
    doubt,
    is_unknown,
    meet,
    plain,
)

DIGITS = 38
QUOTIENT_PLACES = 12
COMPARISONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ROUNDINGS = {
    "half_away": lambda x: _sign(x) * math.floor(abs(x) + Fraction(1, 2)),
    "half_even": round,
    "down": math.trunc,
    "up": lambda x: _sign(x) * math.ceil(abs(x)),
    "floor": math.floor,
    "ceiling": math.ceil,
}


def _sign(value):
    return -1 if value < 0 else 1


def places(value):
    count = 0
    while (value * 10**count).denominator != 1:
        count += 1
    return count


def fits(value, count):
    return count <= DIGITS and abs(value) * 10**count < 10**DIGITS


def exact(value):
    return value if fits(value, places(value)) else UNDEFINED


def rounded(value, count, mode="half_away"):
    unit = Fraction(10) ** -count
    return ROUNDINGS[mode](value / unit) * unit


def calculate(sign, a, b):
    """Apply an operator to two fractions."""
    if sign in "/%" and b == 0:
        return UNDEFINED
    more = max(places(a), places(b))
    if sign == "%":
        return a - b * math.trunc(a / b) if fits(a, more) and fits(b, more) else UNDEFINED
    if sign == "*":
        result, count = a * b, places(a) + places(b)
    elif sign == "/":
        result, count = rounded(a / b, QUOTIENT_PLACES), QUOTIENT_PLACES
    else:
        result, count = (a + b if sign == "+" else a - b), more
    return result if fits(result, count) else UNDEFINED


def currencies(values):
    return [v.currency for v in values if isinstance(v, Number) and v.currency is not None]


def clash(*values):
    """Return the unknown that comes of mixing these amounts, or None if they mix."""
    found = currencies(values)
    if len(found) < 2 or all(c.cell and c.cell == found[0].cell for c in found):
        return None
    return not_one_currency(values)


def not_one_currency(values):
    codes = [currency.code for currency in currencies(values)]
    if (unknown := doubt(*codes)) is not None:
        return unknown
    return MISMATCH if len(set(codes)) > 1 else None


def like(value, *operands):
    """Return a computed fraction as an amount in its operands' currency."""
    if is_unknown(value):
        return value
    money = any(isinstance(operand, Number) and operand.money for operand in operands)
    return Number(Fraction(value), money, next(iter(currencies(operands)), None))


def compare(sign, a, b):
    a, b = meet(a, b)
    if (unknown := doubt(a, b, clash(a, b))) is not None:
        return unknown
    return COMPARISONS[sign](bare(a), bare(b))


def operate(sign, a, b):
    a, b = plain(a), plain(b)
    if (unknown := doubt(a, b, clash(a, b))) is not None:
        return unknown
    match a, b:
        case Number(), Number():
            result = calculate(sign, a.value, b.value)
            return like(result) if sign == "/" and a.money and b.money else like(result, a, b)
        case Duration(), Duration():
            result = calculate(sign, a.seconds, b.seconds)
            return like(result) if sign == "/" else duration(result)
        case Duration(), Number():
            return duration(calculate(sign, a.seconds, b.value))
        case date(), date():
            return Duration(Fraction((a - b) // timedelta(microseconds=1), 10**6))
        case date(), Duration():
            return _shifted(a, b.seconds if sign == "+" else -b.seconds)
        case _, _ if sign in "+*":
            return operate(sign, b, a)
    raise TypeError((sign, a, b))


def duration(seconds):
    return seconds if is_unknown(seconds) else Duration(seconds)


def _shifted(moment, seconds):
    try:
        return moment + timedelta(microseconds=int(rounded(seconds * 10**6, 0)))
    except OverflowError:
        return UNDEFINED


def minus(value):
    value = plain(value)
    if is_unknown(value):
        return doubt(value)
    return Duration(-value.seconds) if isinstance(value, Duration) else like(-value.value, value)
