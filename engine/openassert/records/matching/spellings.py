"""Joins a field that some JSON records write flat and others nested."""

from collections.abc import Callable, Mapping

import polars as pl

from openassert.language.schema import ColumnSchema
from openassert.records.cells.json_text import JsonCells, unsound
from openassert.records.matching.names import spaced_alike
from openassert.records.source import RawColumn


def in_any_spelling(
    raw: RawColumn,
    column: ColumnSchema,
    header: str,
    unused: Mapping[str, int],
    other: Callable[[int], RawColumn],
) -> RawColumn:
    """Fill `ledger_amount` from `ledger.amount`, so that no record passes for blank."""
    if not isinstance(raw, JsonCells):
        return raw
    flat = header.replace(".", "_")
    inner = [f"{flat}_{name}" for name, _ in column.type.fields]
    cell, twin = pl.col("cell"), pl.col("twin")
    for name, position in unused.items():
        is_twin = spaced_alike(name.replace(".", "_"), flat)
        is_field = any(spaced_alike(name, field) for field in inner)
        if not (is_twin or is_field) or not isinstance(cells := other(position), JsonCells):
            continue
        both = pl.DataFrame({"cell": raw.text, "twin": cells.text})
        both = both.select(pl.when(~pl.all().is_in(["null", '""'])).then(pl.all()).name.keep())
        if is_twin:
            clash = pl.when(cell != twin).then(unsound(cell + " or " + twin))
            joined = pl.coalesce(clash, cell, twin)
        else:
            joined = pl.coalesce(cell, unsound(twin))
        raw = JsonCells(both.select(joined).to_series(), raw.exact)
    return raw
