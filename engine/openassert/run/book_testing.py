"""Runs the tests that a book holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from functools import cached_property

import polars as pl

from openassert.language.book import Book, BookTest, Decision, Expectation, NodeId
from openassert.language.compiler import with_params
from openassert.language.graph import downstream, upstream
from openassert.language.types import NUMERIC, SCALARS, TEXT
from openassert.plan.values.spelling import canonical
from openassert.plan.values.value import BLANK_CELL
from openassert.records import table_from_rows
from openassert.run.evaluation import Evaluation
from openassert.run.loading import LoadedTable, load
from openassert.run.words import reason_word, status_word


@dataclass(frozen=True)
class TestResult:
    name: str
    failures: tuple[str, ...]
    outcomes: Mapping[NodeId, Sequence[str]]  # of all that the test has expectations for


@dataclass(frozen=True)
class Trial:
    """One test with its rows read, to be run on its book or on a changed copy of it."""

    book: Book  # with the test's params
    test: BookTest
    _states: dict[NodeId, object] = field(default_factory=dict)

    @cached_property
    def tables(self) -> dict[str, LoadedTable]:
        rows, timezone = self.test.rows, self.book.timezone
        return {
            schema.name: load(table_from_rows(rows[schema.name], schema, timezone))
            for schema in self.book.schemas
            if schema.name in rows
        }

    @cached_property
    def subjects(self) -> list[tuple[Expectation, NodeId]]:
        return [(each, self._subject(each)) for each in self.test.expectations]

    def _subject(self, expectation: Expectation) -> NodeId:
        book, name = self.book, expectation.name
        if expectation.of_verdicts:
            return NodeId("verdict", name)
        if "." in name:
            return NodeId("field", *name.split("."))
        for rule in book.rules:
            if rule.name == name and not isinstance(rule, Decision):
                return rule.nodes[0]
        tables = [decision.table for decision in book.decisions if name in decision.outputs]
        given = [t for t in tables if book.input_under(t) in self.test.rows]
        return NodeId("field", (given or tables)[0], name)

    @cached_property
    def evaluation(self) -> Evaluation:
        needed = upstream(self.book.graph, (node for _, node in self.subjects))
        graph = {id_: node for id_, node in self.book.graph.items() if id_ in needed}
        return Evaluation(replace(self.book, graph=graph), self.tables)

    def _state(self, node: NodeId) -> object:
        if node not in self._states:
            self._states[node] = _state(self.evaluation, node)
        return self._states[node]

    def run(self) -> TestResult:
        failures, outcomes = [], {}
        for expectation, node in self.subjects:
            outcomes[node], is_number = _outcomes(self.evaluation, node)
            failures += _failures(expectation, outcomes[node], is_number=is_number)
        return TestResult(self.test.name, tuple(failures), outcomes)

    def fails_on(self, book: Book, changed: Sequence[NodeId]) -> bool:
        """Run the test on a book that differs from its own in those nodes alone."""
        affected = downstream(book.graph, changed)
        subjects = [subject for subject in self.subjects if subject[1] in affected]
        needed = affected & upstream(book.graph, (node for _, node in subjects))
        # Most changes make no difference to most tests' rows, which the node itself shows.
        if len(changed) == 1 and (before := self._state(changed[0])) is not None:
            with self.evaluation.revised(book, changed) as evaluation:
                if _state(evaluation, changed[0]) == before:
                    return False
        with self.evaluation.revised(book, needed) as evaluation:
            for expectation, node in subjects:
                outcomes, is_number = _outcomes(evaluation, node)
                if _failures(expectation, outcomes, is_number=is_number):
                    return True
        return False


def trials_of(book: Book) -> list[Trial]:
    return [Trial(with_params(book, test.params), test) for test in book.tests]


def run_book_tests(book: Book) -> list[TestResult]:
    return [trial.run() for trial in trials_of(book)]


def _state(evaluation: Evaluation, node: NodeId) -> object:
    """Return all that a let passes on to its readers, or None if that is more than a value."""
    if (
        node.kind != "field"
        or (type_ := evaluation.field(node.table, node.name).type) not in SCALARS
    ):
        return None
    value = evaluation.lowering.node(node)
    columns = {"raw": pl.lit(None) if value.raw is None else value.raw}
    for name, part, of_type in (("value", value, type_), ("currency", value.currency, TEXT)):
        if part:
            columns[name] = canonical(part, of_type)
            columns[f"{name} unknown"] = pl.when(part.unknown).then(part.own_why)
    rows = evaluation.executor.fetch(value.frame, columns).rows()
    return type_, value.void, evaluation.lowering.supply.by_node[node], rows


def _failures(expectation: Expectation, found: list[str], *, is_number: bool) -> list[str]:
    subject, expected = f"{expectation.where}: {expectation.name}", expectation.outcomes
    if len(found) != len(expected):
        return [f"{subject}: {len(expected)} outcomes for {len(found)} records"]
    return [
        f"{subject}, record {number}: expected {wanted}, got {got}"
        for number, (wanted, got) in enumerate(zip(expected, found, strict=True), 1)
        if not _agrees(wanted or "blank", got, is_number=is_number)
    ]


def _outcomes(evaluation: Evaluation, node: NodeId) -> tuple[list[str], bool]:
    if node.kind == "field":
        term = evaluation.field(node.table, node.name)
        value, is_number = evaluation.value(node.table, term), term.type in NUMERIC
        word = evaluation.shown(node.table, term, unmasked=True).fill_null("blank")
        in_doubt = value.unknown & ~value.is_cell(BLANK_CELL)
    else:
        outcome = evaluation.outcomes[node]
        value, word, is_number = outcome.value, status_word(outcome.status), False
        in_doubt = word == "uncertain"
    text = pl.when(in_doubt).then("uncertain (" + reason_word(value) + ")").otherwise(word)
    return evaluation.executor.fetch(value.frame, {"text": text})["text"].to_list(), is_number


def _agrees(wanted: str, got: str, *, is_number: bool) -> bool:
    is_doubt = wanted == "uncertain" and got.startswith("uncertain (")
    if wanted == got or is_doubt or (wanted, got) == ("true", "not_applicable"):
        return True
    try:
        return is_number and Decimal(wanted) == Decimal(got)
    except InvalidOperation:
        return False
