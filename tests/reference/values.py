"""The values that expressions have, and Kleene's logic.

Text, booleans, dates, timestamps (in UTC), lists and maps are Python's own.
"""

from dataclasses import dataclass
from fractions import Fraction

REASONS = (
    "missing_input",
    "unreadable",
    "blank",
    "ambiguous_match",
    "no_match",
    "currency_mismatch",
    "undefined",
    "doubted",
    "no_model",
)


@dataclass(frozen=True)
class Unknown:
    reasons: frozenset
    cell: bool = False  # a blank or unreadable cell itself, not something computed from one

    @property
    def reason(self):
        return min(self.reasons, key=REASONS.index)

    def __bool__(self):
        raise TypeError("an unknown is neither true nor false")


def because(reason):
    return Unknown(frozenset({reason}))


BLANK = Unknown(frozenset({"blank"}), cell=True)
UNREADABLE = Unknown(frozenset({"unreadable"}), cell=True)
MISSING = because("missing_input")
AMBIGUOUS = because("ambiguous_match")
NO_MATCH = because("no_match")
MISMATCH = because("currency_mismatch")
UNDEFINED = because("undefined")
NO_MODEL = because("no_model")


@dataclass(frozen=True)
class Currency:
    code: object  # text, or unknown
    cell: tuple = ()  # the names that lead from the current record to the code


@dataclass(frozen=True)
class Number:
    value: Fraction
    money: bool = False
    currency: Currency | None = None


@dataclass(frozen=True, order=True)
class Duration:
    seconds: Fraction


@dataclass(frozen=True)
class Written:
    """A param, list member or map key: a value, unless it meets text."""

    value: object
    text: str


@dataclass(frozen=True)
class Row:
    """What a link, a row variable or a form that gives a row stands for."""

    record: object  # or the unknown that lies behind it
    present: object


NO_ROW = Row(NO_MATCH, False)
ZERO = Number(Fraction(0))  # a sum over no rows, which may be a sum of durations


def is_unknown(value):
    return isinstance(value, Unknown)


def doubt(*values):
    """Return the unknown that is computed from these values, or None if all are known."""
    reasons = frozenset(r for value in values if is_unknown(value) for r in value.reasons)
    return Unknown(reasons) if reasons else None


def plain(value):
    return value.value if isinstance(value, Written) else value


def as_text(value):
    return value.text if isinstance(value, Written) else value


def meet(*values):
    """Settle what written values are, now that they meet the others."""
    textual = any(isinstance(plain(value), str) for value in values)
    if any(isinstance(plain(value), Duration) for value in values):
        values = [Duration(Fraction(0)) if value is ZERO else value for value in values]
    return [as_text(value) if textual else plain(value) for value in values]


def bare(value):
    """Return what a value is ordered and matched by: amounts count as numbers."""
    value = plain(value)
    return value.value if isinstance(value, Number) else value


def negate(value):
    return doubt(value) if is_unknown(value) else not plain(value)


def every(values):
    values = [plain(value) for value in values]
    if any(value is False for value in values):
        return False
    unknown = doubt(*values)
    return True if unknown is None else unknown


def some(values):
    return negate(every(negate(value) for value in values))


def is_present(value):
    if isinstance(value, Row):
        return value.present
    if is_unknown(value):
        return False if value == BLANK else doubt(value)
    return True


def is_unreadable(value):
    if is_unknown(value):
        return value == UNREADABLE if value.cell else value
    return False
