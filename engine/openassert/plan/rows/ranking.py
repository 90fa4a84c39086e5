"""Finds a selection's members by their rank, and counts their distinct values."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import polars as pl

from openassert.plan.frames import Store
from openassert.plan.rows import wavelet
from openassert.plan.rows.grouping import first_of_kind
from openassert.plan.rows.selection import Selection
from openassert.plan.rows.windows import Window
from openassert.plan.values.logic import surely
from openassert.plan.values.quantities import equality_key, sort_key
from openassert.plan.values.value import Value


def nth_member(selection: Selection, value: Value | None, nth: pl.Expr) -> pl.Expr:
    """Return the row of each record's nth member by a value, from 0; null if it has none."""
    window, member = selection.window, selection.member
    records, rows = window.records, window.rows
    nth = records.bind(pl.when(nth.is_between(0, selection.count - 1)).then(nth).cast(pl.Int64))
    if value is not None and window.sorted_by is None:
        by = [window.segment, sort_key(value)]
        window = replace(window, order=rows.keep(rows.index.sort_by(by, maintain_order=True)))
    elif value is not None and window.sorted_by is not value:
        return _nth_in_stretch(selection, value, nth)
    slot = window.before(window.start, member) + nth
    if window.own is not None:
        own_slot = window.before(window.place_of(window.own), member)
        slot += ((window.own_weight(member) > 0) & (own_slot <= slot)).cast(pl.Int64)
    return records.take(slot, rows, window.only(member))


def _kernel(
    window: Window, run: Callable[..., pl.Series], per_row: pl.Expr, *per_record: pl.Expr
) -> pl.Expr:
    rows, records = window.rows, window.records
    arranged = rows.keep(rows.take(window.order, rows, per_row).cast(pl.Int64))
    columns = [records.keep(c.cast(pl.Int64)) for c in (window.start, window.end, *per_record)]

    def query(store: Store) -> pl.LazyFrame:
        return run(*map(store.series, (arranged, *columns))).to_frame().lazy()

    return records.plan.step(run.__name__, [arranged, *columns], query)[0]


def _nth_in_stretch(selection: Selection, value: Value, nth: pl.Expr) -> pl.Expr:
    window = selection.window
    records, rows = window.records, window.rows
    by = [rows.bind(~surely(selection.belongs)), sort_key(value)]
    by_rank = rows.keep(rows.index.sort_by(by, maintain_order=True))
    ranks = rows.keep(by_rank.arg_sort())
    own = pl.lit(None)
    if window.own is not None and window.holds_own is not None:
        own = pl.when(window.holds_own).then(records.take(window.own, rows, ranks))
    rank = _kernel(window, wavelet.nth_smallest, ranks, nth.fill_null(0), own)
    return records.take(pl.when(nth.is_not_null()).then(rank), rows, by_rank)


def distinct_count(selection: Selection, value: Value) -> pl.Expr:
    """Count the members that are the first with their value in the record's window."""
    window = selection.window
    records, rows = window.records, window.rows
    member = rows.bind(surely(selection.belongs))
    kind = first_of_kind(rows, [window.segment, member, equality_key(value)])
    place = rows.keep(window.order.arg_sort().cast(pl.Int64))
    earlier, later = (rows.keep(place.shift(n).over(kind, order_by=place)) for n in (1, -1))
    if window.sorted_by is None:
        first = rows.bind((member & earlier.is_null()).cast(pl.Int64))
        count = replace(window, own=None).total(first)
    else:
        never = rows.keep(pl.len() + 1)
        since = pl.when(member).then(earlier.fill_null(-1) + 1).otherwise(never)
        count = _kernel(window, wavelet.count_below, since, window.start + 1)
    if window.own is not None:
        before, after = (records.take(window.own, rows, column) for column in (earlier, later))
        alone = (before < window.start).fill_null(True) & (after >= window.end).fill_null(True)
        count -= (alone & (window.own_weight(selection.member) > 0)).cast(pl.Int64)
    return pl.when(surely(selection.applies)).then(count).otherwise(0)
