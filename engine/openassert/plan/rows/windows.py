"""Sorts rows by group and value, so that each record's matches stand in one stretch."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from openassert.plan.frames import Frame
from openassert.plan.rows.grouping import KeyPairs, ordinals, shared_groups
from openassert.plan.values.quantities import integer_type
from openassert.plan.values.value import Value

Bounds = Sequence[tuple[str, Value]]
_NO_GROUP, _MATCHES_NOTHING = -1, -2


@dataclass(frozen=True, eq=False)
class Window:
    """For each record, the places from `start` up to `end` in an arrangement of the rows."""

    records: Frame
    rows: Frame
    order: pl.Expr  # the row at each place
    segment: pl.Expr  # for each row, a number that ascends through the arrangement with its group
    start: pl.Expr
    end: pl.Expr
    sorted_by: Value | None = None  # set where a window is only part of its group
    own: pl.Expr | None = None  # the row to leave out: the record itself
    holds_own: pl.Expr | None = None

    def before(self, place: pl.Expr, weight: pl.Expr | None) -> pl.Expr:
        """Sum a weight over the rows before a place; with no weight, count them."""
        if weight is None:
            return place
        running = self.rows.keep(self.rows.take(self.order, self.rows, weight).cum_sum())
        last = pl.when(place > 0).then(place - 1)
        return self.records.bind(self.records.take(last, self.rows, running).fill_null(0))

    def own_weight(self, weight: pl.Expr | None) -> pl.Expr:
        if self.own is None or self.holds_own is None:
            return pl.lit(0)
        if weight is None:
            return self.holds_own.cast(pl.Int64)
        own = self.records.take(self.own, self.rows, weight)
        return self.records.bind(pl.when(self.holds_own).then(own).otherwise(0))

    def total(self, weight: pl.Expr | None) -> pl.Expr:
        inside = self.before(self.end, weight) - self.before(self.start, weight)
        return self.records.bind(inside if self.own is None else inside - self.own_weight(weight))

    def place_of(self, row: pl.Expr) -> pl.Expr:
        return self.records.take(row, self.rows, self.order.arg_sort()).cast(pl.Int64)

    def only(self, weight: pl.Expr | None) -> pl.Expr:
        """Return the arrangement with the rows of weight 1 moved to its front, in their order."""
        if weight is None:
            return self.order
        arranged = self.rows.take(self.order, self.rows, weight)
        return self.rows.keep(self.order.sort_by(-arranged, maintain_order=True))


@dataclass(frozen=True, eq=False)
class Located:
    inside: Window
    unplaced: Window | None  # the group's rows whose ordered value is unknown
    row_group: pl.Expr
    group: pl.Expr

    @property
    def windows(self) -> list[Window]:
        return [self.unplaced, self.inside] if self.unplaced else [self.inside]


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
    reach, offset, low, high = 0, pl.lit(0), pl.lit(0), pl.lit(0)
    if ordered is not None:
        room = 2**124 // max(rows.max_rows, 1)
        (values, *limits), reach = ordinals([ordered, *(limit for _, limit in bounds)], room)
    span = 1 if ordered is None else 2 * reach + 3
    dtype = integer_type(span * (rows.max_rows + 1))
    if ordered is not None:
        # Within a group, 0 is the place of an unknown value and known ones start at 1.
        shift = pl.lit(reach + 1, dtype)
        offset = (values.cast(dtype) + shift).fill_null(0)
        sides = [
            (s, limit.cast(dtype) + shift) for (s, _), limit in zip(bounds, limits, strict=True)
        ]
        lows = [limit + int(side == ">") for side, limit in sides if ">" in side]
        highs = [limit - int(side == "<") for side, limit in sides if "<" in side]
        low = pl.max_horizontal(pl.lit(1, dtype), *lows)
        high = pl.min_horizontal(pl.lit(span - 1, dtype), *highs)
    packed = rows.keep((placed.cast(dtype) * pl.lit(span, dtype) + offset).fill_null(_NO_GROUP))
    order = rows.keep(rows.index.sort_by(packed, maintain_order=True))
    ascending = rows.keep(rows.take(order, rows, packed))
    segment = rows.bind(placed.cast(pl.Int64).fill_null(_NO_GROUP))
    base = records.bind(group.cast(dtype) * pl.lit(span, dtype))

    def window(low: pl.Expr, high: pl.Expr) -> Window:
        first, last = (
            records.bind((base + end).fill_null(_MATCHES_NOTHING)) for end in (low, high)
        )
        start = records.search(first, rows, ascending, after=False)
        end = records.bind(
            pl.max_horizontal(start, records.search(last, rows, ascending, after=True))
        )
        holds_own = None
        if own is not None:
            holds_own = records.bind(records.take(own, rows, packed).is_between(first, last))
        return Window(records, rows, order, segment, start, end, ordered, own, holds_own)

    unplaced = window(pl.lit(0), pl.lit(0)) if ordered is not None and ordered.reasons else None
    return Located(window(low, high), unplaced, row_group, group)


def sized(records: Frame, rows: Frame, owners: pl.Expr, lengths: pl.Expr) -> Window:
    """Return the window of a frame that holds each record's rows in turn."""
    end = records.keep(lengths.cum_sum())
    return Window(records, rows, rows.index, owners, records.bind(end - lengths), end)
