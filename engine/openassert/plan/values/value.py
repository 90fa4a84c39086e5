"""A column of values, any of which may be unknown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from openassert.language.reasons import Reason
from openassert.plan.frames import Frame, name_of

MASK = pl.UInt16
# Beside BLANK or UNREADABLE: this is the cell itself, not something computed from it.
CELL = 1 << 15
BLANK_CELL = int(Reason.BLANK) | CELL
UNREADABLE_CELL = int(Reason.UNREADABLE) | CELL


@dataclass(frozen=True, eq=False)
class Value:
    frame: Frame
    data: pl.Expr  # null exactly where the value is unknown
    reasons: int = 0  # every reason that can occur; 0 if the value is always known
    why: pl.Expr | None = None  # where `data` is null, its reasons; None if always `reasons`
    void: bool = False  # never known, and of no particular type
    constant: Any = None  # `data`, where it is a literal

    # A quantity is the integer `data` over a power of ten. Where `bound` limits the integers, one
    # `scale` serves all rows and nothing can overflow. Otherwise each row has its own `places`.
    scale: int = 0
    bound: int | None = None
    places: pl.Expr | None = None
    daily: bool = False  # a date or duration that counts days, where other times count seconds
    currency: Value | None = None  # empty text mixes with any
    partial: bool = False  # a currency that may be empty on some rows only
    sources: tuple[tuple[Value, Value], ...] = ()  # for a chosen currency: (where, from which cell)

    present: Value | None = None  # for a row, whose `data` is its position
    raw: pl.Expr | None = None  # the text of an unreadable cell
    dtype: Any = None  # for a list or nested value, whose members are held as cells
    members: tuple[Value, ...] = ()  # for a list that is written out
    items: tuple[Value, ...] = ()  # for a tuple

    @property
    def is_quantity(self) -> bool:
        return self.bound is not None or self.places is not None

    @property
    def unknown(self) -> pl.Expr:
        return self.data.is_null() if self.reasons else pl.lit(False)

    @property
    def own_why(self) -> pl.Expr:
        return mask_of(self.reasons) if self.why is None else self.why

    @property
    def mask(self) -> pl.Expr:
        """The reasons that this value passes to what is computed from it; 0 where it is known."""
        if not self.reasons:
            return mask_of(0)
        why = mask_of(self.reasons & ~CELL) if self.why is None else self.why & mask_of(CELL - 1)
        return self.frame.bind(pl.when(self.unknown).then(why).otherwise(mask_of(0)))

    def is_cell(self, state: int) -> pl.Expr:
        if self.reasons & state != state:
            return pl.lit(False)
        return self.unknown & (self.own_why == state)

    def same_as(self, other: Value) -> bool:
        """Say whether both are surely equal on every row."""
        return self.data.meta.eq(other.data) and self.scale == other.scale

    def moved(self, frame: Frame, move: Callable[[pl.Expr], pl.Expr]) -> Value:
        def column(expression: pl.Expr | None) -> Any:
            is_literal = expression is None or not expression.meta.root_names()
            return expression if is_literal or expression is None else move(expression)

        return replace(
            self,
            frame=frame,
            data=column(self.data),
            why=column(self.why),
            places=column(self.places),
            raw=column(self.raw),
            currency=self.currency and self.currency.moved(frame, move),
            sources=tuple((a.moved(frame, move), b.moved(frame, move)) for a, b in self.sources),
            present=self.present and self.present.moved(frame, move),
            members=tuple(member.moved(frame, move) for member in self.members),
            items=tuple(item.moved(frame, move) for item in self.items),
        )

    def taken(self, frame: Frame, positions: pl.Expr) -> Value:
        """Return the value at positions that are all known, or whose result nobody reads."""
        return self.moved(frame, lambda column: frame.take(positions, self.frame, column))

    def behind(self, row: Value) -> Value:
        """Return the value in a row that may be unknown."""
        if row.frame is self.frame and name_of(row.frame.bind(row.data)) == name_of(
            row.frame.index
        ):
            return self
        found = self.taken(row.frame, row.data)
        if not row.reasons:
            return found
        currency = self.currency
        if currency and currency.constant is None:
            found = replace(found, currency=currency.behind(row))
        return replace(
            unknown_with(found, row),
            sources=tuple((where.behind(row), cell.behind(row)) for where, cell in self.sources),
            present=self.present and self.present.behind(row),
        )


def mask_of(reasons: int) -> pl.Expr:
    return pl.lit(int(reasons), MASK)


def constant(frame: Frame, value: str | bool) -> Value:
    return Value(frame, pl.lit(value), constant=value)


def void(frame: Frame, reasons: int, why: pl.Expr | None = None) -> Value:
    return Value(frame, pl.lit(None), int(reasons), why, void=True)


def either(masks: Sequence[pl.Expr]) -> pl.Expr:
    """Return the union of some masks, as a shallow tree."""
    if len(masks) <= 1:
        return masks[0] if masks else mask_of(0)
    return either(masks[: len(masks) // 2]) | either(masks[len(masks) // 2 :])


def each_reason(reasons: int) -> list[int]:
    return [int(reason) for reason in Reason if reasons & reason]


def computed(operands: Sequence[Value], data: pl.Expr, fails: int = 0, **shape: Any) -> Value:
    """Return a result that is null only where an operand is, or for the reason `fails`."""
    frame, doubtful = operands[0].frame, [operand for operand in operands if operand.reasons]
    reasons = int(fails)
    for operand in doubtful:
        reasons |= operand.reasons & ~CELL
    why = None
    if reasons.bit_count() > 1:
        why = frame.bind(either([operand.mask for operand in doubtful]))
        if fails:
            why = frame.bind(pl.when(why == 0).then(mask_of(fails)).otherwise(why))
    return Value(frame, frame.bind(data), reasons, why, **shape)


def void_from(operands: Sequence[Value]) -> Value | None:
    """Return the result of a strict operation if one of its operands is never known."""
    if not any(operand.void for operand in operands):
        return None
    result = computed(operands, pl.lit(None))
    return void(result.frame, result.reasons, result.why)


def unknown_where(value: Value, condition: pl.Expr, why: pl.Expr, reasons: int) -> Value:
    """Make a value unknown, for these reasons alone, where a condition holds."""
    if not reasons:
        return value
    frame, reasons = value.frame, int(reasons) & ~CELL
    condition = frame.bind(condition)
    one_reason = (value.reasons | reasons).bit_count() == 1
    why = pl.when(condition).then(why).otherwise(value.own_why)
    return replace(
        value,
        data=value.data if value.void else frame.bind(pl.when(~condition).then(value.data)),
        reasons=value.reasons | reasons,
        why=None if one_reason else frame.bind(why),
        constant=None,
    )


def unknown_with(value: Value, doubt: Value) -> Value:
    """Make a value unknown wherever another is, for the other's reasons alone."""
    return unknown_where(value, doubt.unknown, doubt.mask, doubt.reasons)


def needing(value: Value, others: Sequence[Value]) -> Value:
    """Make a value unknown wherever any of the others is."""
    others = [other for other in others if other.reasons]
    if not others:
        return value
    known = ~pl.any_horizontal(other.unknown for other in others)
    result = computed([value, *others], pl.when(known).then(value.data))
    data = value.data if value.void else result.data
    return replace(value, data=data, reasons=result.reasons, why=result.why, constant=None)
