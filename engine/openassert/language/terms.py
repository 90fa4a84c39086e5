"""Expressions with their names resolved and their types known.

Terms that mean the same compare equal wherever they were written, so a plan computes each once.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, fields
from decimal import Decimal
from functools import cached_property

from openassert.language.questions import Definition
from openassert.language.reasons import Reason
from openassert.language.syntax import Place
from openassert.language.types import BOOLEAN, Type, row_of

RECORD_LEVEL = 0


@dataclass(frozen=True)
class Term:
    type: Type
    place: Place | None = field(default=None, compare=False, repr=False, kw_only=True)
    from_param: bool = field(default=False, compare=False, repr=False, kw_only=True)

    @cached_property
    def parts(self) -> tuple[Term, ...]:
        return tuple(_terms_in(self))

    @cached_property
    def levels(self) -> frozenset[int]:
        """The variables that this term reads and does not bind."""
        if isinstance(self, Var):
            return frozenset({self.level})
        levels = frozenset[int]().union(*(part.levels for part in self.parts))
        if isinstance(self, Over):
            return levels - {self.level} | ({RECORD_LEVEL} if self.other else set())
        return levels

    def walk(self) -> Iterator[Term]:
        yield self
        for part in self.parts:
            yield from part.walk()


def _terms_in(holder: Term | Match) -> Iterator[Term]:
    waiting = [getattr(holder, item.name) for item in reversed(fields(holder))]
    while waiting:
        value = waiting.pop()
        if isinstance(value, Term):
            yield value
        elif isinstance(value, Match):
            yield from _terms_in(value)
        elif isinstance(value, tuple):
            waiting.extend(reversed(value))


@dataclass(frozen=True)
class Const(Term):
    """A literal. Dates and whole days count days, and other times seconds, from 1970."""

    value: Decimal | str | bool
    # What it is when it meets text; None where it may not.
    written: str | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Unknown(Term):
    """`blank`, a `doubt`, an unset param, or a key that a map lacks."""

    reason: Reason
    param: str | None = None
    note: str | None = None


@dataclass(frozen=True)
class Var(Term):
    """The current record (level 0), or the variable of the nth enclosing condition over rows."""

    level: int


@dataclass(frozen=True)
class Cell(Term):
    """The definition of an input column."""

    name: str
    currency: Term | None
    sensitive: bool


@dataclass(frozen=True)
class GroupKey(Term):
    """The definition of a group's `by` value: that field of its first member."""

    table: str
    name: str


@dataclass(frozen=True)
class Field(Term):
    """A row's column, link, let or output, or one of a nested value's fields."""

    owner: Term
    name: str


@dataclass(frozen=True)
class Verdict(Term):
    row: Term


@dataclass(frozen=True)
class Not(Term):
    operand: Term


@dataclass(frozen=True)
class Logic(Term):
    operator: str
    operands: tuple[Term, ...]


@dataclass(frozen=True)
class Compare(Term):
    operator: str
    left: Term
    right: Term


@dataclass(frozen=True)
class Arithmetic(Term):
    operator: str
    left: Term
    right: Term


@dataclass(frozen=True)
class Is(Term):
    state: str  # present or unreadable
    operand: Term


@dataclass(frozen=True)
class In(Term):
    value: Term
    items: Term


@dataclass(frozen=True)
class Cases(Term):
    """The value of the first true condition; unknown if an earlier condition is."""

    conditions: tuple[Term, ...]
    values: tuple[Term, ...]
    default: Term


@dataclass(frozen=True)
class ListOf(Term):
    items: tuple[Term, ...]


@dataclass(frozen=True)
class TupleOf(Term):
    """Several values that order as one."""

    items: tuple[Term, ...]


@dataclass(frozen=True)
class MapOf(Term):
    """A map param. The checker resolves every use of one, so no plan meets it."""

    keys: tuple[Term, ...]
    values: tuple[Term, ...]


@dataclass(frozen=True)
class Lookup(Term):
    key: Term
    keys: tuple[Term, ...]
    values: tuple[Term, ...]


@dataclass(frozen=True)
class Call(Term):
    function: str
    arguments: tuple[Term, ...]


@dataclass(frozen=True)
class Ask(Term):
    definition: Definition
    inputs: tuple[tuple[str, Term], ...]


@dataclass(frozen=True)
class Match:
    """A condition over rows, sorted by how each conjunct can be computed without pairs."""

    keys: tuple[tuple[Term, Term], ...] = ()  # the row's side, the record's side
    on_row: tuple[Term, ...] = ()
    on_record: tuple[Term, ...] = ()
    ordered: Term | None = None  # the row's value that `bounds` limit
    bounds: tuple[tuple[str, Term], ...] = ()
    differs: tuple[Term, Term] | None = None
    on_pair: tuple[Term, ...] = ()


@dataclass(frozen=True)
class Over(Term):
    """A link, or a form over the rows of a table or the members of a list."""

    function: str
    level: int
    source: str | Term
    match: Match
    other: bool = False
    term: Term | None = None  # what is summed or ranked; the rows' order where a row is picked
    percent: Decimal | None = None
    record_order: Term | None = None  # for `pair`
    order: Term | None = None  # for `list`
    sought: Term | None = None  # for `chain`: the value before `in`
    tie: Term | None = None  # for `previous` and `next`: whether a row ties with the record


def record(table: str) -> Var:
    return Var(row_of(table), RECORD_LEVEL)


def negation(operand: Term) -> Term:
    return Not(BOOLEAN, operand)


def conjunction(operands: tuple[Term, ...]) -> Term:
    return operands[0] if len(operands) == 1 else Logic(BOOLEAN, "and", operands)
