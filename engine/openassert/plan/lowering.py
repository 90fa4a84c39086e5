"""Lowers a whole book, node by node, for the tables that a run was given."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from copy import copy
from dataclasses import replace

import polars as pl

from openassert.language import terms
from openassert.language.book import Book, Node, NodeId
from openassert.language.cells import unreadable_name
from openassert.language.reasons import Reason
from openassert.language.terms import RECORD_LEVEL, Term
from openassert.plan import expressions
from openassert.plan.frames import INDEX, Frame, Plan, Store
from openassert.plan.outcomes import Outcome, outcome_of, verdict_of
from openassert.plan.rows.grouping import first_of_kind
from openassert.plan.scope import Answers, Scope
from openassert.plan.supply import Supply, TableProfile
from openassert.plan.values.cells import from_cells
from openassert.plan.values.quantities import equality_key
from openassert.plan.values.value import BLANK_CELL, Value, mask_of

DEFAULT_MAX_PAIRS = 50_000_000


class Lowering:
    """A book's plan. The executor supplies the columns named in `inputs`."""

    def __init__(
        self,
        book: Book,
        profiles: Mapping[str, TableProfile],
        *,
        skip_missing: bool = False,
        max_pairs: int = DEFAULT_MAX_PAIRS,
    ) -> None:
        self.book, self.timezone, self.max_pairs = book, book.timezone, max_pairs
        self.plan, self.supply, self.subject = Plan(), Supply(book, profiles), ""
        self.frames: dict[str, Frame] = {}
        self.first_members: dict[str, pl.Expr] = {}
        self.member_groups: dict[str, pl.Expr] = {}
        self.inputs: dict[tuple[str, str], pl.Expr] = {}
        self.outcomes: dict[NodeId, Outcome] = {}
        # The match keys that some row may lack, by the definition that uses them, table and text.
        self.keys: dict[tuple[str, str, str], Value] = {}
        self._values: dict[NodeId, Value] = {}
        self._scopes: dict[tuple[str, int], Scope] = {}
        self._skip_missing = skip_missing
        self.answers: Answers = {}
        self.asked: list[tuple[terms.Ask, Scope]] = []
        self._lower_nodes(book.graph.values())

    def revised(self, book: Book, changed: Container[NodeId], answers: Answers) -> Lowering:
        """Lower the changed nodes of a like book, and share the plan of the others."""
        other = copy(self)
        other.book, other.supply = book, self.supply.revised(book, changed)
        other.frames, other.outcomes = dict(self.frames), dict(self.outcomes)
        other.first_members, other.member_groups = (
            dict(self.first_members),
            dict(self.member_groups),
        )
        other.keys, other._values, other._scopes = dict(self.keys), dict(self._values), {}
        other.answers, other.asked = answers, []
        other._lower_nodes(node for node in book.graph.values() if node.id in changed)
        return other

    def _lower_nodes(self, nodes: Iterable[Node]) -> None:
        assertions = {assertion.node: assertion for assertion in self.book.assertions}
        for node in nodes:
            self.subject = node.id.name
            if node.id.kind == "records":
                self.frames[node.id.table] = self._records(node.id.table)
            elif node.id.kind == "field":
                self._values[node.id] = self._field(node)
            elif node.term is None:
                parts = [self.outcomes[read] for read in node.reads if read.kind == "assertion"]
                self.outcomes[node.id] = verdict_of(parts)
            else:
                scope, rule = self.scope(node.id.table), assertions.get(node.id)
                when = scope(rule.when) if rule and rule.when else None
                optional = rule is not None and (rule.optional or self._skip_missing)
                self.outcomes[node.id] = outcome_of(scope(node.term), when, optional=optional)
        self.subject = "message, score or at_stake"

    def scope(self, table: str, level: int = RECORD_LEVEL) -> Scope:
        if (table, level) not in self._scopes:
            frame = self.frames[table]
            self._scopes[table, level] = Scope(self, frame, {level: Value(frame, frame.index)})
        return self._scopes[table, level]

    def node(self, node: NodeId) -> Value:
        return self._values[node] if node.kind == "field" else self.outcomes[node].value

    def lower(self, term: Term, scope: Scope) -> Value:
        return expressions.lower(term, scope)

    def note_key(self, table: str, term: Term, key: Value) -> None:
        if key.reasons:
            written = term.place.text if term.place else "its key"
            if isinstance(term, terms.Field) and isinstance(term.owner, terms.Var):
                written = term.name
            self.keys[self.subject, table, written] = key

    def input(self, table: str, column: str) -> pl.Expr:
        if (table, column) not in self.inputs:
            self.inputs[table, column] = self.plan.fresh()
        return self.inputs[table, column]

    def is_supplied(self, table: str) -> bool:
        members = self.book.tables[table].members
        return self.is_supplied(members) if members else table in self.supply.profiles

    def _records(self, name: str) -> Frame:
        table = self.book.tables[name]
        if table.members is None:
            profile = self.supply.profiles.get(name)
            return self._numbered(name, profile.rows if profile else 0)
        members = self.frames[table.members]
        if not table.key:
            self.member_groups[name] = first_of_kind(members, [])
            frame = self._numbered(name, int(self.is_supplied(name)))
            self.first_members[name] = frame.bind(pl.lit(0 if members.max_rows else None, INDEX))
            return frame
        keys = []
        values = [self._values[NodeId("field", table.members, by)] for by in table.key]
        # Otherwise a group would take the currency of whichever member came first.
        for value in (*values, *(amount.currency for amount in values if amount.currency)):
            why = pl.when(value.unknown).then(value.own_why).otherwise(mask_of(0))
            keys += [] if value.void else [equality_key(value)]
            keys += [members.bind(why)] if value.reasons else []
        groups = self.member_groups[name] = first_of_kind(members, keys)

        def firsts(store: Store) -> pl.LazyFrame:
            view = store.view(members, at=members.index, group=groups)
            return view.filter(pl.col("at") == pl.col("group")).select("at").with_row_index()

        index, self.first_members[name] = self.plan.step(name, [members.index, groups], firsts, 2)
        return Frame(self.plan, index, members.max_rows)

    def _numbered(self, name: str, rows: int) -> Frame:
        numbers = pl.LazyFrame().select(pl.int_range(rows, dtype=INDEX))
        return Frame(self.plan, self.plan.step(("records", name), [], lambda _: numbers)[0], rows)

    def _field(self, node: Node) -> Value:
        term, table = node.term, node.id.table
        frame, scope = self.frames[table], self.scope(table)
        if isinstance(term, terms.Cell):
            cells = self._cells(table, term)
            return replace(cells, currency=scope(term.currency)) if term.currency else cells
        if isinstance(term, terms.GroupKey):
            member = self._values[NodeId("field", term.table, term.name)]
            return member.taken(frame, self.first_members[table])
        assert term is not None
        value = scope(term)
        # A let is stored, so that it is computed once however many rules read it.
        # Another name for a stored value stays that value, so that they are known to be equal.
        is_choice = isinstance(term, terms.Call) and term.function == "first_supplied"
        if is_choice or (isinstance(term, terms.Field) and isinstance(term.owner, terms.Var)):
            return value
        return replace(value.moved(frame, frame.keep), currency=value.currency)

    def _cells(self, table: str, cell: terms.Cell) -> Value:
        frame, profile = self.frames[table], self.supply.profiles.get(table)
        column = profile.columns.get(cell.name) if profile else None
        if column is None:
            # A column of its own, so that two missing currencies are not taken for the same one.
            nothing = self.plan.derive((table, cell.name), lambda _: pl.lit(None), [frame.index])
            return Value(frame, nothing, int(Reason.MISSING_INPUT), void=True)
        return from_cells(
            frame,
            self.input(table, cell.name),
            cell.type,
            column.dtype,
            nulls=BLANK_CELL if column.has_nulls else 0,
            raw=self.input(table, unreadable_name(cell.name)) if column.has_unreadable else None,
            largest=column.largest,
        )
