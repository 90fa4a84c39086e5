"""Completes a DATEV batch from its first row, which holds the period and the currency."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

import polars as pl

from openassert.records.source import Grid, Opened

DATEV = "datev"

# Places in the first row, from 0.
_FISCAL_YEAR, _FROM, _TO, _CURRENCY = 12, 14, 15, 21
_DAY_AND_MONTH = r"^[0-9]{3,4}$"
_MAX_DAYS = 2 * 366


def as_datev(opened: Opened) -> Opened:
    """Return any other file as it is."""
    grid = opened.content
    if not isinstance(grid, Grid) or grid.cells.height < 2 or grid.cells.width <= _TO:
        return opened
    meta = grid.cells.row(0)
    heading = next((h for h in (opened.heading, *opened.other_headings) if h.row == 2), None)
    if meta[0] not in ("EXTF", "DTVF") or heading is None:
        return opened
    cells, notes = grid.cells, list(opened.notes)
    layout = {**opened.layout, "format": DATEV}
    is_record = pl.int_range(pl.len()) >= heading.row
    for place, header in enumerate(heading.written):
        cell = pl.col(str(place))
        if header == "Belegdatum" and (days := _days(meta)):
            layout["period"] = f"{min(days.values())} to {max(days.values())}"
            dated = cell.str.zfill(4).replace_strict(days, default=cell)
            short = is_record & cell.str.contains(_DAY_AND_MONTH)
            cells = cells.with_columns(pl.when(short).then(dated).otherwise(cell).alias(str(place)))
        elif header == "WKZ Umsatz" and len(meta) > _CURRENCY and meta[_CURRENCY]:
            lacking = is_record & pl.col("0").is_not_null() & cell.is_null()
            filled = pl.when(lacking).then(pl.lit(meta[_CURRENCY])).otherwise(cell)
            cells = cells.with_columns(filled.alias(str(place)))
        elif header.startswith("Generalumkehr") and (n := cells[:, place].is_in(["1", "G"]).sum()):
            notes.append(f'column "{header}" marks reversals ({n:,}), whose signs are as written')
    content = replace(grid, cells=cells)
    return replace(
        opened,
        content=content,
        heading=heading,
        layout=layout,
        notes=tuple(notes),
        other_headings=(),
    )


def _days(meta: Sequence[str | None]) -> dict[str, str]:
    """Return the date that each day and month stands for. One that comes twice has none."""
    fiscal, start, end = (_date(meta[place]) for place in (_FISCAL_YEAR, _FROM, _TO))
    if fiscal and not end:
        end = date(fiscal.year + 1, fiscal.month, 1) + timedelta(fiscal.day - 2)
    days: dict[str, str] = {}
    # A voucher may be older than its batch, though not than the fiscal year.
    for first in (fiscal, start):
        if first and end and (end - first).days <= _MAX_DAYS:
            span = [first + timedelta(offset) for offset in range((end - first).days + 1)]
            uses = Counter(f"{day:%d%m}" for day in span)
            days |= {f"{day:%d%m}": day.isoformat() for day in span if uses[f"{day:%d%m}"] == 1}
    return days


def _date(text: str | None) -> date | None:
    try:
        day = date.fromisoformat(text or "")
    except ValueError:
        return None
    return day if day.year < date.max.year else None
