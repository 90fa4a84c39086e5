"""A table that has been read, and the account of how."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import polars as pl

Reason = Literal[
    "title", "subtotal", "total", "repeated_header", "footer", "group_heading", "balance"
]

_ROWS_NAMED = 5


@dataclass(frozen=True, slots=True)
class SetAside:
    row: int
    reason: Reason


@dataclass(frozen=True)
class PrintedTotal:
    column: str
    row: int
    printed: str
    computed: str
    agrees: bool


@dataclass(frozen=True)
class InputReport:
    table: str
    file: str
    path: Path | None
    rows: int
    columns: Mapping[str, str]  # a book's column to the header that fed it
    suggestions: Mapping[str, str]  # an unsupplied column to an unused header that nearly matches
    set_aside: tuple[SetAside, ...]
    blank_rows: int
    printed_totals: tuple[PrintedTotal, ...]
    layout: Mapping[str, str]
    notes: tuple[str, ...]


@dataclass(frozen=True)
class TypedTable:
    frame: pl.LazyFrame
    supplied: tuple[str, ...]
    inputs: tuple[InputReport, ...]


def name_rows(rows: Sequence[int]) -> str:
    """Name the first few rows, for a note."""
    shown = ", ".join(map(str, rows[:_ROWS_NAMED]))
    more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
    return f"row {shown}" if len(rows) == 1 else f"rows {shown}{more}"
