"""Findings and signals as CSV files that a spreadsheet opens safely."""

from __future__ import annotations

from functools import partial
from pathlib import Path

import polars as pl
import polars.selectors as cs

from openassert.language.document import SEVERITIES
from openassert.run.folder import Writer

_FINDING_COLUMNS = (
    *("outcome", "severity", "assertion", "message", "amount", "currency", "reason"),
    *("table", "key", "file", "row", "group", "score"),
)
_OUTCOMES = pl.Enum(["false", "uncertain", "signal"])


def sheets_for_people(findings: pl.LazyFrame, signals: pl.DataFrame) -> dict[str, Writer]:
    # A stake may be a share that does not come out.
    in_cents = findings.select(_FINDING_COLUMNS).with_columns(pl.col("amount").round(2))
    worst_first = in_cents.sort(
        pl.col("outcome").cast(_OUTCOMES),
        pl.col("severity").cast(pl.Enum(SEVERITIES[::-1])),
        # An undecided judgment's score says which texts to read first.
        -pl.when(pl.col("outcome") == "uncertain").then("score"),
        -pl.col("amount"),
        nulls_last=True,
        maintain_order=True,
    )
    rows = pl.col("rows").cast(pl.List(pl.String)).list.join(" ")
    return {
        "findings.csv": partial(write_sheet, worst_first),
        "signals.csv": partial(write_sheet, signals.lazy().with_columns(rows)),
    }


def write_sheet(frame: pl.LazyFrame, path: Path) -> None:
    # A spreadsheet would run a cell that starts like a formula, and the text is the data's own.
    inert = cs.string().str.replace(r"^([=+\-@\t\r])", "'${1}")
    cents = cs.decimal().cast(pl.String).str.replace(r"(\.[0-9]{2}[0-9]*?)0*$", "${1}")
    frame.with_columns(inert, cents).sink_csv(path, include_bom=True)
