"""Finds the `doubt("...")` that left a value unknown, record by record."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache

import polars as pl

from openassert.language import terms
from openassert.language.graph import node_read_by
from openassert.language.reasons import Reason
from openassert.language.terms import Term
from openassert.plan.rows.grouping import shared_groups
from openassert.plan.scope import Scope
from openassert.plan.values.logic import possibly, truth
from openassert.plan.values.value import mask_of

_DOUBTED = int(Reason.DOUBTED)


def parts_within(term: Term, levels: set[int]) -> Iterator[Term]:
    """Yield a term's largest parts that need no other variables."""
    for part in term.parts:
        yield from [part] if part.levels <= levels else parts_within(part, levels)


class Doubts:
    def __init__(self) -> None:
        self.note = cache(self._note)

    def _note(self, scope: Scope, term: Term) -> pl.Expr | None:
        """Return the words of a doubt behind a term; null where there is none."""
        if isinstance(term, terms.Const | terms.MapOf | terms.Var | terms.Cell | terms.GroupKey):
            return None
        value = scope(term)
        found = self._within(scope, term) if value.reasons & _DOUBTED else None
        doubted = value.mask & mask_of(_DOUBTED) != 0
        return None if found is None else value.frame.bind(pl.when(doubted).then(found))

    def _within(self, scope: Scope, term: Term) -> pl.Expr | None:
        context = scope.context
        if isinstance(term, terms.Unknown):
            return pl.lit(term.note)
        if isinstance(term, terms.Call) and term.function == "first_supplied":
            return self.note(scope, context.supply.first_supplied(term))
        if isinstance(term, terms.Cases):
            found = self.note(scope, term.default)
            for condition, value in reversed(list(zip(term.conditions, term.values, strict=True))):
                holds = truth(scope(condition))
                branch = pl.when(holds).then(self.note(scope, value)).when(~holds).then(found)
                found = scope.frame.bind(branch.otherwise(self.note(scope, condition)))
            return found
        parts = list(parts_within(term, set(scope.variables)))
        notes = [self.note(scope, part) for part in parts]
        if isinstance(term, terms.Logic):
            # `x > 0 or doubt("x is negative")` says nothing of an x that is blank.
            guards = [scope(part) for part in parts if not isinstance(part, terms.Unknown)]
            are_known = ~pl.any_horizontal(False, *(guard.unknown for guard in guards))
            notes = [
                pl.when(are_known).then(note) if isinstance(part, terms.Unknown) else note
                for part, note in zip(parts, notes, strict=True)
            ]
        node = node_read_by(term)
        if isinstance(term, terms.Field) and node and (let := context.book.graph[node].term):
            row, rows = scope(term.owner), context.scope(node.table, terms.RECORD_LEVEL)
            if (theirs := self.note(rows, let)) is not None and not row.void:
                is_own = row.frame is rows.frame and row.data is rows.frame.index
                notes.append(theirs if is_own else scope.frame.take(row.data, rows.frame, theirs))
        elif isinstance(term, terms.Over) and isinstance(term.source, str):
            notes.append(self._among_rows(scope, term, term.source))
        found_notes = [note for note in notes if note is not None]
        return pl.coalesce(found_notes) if found_notes else None

    def _among_rows(self, scope: Scope, over: terms.Over, table: str) -> pl.Expr | None:
        """Take the first doubt among the rows that share the record's keys and may qualify."""
        rows = scope.context.scope(table, over.level)
        theirs = (part for part in parts_within(over, {over.level}) if part.levels)
        notes = [note for part in theirs if (note := self.note(rows, part)) is not None]
        if not notes:
            return None
        keys = [(rows(row_side), scope(own_side)) for row_side, own_side in over.match.keys]
        groups, own_group = shared_groups(rows.frame, scope.frame, keys)
        may = pl.all_horizontal(True, *(possibly(rows(part)) for part in over.match.on_row))
        note = rows.frame.keep(pl.when(may).then(pl.coalesce(notes)))
        first = note.drop_nulls().first().over(rows.frame.keep(groups))
        return scope.frame.take(own_group, rows.frame, first) if rows.frame.max_rows else None
