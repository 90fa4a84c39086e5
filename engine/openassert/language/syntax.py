"""Expressions as written, before names and types are resolved."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from openassert.language.source import Span, Text


@dataclass(frozen=True)
class Place:
    """A stretch of a YAML scalar. Its span in the file is worked out only when it is needed."""

    scalar: Text
    start: int
    end: int

    @classmethod
    def of(cls, scalar: Text) -> Place:
        return cls(scalar, 0, len(scalar))

    @property
    def span(self) -> Span:
        return self.scalar.span_of(self.start, self.end)

    @property
    def text(self) -> str:
        return " ".join(self.scalar[self.start : self.end].split())


@dataclass(frozen=True)
class Syntax:
    place: Place = field(compare=False, repr=False)


@dataclass(frozen=True)
class Scalar(Syntax):
    kind: Literal["number", "text", "boolean", "date", "timestamp", "duration"]
    written: str  # text has its quotes and escapes removed; a duration reads `3 days`


@dataclass(frozen=True)
class Name(Syntax):
    name: str


@dataclass(frozen=True)
class Member(Syntax):
    owner: Syntax
    name: Name


@dataclass(frozen=True)
class Index(Syntax):
    owner: Syntax
    key: Syntax


@dataclass(frozen=True)
class ListLiteral(Syntax):
    items: tuple[Syntax, ...]


@dataclass(frozen=True)
class Unary(Syntax):
    operator: Literal["not", "-"]
    operand: Syntax


@dataclass(frozen=True)
class Binary(Syntax):
    operator: str  # = != < <= > >= + - * / %
    left: Syntax
    right: Syntax


@dataclass(frozen=True)
class Logic(Syntax):
    operator: Literal["and", "or"]
    operands: tuple[Syntax, ...]


@dataclass(frozen=True)
class Membership(Syntax):
    value: Syntax
    collection: Syntax
    negated: bool
    other: bool  # `in other t`, which has a meaning only at the head of a condition over rows


@dataclass(frozen=True)
class State(Syntax):
    value: Syntax
    state: str  # present, blank or unreadable
    negated: bool


@dataclass(frozen=True)
class Conditional(Syntax):
    condition: Syntax
    then: Syntax
    otherwise: Syntax


@dataclass(frozen=True)
class Call(Syntax):
    function: Name
    arguments: tuple[Syntax, ...]


@dataclass(frozen=True)
class Ask(Syntax):
    question: Name
    version: str | None
    inputs: tuple[tuple[Name, Syntax], ...]


@dataclass(frozen=True)
class OverRows(Syntax):
    """`function(term for variable in source where condition order by ...)`."""

    function: Name
    term: Syntax | None
    variable: Name
    source: Syntax
    other: bool
    where: Syntax | None
    order: tuple[Syntax, ...]
    arguments: tuple[Syntax, ...]  # the others, such as a percentile's percent
