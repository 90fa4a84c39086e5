"""Collects typed tables, and measures what a plan wants to know of their columns."""

from __future__ import annotations

from dataclasses import dataclass

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import unreadable_name
from openassert.plan.supply import ColumnProfile, TableProfile
from openassert.records import InputReport, TypedTable
from openassert.run.executor import collect


@dataclass(frozen=True)
class LoadedTable:
    cells: pl.DataFrame
    profile: TableProfile
    inputs: tuple[InputReport, ...]
    context: frozenset[str] = (
        frozenset()
    )  # the inputs that are only matched against; they come last

    @property
    def audited(self) -> int:
        """How many records get results."""
        return sum(report.rows for report in self.inputs if report.file not in self.context)


def load(table: TypedTable, context: frozenset[str] = frozenset()) -> LoadedTable:
    try:
        (cells,) = collect([table.frame])
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        # A Parquet file's pages are first read here.
        files = ", ".join(report.file for report in table.inputs)
        cause = str(error).splitlines()[0]
        raise InputError(f"{files} is damaged and cannot be read: {cause}") from error
    columns = {name: _profile(cells, name) for name in table.supplied}
    return LoadedTable(cells, TableProfile(cells.height, columns), table.inputs, context)


def _profile(cells: pl.DataFrame, name: str) -> ColumnProfile:
    column, raw = cells[name], cells.get_column(unreadable_name(name), default=None)
    largest = None
    if column.dtype.is_decimal() or column.dtype.is_temporal():
        integers = column.to_physical()
        ends = [end for end in (integers.min(), integers.max()) if isinstance(end, int)]
        largest = max(map(abs, ends), default=0)
    has_unreadable = raw is not None and raw.null_count() < cells.height
    return ColumnProfile(column.dtype, column.has_nulls(), has_unreadable, largest)
