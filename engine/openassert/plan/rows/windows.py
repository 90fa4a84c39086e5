"""Each record's matches, as one stretch of an arrangement of the rows."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from openassert.plan.frames import Frame
from openassert.plan.values.value import Value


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


def sized(records: Frame, rows: Frame, owners: pl.Expr, lengths: pl.Expr) -> Window:
    """Return the window of a frame that holds each record's rows in turn."""
    end = records.keep(lengths.cum_sum())
    return Window(records, rows, rows.index, owners, records.bind(end - lengths), end)
