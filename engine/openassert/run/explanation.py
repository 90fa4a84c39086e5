"""One record in full: each rule with the values it saw and the records it matched."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

import polars as pl

from openassert.errors import UsageError
from openassert.language.book import Assertion, NodeId, Signal
from openassert.plan.outcomes import Status
from openassert.run.evaluation import Evaluation
from openassert.run.findings import Finder
from openassert.run.words import reason_word, status_word

_MOST_RECORDS = 10
_SIGNAL_WORDS = {Status.TRUE: "signal", Status.FALSE: "quiet", Status.UNCERTAIN: "unknown"}


@dataclass(frozen=True)
class Record:
    table: str
    key: str
    file: str | None
    row: int | None
    cells: dict[str, str | None]


@dataclass(frozen=True)
class MatchedRecords:
    name: str
    count: int
    doubtful: int
    examples: list[Record]


@dataclass(frozen=True)
class RuleExplanation:
    name: str
    written: str
    outcome: str
    reason: str | None
    message: str | None
    values: list[dict[str, Any]]  # name, value and unknown, as in findings
    matches: list[MatchedRecords]


@dataclass(frozen=True)
class Explanation:
    record: Record
    verdict: str | None
    rules: list[RuleExplanation]


def explain(
    evaluation: Evaluation, key: str | None, table: str | None = None, row: int | None = None
) -> list[Explanation]:
    """Explain the records with this key or in this row; there are several if a key is repeated."""
    ruled = dict.fromkeys(rule.table for rule in evaluation.book.rules)
    tables = [name for name in ruled if evaluation.is_supplied(name)]
    if key is None and row is None:
        raise UsageError("Name a record by its key, or by its row with --row.")
    if table is not None and table not in tables:
        raise UsageError(f"No rule ran on a table `{table}`. The tables are: {', '.join(tables)}.")
    found = []
    for name in [table] if table else tables:
        place = evaluation.place(name)
        wanted = [
            place[c] == value for c, value in (("key", key), ("row", row)) if value is not None
        ]
        audited = evaluation.reported(name, pl.all_horizontal(wanted))
        positions = evaluation.executor.positions(evaluation.frames[name], audited)
        found += [(name, at) for at in positions.head(_MOST_RECORDS + 1)]
    asked = " and ".join(f"{c} {v}" for c, v in (("key", key), ("row", row)) if v is not None)
    if not found:
        raise UsageError(
            f"No record has {asked}. The results give each record's `key`, and its `row` as a "
            "spreadsheet numbers it, which --row takes."
        )
    if len(found) > _MOST_RECORDS:
        raise UsageError(f"Over {_MOST_RECORDS} records have {asked}. Add --row or --table.")
    return [_explain(evaluation, name, at) for name, at in found]


def _fetch(evaluation: Evaluation, table: str, at: int, columns: dict[str, pl.Expr]) -> Any:
    rows = pl.Series([at], dtype=pl.UInt32)
    return evaluation.executor.fetch(evaluation.frames[table], columns, rows).row(0, named=True)


def _record(evaluation: Evaluation, table: str, at: int) -> Record:
    cells = {column.name: evaluation.shown(table, column) for column in evaluation.columns(table)}
    place = _fetch(evaluation, table, at, dict(evaluation.place(table)))
    return Record(**place, cells=_fetch(evaluation, table, at, cells) if cells else {})


def _explain(evaluation: Evaluation, table: str, at: int) -> Explanation:
    verdict = None
    if outcome := evaluation.outcomes.get(NodeId("verdict", table)):
        verdict = _fetch(evaluation, table, at, {"word": status_word(outcome.status)})["word"]
    finders = (Finder(evaluation, rule) for rule in evaluation.book.rules if rule.table == table)
    return Explanation(_record(evaluation, table, at), verdict, [_rule(f, at) for f in finders])


def _rule(finder: Finder, at: int) -> RuleExplanation:
    evaluation, rule, evidence = finder.evaluation, finder.rule, finder.evidence()
    columns = {
        "status": finder.status,
        "reason": reason_word(finder.outcome),
        "message": pl.when(finder.is_finding | finder.outcome.unknown).then(
            finder.message(evidence)
        ),
        "values": evidence.values(),
    }
    seen = _fetch(evaluation, rule.table, at, columns)
    status = Status(seen.pop("status"))
    if isinstance(rule, Signal):
        outcome = _SIGNAL_WORDS[status]
    else:
        outcome = status.word if isinstance(rule, Assertion) or status != Status.TRUE else "decided"
    matches = []
    for label, (over, found) in evidence.matched.items():
        numbers = (found.count, found.doubtful, *found.examples)
        row = _fetch(evaluation, rule.table, at, {str(n): e for n, e in enumerate(numbers)})
        count, doubtful, *positions = row.values()
        examples = [_record(evaluation, str(over.source), p) for p in positions if p is not None]
        matches.append(MatchedRecords(label, count, doubtful, examples))
    return RuleExplanation(rule.name, rule.written, outcome, matches=matches, **seen)
