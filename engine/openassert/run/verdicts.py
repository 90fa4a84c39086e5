"""The frames that have a row for each record: verdicts, and decision outputs."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

import polars as pl

from openassert.language.book import NodeId
from openassert.language.document import SEVERITIES
from openassert.language.types import NUMERIC, Kind
from openassert.plan.outcomes import Status
from openassert.plan.values.cells import to_cells
from openassert.run.basis import model_basis
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.money import as_amount
from openassert.run.words import looked_up, status_word

SCHEMA: Mapping[str, Any] = {
    "table": pl.String,
    "key": pl.String,
    "file": pl.String,
    "row": pl.UInt32,
    "verdict": pl.String,
    "basis": pl.String,
    "severity": pl.String,
    "bound": pl.Float64,
}


def checked_tables(evaluation: Evaluation) -> list[str]:
    return [
        table
        for table in evaluation.book.tables
        if NodeId("verdict", table) in evaluation.outcomes and evaluation.is_supplied(table)
    ]


def verdict_frame(evaluation: Evaluation) -> pl.DataFrame:
    queries = []
    for table in checked_tables(evaluation):
        verdict = evaluation.outcomes[NodeId("verdict", table)].status
        # Status and severity in one number: its greatest is the worst of the deciding assertions.
        weight = pl.max_horizontal(
            evaluation.outcomes[rule.node].status * len(SEVERITIES)
            + SEVERITIES.index(rule.severity)
            for rule in evaluation.book.assertions
            if rule.table == table
        )
        words = [s if status >= Status.UNCERTAIN else None for status in Status for s in SEVERITIES]
        columns = {
            **evaluation.place(table),
            "verdict": status_word(verdict),
            "basis": pl.lit("rules"),
            "severity": looked_up(words, weight),
            "bound": pl.lit(None, pl.Float64),
            **model_basis(evaluation, table),
        }
        queries.append(evaluation.each_record(table, columns))
    return pl.concat(collect(queries)) if queries else pl.DataFrame(schema=SCHEMA)


def output_frame(evaluation: Evaluation) -> pl.DataFrame | None:
    """Return the decision tables' outputs; null where one is blank or unknown."""
    by_table: dict[str, dict[str, pl.Expr]] = {}
    for decision in evaluation.book.decisions:
        if evaluation.is_supplied(table := decision.table):
            columns = by_table.setdefault(table, dict(evaluation.place(table)))
            columns.update((name, _output(evaluation, table, name)) for name in decision.outputs)
    queries = [
        evaluation.each_record(table, by_table[table])
        for table in evaluation.book.tables
        if table in by_table
    ]
    return pl.concat(collect(queries), how="diagonal_relaxed") if queries else None


def _output(evaluation: Evaluation, table: str, name: str) -> pl.Expr:
    term = evaluation.field(table, name)
    value = evaluation.value(table, term)
    if evaluation.is_sensitive(term) or term.type.kind == Kind.ANY:
        return evaluation.shown(table, term)
    cells = to_cells(value, term.type)
    if term.type not in NUMERIC or cells.dtype != pl.String:
        return cells.data
    # Numbers that no one decimal type holds stay text, rather than lose a digit or turn null.
    decimals = as_amount(value)
    lossy = (
        decimals.cast(pl.String)
        .str.strip_chars_end("0")
        .str.strip_suffix(".")
        .ne_missing(cells.data)
    )
    return decimals if evaluation.executor.positions(value.frame, lossy).is_empty() else cells.data
