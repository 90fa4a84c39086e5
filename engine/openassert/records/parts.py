"""One source's share of a table, and the steps that every kind of source takes to it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field

import polars as pl

from openassert.language.cells import ROW, unreadable_name
from openassert.language.schema import ColumnSchema
from openassert.records.cells.context import Cells, ColumnContext
from openassert.records.cells.json_text import JsonCells, as_written
from openassert.records.matching.headers import HeaderMatch
from openassert.records.misfits import check_fit
from openassert.records.options import ReadOptions
from openassert.records.reports import PrintedTotal, SetAside
from openassert.records.source import Grid, RawColumn, Scan, Source

_SAMPLE_ROWS = 500


@dataclass(frozen=True, eq=False)
class Part:
    frame: pl.LazyFrame  # the typed columns and `ROW`
    rows: int
    set_aside: tuple[SetAside, ...] = ()
    blank_rows: int = 0
    printed_totals: tuple[PrintedTotal, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, eq=False)
class Job:
    """A source to be read as a table."""

    source: Source
    match: HeaderMatch
    options: ReadOptions
    timezone: str
    contexts: dict[str, ColumnContext] = field(default_factory=dict)  # by the book's column

    @property
    def columns(self) -> list[tuple[ColumnSchema, int]]:
        """Return the book's columns that were found, each with its header's position."""
        positions = self.match.positions
        return [(c, positions[c.name]) for c in self.match.table.columns if c.name in positions]

    def context(self, column: ColumnSchema, raw: Callable[[int], RawColumn]) -> ColumnContext:
        def neighbours() -> Iterator[pl.Series]:
            for position in range(len(self.match.heading.written)):
                cells = raw(position)
                if isinstance(cells, JsonCells):
                    cells = as_written(cells.text.filter(cells.text.str.starts_with('"')))
                if cells.dtype == pl.String:
                    yield cells

        self.contexts[column.name] = ColumnContext(
            file=self.source.name,
            header=self.match.headers[column.name],
            options=self.options,
            timezone=self.timezone,
            sensitive=column.sensitive,
            separator=self.source.opened.layout.get("separator", ""),
            neighbours=neighbours,
        )
        return self.contexts[column.name]

    def unused_headers(self) -> dict[str, int]:
        used = set(self.match.positions.values())
        names = enumerate(self.match.heading.names)
        return {header: position for position, header in names if position not in used}

    def sample(self, position: int) -> RawColumn:
        """Return the first cells under a header."""
        content = self.source.opened.content
        if isinstance(content, Grid):
            below = content.cells[str(position)].slice(self.match.heading.row)
            return below.drop_nulls().head(_SAMPLE_ROWS)
        if isinstance(content, Scan):
            cells, _ = list(content.columns.values())[position]
            return content.frame.select(cells).head(_SAMPLE_ROWS).collect().to_series()
        return content.column(position).head(_SAMPLE_ROWS)

    def check_fits(self, read: Mapping[str, Cells]) -> None:
        def unused() -> Iterator[tuple[str, RawColumn]]:
            return ((header, self.sample(place)) for header, place in self.unused_headers().items())

        for column, _ in self.columns:
            if column.name in read:
                context = self.contexts[column.name]
                check_fit(read[column.name], self.match.table.name, column, context, unused)


def frame_of(read: Mapping[str, Cells], row_numbers: pl.Series) -> pl.DataFrame:
    columns = {}
    for name, cells in read.items():
        columns[name] = cells.values
        if cells.unreadable is not None and cells.unreadable.count():
            columns[unreadable_name(name)] = cells.unreadable
    return pl.DataFrame({**columns, ROW: row_numbers})
