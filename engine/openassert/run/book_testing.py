"""Runs the tests that a book holds."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, InvalidOperation
from functools import cached_property

import polars as pl

from openassert.language.book import Book, BookTest, Decision, Expectation, NodeId
from openassert.language.compiler import with_params
from openassert.language.graph import upstream
from openassert.language.types import NUMERIC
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

    book: Book
    test: BookTest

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
        given = [t for t in tables if (book.tables[t].members or t) in self.test.rows]
        return NodeId("field", (given or tables)[0], name)

    def run(self, book: Book, subjects: Sequence[tuple[Expectation, NodeId]]) -> TestResult:
        book = with_params(book, self.test.params)
        needed = upstream(book.graph, (node for _, node in subjects))
        graph = {id_: node for id_, node in book.graph.items() if id_ in needed}
        evaluation = Evaluation(replace(book, graph=graph), self.tables)
        failures, outcomes = [], {}
        for expectation, node in subjects:
            outcomes[node], is_number = _outcomes(evaluation, node)
            failures += _failures(expectation, outcomes[node], is_number=is_number)
        return TestResult(self.test.name, tuple(failures), outcomes)


def run_book_tests(book: Book) -> list[TestResult]:
    trials = (Trial(book, test) for test in book.tests)
    return [trial.run(book, trial.subjects) for trial in trials]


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
        field = evaluation.field(node.table, node.name)
        value, is_number = evaluation.value(node.table, field), field.type in NUMERIC
        word = evaluation.shown(node.table, field, unmasked=True).fill_null("blank")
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
