"""The forms over rows that give a value."""

import math
from fractions import Fraction

from reference import neighbours
from reference.arithmetic import calculate, duration, exact, like, not_one_currency, operate
from reference.functions import extreme
from reference.matching import matched
from reference.reading import ROW_FORMS
from reference.values import (
    BLANK,
    UNDEFINED,
    ZERO,
    Duration,
    bare,
    doubt,
    every,
    is_unknown,
    meet,
    negate,
    some,
)


def over_rows(scope, form):
    name = form.function.name
    if name in ROW_FORMS:
        return getattr(neighbours, f"{name}_row")(scope, form)
    rows = matched(scope, form)
    if is_unknown(rows):
        return rows
    conditions = [condition for _, condition in rows]
    if name == "any":
        return some(conditions)
    if name == "all":
        return every(some([negate(c), inner.value(form.term)]) for inner, c in rows)
    if name == "count":
        unknown = doubt(*conditions)
        return like(len(rows)) if unknown is None else unknown
    values = [inner.value(form.term) for inner, condition in rows if condition is True]
    # Currencies are looked at only once the amounts are known.
    members = values if any(map(is_unknown, values)) else [not_one_currency(values)]
    if (unknown := doubt(*conditions, *members)) is not None:
        return unknown
    return _summary(name, values, [bare(scope.value(a)) for a in form.arguments])


def _summary(name, values, arguments):
    if name in ("min", "max"):
        return extreme(min if name == "min" else max, values) if values else BLANK
    values = meet(*values)
    if name == "distinct":
        return like(len({bare(value) for value in values}))
    if (unknown := doubt(*arguments)) is not None:
        return unknown
    if not values:
        return ZERO if name == "sum" else UNDEFINED
    if isinstance(values[0], Duration):
        return duration(_statistic(name, [value.seconds for value in values], *arguments))
    return like(_statistic(name, [value.value for value in values], *arguments), *values)


def _statistic(name, numbers, percent=Fraction(50)):
    if name in ("sum", "average"):
        total = exact(sum(numbers))
        if name == "sum" or is_unknown(total):
            return total
        return calculate("/", total, Fraction(len(numbers)))
    numbers = sorted(numbers)
    position = (len(numbers) - 1) * percent / 100
    low, high = numbers[math.floor(position)], numbers[math.ceil(position)]
    # Each step can overflow, as it would if a book wrote it out.
    gap = operate("-", like(high), like(low))
    return bare(operate("+", like(low), operate("*", gap, like(position % 1))))
