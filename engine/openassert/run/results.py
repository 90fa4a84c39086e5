"""Computes everything that a run reports."""

from __future__ import annotations

from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import polars as pl

from openassert.language.book import Assertion, Decision, Signal
from openassert.run import findings, summary
from openassert.run.controls import describe_inputs
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.findings import Finder
from openassert.run.identity import KeyReport, check_keys, key_crowd, record_id
from openassert.run.progress import Progress
from openassert.run.signals import columns_of, rank_signals
from openassert.run.sparing import is_worth_sparing, spared_findings
from openassert.run.verdicts import output_frame, verdict_frame


@dataclass(frozen=True)
class Results:
    verdicts: pl.DataFrame
    findings: pl.LazyFrame  # A large run's stay packed until something reads them.
    signals: pl.DataFrame
    outputs: pl.DataFrame | None
    summary: dict[str, Any]


def compute_results(
    evaluation: Evaluation, hashes: Mapping[str, str], progress: Progress
) -> Results:
    book = evaluation.book
    tables = [table for table in book.tables if evaluation.is_supplied(table)]
    finders = [Finder(evaluation, rule) for rule in book.rules]
    found: dict[str, pl.LazyFrame] = {}
    if is_worth_sparing(evaluation):
        evaluation.executor.hold_only([])
        keys = {table: check_keys(evaluation, table) for table in tables}
        found = spared_findings([f for f in finders if f.rule.table in tables], keys, progress)
    else:
        wanted = [outcome.status for outcome in evaluation.outcomes.values()]
        wanted += [key_crowd(evaluation, table) for table in tables if evaluation.has_key(table)]
        evaluation.executor.prepare(wanted, progress)
        keys = {table: check_keys(evaluation, table) for table in tables}
        for done, table in enumerate(tables):
            progress("Gathering evidence", done, len(tables))
            found |= _findings([f for f in finders if f.rule.table == table], keys[table])
    ordered = [found[r.name].select(*findings.SCHEMA) for r in book.rules if r.name in found]
    progress("Counting", 0, 1)

    def described(kind: type) -> list[dict[str, Any]]:
        of_kind = (finder for finder in finders if isinstance(finder.rule, kind))
        return [summary.describe_rule(finder, found.get(finder.rule.name)) for finder in of_kind]

    assertions = described(Assertion)
    return Results(
        verdict_frame(evaluation),
        pl.concat(ordered) if ordered else pl.LazyFrame(schema=findings.SCHEMA),
        rank_signals([found[signal.name] for signal in book.signals if signal.name in found]),
        output_frame(evaluation),
        {
            "inputs": [
                described_input
                for table in evaluation.tables
                for described_input in describe_inputs(evaluation, table, hashes)
            ],
            "tables": {t: summary.describe_table(evaluation, t, keys[t]) for t in tables},
            "assertions": assertions,
            "signals": described(Signal),
            "decisions": described(Decision),
            "unmatched_rows": summary.unmatched_rows(evaluation, assertions),
        },
    )


def _findings(finders: list[Finder], keys: KeyReport) -> dict[str, pl.LazyFrame]:
    """Return one table's findings by rule. Evidence is computed for their rows alone."""
    if not finders:
        return {}
    evaluation, table = finders[0].evaluation, finders[0].rule.table
    executor, frame = evaluation.executor, evaluation.frames[table]
    rows = {finder.rule.name: executor.positions(frame, finder.is_finding) for finder in finders}
    finders = [finder for finder in finders if not rows[finder.rule.name].is_empty()]
    if not finders:
        return {}
    flagged = executor.positions(frame, pl.any_horizontal(f.is_finding for f in finders))
    identity = {"id": record_id(evaluation, table, all_differ=keys.unique)}
    with ThreadPoolExecutor(1) as pool:
        # polars works out the ids while Python plans the evidence.
        ids = pool.submit(collect, [executor.query(frame, identity, flagged)])
        queries = []
        for finder in finders:
            columns = columns_of(finder, rows[finder.rule.name].len())
            queries.append(executor.query(frame, columns, rows[finder.rule.name]))
        places = [flagged.search_sorted(rows[finder.rule.name]) for finder in finders]
        return {
            finder.rule.name: found.with_columns(record_id=ids.result()[0]["id"].gather(at)).lazy()
            for finder, found, at in zip(finders, collect(queries), places, strict=True)
        }
