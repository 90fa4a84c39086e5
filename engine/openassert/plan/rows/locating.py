"""Sorts rows by group and value, and finds each record's window among them."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import polars as pl

from openassert.plan.frames import Frame, Store
from openassert.plan.rows.grouping import Crowd, KeyPairs, ordinals, own_crowd, shared_groups
from openassert.plan.rows.windows import Located, Window
from openassert.plan.values.quantities import integer_type
from openassert.plan.values.value import Value

Bounds = Sequence[tuple[str, Value]]
# In a smaller table, sorting only the crowd saves less than its extra steps cost.
NARROW_FROM_ROWS = 50_000
_NO_GROUP, _MATCHES_NOTHING = -1, -2


@dataclass(frozen=True, eq=False)
class _Search:
    """Each row's group and value packed in one integer, and the range that each record wants."""

    rows: Frame
    records: Frame
    packed: pl.Expr
    segment: pl.Expr
    first: pl.Expr
    last: pl.Expr
    ordered: Value | None
    own: pl.Expr | None

    def holds(self, row: pl.Expr) -> pl.Expr:
        packed = self.records.take(row, self.rows, self.packed)
        return self.records.bind(packed.is_between(self.first, self.last))


def locate(
    rows: Frame,
    records: Frame,
    keys: KeyPairs,
    ordered: Value | None = None,
    bounds: Bounds = (),
    *,
    own: pl.Expr | None = None,
    eligible: pl.Expr | None = None,
) -> Located:
    """Find each record's rows. A bound that is unknown limits nothing."""
    row_group, group = shared_groups(rows, records, keys)
    placed = row_group if eligible is None else pl.when(eligible).then(row_group)
    span, offset, low, high = _places(rows, ordered, bounds)
    dtype = integer_type(span * (rows.max_rows + 1))
    packed = rows.bind((placed.cast(dtype) * pl.lit(span, dtype) + offset).fill_null(_NO_GROUP))
    segment = rows.bind(placed.cast(pl.Int64).fill_null(_NO_GROUP))
    base = records.bind(group.cast(dtype) * pl.lit(span, dtype))
    among_own_kind = (
        bool(keys)
        and row_group is group
        and not any(side.void for pair in keys for side in pair)
        and (own is None or own.meta.eq(records.index))
    )

    def window(*ends: pl.Expr) -> Window:
        first, last = (records.bind((base + end).fill_null(_MATCHES_NOTHING)) for end in ends)
        search = _Search(rows, records, packed, segment, first, last, ordered, own)
        if among_own_kind and rows.max_rows >= NARROW_FROM_ROWS:
            return _narrowed(search, own_crowd(rows, keys))
        return _searched(search)

    unplaced = window(pl.lit(0), pl.lit(0)) if ordered is not None and ordered.reasons else None
    return Located(window(low, high), unplaced, row_group, group)


def _places(
    rows: Frame, ordered: Value | None, bounds: Bounds
) -> tuple[int, pl.Expr, pl.Expr, pl.Expr]:
    """Return how many places a group has, each row's, and each record's lowest and highest.

    An unknown value has place 0, and known ones start at 1.
    """
    if ordered is None:
        return 1, pl.lit(0), pl.lit(0), pl.lit(0)
    room = 2**124 // max(rows.max_rows, 1)
    (values, *limits), reach = ordinals([ordered, *(limit for _, limit in bounds)], room)
    span = 2 * reach + 3
    dtype = integer_type(span * (rows.max_rows + 1))
    shift = pl.lit(reach + 1, dtype)
    sides = [(s, limit.cast(dtype) + shift) for (s, _), limit in zip(bounds, limits, strict=True)]
    lows = [limit + int(side == ">") for side, limit in sides if ">" in side]
    highs = [limit - int(side == "<") for side, limit in sides if "<" in side]
    return (
        span,
        (values.cast(dtype) + shift).fill_null(0),
        pl.max_horizontal(pl.lit(1, dtype), *lows),
        pl.min_horizontal(pl.lit(span - 1, dtype), *highs),
    )


def _searched(search: _Search) -> Window:
    rows, records, own = search.rows, search.records, search.own
    packed = rows.keep(search.packed)
    order = rows.keep(rows.index.sort_by(packed, maintain_order=True))
    ascending = rows.keep(rows.take(order, rows, packed))
    start = records.search(search.first, rows, ascending, after=False)
    end = records.search(search.last, rows, ascending, after=True)
    end = records.bind(pl.max_horizontal(start, end))
    holds_own = None if own is None else search.holds(own)
    return Window(records, rows, order, search.segment, start, end, search.ordered, own, holds_own)


@dataclass(frozen=True, eq=False, kw_only=True)
class _Narrowed(Window):
    """An arrangement of the crowd, followed by the rows that are alone."""

    crowd: Crowd
    among_crowd: Window
    holds_itself: pl.Expr

    def total(self, weight: pl.Expr | None) -> pl.Expr:
        crowd, rows = self.crowd, self.rows
        inner = self.among_crowd
        if self.own is None:
            inner = replace(inner, own=None)
        theirs = None if weight is None else _of_crowd(rows, crowd, weight)
        total = rows.take(crowd.slot, crowd.frame, inner.total(theirs))
        if self.own is not None:
            return rows.bind(total.fill_null(0))
        alone = pl.when(self.holds_itself).then(1 if weight is None else weight).otherwise(0)
        return rows.bind(total.fill_null(alone))


def _of_crowd(rows: Frame, crowd: Crowd, column: pl.Expr) -> pl.Expr:
    """Store a column of one row for the crowd alone."""

    def query(store: Store) -> pl.LazyFrame:
        return store.view(rows, kept=column, holds=crowd.holds).filter("holds").select("kept")

    return rows.plan.step("crowd", [crowd.holds, column], query)[0]


def _narrowed(search: _Search, crowd: Crowd) -> Window:
    rows, few = search.rows, crowd.frame
    packed, segment, first, last = (
        _of_crowd(rows, crowd, column)
        for column in (search.packed, search.segment, search.first, search.last)
    )
    own = None if search.own is None else few.index
    inner = _searched(_Search(few, few, packed, segment, first, last, search.ordered, own))
    arranged = few.keep(few.take(inner.order, few, crowd.members))

    def both(store: Store) -> pl.LazyFrame:
        alone = store.view(rows, at=rows.index, holds=crowd.holds).filter(~pl.col("holds"))
        return pl.concat([store.view(few, at=arranged), alone.select("at")])

    (order,) = rows.plan.step("arrange", [rows.index, few.index, crowd.holds, arranged], both)
    place = rows.keep((crowd.holds.sum() + (~crowd.holds).cum_sum()).cast(pl.Int64) - 1)
    holds_itself = search.holds(rows.index)
    place = rows.bind(place + (search.packed < search.first).cast(pl.Int64))
    start = rows.take(crowd.slot, few, inner.start).fill_null(place)
    end = rows.take(crowd.slot, few, inner.end).fill_null(place + holds_itself.cast(pl.Int64))
    after_all_groups = rows.index.cast(pl.Int64) + rows.max_rows
    return _Narrowed(
        rows,
        rows,
        order,
        rows.bind(pl.when(crowd.holds).then(search.segment).otherwise(after_all_groups)),
        rows.bind(start),
        rows.bind(end),
        search.ordered,
        search.own,
        None if search.own is None else holds_itself,
        crowd=crowd,
        among_crowd=inner,
        holds_itself=holds_itself,
    )
