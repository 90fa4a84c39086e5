"""A compiled book: immutable, and independent of any data."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from openassert.language.extends import Layered
from openassert.language.schema import TableSchema
from openassert.language.terms import Term

Message = tuple[str | Term, ...]


class NodeId(NamedTuple):
    kind: Literal["records", "field", "assertion", "signal", "verdict"]
    table: str
    name: str = ""

    def __str__(self) -> str:
        if self.kind == "verdict":
            return f"verdict({self.table})"
        return f"{self.table}.{self.name}" if self.name else self.table


@dataclass(frozen=True)
class Reach:
    """The rows that a node must see to compute one record's value."""

    kind: Literal["row", "keys", "table"]
    # For each link or condition over rows: the table read, and its match keys (row, record).
    keys: tuple[tuple[str, tuple[tuple[Term, Term], ...]], ...] = ()
    forms_pairs: bool = False


@dataclass(frozen=True)
class Node:
    id: NodeId
    term: Term | None
    reads: tuple[NodeId, ...]
    reach: Reach
    sensitive: bool
    digest: str  # of the definition, with every let and param that it reads


@dataclass(frozen=True)
class Table:
    name: str
    key: tuple[str, ...]
    schema: TableSchema | None  # None for a group
    members: str | None  # the table that a group is made of
    at_stake: Term | None
    description: str


@dataclass(frozen=True)
class Rule:
    name: str
    table: str
    description: str
    written: str  # the rule as its book states it

    @property
    def nodes(self) -> tuple[NodeId, ...]:
        raise NotImplementedError


@dataclass(frozen=True)
class Assertion(Rule):
    condition: Term
    when: Term | None
    severity: str
    optional: bool
    message: Message | None
    at_stake: Term | None

    @property
    def node(self) -> NodeId:
        return NodeId("assertion", self.table, self.name)

    @property
    def nodes(self) -> tuple[NodeId, ...]:
        return (self.node,)


@dataclass(frozen=True)
class Signal(Rule):
    flag: Term
    score: Term | None
    group_by: tuple[Term, ...]
    message: Message | None

    @property
    def node(self) -> NodeId:
        return NodeId("signal", self.table, self.name)

    @property
    def nodes(self) -> tuple[NodeId, ...]:
        return (self.node,)


@dataclass(frozen=True)
class Decision(Rule):
    outputs: tuple[str, ...]

    @property
    def nodes(self) -> tuple[NodeId, ...]:
        return tuple(NodeId("field", self.table, output) for output in self.outputs)


@dataclass(frozen=True)
class Expectation:
    name: str  # an assertion, signal, output or `table.let`, or a table for its verdicts
    of_verdicts: bool
    outcomes: tuple[str, ...]
    where: str  # file:line:column


@dataclass(frozen=True)
class BookTest:
    name: str
    params: Mapping[str, Any]
    rows: Mapping[str, list[dict[str, Any]]]
    expectations: tuple[Expectation, ...]


@dataclass(frozen=True)
class Book:
    name: str
    version: int
    title: str
    description: str
    origin: str  # what finds it again: its path, or name@version
    digest: str  # of its text, and that of the books it extends
    timezone: str
    params: Mapping[str, Any]  # as written; None where unset
    tables: Mapping[str, Table]
    assertions: tuple[Assertion, ...]
    signals: tuple[Signal, ...]
    decisions: tuple[Decision, ...]
    tests: tuple[BookTest, ...] = field(repr=False)
    graph: Mapping[NodeId, Node] = field(repr=False)  # each node after those that it reads
    written: Layered = field(repr=False, compare=False)  # the YAML, for changing params

    @property
    def label(self) -> str:
        return f"{self.name}@{self.version}"

    def states(self, *path: str) -> bool:
        """Say whether a value of the YAML stands in the book's own file, not in one it extends."""
        value: Any = self.written.tree
        for key in path:
            value = value[key]
        return value.span.source is self.written.sources[0]

    @property
    def rules(self) -> tuple[Rule, ...]:
        return (*self.assertions, *self.signals, *self.decisions)

    @property
    def checked(self) -> tuple[str, ...]:
        """The input tables that have rules, on their records or on groups of them."""
        return tuple(dict.fromkeys(self.input_under(rule.table) for rule in self.rules))

    def input_under(self, table: str) -> str:
        """Return the input table whose records a table has, or groups."""
        while members := self.tables[table].members:
            table = members
        return table

    @property
    def schemas(self) -> tuple[TableSchema, ...]:
        return tuple(table.schema for table in self.tables.values() if table.schema)
