"""Groups fired signals into questions for a reviewer, and ranks them."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from openassert.language.book import Signal
from openassert.plan.rows.grouping import first_of_kind
from openassert.plan.values.quantities import equality_key
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.findings import Finder, at_stake
from openassert.run.money import AMOUNT, as_amount, currency_of

SCHEMA: Mapping[str, Any] = {
    "rank": pl.UInt32,
    "signal": pl.String,
    "table": pl.String,
    "group": pl.Int64,
    "records": pl.UInt32,
    "score": AMOUNT,
    "currency": pl.String,
    "message": pl.String,
    "file": pl.String,
    "rows": pl.List(pl.UInt32),
}
# A group's scores are summed, which polars would let wrap. No real score comes near.
_HIGHEST_SCORE = 10**16
# Fewer than a quotient has, so that three thirds make a whole.
_SCORE_PLACES = 8


def columns_of(finder: Finder, count: int) -> dict[str, pl.Expr]:
    """Return the columns of a rule's findings, with those that rank a signal."""
    rule, columns = finder.rule, finder.columns(count)
    return columns | _ranking(finder.evaluation, rule) if isinstance(rule, Signal) else columns


def _ranking(evaluation: Evaluation, signal: Signal) -> dict[str, pl.Expr]:
    """Return a fired signal's score, and its group: the number of the group's first record."""
    table, frame = signal.table, evaluation.frames[signal.table]
    score = evaluation.value(table, signal.score) if signal.score else at_stake(evaluation, table)
    if signal.score and evaluation.is_sensitive(signal.score):
        score = None
    group, currency = frame.index, frame.bind(currency_of(score))
    keys = [evaluation.value(table, term) for term in signal.group_by]
    if keys and not any(key.void for key in keys):
        status = evaluation.outcomes[signal.node].status
        first = first_of_kind(frame, [status, currency, *map(equality_key, keys)])
        # Records that only share an unknown are not known to share anything.
        group = pl.when(pl.any_horizontal(k.unknown for k in keys)).then(group).otherwise(first)
    number = group.cast(pl.Int64) + 1
    return {"score": as_amount(score), "group": number, "score_currency": currency}


def rank_signals(fired: Sequence[pl.LazyFrame]) -> pl.DataFrame:
    if not fired:
        return pl.DataFrame(schema=SCHEMA)
    scores = pl.col("score").clip(-_HIGHEST_SCORE, _HIGHEST_SCORE)
    return (
        pl.concat(collect([frame.drop("values", "matches", "judgments") for frame in fired]))
        .sort("score", "message", descending=[True, False], nulls_last=True)
        .group_by(pl.col("assertion").alias("signal"), "table", "group", maintain_order=True)
        .agg(
            pl.col("message", "file").first(),
            records=pl.len(),
            score=pl.when(scores.count() > 0).then(scores.sum().round(_SCORE_PLACES)),
            currency=pl.col("score_currency").first(),
            rows=pl.col("row").filter(pl.col("file") == pl.col("file").first()).sort(),
        )
        .sort("score", "signal", "message", descending=[True, False, False], nulls_last=True)
        .with_row_index("rank", 1)
        .select(list(SCHEMA))
    )
