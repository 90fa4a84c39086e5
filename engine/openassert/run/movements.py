"""The records whose results differ between two runs on the same data."""

from __future__ import annotations

import polars as pl

NO_VERDICT = "none"
# Books may key a table differently, so a record is known by its place.
_RECORD = ("table", "file", "row", "nth")


def moved(
    old: tuple[pl.DataFrame, pl.DataFrame], new: tuple[pl.DataFrame, pl.DataFrame]
) -> pl.DataFrame:
    """Compare each run's verdicts and findings. A row says which assertions changed, and how."""
    before, after = _verdicts(old[0], "old"), _verdicts(new[0], "new")
    records = before.join(after, _RECORD, "full", coalesce=True, maintain_order="left_right")
    outcomes = _outcomes(old[1], "old").join(
        _outcomes(new[1], "new"), [*_RECORD[:3], "assertion"], "full", coalesce=True
    )
    change = pl.format(
        "{}: {} to {}", "assertion", pl.col("old").fill_null("-"), pl.col("new").fill_null("-")
    )
    because = (
        outcomes.filter(pl.col("old").ne_missing(pl.col("new")))
        .group_by(_RECORD[:3])
        .agg(assertions=change.sort())
    )
    return (
        records.join(because, _RECORD[:3], "left", maintain_order="left")
        .select(
            "table",
            pl.coalesce("key_right", "key").alias("key"),
            "file",
            "row",
            pl.col("old", "new").fill_null(NO_VERDICT),
            pl.col("assertions").fill_null([]),
        )
        .filter((pl.col("old") != pl.col("new")) | (pl.col("assertions").list.len() > 0))
    )


def _verdicts(verdicts: pl.DataFrame, side: str) -> pl.DataFrame:
    nth = pl.int_range(pl.len()).over(_RECORD[:3])  # One line of JSON may hold several records.
    return verdicts.select("table", "key", "file", "row", nth=nth, **{side: "verdict"})


def _outcomes(findings: pl.DataFrame, side: str) -> pl.DataFrame:
    # Signals and decision tables have no severity.
    of_assertions = findings.filter(pl.col("severity").is_not_null())
    return of_assertions.select(*_RECORD[:3], "assertion", **{side: "outcome"}).unique()
