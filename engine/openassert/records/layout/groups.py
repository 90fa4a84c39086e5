"""Finds the headings of groups: a name alone on a row, which a total below it repeats."""

from collections.abc import Sequence

import polars as pl

from openassert.language.cells import ROW
from openassert.records.layout.furniture import FILLED
from openassert.records.layout.labels import GROUP_LABEL
from openassert.records.reports import SetAside


def find_group_headings(
    rows: pl.DataFrame, columns: Sequence[str], totals: Sequence[SetAside]
) -> list[SetAside]:
    if not totals or len(columns) < 2 or not (rows[FILLED] == 1).any():
        return []
    is_total = pl.col(ROW).is_in([total.row for total in totals])
    first = pl.coalesce(columns)
    label = first.str.extract_groups(GROUP_LABEL)
    name = pl.coalesce(label.struct["after"], label.struct["before"])
    closing = rows.filter(is_total).select(ROW, name=name, closes=True)
    alone = rows.filter(pl.col(FILLED) == 1, ~is_total).select(ROW, name=first, closes=False)
    both = pl.concat([alone, closing]).drop_nulls("name").sort(ROW)
    # A total closes one heading, the nearest, so a record that only gives the same name stays.
    headings = both.filter(~pl.col("closes") & pl.col("closes").shift(-1).over("name"))
    return [SetAside(row, "group_heading") for row in headings[ROW]]


def carried_down(
    cells: pl.Series, numbers: pl.Series, set_aside: Sequence[SetAside]
) -> pl.Series | None:
    """Give each record its group's heading, in a column that says nothing else."""
    headings = [aside.row for aside in set_aside if aside.reason == "group_heading"]
    if not headings:
        return None
    is_heading = numbers.is_in(headings)
    is_aside = numbers.is_in([aside.row for aside in set_aside])
    if cells.filter(~is_aside).count() or not cells.filter(is_heading).count():
        return None
    # Any other filled cell is a total's label, which ends the group.
    names = pl.select(pl.when(is_heading).then(cells).when(cells.is_not_null()).then(pl.lit("")))
    return names.to_series().forward_fill().replace("", None)
