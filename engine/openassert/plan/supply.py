"""What a run was given, and what each definition reads that it was not."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Literal, NamedTuple

import polars as pl

from openassert.language import terms
from openassert.language.book import Book, Node, NodeId
from openassert.language.graph import node_read_by
from openassert.language.terms import Term


@dataclass(frozen=True)
class ColumnProfile:
    """The facts about a column that let a plan skip checks which cannot fail."""

    dtype: pl.DataType
    has_nulls: bool
    has_unreadable: bool
    largest: int | None  # of a number or time, in the units that its type counts


@dataclass(frozen=True)
class TableProfile:
    rows: int
    columns: Mapping[str, ColumnProfile]


class Lack(NamedTuple):
    kind: Literal["table", "column", "param"]
    name: str


class Supply:
    def __init__(self, book: Book, profiles: Mapping[str, TableProfile]) -> None:
        self.profiles = profiles
        self.by_node: dict[NodeId, frozenset[Lack]] = {}
        self._survey(book.graph.values())

    def revised(self, book: Book, changed: Container[NodeId]) -> Supply:
        other = copy(self)
        other.by_node = dict(self.by_node)
        other._survey(node for node in book.graph.values() if node.id in changed)
        return other

    def _survey(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            found: set[Lack] = set()
            profile = self.profiles.get(node.id.table)
            if (
                isinstance(node.term, terms.Cell)
                and profile
                and node.id.name not in profile.columns
            ):
                found.add(Lack("column", str(node.id)))
            if node.id.kind == "records" and not (profile or node.reads):
                found.add(Lack("table", node.id.table))
            reads = [NodeId("records", node.id.table)] if node.term else node.reads
            found.update(*(self.by_node[read] for read in reads))
            self.by_node[node.id] = frozenset(found) | (
                self.lacks(node.term) if node.term else set()
            )

    def lacks(self, term: Term) -> frozenset[Lack]:
        if isinstance(term, terms.Unknown) and term.param:
            return frozenset({Lack("param", term.param)})
        if isinstance(term, terms.Call) and term.function == "first_supplied":
            each = [self.lacks(argument) for argument in term.arguments]
            return frozenset[Lack]().union(*each) if all(each) else frozenset()
        own = self.by_node[node] if (node := node_read_by(term)) else frozenset[Lack]()
        return own.union(*map(self.lacks, term.parts))

    def lacks_table(self, table: str) -> bool:
        return bool(self.by_node[NodeId("records", table)])

    def first_supplied(self, call: terms.Call) -> Term:
        return next((term for term in call.arguments if not self.lacks(term)), call.arguments[-1])
