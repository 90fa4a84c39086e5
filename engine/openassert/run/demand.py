"""The distinct inputs of each question, from the records whose results an answer could change."""

from __future__ import annotations

from collections import defaultdict
from functools import cache

import polars as pl

from openassert.language import terms
from openassert.language.book import Node, NodeId
from openassert.language.graph import node_read_by
from openassert.language.questions import Definition
from openassert.language.reasons import Reason
from openassert.plan.asking import input_columns
from openassert.plan.outcomes import Status
from openassert.plan.scope import Scope
from openassert.plan.values.value import mask_of
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect

_WANTED = "#wanted"
_Site = tuple[terms.Ask, Scope, NodeId | None]


class Demand:
    """Reads an evaluation on rules alone."""

    def __init__(self, evaluation: Evaluation) -> None:
        self._evaluation, self._graph = evaluation, evaluation.book.graph
        self._matters = cache(self._find_where_it_matters)
        self._readers: dict[NodeId, list[Node]] = defaultdict(list)
        self.sites: dict[Definition, list[_Site]] = defaultdict(list)
        lowering = evaluation.lowering
        for node in self._graph.values():
            for read in node.reads:
                self._readers[read].append(node)
        for ask, scope in list(lowering.asked):
            if not scope.frame.max_rows or input_columns(ask, scope) is None:
                continue
            own = [
                node.id
                for node in self._graph.values()
                if node.term and scope is lowering.scope(node.id.table) and ask in node.term.walk()
            ]
            # Among other rows or in a list, any answer may count.
            self.sites[ask.definition] += [(ask, scope, node) for node in own or [None]]  # type: ignore[list-item]

    def inputs(self, definition: Definition) -> pl.DataFrame:
        """Return the distinct inputs, with how many records have each, and which to mask."""
        by_place: dict[tuple[terms.Ask, Scope], list[pl.Expr]] = defaultdict(list)
        for ask, scope, node in self.sites[definition]:
            by_place[ask, scope].append(self._matters(node) if node else pl.lit(True))
        queries = []
        for (ask, scope), wanted in by_place.items():
            columns = input_columns(ask, scope) or {}
            rows = self._evaluation.executor.query(
                scope.frame, {**columns, _WANTED: pl.any_horizontal(wanted)}
            )
            hidden = self._is_sensitive(ask)
            queries.append(
                rows.filter(_WANTED).drop(_WANTED).drop_nulls().with_columns(masked=hidden)
            )
        distinct = pl.concat(queries).group_by(pl.col("^input .*$"), maintain_order=True)
        return collect([distinct.agg(pl.col("masked").any(), records=pl.len())])[0]

    def _is_sensitive(self, ask: terms.Ask) -> bool:
        """A list's member is as sensitive as the list, and as any list that it came from."""
        overs = (
            part
            for node in self._graph.values()
            for part in (node.term.walk() if node.term else ())
            if isinstance(part, terms.Over) and ask in part.walk()
        )
        lists = [over.source for over in overs if isinstance(over.source, terms.Term)]
        return any(map(self._evaluation.is_sensitive, [*lists, *dict(ask.inputs).values()]))

    def _find_where_it_matters(self, node: NodeId) -> pl.Expr:
        evaluation, readers = self._evaluation, self._readers[node]
        value = evaluation.lowering.node(node)
        is_open = value.mask & mask_of(Reason.NO_MODEL) != 0
        is_output = any(node in decision.nodes for decision in evaluation.book.decisions)
        audited = evaluation.audited(node.table)
        is_reported = pl.lit(True) if audited is None else audited
        if node.kind == "assertion":
            verdict = NodeId("verdict", node.table)
            is_open &= evaluation.outcomes[verdict].status != Status.FALSE.literal
            is_open &= pl.lit(True) if self._readers[verdict] else is_reported
        elif node.kind == "signal":
            is_open &= is_reported
        elif not is_output and all(self._reads_own_record(each, node) for each in readers):
            is_open &= pl.any_horizontal(False, *(self._matters(each.id) for each in readers))
        return value.frame.bind(is_open)

    def _reads_own_record(self, reader: Node, node: NodeId) -> bool:
        parts = [
            part
            for part in (reader.term.walk() if reader.term else ())
            if node_read_by(part) == node
        ]
        own = terms.record(node.table)
        return (
            bool(parts)
            and reader.id.table == node.table
            and all(isinstance(part, terms.Field) and part.owner == own for part in parts)
        )
