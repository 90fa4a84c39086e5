"""Calls a function by name."""

from __future__ import annotations

from collections.abc import Sequence

from openassert.language.reasons import Reason
from openassert.language.terms import Call
from openassert.language.types import DATE, TEXT, TIMESTAMP
from openassert.plan.functions import dates, lists, mentions, numbers, text
from openassert.plan.values.choice import otherwise
from openassert.plan.values.spelling import canonical
from openassert.plan.values.value import Value, computed, void_from

_PLAIN = {**text.FUNCTIONS, **numbers.FUNCTIONS, **lists.FUNCTIONS, **dates.FUNCTIONS}
_PLAIN |= mentions.FUNCTIONS


def call(term: Call, arguments: Sequence[Value], timezone: str) -> Value:
    name, types = term.function, [argument.type for argument in term.arguments]
    if name == "otherwise":
        return otherwise(*arguments)
    if nothing := void_from(arguments):
        return nothing
    if name == "item":
        return lists.item(arguments[0], arguments[1], term.type)
    if name == "text":
        fails = Reason.UNDEFINED if types[0] == DATE else 0
        return computed(arguments, canonical(arguments[0], types[0]), fails)
    if name in dates.CALENDAR:
        arguments = [
            dates.on_calendar(value, type_, timezone) if type_ in (DATE, TIMESTAMP, TEXT) else value
            for value, type_ in zip(arguments, types, strict=True)
        ]
        return dates.CALENDAR[name](*arguments)
    return _PLAIN[name](*arguments)
