"""Where a term is lowered: a frame, and the row or list member that each variable stands for."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

import polars as pl

from openassert.language.book import Book, NodeId
from openassert.language.questions import Definition
from openassert.language.reasons import Reason
from openassert.language.terms import Ask, Term
from openassert.plan.frames import Frame
from openassert.plan.supply import Supply
from openassert.plan.values.value import Value

# For each question, its distinct inputs with their answers, or the reason why it has none.
Answers = Mapping[Definition, pl.DataFrame | Reason]


class Context(Protocol):
    answers: Answers
    asked: list[tuple[Ask, Scope]]
    book: Book
    timezone: str
    max_pairs: int
    supply: Supply
    subject: str  # the definition being lowered, for messages

    def scope(self, table: str, level: int) -> Scope: ...

    def node(self, node: NodeId) -> Value: ...

    def lower(self, term: Term, scope: Scope) -> Value: ...

    def note_key(self, table: str, term: Term, key: Value) -> None: ...


@dataclass(frozen=True, eq=False)
class Scope:
    context: Context
    frame: Frame
    variables: Mapping[int, Value]
    _lowered: dict[Term, Value] = field(default_factory=dict)

    def __call__(self, term: Term) -> Value:
        if term not in self._lowered:
            self._lowered[term] = self.context.lower(term, self)
        return self._lowered[term]

    def within(self, frame: Frame, owners: pl.Expr, level: int, variable: Value) -> Scope:
        """Return the scope of a frame whose rows each belong to one of this frame's."""
        outer = {at: value.taken(frame, owners) for at, value in self.variables.items()}
        return Scope(self.context, frame, {**outer, level: variable})
