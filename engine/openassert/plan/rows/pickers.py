"""The forms that give a row: links, `first`, `last` and `pair`."""

from __future__ import annotations

from dataclasses import replace

import polars as pl

from openassert.language.reasons import Reason
from openassert.language.terms import Over
from openassert.plan.rows.aggregates import any_member, decided
from openassert.plan.rows.grouping import shared_groups
from openassert.plan.rows.locating import locate
from openassert.plan.rows.ranking import nth_member
from openassert.plan.rows.selecting import Sides
from openassert.plan.rows.selection import Selection, Stretches
from openassert.plan.values.logic import all_of, any_of, known, negated, possibly, surely
from openassert.plan.values.quantities import sort_key
from openassert.plan.values.value import (
    BLANK_CELL,
    Value,
    computed,
    constant,
    mask_of,
    unknown_with,
)

_NOT_ONE = Reason.NO_MATCH | Reason.AMBIGUOUS_MATCH


def _row(position: pl.Expr, found: Value, tied: pl.Expr) -> Value:
    """Return a row that is known where one was found and no other ties with it."""
    frame = found.frame
    why = (
        pl.when(found.data)
        .then(mask_of(Reason.AMBIGUOUS_MATCH))
        .otherwise(mask_of(Reason.NO_MATCH))
    )
    data = frame.keep(pl.when(found.data & ~tied.fill_null(False)).then(position))
    return Value(frame, data, int(_NOT_ONE), frame.bind(why))


def unknown_row(unknown: Value) -> Value:
    return replace(unknown, present=unknown)


def exact_keys(sides: Sides) -> list[tuple[Value, Value]]:
    """Return the keys, with each amount's currency as one more."""
    return [*sides.keys, *filter(None, map(sides.currencies, sides.keys))]


def link(sides: Sides) -> Value:
    rows, records, keys = sides.rows.frame, sides.records.frame, exact_keys(sides)
    row_group, group = shared_groups(rows, records, keys)
    found = Value(records, records.bind(group.is_not_null()))
    row = _row(group, found, records.take(group, rows, pl.len().over(row_group)) > 1)
    # A blank `by` surely names no row; any other unknown might name one.
    named = [
        computed([key], pl.when(~key.unknown | key.is_cell(BLANK_CELL)).then(True))
        for _, key in keys
        if key.reasons and (key.why is not None or key.reasons != BLANK_CELL)
    ]
    sound = all_of(records, named)
    return replace(unknown_with(row, sound), present=unknown_with(found, sound))


def _ties(selection: Selection, order: Value | None, row: pl.Expr, nth: pl.Expr) -> pl.Expr:
    """Say whether the nth member, if there is one, has the same place in the order as `row`."""
    other = nth_member(selection, order, nth)
    if order is None:
        return other.is_not_null()
    ours, theirs = (selection.records.take(at, order.frame, sort_key(order)) for at in (row, other))
    return other.is_not_null() & ours.eq_missing(theirs)


def end_of(over: Over, selection: Selection, tie: Value | None) -> Value:
    """Return the first or last member. `tie` says whether a row shares the record's own place."""
    assert over.term is not None and selection.table_row is not None
    records, order, last = selection.records, selection.rows(over.term), selection.count - 1
    best, runner_up = (pl.lit(0), pl.lit(1)) if over.function == "first" else (last, last - 1)
    member = nth_member(selection, order, best)
    position = records.take(member, order.frame, selection.table_row)
    found = Value(records, records.bind(selection.count > 0))
    row = _row(position, found, _ties(selection, order, member, runner_up))
    present, needed = any_member(selection), [selection.known_members(order)]
    if tie is not None:
        untied = computed([tie], pl.when(~possibly(tie)).then(True), Reason.AMBIGUOUS_MATCH)
        present = any_of(records, [present, negated(untied)])
        needed.append(untied)
    return replace(decided(selection, row, *needed), present=present)


def _ranked(on_side: Value, order: Value | None) -> Value:
    """Return whether each takes part in a pairing; unknown if it has no place in the order."""
    if order is None or not order.reasons:
        return on_side
    return all_of(on_side.frame, [on_side, known(order)])


def pair(over: Over, sides: Sides) -> Value:
    scope, rows, records = sides.records, sides.rows.frame, sides.records.frame
    keys = exact_keys(sides)
    own_keys, always = [ours for _, ours in keys], constant(records, True)
    own_order = scope(over.record_order) if over.record_order else None
    order = sides.rows(over.term) if over.term else None
    wants = all_of(records, list(map(scope, over.match.on_record)))
    competes = _ranked(wants, own_order)
    offered = _ranked(all_of(rows, list(map(sides.rows, over.match.on_row))), order)

    def rivals(*sides_of_own: str) -> Selection:
        bounds = [(side, own_order) for side in sides_of_own if own_order]
        located = locate(
            records, records, [(k, k) for k in own_keys], own_order if bounds else None, bounds
        )
        return Selection(
            Stretches(located), scope, records.index, competes, always, always, own_keys
        )

    partners = Selection(
        Stretches(locate(rows, records, keys)),
        sides.rows,
        rows.index,
        offered,
        always,
        constant(rows, True),
        own_keys,
    )
    ahead = rivals("<").count if own_order else pl.lit(0)
    through = rivals("<=").count
    partner = nth_member(partners, order, ahead)
    neighbours = (_ties(partners, order, partner, ahead + step) for step in (-1, 1))
    tied = pl.any_horizontal(through - ahead > 1, *neighbours)
    some_served = Value(records, records.bind(surely(wants) & (ahead < partners.count)))
    all_or_none = pl.when(~some_served.data | (through <= partners.count)).then(some_served.data)
    present = computed([some_served], all_or_none, Reason.AMBIGUOUS_MATCH)
    settled = all_of(records, [rivals().settled, partners.settled])
    sound = any_of(records, [Value(records, ~possibly(wants)), settled])
    row = partners.keyed(unknown_with(_row(partner, some_served, tied), sound))
    return replace(row, present=partners.keyed(unknown_with(present, sound)))
