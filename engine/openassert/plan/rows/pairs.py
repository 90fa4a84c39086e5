"""Frames that hold a row for each record and each of its candidates."""

from __future__ import annotations

import operator
from functools import reduce

import polars as pl

from openassert.errors import LimitError
from openassert.plan.frames import INDEX, Frame, Store
from openassert.plan.rows.windows import Located, Window, sized
from openassert.plan.scope import Context
from openassert.plan.values.value import Value

_MOST_ROWS = 2**32 - 1


def require_few_pairs(total: int, limit: int, subject: str, table: str) -> None:
    if total > min(limit, _MOST_ROWS):
        raise LimitError(
            f"`{subject}` would compare {total:,} pairs of rows from {table}, and the limit is "
            f"{limit:,}. Narrow it with a match key such as same(...) or a bound on a date, "
            "or raise the limit with --max-pairs."
        )


def pairs_within(
    located: Located, wanted: pl.Expr, context: Context, table: str
) -> tuple[Window, pl.Expr]:
    """Pair each wanted record with the rows in its windows. Returns each pair's row too."""
    windows, limit, subject = located.windows, context.max_pairs, context.subject
    records, rows = located.inside.records, located.inside.rows
    sizes = reduce(operator.add, (window.end - window.start for window in windows))
    lengths = records.keep(pl.when(wanted).then(sizes).otherwise(0))
    ends = {
        f"{n} {end}": getattr(w, end) for n, w in enumerate(windows) for end in ("start", "end")
    }

    def query(store: Store) -> pl.LazyFrame:
        require_few_pairs(int(store.series(lengths).sum()), limit, subject, table)
        places = [pl.int_ranges(f"{n} start", f"{n} end", dtype=INDEX) for n in range(len(windows))]
        view = store.view(records, owner=records.index, length=lengths, **ends)
        listed = view.filter(pl.col("length") > 0).select("owner", place=pl.concat_list(places))
        return listed.explode("place").with_row_index()

    needs = [records.index, lengths, *ends.values()]
    index, owners, places = records.plan.step("pairs", needs, query, width=3)
    frame = Frame(records.plan, index, min(limit, records.max_rows * rows.max_rows))
    row = frame.keep(frame.take(places, rows, located.inside.order))
    return sized(records, frame, owners, lengths), row


def list_members(items: Value) -> tuple[Window, pl.Expr, pl.Expr]:
    """Give each member of each record's list a row. Returns their cells and places too."""
    records = items.frame
    lists = records.keep(items.data)
    lengths = records.keep(lists.list.len().fill_null(0).cast(pl.Int64))

    def query(store: Store) -> pl.LazyFrame:
        view = store.view(records, owner=records.index, cells=lists, length=lengths)
        listed = view.filter(pl.col("length") > 0)
        listed = listed.select("owner", "cells", at=pl.int_ranges(0, "length"))
        return listed.explode("cells", "at").with_row_index()

    index, owners, cells, at = records.plan.step(
        "members", [records.index, lists, lengths], query, 4
    )
    return sized(records, Frame(records.plan, index, _MOST_ROWS), owners, lengths), cells, at
