"""Runs the tests that a book holds."""

from __future__ import annotations

from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

import polars as pl

from openassert.language.book import Book, BookTest, Expectation, NodeId
from openassert.language.compiler import with_params
from openassert.language.types import NUMERIC
from openassert.plan.values.value import BLANK_CELL
from openassert.records import table_from_rows
from openassert.run.evaluation import Evaluation
from openassert.run.loading import load
from openassert.run.words import reason_word, status_word


@dataclass(frozen=True)
class TestResult:
    name: str
    failures: tuple[str, ...]


def run_book_tests(book: Book) -> list[TestResult]:
    return [TestResult(test.name, tuple(_failures(book, test))) for test in book.tests]


def _failures(book: Book, test: BookTest) -> list[str]:
    book = with_params(book, test.params)
    tables = {
        schema.name: load(table_from_rows(test.rows[schema.name], schema, book.timezone))
        for schema in book.schemas
        if schema.name in test.rows
    }
    evaluation, failures = Evaluation(book, tables), []
    for expectation in test.expectations:
        found, is_number = _outcomes(evaluation, expectation)
        subject = f"{expectation.where}: {expectation.name}"
        if len(found) != len(expectation.outcomes):
            failures.append(
                f"{subject}: {len(expectation.outcomes)} outcomes for {len(found)} records"
            )
            continue
        for number, (wanted, got) in enumerate(zip(expectation.outcomes, found, strict=True), 1):
            if not _agrees(wanted or "blank", got, is_number=is_number):
                failures.append(f"{subject}, record {number}: expected {wanted}, got {got}")
    return failures


def _outcomes(evaluation: Evaluation, expectation: Expectation) -> tuple[list[str], bool]:
    book, name = evaluation.book, expectation.name
    nodes = [node for node in evaluation.outcomes if node.name == name]
    if expectation.of_verdicts or nodes:
        outcome = evaluation.outcomes[
            NodeId("verdict", name) if expectation.of_verdicts else nodes[0]
        ]
        value, word, is_number = outcome.value, status_word(outcome.status), False
        in_doubt = word == "uncertain"
    else:
        tables = [decision.table for decision in book.decisions if name in decision.outputs]
        table = next(filter(evaluation.is_supplied, tables), tables[0])
        output = evaluation.field(table, name)
        value, is_number = evaluation.value(table, output), output.type in NUMERIC
        word = evaluation.shown(table, output, unmasked=True).fill_null("blank")
        in_doubt = value.unknown & ~value.is_cell(BLANK_CELL)
    text = pl.when(in_doubt).then("uncertain (" + reason_word(value) + ")").otherwise(word)
    return evaluation.executor.fetch(value.frame, {"text": text})["text"].to_list(), is_number


def _agrees(wanted: str, got: str, *, is_number: bool) -> bool:
    if wanted in (got, got.partition(" (")[0]) or (wanted, got) == ("true", "not_applicable"):
        return True
    try:
        return is_number and Decimal(wanted) == Decimal(got)
    except InvalidOperation:
        return False
