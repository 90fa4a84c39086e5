"""Findings for a large book on large tables: a rule at a time, holding little in memory."""

from __future__ import annotations

import io
from collections.abc import Mapping, Sequence

import polars as pl

from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.findings import Finder
from openassert.run.folder import write_frame
from openassert.run.identity import KeyReport, record_id
from openassert.run.progress import Progress
from openassert.run.signals import columns_of

# Below either, all of a plan's columns fit at once, and sharing the cores among rules is faster.
FROM_STEPS, FROM_ROWS = 200, 100_000
_BATCH_ROWS = 65_536


def is_worth_sparing(evaluation: Evaluation) -> bool:
    rows = sum(table.profile.rows for table in evaluation.tables.values())
    if rows < FROM_ROWS or evaluation.executor.is_sparing:
        return evaluation.executor.is_sparing
    return (
        evaluation.executor.steps_behind(o.status for o in evaluation.outcomes.values())
        >= FROM_STEPS
    )


def spared_findings(
    finders: Sequence[Finder], keys: Mapping[str, KeyReport], progress: Progress
) -> dict[str, pl.LazyFrame]:
    """Drop each stored column once no later rule reads it, and keep the evidence packed."""
    if not finders:
        return {}
    evaluation = finders[0].evaluation
    executor, found = evaluation.executor, {}
    statuses = [outcome.status for outcome in evaluation.outcomes.values()]
    ids = {t: record_id(evaluation, t, all_differ=keys[t].unique) for t in keys}
    # Rules of one table share the most, and a verdict comes after the assertions that it reads.
    tables = list(dict.fromkeys(n.table for n in evaluation.book.graph if n.kind == "verdict"))
    order = {table: at for at, table in enumerate(tables)}
    finders = sorted(finders, key=lambda finder: order.get(finder.rule.table, len(order)))
    reads = [[finder.status, *columns_of(finder, 1).values()] for finder in finders]
    for done, finder in enumerate(finders):
        progress("Checking", done, len(finders))
        frame = evaluation.frames[finder.rule.table]
        executor.hold_only([*statuses, *(column for each in reads[done:] for column in each)])
        rows = executor.positions(frame, finder.is_finding)
        if not rows.is_empty():
            columns = columns_of(finder, rows.len()) | {"record_id": ids[finder.rule.table]}
            batches = (rows.slice(at, _BATCH_ROWS) for at in range(0, rows.len(), _BATCH_ROWS))
            queries = [executor.query(frame, columns, batch) for batch in batches]
            found[finder.rule.name] = pl.scan_parquet([_packed(query) for query in queries])
    executor.hold_only(statuses)
    return found


def _packed(query: pl.LazyFrame) -> bytes:
    buffer = io.BytesIO()
    write_frame(collect([query])[0], buffer)
    return buffer.getvalue()
