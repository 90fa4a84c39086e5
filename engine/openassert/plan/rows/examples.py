"""Which rows a link or a condition matched, for evidence."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from openassert.language.terms import Over
from openassert.plan.frames import INDEX
from openassert.plan.rows.chains import select_chain
from openassert.plan.rows.grouping import shared_groups
from openassert.plan.rows.pickers import exact_keys
from openassert.plan.rows.selecting import lower_sides, select
from openassert.plan.rows.selection import Selection, weight_of
from openassert.plan.scope import Scope
from openassert.plan.values.logic import possibly
from openassert.plan.values.value import Value

MOST_EXAMPLES = 5


@dataclass(frozen=True)
class Matched:
    group: pl.Expr  # the position of the first row with the record's match keys
    count: pl.Expr  # the rows that surely match
    doubtful: pl.Expr  # those that might
    examples: list[pl.Expr]  # positions in the table, then nulls


def matched(over: Over, scope: Scope) -> Matched | None:
    """Return None where nothing could be matched, for want of input."""
    if over.function == "link":
        return _linked(over, scope)
    if over.type.table:
        row = scope(over)
        found = row.data.is_not_null().cast(pl.Int64)
        return None if row.void else Matched(row.data, found, pl.lit(0), [row.data])
    if over.function == "chain":
        sides = lower_sides(over, scope)
        selection = sides if isinstance(sides, Value) else select_chain(over, sides)[0]
    else:
        selection = select(over, scope)
    if isinstance(selection, Value) or selection.table_row is None:
        return None
    rows = [
        scope.frame.take(example, selection.rows.frame, selection.table_row)
        for example in _examples(selection)
    ]
    doubtful = selection.possible - selection.count if selection.settled.reasons else pl.lit(0)
    return Matched(selection.stretches.found.group, selection.count, doubtful, rows)


def _linked(over: Over, scope: Scope) -> Matched | None:
    sides = lower_sides(over, scope)
    if isinstance(sides, Value):
        return None
    rows, records = sides.rows.frame, scope.frame
    row_group, group = shared_groups(rows, records, exact_keys(sides))
    following = rows.index.shift(-1).over(row_group)
    examples = [group]
    while len(examples) < MOST_EXAMPLES:
        examples.append(records.take(examples[-1], rows, following))
    count = records.take(group, rows, pl.len().over(row_group)).fill_null(0)
    return Matched(group, count, pl.lit(0), examples)


def _examples(selection: Selection) -> list[pl.Expr]:
    """Walk the rows that are not ruled out, stepping over those that the windows overcount."""
    found, less = selection.stretches.found, selection.stretches.less
    window, weight = found.inside, weight_of(selection.belongs, if_unknown=True)
    records, rows, candidates = window.records, window.rows, window.only(weight)
    start, end = window.before(window.start, weight), window.before(window.end, weight)
    end = records.bind(pl.when(possibly(selection.applies)).then(end).otherwise(0))

    def read(slot: pl.Expr, column: pl.Expr) -> pl.Expr:
        return records.take(pl.when(slot < end).then(slot), rows, column)

    def past_equals(slot: pl.Expr) -> pl.Expr:
        if less is None:
            return slot
        kinds = rows.keep(rows.take(candidates, rows, less.row_group))
        run_ends = pl.when(kinds.ne_missing(kinds.shift(-1))).then(rows.index + 1).backward_fill()
        equal = read(slot, kinds) == less.group
        return records.bind(pl.when(equal).then(read(slot, run_ends)).otherwise(slot))

    def settle(slot: pl.Expr) -> pl.Expr:
        slot = past_equals(slot)
        if found.unplaced is None:
            return slot
        in_gap = slot.is_between(window.before(found.unplaced.end, weight), start)
        return past_equals(records.bind(pl.when(in_gap).then(start).otherwise(slot)))

    slot = window.before(found.unplaced.start, weight) if found.unplaced else start
    examples = []
    for _ in range(MOST_EXAMPLES):
        slot = settle(slot)
        if window.own is not None:
            is_own = (read(slot, candidates) == window.own).fill_null(False)
            slot = settle(records.bind(slot + is_own.cast(pl.Int64)))
        examples.append(read(slot, candidates).cast(INDEX))
        slot = records.bind(slot + 1)
    return examples
