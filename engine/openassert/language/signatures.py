"""What each function and operator takes and gives."""

from __future__ import annotations

from dataclasses import dataclass

from openassert.language.types import (
    ANY,
    BOOLEAN,
    DATE,
    DAYS,
    DURATION,
    DURATIONS,
    INTEGER,
    MONEY,
    NUMBER,
    NUMERIC,
    ORDERED,
    SCALARS,
    TEXT,
    TIMESTAMP,
    Type,
    common_type,
    list_of,
)

ROUNDING_MODES = ("half_away", "half_even", "down", "up", "floor", "ceiling")


@dataclass(frozen=True)
class Signature:
    usage: str
    takes: tuple[tuple[Type, ...], ...]
    gives: Type | None  # None: the type of the first argument
    least: int | None = None  # fewer arguments than `takes` lists, where the last are optional
    repeats: bool = False  # the last argument may be given many times
    constants: tuple[int, ...] = ()
    words: tuple[str, ...] = ()  # what a constant text may be
    pattern: bool = False  # the second argument is a regular expression

    def accepts(self, count: int) -> bool:
        return (self.least or len(self.takes)) <= count and (
            self.repeats or count <= len(self.takes)
        )


_T, _I, _WHEN, _TEXTS = (TEXT,), (INTEGER,), (DATE, TIMESTAMP), (list_of(TEXT),)
_LISTS = tuple(list_of(item) for item in SCALARS)


def _each(names: str, arguments: str, *takes: tuple[Type, ...], gives: Type | None) -> _Table:
    return {name: (Signature(f"`{name}({arguments})`", takes, gives),) for name in names.split()}


def _mentions(usage: str, item: Type, *words: str) -> Signature:
    return Signature(usage, (_T, _T), list_of(item), least=1, constants=(1,), words=words)


_Table = dict[str, tuple[Signature, ...]]
FUNCTIONS: _Table = {
    **_each("lower upper trim normalize plain", "text", _T, gives=TEXT),
    **_each("length", "text or list", (TEXT, *_LISTS), gives=INTEGER),
    **_each("contains starts_with ends_with", "text, part", _T, _T, gives=BOOLEAN),
    **_each("left right", "text, n", _T, _I, gives=TEXT),
    **_each("substring", "text, start, n", _T, _I, _I, gives=TEXT),
    **_each("edit_distance typo_distance", "text, text", _T, _T, gives=INTEGER),
    **_each("position", "text, part", _T, _T, gives=INTEGER),
    **_each("like", "text, wildcards", _T, _T, gives=BOOLEAN),
    **_each("contains_in_order", "text, list", _T, _TEXTS, gives=BOOLEAN),
    **_each("replace_words", "text, map", _T, (), gives=TEXT),
    **_each("text", "value", (*NUMERIC, DATE, BOOLEAN, TEXT), gives=TEXT),
    **_each("number", "text or money", (*NUMERIC, TEXT), gives=NUMBER),
    **_each("floor ceiling", "number", NUMERIC, gives=None),
    **_each("abs", "number or duration", (*NUMERIC, *DURATIONS), gives=None),
    **_each("in_currency", "number, code", NUMERIC, _T, gives=MONEY),
    **_each("currency", "money", (MONEY,), gives=TEXT),
    **_each("year quarter month day weekday", "date", _WHEN, gives=INTEGER),
    **_each("is_weekend", "date", _WHEN, gives=BOOLEAN),
    **_each("hour minute", "timestamp", (TIMESTAMP,), gives=INTEGER),
    **_each("start_of_month end_of_month", "date", _WHEN, gives=DATE),
    **_each("add_months", "date, n", _WHEN, _I, gives=DATE),
    **_each("business_days", "from, to", _WHEN, _WHEN, gives=INTEGER),
    **_each("days hours minutes seconds", "duration", DURATIONS, gives=NUMBER),
    **_each("split", "text, separator", _T, _T, gives=list_of(TEXT)),
    **_each("words", "text", _T, gives=list_of(TEXT)),
    **_each("join", "list, separator", _TEXTS, _T, gives=TEXT),
    **_each("unique", "list", _TEXTS, gives=list_of(TEXT)),
    **_each("union intersection difference", "list, list", _TEXTS, _TEXTS, gives=list_of(TEXT)),
    "concat": (Signature("`concat(text, text, ...)`", (_T, _T), TEXT, repeats=True),),
    "matches": (Signature("`matches(text, pattern)`", (_T, _T), BOOLEAN, pattern=True),),
    "replace": (Signature("`replace(text, pattern, with)`", (_T, _T, _T), TEXT, pattern=True),),
    "extract": (Signature("`extract(text, pattern)`", (_T, _T, _T), TEXT, least=2, pattern=True),),
    "extract_all": (
        Signature("`extract_all(text, pattern)`", (_T, _T), list_of(TEXT), pattern=True),
    ),
    "round": (
        Signature(
            "`round(x, places, mode)`",
            (NUMERIC, _I, _T),
            None,
            least=1,
            constants=(1, 2),
            words=ROUNDING_MODES,
        ),
    ),
    "numbers": (_mentions('`numbers(text, "comma")`', NUMBER, "point", "comma"),),
    "dates": (_mentions('`dates(text, "dmy")`', DATE, "dmy", "mdy"),),
    "date": (
        Signature("`date(timestamp)`", ((*_WHEN, TEXT),), DATE),
        Signature("`date(year, month, day)`", (_I, _I, _I), DATE),
    ),
}
# Their arguments are brought to one type, which is also the result's.
CHOOSERS = {
    "otherwise": Signature("`otherwise(x, fallback)`", ((), ()), None),
    "first_supplied": Signature("`first_supplied(a, b, ...)`", ((), ()), None, repeats=True),
    "min": Signature(
        "`min(a, b)` or `min(o.x for o in t)`", (ORDERED, ORDERED), None, repeats=True
    ),
    "max": Signature(
        "`max(a, b)` or `max(o.x for o in t)`", (ORDERED, ORDERED), None, repeats=True
    ),
}


