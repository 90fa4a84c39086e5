"""Refuses a cell too long to be meant, before any pattern is tried on it."""

from collections.abc import Iterable

import polars as pl

from openassert.errors import LimitError

MAX_CELL_BYTES = 1_000_000


def check_cell_sizes(columns: Iterable[pl.Series], name: str) -> None:
    for cells in columns:
        if (cells.str.len_bytes() > MAX_CELL_BYTES).any():
            raise LimitError(
                f"{name} has a cell of over {MAX_CELL_BYTES:,} bytes, which is the limit. "
                "Look for a quote that is never closed, or leave the column out of the export."
            )
