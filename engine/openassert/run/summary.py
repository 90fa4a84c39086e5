"""What `run.json` says of a run's tables and rules."""

from __future__ import annotations

from typing import Any

import polars as pl

from openassert.language.book import Assertion, NodeId, Signal
from openassert.plan.outcomes import Status
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.findings import Finder, at_stake
from openassert.run.identity import KeyReport
from openassert.run.money import by_currency

_Json = dict[str, Any]


def _counts(evaluation: Evaluation, table: str, status: pl.Expr) -> dict[Status, int]:
    statuses = evaluation.executor.query(evaluation.frames[table], {"status": status})
    tallies = ((pl.col("status") == each.literal).sum().alias(each.word) for each in Status)
    return dict(zip(Status, collect([statuses.select(tallies)])[0].row(0), strict=True))


def _with_status(evaluation: Evaluation, table: str, status: pl.Expr, wanted: Status) -> pl.Series:
    return evaluation.executor.positions(evaluation.frames[table], status == wanted.literal)


def describe_rule(finder: Finder, found: pl.LazyFrame | None) -> _Json:
    evaluation, rule = finder.evaluation, finder.rule
    lacking = {lack for node in finder.nodes for lack in evaluation.lowering.supply.by_node[node]}
    counts = _counts(evaluation, rule.table, finder.status)
    findings = None if found is None else collect([found.select("group", "reason")])[0]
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
    records = evaluation.each_record(table, {"at": evaluation.frames[table].index})
    described: _Json = {
        "records": collect([records])[0].height,
        "repeated_keys": {"count": keys.repeated, "examples": list(keys.examples)},
        "blank_keys": keys.blank,
    }
    if verdict := evaluation.outcomes.get(NodeId("verdict", table)):
        status = evaluation.reported(table, verdict.status)
        counts = _counts(evaluation, table, status)
        verdicts = (Status.TRUE, Status.FALSE, Status.UNCERTAIN)
        described["verdicts"] = {each.word: counts[each] for each in verdicts}
        failed = _with_status(evaluation, table, status, Status.FALSE)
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