def arithmetic_type(operator: str, left: Type, right: Type) -> Type | None:
    """Return the type of `left operator right`, or None where it has no meaning."""
    if ANY in (left, right):
        usable = (*NUMERIC, *DURATIONS, DATE, TIMESTAMP, ANY)
        return ANY if left in usable and right in usable else None
    if left in NUMERIC and right in NUMERIC:
        if operator in "*/" and left == right == MONEY:
            return NUMBER
        if operator == "/":
            return MONEY if left == MONEY else NUMBER
        return common_type(left, right)
    if left in DURATIONS and right in DURATIONS:
        return {"*": None, "/": NUMBER}.get(operator, common_type(left, right))
    if operator in "+*" and (left in NUMERIC or (left in DURATIONS and right not in NUMERIC)):
        left, right = right, left
    if operator in "*/" and left in DURATIONS and right in (INTEGER, NUMBER):
        return left if (operator, right) == ("*", INTEGER) else DURATION
    if operator in "+-" and (left, right) in (
        (DATE, DAYS),
        (TIMESTAMP, DAYS),
        (TIMESTAMP, DURATION),
    ):
        return left
    if operator == "-" and left == right and left in (DATE, TIMESTAMP):
        return DAYS if left == DATE else DURATION
    return None


def advice(*found: Type) -> str:
    """Say how to make values of these types meet."""
    if DATE in found and TIMESTAMP in found:
        return "Take the timestamp's day with `date(x)`, or give the date a time."
    if DATE in found and DURATION in found:
        return "A date moves by whole days, such as `3 days` or `n * 1 day`."
    if TEXT in found:
        return (
            'Quote a code ("7995"), check how a param is spelt (1000.00, 2026-01-31), '
            "or convert with `text(x)` or `number(x)`."
        )
    if any(t in (DATE, TIMESTAMP, *DURATIONS) for t in found) and any(t in NUMERIC for t in found):
        return "Check the columns' types. A length of time needs its unit, as in `3 days`."
    if BOOLEAN in found:
        return "A condition is a comparison, such as `amount > 0` or `receipt is present`."
    return "Check the columns' types."
