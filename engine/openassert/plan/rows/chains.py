"""`x in chain(...)`: follows rows from one to the next, to any depth.

Each record is paired with every row that its start could lead to. The rest of the condition is
judged on those pairs, and a second walk keeps to the pairs that surely meet it.
"""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from openassert.errors import LimitError
from openassert.language.reasons import Reason
from openassert.language.terms import Over
from openassert.plan.frames import Frame, Store
from openassert.plan.rows.grouping import shared_groups
from openassert.plan.rows.pairs import require_few_pairs
from openassert.plan.rows.selecting import Sides
from openassert.plan.rows.selection import Selection, Stretches
from openassert.plan.rows.windows import Located, sized
from openassert.plan.scope import Context
from openassert.plan.values.comparison import compare
from openassert.plan.values.logic import all_of, is_present, known, possibly, surely
from openassert.plan.values.value import Value, computed, constant, mask_of, unknown_where

LONGEST_CHAIN = 1000


@dataclass(frozen=True)
class _Walk:
    context: Context
    subject: str
    table: str

    def reached(self, starts: pl.DataFrame, steps: pl.DataFrame, on: list[str]) -> pl.DataFrame:
        """Return each `origin` with every `group` that the steps lead to from its start."""
        seen = newest = starts
        for _ in range(LONGEST_CHAIN):
            onward = newest.join(steps, on=on).select("origin", group="next").drop_nulls()
            newest = onward.unique().join(seen, on=["origin", "group"], how="anti")
            if newest.is_empty():
                return seen
            seen = pl.concat([seen, newest])
            self.require_few(seen.height)
        raise LimitError(
            f"`{self.subject}` follows a chain of more than {LONGEST_CHAIN:,} rows of {self.table}."
        )

    def require_few(self, pairs: int) -> None:
        require_few_pairs(pairs, self.context.max_pairs, self.subject, self.table)


def _columns(store: Store, **columns: pl.Expr) -> pl.DataFrame:
    return pl.DataFrame({name: store.series(column) for name, column in columns.items()})


def _pairs(sides: Sides, walk: _Walk, start: pl.Expr, *steps: pl.Expr) -> list[pl.Expr]:
    """Pair each record with the rows ahead of it. Gives the pairs' positions, records and rows."""
    rows, records = sides.rows.frame, sides.records.frame

    def query(store: Store) -> pl.LazyFrame:
        table = _columns(store, row=rows.index, group=steps[0], next=steps[1])
        owners = _columns(store, owner=records.index, origin=start).drop_nulls()
        origins = owners.group_by("origin").len()
        ahead = walk.reached(origins.select("origin", group="origin"), table, ["group"])
        sizes = ahead.join(table.group_by("group").len("rows"), on="group").join(origins, "origin")
        walk.require_few(sizes.select((pl.col("len").cast(pl.Int64) * pl.col("rows")).sum()).item())
        pairs = owners.lazy().join(ahead.join(table, on="group").lazy(), on="origin")
        return pairs.select("owner", "row").sort("owner", "row").with_row_index()

    return records.plan.step("chain", [records.index, rows.index, start, *steps], query, width=3)


def select_chain(over: Over, sides: Sides) -> tuple[Selection, Value]:
    """Return the rows on each record's chain, and for each whether the chain can go on or end."""
    assert over.term is not None
    scope, rows, records = sides.records, sides.rows.frame, sides.records.frame
    walk = _Walk(scope.context, scope.context.subject, str(over.source))
    (own_key, _), *more_keys = sides.keys
    onward_keys = [(own_key, sides.rows(over.term)), *((key, key) for key, _ in more_keys)]
    group, start = shared_groups(rows, records, sides.keys)
    start = records.keep(start)
    steps = [rows.keep(group), rows.keep(shared_groups(rows, rows, onward_keys)[1])]
    index, owners, row = _pairs(sides, walk, start, *steps)
    frame = Frame(records.plan, index, scope.context.max_pairs)
    pairs = scope.within(frame, owners, over.level, Value(frame, row))
    meets = all_of(frame, list(map(pairs, over.match.on_pair)))
    sure, possible = (frame.keep(test(meets) & index.is_not_null()) for test in (surely, possibly))
    here, there = (frame.keep(frame.take(row, rows, step)) for step in steps)

    def query(store: Store) -> pl.LazyFrame:
        table = _columns(store, origin=owners, group=here, next=there, sure=sure, maybe=possible)
        starts = _columns(store, origin=records.index, group=start).drop_nulls()
        reached = walk.reached(starts, table.filter("sure"), ["origin", "group"])
        open_ = table.filter("maybe").select("origin", next="group").unique()
        marked = table.lazy()
        for name, found in (("reached", reached), ("goes_on", open_)):
            flags = found.lazy().with_columns(pl.lit(True).alias(name))
            marked = marked.join(flags, on=found.columns, how="left", maintain_order="left")
        return marked.select(pl.col("reached", "goes_on").fill_null(False))

    needs = [records.index, start, owners, here, there, sure, possible]
    reached, goes_on = records.plan.step("walk", needs, query, width=2)
    first, last = (records.search(records.index, frame, owners, after=end) for end in (False, True))
    window = sized(records, frame, owners, records.bind(last - first))
    selection = Selection(
        Stretches(Located(window, None, group, start)),
        pairs,
        row,
        all_of(frame, [Value(frame, reached), meets]),
        constant(records, True),
        constant(frame, True),
        [ours for _, ours in sides.keys],
    )
    named = is_present(pairs(over.term))
    lost = surely(named) & ~goes_on
    return selection, unknown_where(known(named), lost, mask_of(Reason.NO_MATCH), Reason.NO_MATCH)


def chain_holds(over: Over, sides: Sides) -> Value:
    assert over.term is not None and over.sought is not None
    selection, whole = select_chain(over, sides)
    records, pairs = selection.records, selection.rows
    is_sought = surely(compare("=", pairs(over.term), pairs(over.sought)))
    found = selection.total(is_sought.cast(pl.Int64)) > 0
    starts = pl.when(selection.possible > 0).then(True)
    needed = [selection.settled, selection.known_members(whole), known(sides.records(over.sought))]
    sound = all_of(records, [*needed, Value(records, records.bind(starts), int(Reason.NO_MATCH))])
    data = pl.when(found).then(True).when(~sound.unknown).then(False)
    return selection.keyed(computed([sound], data))
