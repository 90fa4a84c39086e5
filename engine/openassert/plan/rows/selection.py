"""The rows that each record's condition selects, surely or possibly."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import polars as pl

from openassert.plan.frames import Frame
from openassert.plan.rows.windows import Located, Window
from openassert.plan.scope import Scope
from openassert.plan.values.logic import possibly, surely
from openassert.plan.values.value import (
    Value,
    computed,
    each_reason,
    either,
    mask_of,
    unknown_with,
)


@dataclass(frozen=True)
class Stretches:
    """The located rows, less those that an `f != g` takes away."""

    found: Located
    less: Located | None = None

    def total(self, weight: pl.Expr | None, *, unplaced: bool = False) -> pl.Expr:
        def over(located: Located) -> pl.Expr:
            windows = located.windows if unplaced else [located.inside]
            return reduce(operator.add, (window.total(weight) for window in windows))

        total = over(self.found) - over(self.less) if self.less else over(self.found)
        return self.found.inside.records.bind(total)

    def reasons_of(self, value: Value, among: pl.Expr, *, unplaced: bool = False) -> pl.Expr:
        """Return the union of a value's reasons over each record's rows."""
        masks = []
        for reason in each_reason(value.reasons):
            has_it = (among & (value.mask & mask_of(reason) != 0)).cast(pl.Int64)
            met = self.total(has_it, unplaced=unplaced) > 0
            masks.append(pl.when(met).then(mask_of(reason)).otherwise(mask_of(0)))
        return either(masks)


def weight_of(value: Value, *, if_unknown: bool) -> pl.Expr | None:
    if value.constant is True:
        return None
    return value.frame.bind((possibly(value) if if_unknown else surely(value)).cast(pl.Int64))


@dataclass(frozen=True, eq=False)
class Selection:
    stretches: Stretches
    rows: Scope  # where a member's terms are lowered
    table_row: pl.Expr | None  # for each of `rows`, its position in the table; None for a list
    belongs: Value  # what the condition asks of the row
    applies: Value  # what it asks of the record
    placed: Value  # unknown where the row's ordered value is
    required: Sequence[Value]  # the record's own keys, or its list
    foreign: Value | None = None  # unknown where a row matches but for its currency

    @property
    def window(self) -> Window:
        return self.stretches.found.inside

    @property
    def records(self) -> Frame:
        return self.window.records

    @property
    def member(self) -> pl.Expr | None:
        return weight_of(self.belongs, if_unknown=False)

    def total(self, weight: pl.Expr | None = None) -> pl.Expr:
        """Sum a weight over the rows that surely belong; with no weight, count them."""
        if weight is None:
            weight = self.member
        else:
            weight = pl.when(surely(self.belongs)).then(weight).fill_null(0)
            weight = self.rows.frame.bind(weight)
        total = self.stretches.total(weight)
        if self.applies.constant is True:
            return total
        return self.records.bind(pl.when(surely(self.applies)).then(total).otherwise(0))

    @cached_property
    def count(self) -> pl.Expr:
        return self.records.keep(self.total())

    @cached_property
    def possible(self) -> pl.Expr:
        total = self.stretches.total(weight_of(self.belongs, if_unknown=True), unplaced=True)
        return self.records.bind(pl.when(possibly(self.applies)).then(total).otherwise(0))

    @cached_property
    def settled(self) -> Value:
        """Return true, or unknown where some row might belong."""
        trouble = computed(
            [self.belongs, self.placed], pl.when(~self.placed.unknown).then(self.belongs.data)
        )
        parts = [trouble, self.applies, *([self.foreign] if self.foreign else [])]
        reasons = reduce(operator.or_, (part.reasons for part in parts))
        if not reasons:
            return Value(self.records, pl.lit(True), constant=True)
        open_ = self.possible > self.count
        why = self.stretches.reasons_of(trouble, possibly(self.belongs), unplaced=True)
        if self.foreign:
            open_ |= possibly(self.applies) & self.foreign.unknown
            why |= self.foreign.mask
        data = self.records.bind(pl.when(~open_).then(True))
        why = self.records.bind(why | self.applies.mask)
        return Value(self.records, data, reasons, why if reasons.bit_count() > 1 else None)

    def known_members(self, value: Value) -> Value:
        """Return true, or unknown where a row that belongs has no such value."""
        if not value.reasons:
            return Value(self.records, pl.lit(True), constant=True)
        data = pl.when(self.total(value.unknown.cast(pl.Int64)) == 0).then(True)
        why = self.stretches.reasons_of(value, surely(self.belongs))
        reasons = computed([value], value.data).reasons
        return Value(self.records, self.records.bind(data), reasons, self.records.bind(why))

    def keyed(self, result: Value) -> Value:
        """Make a result unknown for a record whose own keys are."""
        doubtful = [value for value in self.required if value.reasons]
        if not doubtful:
            return result
        keys = computed(
            doubtful, pl.when(~pl.any_horizontal(v.unknown for v in doubtful)).then(True)
        )
        return unknown_with(result, keys)
