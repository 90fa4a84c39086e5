"""What `run.json` says of a run."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict
from decimal import Decimal
from typing import Any

import polars as pl

from openassert.language.book import Assertion, NodeId, Signal
from openassert.language.cells import FILE
from openassert.language.literals import EXACT
from openassert.language.types import DATE, MONEY
from openassert.plan.outcomes import Status
from openassert.plan.values.cells import to_cells
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.findings import Finder, at_stake
from openassert.run.identity import KeyReport
from openassert.run.money import by_currency, currency_of, spelt, totals

_Json = dict[str, Any]


def _counts(evaluation: Evaluation, table: str, status: pl.Expr) -> dict[Status, int]:
    statuses = evaluation.executor.query(evaluation.frames[table], {"status": status})
    tallies = ((pl.col("status") == each.literal).sum().alias(each.word) for each in Status)
    return dict(zip(Status, collect([statuses.select(tallies)])[0].row(0), strict=True))


def _with_status(evaluation: Evaluation, table: str, status: pl.Expr, wanted: Status) -> pl.Series:
    return evaluation.executor.positions(evaluation.frames[table], status == wanted.literal)


def describe_rule(finder: Finder, findings: pl.DataFrame | None) -> _Json:
    evaluation, rule = finder.evaluation, finder.rule
    lacking = {lack for node in finder.nodes for lack in evaluation.lowering.supply.by_node[node]}
    counts = _counts(evaluation, rule.table, finder.status)
    described: _Json = {
        "name": rule.name,
        "table": rule.table,
        "rule_id": finder.rule_id,
        "description": rule.description,
        "missing": [lack._asdict() for lack in sorted(lacking)],
    }
    if isinstance(rule, Signal):
        groups = 0 if findings is None else findings["group"].n_unique()
        return described | {
            "fired": counts[Status.TRUE],
            "unknown": counts[Status.UNCERTAIN],
            "groups": groups,
        }
    reasons = [] if findings is None else findings["reason"].drop_nulls().value_counts().rows()
    described["reasons"] = dict(sorted(reasons, key=lambda reason: (-reason[1], reason[0])))
    if not isinstance(rule, Assertion):
        return described | {"decided": counts[Status.TRUE], "uncertain": counts[Status.UNCERTAIN]}
    failed = _with_status(evaluation, rule.table, finder.status, Status.FALSE)
    return described | {
        "severity": rule.severity,
        "optional": rule.optional or evaluation.skip_missing,
        **{status.word: count for status, count in counts.items()},
        "at_stake": by_currency(evaluation.executor, finder.at_stake, failed),
    }


def describe_table(evaluation: Evaluation, table: str, keys: KeyReport) -> _Json:
    frame = evaluation.frames[table]
    described: _Json = {
        "records": evaluation.executor.fetch(frame, {"at": frame.index}).height,
        "repeated_keys": {"count": keys.repeated, "examples": list(keys.examples)},
        "blank_keys": keys.blank,
    }
    if verdict := evaluation.outcomes.get(NodeId("verdict", table)):
        counts = _counts(evaluation, table, verdict.status)
        verdicts = (Status.TRUE, Status.FALSE, Status.UNCERTAIN)
        described["verdicts"] = {status.word: counts[status] for status in verdicts}
        failed = _with_status(evaluation, table, verdict.status, Status.FALSE)
        described["at_stake"] = by_currency(
            evaluation.executor, at_stake(evaluation, table), failed
        )
    return described


def unmatched_rows(evaluation: Evaluation, assertions: list[_Json]) -> list[_Json]:
    """Count the rows that matched nothing because a match key of theirs is unknown."""
    idle = {a["name"] for a in assertions if not (a["true"] or a["false"] or a["uncertain"])}
    keys = {at[1:]: value for at, value in evaluation.lowering.keys.items() if at[0] not in idle}
    found = []
    for (table, key), value in keys.items():
        if rows := evaluation.executor.positions(value.frame, value.unknown).len():
            found.append({"table": table, "key": key, "rows": rows})
    return found


def describe_inputs(evaluation: Evaluation, table: str, hashes: Mapping[str, str]) -> list[_Json]:
    loaded = evaluation.tables[table]
    described = {
        report.file: {
            "table": table,
            "file": report.file,
            "path": report.path and str(report.path.resolve()),
            "sha256": hashes.get(report.file),
            "rows": report.rows,
            "layout": dict(report.layout),
            "columns": dict(report.columns),
            "suggestions": dict(report.suggestions),
            "set_aside": [{"row": row.row, "reason": row.reason} for row in report.set_aside],
            "blank_rows": report.blank_rows,
            "printed_totals": [asdict(total) for total in report.printed_totals],
            "notes": list(report.notes),
            **{key: {} for key in ("totals", "totals_by_currency", "dates", "unreadable")},
        }
        for report in loaded.inputs
    }
    if described:
        _add_controls(evaluation, table, described)
    return list(described.values())


def _add_controls(evaluation: Evaluation, table: str, inputs: Mapping[str, _Json]) -> None:
    executor, frame = evaluation.executor, evaluation.frames[table]
    file = evaluation.lowering.input(table, FILE) if len(inputs) > 1 else pl.lit(next(iter(inputs)))
    for column in evaluation.columns(table):
        name, value = column.name, evaluation.value(table, column)
        if value.raw is not None:
            bad = executor.positions(frame, value.raw.is_not_null())
            for where, count in (
                executor.fetch(frame, {"file": file}, bad)["file"].value_counts().rows()
            ):
                inputs[where]["unreadable"][name] = count
        if evaluation.is_sensitive(column):
            continue
        if column.type == MONEY:
            sums = totals(executor, value, {"file": file, "currency": currency_of(value)})
            for where, described in inputs.items():
                own = {code: total for (each, code), total in sums.items() if each == where}
                whole = Decimal(0)
                for total in own.values():
                    whole = EXACT.add(whole, total)
                described["totals"][name] = spelt(whole)
                if named := {code: spelt(total) for code, total in own.items() if code}:
                    described["totals_by_currency"][name] = dict(sorted(named.items()))
        elif column.type == DATE and not value.void:
            days = executor.query(frame, {"file": file, "day": to_cells(value, DATE).data})
            ends = pl.col("day").min().alias("first"), pl.col("day").max().alias("last")
            ranges = (
                days.group_by("file").agg(ends) if len(inputs) > 1 else days.select(file, *ends)
            )
            for where, first, last in collect([ranges])[0].drop_nulls().rows():
                inputs[where]["dates"][name] = [first.isoformat(), last.isoformat()]
