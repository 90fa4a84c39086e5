"""Finds the `doubt("...")` that left a value unknown, record by record."""

from __future__ import annotations

from functools import cache

import polars as pl

from openassert.language import terms
from openassert.language.graph import node_read_by, upstream
from openassert.language.reasons import Reason
from openassert.language.terms import RECORD_LEVEL, Term
from openassert.plan.lowering import Lowering
from openassert.plan.values.logic import truth
from openassert.plan.values.value import mask_of


class Doubts:
    def __init__(self, lowering: Lowering) -> None:
        self._lowering = lowering
        self.note = cache(self._note)

    def _note(self, table: str, term: Term) -> pl.Expr | None:
        """Return the words of a doubt behind a term; null where there is none."""
        value = self._lowering.scope(table)(term)
        if not value.reasons & Reason.DOUBTED:
            return None
        found = self._within(table, term)
        doubted = value.mask & mask_of(Reason.DOUBTED) != 0
        return None if found is None else value.frame.bind(pl.when(doubted).then(found))

    def _within(self, table: str, term: Term) -> pl.Expr | None:
        lowering, scope = self._lowering, self._lowering.scope(table)
        if isinstance(term, terms.Unknown):
            return pl.lit(term.note)
        if isinstance(term, terms.Call) and term.function == "first_supplied":
            return self.note(table, lowering.supply.first_supplied(term))
        if isinstance(term, terms.Cases):
            found = self.note(table, term.default)
            for condition, value in reversed(list(zip(term.conditions, term.values, strict=True))):
                holds = truth(scope(condition))
                branch = pl.when(holds).then(self.note(table, value)).when(~holds).then(found)
                found = scope.frame.bind(branch.otherwise(self.note(table, condition)))
            return found
        parts = [part for part in term.parts if part.levels <= {RECORD_LEVEL}]
        notes = [note for part in parts if (note := self.note(table, part)) is not None]
        node = node_read_by(term)
        if isinstance(term, terms.Field) and node and (let := lowering.book.graph[node].term):
            row, theirs = scope(term.owner), self.note(node.table, let)
            if theirs is not None and not row.void:
                is_own = term.owner == terms.record(table)
                source = lowering.frames[node.table]
                notes.append(theirs if is_own else scope.frame.take(row.data, source, theirs))
        elif possible := self._possible(term, parts):
            notes.append(pl.lit(", or ".join(possible)))
        return pl.coalesce(notes) if notes else None

    def _possible(self, term: Term, traced: list[Term]) -> list[str]:
        """List the doubts that other rows may have, since no one row stands behind the value."""
        graph = self._lowering.book.graph
        own = [each for part in term.parts if part not in traced for each in part.walk()]
        read = upstream(graph, filter(None, map(node_read_by, own)))
        own += (t for n in graph.values() if n.id in read and n.term for t in n.term.walk())
        return list(dict.fromkeys(t.note for t in own if isinstance(t, terms.Unknown) and t.note))
