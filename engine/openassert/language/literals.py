"""Reads literals, and the YAML values of params and decision outputs."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime, timedelta
from decimal import Context, Decimal
from zoneinfo import ZoneInfo

from openassert.language import types
from openassert.language.diagnostics import Diagnostic, diagnose
from openassert.language.reasons import Reason
from openassert.language.source import Items, Text, Tree
from openassert.language.terms import Cases, Const, ListOf, Lookup, MapOf, Term, Unknown
from openassert.language.types import ANY, TEXT, Kind, Type

_NUMBER = r"-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?"
_DATE = r"[0-9]{4}-[0-9]{2}-[0-9]{2}"
_SHAPES = {
    "number": _NUMBER,
    "boolean": "true|false",
    "date": _DATE,
    "timestamp": _DATE + r"[T ][0-9]{2}:[0-9]{2}(:[0-9]{2}(\.[0-9]{1,6})?)?(Z|[+-][0-9:]{5})?",
    "duration": _NUMBER + " (second|minute|hour|day|week)s?",
}
_SECONDS = {"second": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
EXACT = Context(prec=200)


def literal(kind: str, written: str, timezone: str) -> Const:
    """Read a literal of a known kind. A `ValueError` carries advice."""
    if kind == "text":
        return Const(TEXT, written)
    if kind == "boolean":
        return Const(types.BOOLEAN, written == "true")
    if kind == "date":
        try:
            return Const(types.DATE, Decimal((date.fromisoformat(written) - _EPOCH.date()).days))
        except ValueError:
            raise ValueError("Write a real day as year, month, day: 2026-01-31.") from None
    if kind == "timestamp":
        return Const(types.TIMESTAMP, _instant(written, timezone))
    digits, _, unit = written.partition(" ")
    if not re.fullmatch(_NUMBER, digits):
        raise ValueError(f'Drop its leading zero, or write the code as text: "{written}".')
    if kind == "number":
        return Const(types.NUMBER if "." in digits else types.INTEGER, _fitting(Decimal(digits)))
    seconds = EXACT.multiply(Decimal(digits), _SECONDS[unit.removesuffix("s")])
    days, rest = EXACT.divmod(_fitting(seconds), _SECONDS["day"])
    if unit.startswith(("day", "week")) and not rest:
        return Const(types.DAYS, days)
    return Const(types.DURATION, seconds)


def _fitting(number: Decimal) -> Decimal:
    whole, _, places = f"{number.copy_abs():f}".partition(".")
    if len(whole.lstrip("0") + places.rstrip("0")) > types.MAX_DIGITS:
        raise ValueError(f"A number has at most {types.MAX_DIGITS} digits.")
    return number


def _instant(written: str, timezone: str) -> Decimal:
    try:
        moment = datetime.fromisoformat(written)
    except ValueError:
        raise ValueError("Write a real time as 2026-01-31T09:00Z.") from None
    if moment.tzinfo is None:
        moment = moment.replace(tzinfo=ZoneInfo(timezone))
        if moment.utcoffset() != moment.replace(fold=1).utcoffset():
            raise ValueError(f"In {timezone} that time is skipped or repeated. Add an offset.")
    return Decimal((moment - _EPOCH) // timedelta(microseconds=1)).scaleb(-6, EXACT)


def read_value(tree: Tree, param: str, timezone: str, faults: list[Diagnostic]) -> Term:
    """Give a YAML value the type that its spelling shows."""
    if isinstance(tree, Text):
        written = tree.strip()
        if not written:
            return Unknown(ANY, Reason.MISSING_INPUT, param)
        kind = next((k for k, shape in _SHAPES.items() if re.fullmatch(shape, written)), "text")
        try:
            return replace(literal(kind, written, timezone), written=written)
        except ValueError:
            # Such as a 40-digit code. Where it meets a number or a date, the types will not mix.
            return Const(TEXT, written)
    if isinstance(tree, Items):
        faults.extend(diagnose("empty-member", item.span) for item in tree if item == "")
        items = [read_value(item, param, timezone, faults) for item in tree]
        unified = unify_written(items)
        if unified is None or unified[1].kind in (Kind.MAP, Kind.LIST):
            faults.append(diagnose("bad-value", tree.span, name=param, expected="a flat list"))
            return Unknown(ANY, Reason.UNDEFINED)
        return ListOf(types.list_of(unified[1]), unified[0])
    keys = tuple(read_value(k, param, timezone, faults) for k in tree if isinstance(k, Text))
    values = tuple(read_value(value, param, timezone, faults) for value in tree.values())
    return MapOf(types.map_of(ANY), keys, values)


def as_text(term: Term) -> Term | None:
    """Return what a term is when it meets text, or None if it may not."""
    if term.type in (TEXT, ANY, types.list_of(TEXT)):
        return term
    match term:
        case Const(written=str(written)):
            return replace(term, type=TEXT, value=written)
        case ListOf() if (items := _all_as_text(term.items)) is not None:
            return replace(term, type=types.list_of(TEXT), items=items)
        case Lookup() if values := _all_as_text(term.values):
            return replace(term, type=_shared_type(values) or ANY, values=values)
        case Cases() if values := _all_as_text((*term.values, term.default)):
            type_ = _shared_type(values) or ANY
            return replace(term, type=type_, values=values[:-1], default=values[-1])
    return None


def _all_as_text(terms: Sequence[Term]) -> tuple[Term, ...] | None:
    texts = tuple(text for term in terms if (text := as_text(term)) is not None)
    return texts if len(texts) == len(terms) else None


def _shared_type(terms: Sequence[Term]) -> Type | None:
    shared: Type | None = ANY
    for term in terms:
        shared = shared and types.common_type(shared, term.type)
    return shared


def unify(terms: Sequence[Term]) -> tuple[tuple[Term, ...], Type] | None:
    """Bring terms to one type, as text if that is the only way."""
    if shared := _shared_type(terms):
        return tuple(terms), shared
    meets_text = any(TEXT in (term.type, term.type.item) for term in terms)
    return unify_written(terms) if meets_text else None


def unify_written(terms: Sequence[Term]) -> tuple[tuple[Term, ...], Type] | None:
    """Bring the members of a YAML list to one type. Those of several types can only be codes."""
    if shared := _shared_type(terms):
        return tuple(terms), shared
    texts = _all_as_text(terms)
    shared = _shared_type(texts) if texts else None
    return (texts, shared) if texts and shared else None
