"""Gives rows with equal keys one number: the position of the first of them."""

from __future__ import annotations

import operator
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import polars as pl

from openassert.plan.frames import INDEX, Frame, Store, name_of
from openassert.plan.values.quantities import aligned, equality_key, sort_key
from openassert.plan.values.value import Value

KeyPairs = Sequence[tuple[Value, Value]]


@dataclass(frozen=True, eq=False)
class Crowd:
    """The rows that may share their keys with another. The rest are surely alone."""

    frame: Frame  # a row for each of them, in their order
    members: pl.Expr  # for each of those, its position in the table
    firsts: pl.Expr  # and the position of the first with its keys
    holds: pl.Expr  # for each row of the table, whether it is one of them
    slot: pl.Expr  # and where; null if it is not


def crowd_of(frame: Frame, keys: Sequence[pl.Expr]) -> Crowd:
    keys = sorted(keys, key=name_of)
    # Most rows of an audit are alone in their group. A hash shows which, far faster than grouping.
    hashes = frame.keep(reduce(operator.xor, (key.hash(seed) for seed, key in enumerate(keys))))
    ascending = frame.keep(hashes.sort())
    repeated = ascending.filter(ascending == ascending.shift())
    shared = frame.keep(hashes.is_in(repeated.implode()))

    def group(store: Store) -> pl.LazyFrame:
        named = {f"key {n}": key for n, key in enumerate(keys)}
        rows = store.view(frame, at=frame.index, shared=shared, **named).filter("shared")
        return rows.select("at", first=pl.col("at").min().over(list(named))).with_row_index()

    index, members, firsts = frame.plan.step("group", [frame.index, shared, *keys], group, width=3)
    slot = frame.keep(pl.when(shared).then(shared.cum_sum() - 1))
    return Crowd(Frame(frame.plan, index, frame.max_rows), members, firsts, shared, slot)


def first_of_kind(frame: Frame, keys: Sequence[pl.Expr]) -> pl.Expr:
    """Number rows by their keys, with null as a value like any other."""
    if not keys:
        return frame.bind(pl.lit(0, INDEX))
    crowd = crowd_of(frame, keys)
    return frame.keep(frame.take(crowd.slot, crowd.frame, crowd.firsts).fill_null(frame.index))


def own_crowd(rows: Frame, keys: KeyPairs) -> Crowd:
    """Return the crowd behind `shared_groups`, for keys that are the same on both sides."""
    return crowd_of(rows, [equality_key(aligned(pair)[0]) for pair in keys])


def _known(groups: pl.Expr, frame: Frame, keys: Sequence[Value]) -> pl.Expr:
    doubtful = [key.unknown for key in keys if key.reasons]
    return frame.bind(pl.when(~pl.any_horizontal(doubtful)).then(groups)) if doubtful else groups


def shared_groups(rows: Frame, records: Frame, keys: KeyPairs) -> tuple[pl.Expr, pl.Expr]:
    """Return each row's group, and the group that each record matches; null for none."""
    if any(side.void for pair in keys for side in pair):
        return rows.bind(pl.lit(None, INDEX)), records.bind(pl.lit(None, INDEX))
    sides = [aligned(pair) for pair in keys]
    theirs, ours = ([equality_key(pair[side]) for pair in sides] for side in (0, 1))
    row_groups = _known(first_of_kind(rows, theirs), rows, [pair[0] for pair in keys])
    if not keys:
        return row_groups, first_of_kind(records, [])
    if rows is records and list(map(name_of, theirs)) == list(map(name_of, ours)):
        return row_groups, row_groups

    def join(store: Store) -> pl.LazyFrame:
        names = [f"key {n}" for n in range(len(keys))]
        left = store.view(records, **dict(zip(names, ours, strict=True)))
        right = store.view(
            rows, at=rows.index, group=row_groups, **dict(zip(names, theirs, strict=True))
        )
        firsts = right.filter(pl.col("at") == pl.col("group"))
        return left.join(firsts, on=names, how="left", maintain_order="left").select("group")

    needs = [records.index, rows.index, row_groups, *theirs, *ours]
    return row_groups, rows.plan.step("join", needs, join)[0]


def ordinals(values: Sequence[Value], room: int) -> tuple[list[pl.Expr], int]:
    """Return integers, within the returned bound, that order as values from several frames do."""
    values = aligned(values)
    real = [value for value in values if not value.void]
    nothing = pl.lit(None, pl.Int64)
    bound = max((room if value.bound is None else value.bound for value in real), default=0)
    if bound < room:
        return [nothing if value.void else value.data for value in values], bound
    plan, keys = values[0].frame.plan, [sort_key(value) for value in real]
    indexes = [value.frame.index for value in real]

    def rank(store: Store) -> pl.LazyFrame:
        stacked = pl.concat(store.view(v.frame, key=key) for v, key in zip(real, keys, strict=True))
        return stacked.select(pl.col("key").rank("dense").cast(pl.Int64))

    (ranks,) = plan.step("rank", [*indexes, *keys], rank)

    def share(at: int) -> pl.Expr:
        def build(store: Store) -> pl.Expr:
            offset = sum(store.series(index).len() for index in indexes[:at])
            return pl.lit(store.series(ranks)).gather(indexes[at] + offset)

        return plan.derive((name_of(ranks), at), build, [indexes[at]], [ranks, *indexes])

    shares = (share(at) for at in range(len(real)))
    bound = sum(value.frame.max_rows for value in real)
    return [nothing if value.void else next(shares) for value in values], bound
