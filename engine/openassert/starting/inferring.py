"""Chooses a column's type. The cell readers say what fits; this says what is meant."""

from __future__ import annotations

import polars as pl

from openassert.language.types import (
    BOOLEAN,
    DATE,
    DURATION,
    INTEGER,
    MONEY,
    NUMBER,
    TEXT,
    TIMESTAMP,
    Type,
)
from openassert.starting.probing import Probe, tried
from openassert.starting.words import meaning, says

# The share of filled cells that must fit a type; less where the header names it.
_SURE, _NAMED = 0.8, 0.51
_GLANCE = 300


def infer_type(header: str, cells: pl.Series, *, is_first: bool) -> Type:
    """`cells` holds the column's filled cells as text."""
    if cells.is_empty():
        return TEXT
    if _share(cells, "[0-9]") < _NAMED:
        # A column of "F" or "N" alone is likelier a code.
        is_telling = cells.n_unique() > 1 or len(cells[0]) > 1
        return BOOLEAN if is_telling and _fitting(cells, BOOLEAN, 0.95) else TEXT
    if _holds_dates(header, cells):
        has_times = _share(cells, r"[0-9]:[0-9]{2}") > _share(cells, r"[ T]00:00(:00[.0]*)?$")
        return TIMESTAMP if has_times and _fitting(cells, TIMESTAMP, _SURE) else DATE
    if read := _fitting(cells, MONEY, _NAMED if says(header, "money") else _SURE):
        return _kind_of_number(header, cells, read, is_first)
    # "1D" is likelier a code, and "10:30:00" a time of day.
    is_spelt_out = _share(cells, r"^-?P[0-9T]|[0-9] \pL|\pL [0-9]") >= _SURE
    return DURATION if is_spelt_out and _fitting(cells, DURATION, _SURE) else TEXT


def _holds_dates(header: str, cells: pl.Series) -> bool:
    is_named = "date" in meaning(header)
    if is_named or _share(cells, r"^[0-9]+([.,][0-9]+)?$") < _NAMED:
        return _fitting(cells, DATE, _NAMED if is_named else _SURE) is not None
    # References and amounts pass for 20260314 or a serial number by chance, but not all of them.
    if any(says(header, sense) for sense in ("code", "thing", "money")):
        return False
    return _share(cells, "^[0-9]{8}$") >= _SURE and _fitting(cells, DATE, 0.98) is not None


def _kind_of_number(header: str, cells: pl.Series, read: Probe, is_first: bool) -> Type:
    has_cents = _share(cells, r"[.,][0-9]{2}\b") >= _NAMED
    is_digits = _share(cells, "^[0-9]+$") >= _SURE
    is_money, is_measure = says(header, "money"), says(header, "measure")
    if read.convention("cell", "currency") or read.signs("cell") is not None:
        return MONEY
    counts = header.casefold().startswith(("number of ", "no of ", "no. of "))
    if says(header, "code") and not (has_cents and is_money) and not counts:
        return TEXT
    if is_money and not is_measure and not counts:
        return MONEY
    if _share(cells, "^0[0-9]+$") > 0:
        return TEXT
    values = read.values("cell").drop_nulls().cast(pl.String)
    is_whole = _share(values, r"\.[0-9]*[1-9]") == 0
    if is_measure or counts:
        return INTEGER if is_whole and _share(cells, "[.,]") == 0 else NUMBER
    if says(header, "thing") and not has_cents:
        return TEXT
    if is_digits and is_whole:
        return TEXT if _looks_like_codes(cells, is_first) else INTEGER
    # A spreadsheet drops the zero of 12.50, so one amount with cents is enough.
    in_cents = _share(cells, r"[.,][0-9]{2}\b") > 0 and _share(values, r"\.[0-9]{2,}[1-9]") == 0
    return MONEY if in_cents else NUMBER


def _looks_like_codes(cells: pl.Series, is_first: bool) -> bool:
    widths = cells.str.len_bytes()
    is_even = widths.n_unique() == 1 and widths[0] >= 4 and cells.n_unique() >= 5
    return is_even or bool((widths >= 8).all()) or (is_first and cells.is_unique().all())


def _fitting(cells: pl.Series, type_: Type, least: float) -> Probe | None:
    # A glance spares most columns a full read as a type that they plainly are not.
    if cells.len() > 2 * _GLANCE:
        glance = cells.sample(_GLANCE, seed=0)
        if tried(glance, type_)[0] < _NAMED and least >= _SURE:
            return None
    share, read = tried(cells, type_)
    return read if share >= least else None


def _share(cells: pl.Series, pattern: str) -> float:
    return int(cells.str.contains(pattern).sum()) / max(cells.len(), 1)
