"""Compares a run's verdicts, and their reasons, with a corpus's labels."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import polars as pl

from openassert.judgment.bounds import upper_bound
from openassert_generators.world import Fault

CONFIDENCE = 0.95
STRATA = ("true_rules", "true_model", "false_rules", "false_model")
_ITEM = ("table", "key")


def score(
    labels: pl.DataFrame,
    verdicts: pl.DataFrame,
    findings: pl.DataFrame,
    faults: Mapping[str, Fault],
    look_alikes: Sequence[str],
) -> dict[str, Any]:
    items = _items(labels, verdicts, findings)
    uncertain = items.filter(verdict="uncertain").height
    others = verdicts.join(labels, _ITEM, "anti")
    return {
        "items": items.height,
        "certified_coverage": 1 - uncertain / items.height,
        "uncertain_per_1000": 1000 * uncertain / items.height,
        "strata": {name: _stratum(items, *name.split("_")) for name in STRATA},
        "reasons": _reasons(items),
        "faults": {name: _fault(items, name, faults[name]) for name in sorted(faults)},
        "look_alikes": {name: _look_alike(items, name) for name in sorted(look_alikes)},
        # The records around the items are all valid, so a false one would be a false alarm.
        "other_records": {"n": others.height, "false": others.filter(verdict="false").height},
    }


def _items(labels: pl.DataFrame, verdicts: pl.DataFrame, findings: pl.DataFrame) -> pl.DataFrame:
    items = labels.join(verdicts.select(*_ITEM, "verdict", "basis"), _ITEM, "left", validate="1:1")
    if unchecked := items.filter(pl.col("verdict").is_null())["table"].unique().to_list():
        raise ValueError(f"Items of {sorted(unchecked)} got no verdict.")
    for outcome in ("false", "uncertain"):
        named = findings.filter(outcome=outcome).group_by(_ITEM).agg(**{outcome: "assertion"})
        items = items.join(named, _ITEM, "left").with_columns(pl.col(outcome).fill_null([]))
    return items


def _stratum(items: pl.DataFrame, verdict: str, basis: str) -> dict[str, Any] | None:
    decided, breaks = items.filter(verdict=verdict, basis=basis), pl.col("breaks")
    # A false verdict that has only wrong reasons is an error, even where the item is faulty.
    is_right = (
        breaks.list.len() == 0
        if verdict == "true"
        else breaks.list.set_intersection("false").list.len() > 0
    )
    errors, n = decided.filter(~is_right).height, decided.height
    return {"errors": errors, "n": n, "bound": upper_bound(errors, n, CONFIDENCE)} if n else None


def _reasons(items: pl.DataFrame) -> dict[str, int]:
    breaks, false = pl.col("breaks"), pl.col("false")
    counted = items.select(
        broken=breaks,
        passed=breaks.list.set_difference(false.list.concat("uncertain")),
        false=false,
        wrongly_false=false.list.set_difference(breaks),
    )
    return counted.select(pl.all().list.len().sum()).row(0, named=True)


def _fault(items: pl.DataFrame, name: str, fault: Fault) -> dict[str, Any]:
    marked = items.filter(pl.col("faults").list.contains(name))
    outcomes = pl.col("false", "uncertain").list.contains(fault.assertion).sum()
    return {
        "items": marked.height,
        **marked.select(outcomes).row(0, named=True),
        "assertion": fault.assertion,
        "question": fault.question,
    }


def _look_alike(items: pl.DataFrame, name: str) -> dict[str, int]:
    marked = items.filter(pl.col("look_alikes").list.contains(name))
    counts = {verdict: marked.filter(verdict=verdict).height for verdict in ("false", "uncertain")}
    return {"items": marked.height, **counts}
