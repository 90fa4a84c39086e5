"""Which verdicts rest on a model, and the sum of the error bounds that they rest on."""

from __future__ import annotations

import math
from functools import cache

import polars as pl

from openassert.language import terms, types
from openassert.language.book import NodeId
from openassert.language.graph import judged_nodes, node_read_by
from openassert.language.terms import RECORD_LEVEL, Term
from openassert.plan.asking import answer_columns
from openassert.plan.outcomes import Status
from openassert.plan.scope import Scope
from openassert.run.doubts import parts_within
from openassert.run.evaluation import Evaluation


def model_basis(evaluation: Evaluation, table: str) -> dict[str, pl.Expr]:
    """Return the `basis` and `bound` columns, or nothing if no answer reaches the table."""
    verdict = NodeId("verdict", table)
    if evaluation.unanswered is None or verdict not in judged_nodes(evaluation.book.graph):
        return {}
    bounds = _Bounds(evaluation, evaluation.unanswered)
    rests = bounds.was_opened(verdict)
    return {
        "basis": pl.when(rests).then(pl.lit("model")).otherwise(pl.lit("rules")),
        "bound": pl.when(rests).then(bounds.of_node(verdict).clip(upper_bound=1)),
    }


class _Bounds:
    """A judgment that is reached in two ways counts twice, which leaves the sum a bound."""

    def __init__(self, evaluation: Evaluation, before: Evaluation) -> None:
        self._now, self._before, self._graph = evaluation, before, evaluation.book.graph
        self._judged, self.of_node = judged_nodes(self._graph), cache(self._of_node)
        self._widest = cache(self._find_widest)

    def was_opened(self, node: NodeId) -> pl.Expr:
        """Say where an outcome is decided now, and was not so on rules alone."""
        now, before = (each.outcomes[node].status for each in (self._now, self._before))
        return (now != Status.UNCERTAIN.literal) & (now != before)

    def _of_node(self, node: NodeId) -> pl.Expr:
        scope, definition = self._now.lowering.scope(node.table), self._graph[node]
        if node not in self._judged:
            return pl.lit(0.0)
        if definition.term is not None:
            return scope.frame.bind(self._of_term(scope, definition.term))
        is_false = self._now.outcomes[node].status == Status.FALSE.literal
        parts = []
        for read in definition.reads:
            if read.kind == "assertion" and read in self._judged:
                fails = self._now.outcomes[read].status == Status.FALSE.literal
                counts = self.was_opened(read) & (fails | ~is_false)
                parts.append(pl.when(counts).then(self.of_node(read)))
        return scope.frame.bind(
            pl.when(self.was_opened(node)).then(pl.sum_horizontal(0.0, *parts)).otherwise(0.0)
        )

    def _of_term(self, scope: Scope, term: Term) -> pl.Expr:
        own = parts_within(term, {RECORD_LEVEL})
        parts = [self._of_term(scope, part) for part in own if self._is_judged(part)]
        if isinstance(term, terms.Ask) and (found := answer_columns(term, scope)):
            parts.append(found["bound"])
        elif isinstance(term, terms.Field | terms.Verdict) and (node := node_read_by(term)):
            if node in self._judged and not (row := scope(term.parts[0])).void:
                rows, theirs = self._now.frames[node.table], self.of_node(node)
                parts.append(scope.frame.take(row.data, rows, rows.bind(theirs)))
        elif isinstance(term, terms.Over) and any(
            self._is_judged(part) for part in term.parts if term.level in part.levels
        ):
            parts.append(self._over_rows(scope, term))
        return pl.sum_horizontal(0.0, *parts)

    def _over_rows(self, scope: Scope, over: terms.Over) -> pl.Expr:
        """Allow each row with the record's keys the widest bound of each judgment behind it."""
        widest = sum(map(self._widest, over.parts)) if over.function != "chain" else math.inf
        keys = terms.Match(keys=over.match.keys)
        count = scope(terms.Over(types.INTEGER, "count", over.level, over.source, keys))
        # Rows within rows have no such simple count, and 1 is the bound that claims nothing.
        is_countable = math.isfinite(widest) and not count.void
        return (count.data * widest).fill_null(1.0) if is_countable else pl.lit(1.0)

    def _find_widest(self, term: Term) -> float:
        """Return the most that one row's value of a term can rest on."""
        if not self._is_judged(term):
            return 0
        if isinstance(term, terms.Over):
            return math.inf
        if isinstance(term, terms.Ask):
            answers = self._now.lowering.answers.get(term.definition)
            bounds = answers["bound"].drop_nulls() if isinstance(answers, pl.DataFrame) else ()
            return float(max(bounds, default=0))
        read = [self._graph[node]] if (node := node_read_by(term)) else []
        if read and read[0].term is None:  # a verdict
            read = [self._graph[each] for each in read[0].reads]
        return sum(map(self._widest, [*term.parts, *(each.term for each in read if each.term)]))

    def _is_judged(self, term: Term) -> bool:
        return any(isinstance(p, terms.Ask) or node_read_by(p) in self._judged for p in term.walk())
