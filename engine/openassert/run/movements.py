"""The records whose results differ between two runs on the same data."""

from __future__ import annotations

from typing import NamedTuple

import polars as pl

from openassert.language.book import Book
from openassert.run.evaluation import MASKED

NO_VERDICT = "none"
_PLACE = ("table", "key", "file", "row")
# Books may key a table differently, so a record is known by its place, and a group by its key too.
_RECORD = ("table", "file", "row", "nth", "group")


class Outcomes(NamedTuple):
    book: Book
    verdicts: pl.DataFrame
    findings: pl.DataFrame
    outputs: pl.DataFrame | None


def moved(old: Outcomes, new: Outcomes) -> tuple[pl.DataFrame, int]:
    """Return the records that changed and how, and the number of records in either run."""
    before, after = _Side(old, "old"), _Side(new, "new")
    records = before.records.join(
        after.records, _RECORD, "full", coalesce=True, maintain_order="left_right"
    )
    change = pl.format("{}: {} to {}", "name", *(pl.col(c).fill_null("-") for c in ("old", "new")))
    for name in ("assertions", "outputs"):
        both = before.named[name].join(after.named[name], [*_RECORD, "name"], "full", coalesce=True)
        differing = both.filter(pl.col("old").ne_missing(pl.col("new")))
        listed = differing.group_by(_RECORD).agg(change.sort().alias(name))
        records = records.join(listed, _RECORD, "left", maintain_order="left")
    was_masked = pl.col("key").str.contains(MASKED, literal=True)
    found = records.select(
        "table",
        pl.coalesce(pl.when(was_masked).then("key"), "key_right", "key").alias("key"),
        "file",
        "row",
        pl.col("old", "new").fill_null(NO_VERDICT),
        pl.col("assertions", "outputs").fill_null([]),
    )
    has_changes = pl.any_horizontal(pl.col("assertions", "outputs").list.len() > 0)
    return found.filter((pl.col("old") != pl.col("new")) | has_changes), records.height


class _Side:
    def __init__(self, run: Outcomes, side: str) -> None:
        groups = [table.name for table in run.book.tables.values() if table.members]
        key = pl.col("key")
        is_named = pl.col("table").is_in(groups) & ~key.str.contains(MASKED, literal=True)
        placing = {
            "nth": pl.int_range(pl.len()).over(_RECORD[:3]),  # A line may hold several records.
            "group": pl.when(is_named).then(key).otherwise(pl.lit("")),
        }
        verdicts = run.verdicts.select(*_PLACE, **placing, **{side: "verdict"})
        # Signals and decision tables have no severity.
        assertions = run.findings.filter(pl.col("severity").is_not_null())
        assertions = assertions.select(*_PLACE, name="assertion", **{side: "outcome"}).unique()
        self.named = {"assertions": assertions.join(verdicts.drop(side), _PLACE)}
        self.named["outputs"] = self.named["assertions"].clear()
        self.records = verdicts
        if run.outputs is not None:
            outputs = run.outputs.with_columns(pl.exclude(_PLACE).cast(pl.String), **placing)
            index = [*_RECORD, "key"]
            self.named["outputs"] = outputs.unpivot(
                index=index, variable_name="name", value_name=side
            )
            unchecked = outputs.select(index).join(verdicts, _RECORD, "anti")
            self.records = pl.concat([verdicts, unchecked], how="diagonal")
