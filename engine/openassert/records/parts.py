"""One source's share of a table, and the steps that every kind of source takes to it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace

import polars as pl

from openassert.language.cells import ROW, unreadable_name
from openassert.language.schema import ColumnSchema
from openassert.language.types import DATE, MONEY, NUMERIC, TEXT, TIMESTAMP
from openassert.records.cells.context import Cells, ColumnContext
from openassert.records.cells.json_text import JsonCells, as_written
from openassert.records.layout.datev import DATEV
from openassert.records.matching.headers import HeaderMatch
from openassert.records.matching.sides import CREDIT, SIGN, role_name
from openassert.records.misfits import check_fit
from openassert.records.options import ReadOptions
from openassert.records.reports import PrintedTotal, SetAside
from openassert.records.source import Grid, RawColumn, Scan, Source

_SAMPLE_ROWS = 500


def currency_name(column: str) -> str:
    """Name the column that holds the currency marked in each amount, until that is checked."""
    return f"{column}#currency"


def written_name(column: str) -> str:
    return f"{column}#written"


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
    notes: list[str] = field(default_factory=list)

    @property
    def columns(self) -> list[tuple[ColumnSchema, int]]:
        """Return the columns to read, each with its header's position.

        A debit, a credit and an indicator are each read as a column, and joined afterwards.
        """
        found = []
        for column in self.match.table.columns:
            given = self.options.placeholders.get(f"{self.match.table.name}.{column.name}", ())
            texts = (*column.placeholders, *((given,) if isinstance(given, str) else given))
            whole = replace(column, placeholders=tuple(str(text).strip() for text in texts))
            roles = self.match.roles.get(column.name, {})
            if column.name in self.match.positions and CREDIT not in roles:
                found.append((whole, self.match.positions[column.name]))
            for role, position in roles.items():
                name = role_name(column.name, role)
                # Spreadsheets show the side that is not used as a dash.
                side = replace(whole, name=name, placeholders=(*whole.placeholders, "-"))
                found.append((ColumnSchema(name, TEXT) if role == SIGN else side, position))
        return found

    @property
    def is_datev(self) -> bool:
        return self.source.opened.layout.get("format") == DATEV

    def context(self, column: ColumnSchema, raw: Callable[[int], RawColumn]) -> ColumnContext:
        def neighbours() -> Iterator[tuple[str, pl.Series]]:
            # Only the book can tell an amount from the account 4400.10, or a date from a sort code.
            kin = NUMERIC if column.type in NUMERIC else (DATE, TIMESTAMP)
            for other, position in self.columns:
                if other.type not in kin or other.name == column.name:
                    continue
                cells = raw(position)
                if isinstance(cells, JsonCells):
                    cells = as_written(cells.text.filter(cells.text.str.starts_with('"')))
                if cells.dtype == pl.String:
                    yield self.match.heading.names[position], cells

        options = self.options
        if self.is_datev:
            options = replace(options, dates="dmy", decimal=options.decimal or "comma")
        place = next(place for other, place in self.columns if other.name == column.name)
        self.contexts[column.name] = ColumnContext(
            file=self.source.name,
            header=self.match.heading.names[place],
            options=options,
            timezone=self.timezone,
            sensitive=column.sensitive,
            separator=self.source.opened.layout.get("separator", ""),
            neighbours=neighbours,
            placeholders=column.placeholders,
            marks=[] if column.type == MONEY else None,
        )
        return self.contexts[column.name]

    def bare_context(self, header: str = "") -> ColumnContext:
        """Return how cells are read when neither the book nor their neighbours have a say."""
        return ColumnContext(self.source.name, header, self.options, self.timezone)

    def unused_headers(self) -> dict[str, int]:
        used = {position for _, position in self.columns}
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

    def whole(self, position: int) -> RawColumn:
        content = self.source.opened.content
        if isinstance(content, Grid):
            return content.cells[str(position)].slice(self.match.heading.row)
        if isinstance(content, Scan):
            cells, _ = list(content.columns.values())[position]
            return content.frame.select(cells).collect().to_series()
        return content.column(position)

    def marks(self) -> list[pl.Series]:
        """Return the currencies marked in the amounts that were read, and the amounts' text."""
        return [
            marks[part].alias(named(name))
            for name, context in self.contexts.items()
            for marks in context.marks or ()
            for part, named in (("currency", currency_name), ("written", written_name))
        ]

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
