"""An opened input, in one of the three shapes that every format is brought to."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

import polars as pl

from openassert.records.cells.json_text import JsonCells

RawColumn = pl.Series | JsonCells


def numbered_from_one(count: int) -> pl.Series:
    return pl.int_range(1, count + 1, dtype=pl.UInt32, eager=True)


@dataclass(frozen=True, eq=False)
class TypedCells:
    """What a sheet's cells are, beyond their text. Each is by the grid's column, row for row."""

    numbers: Mapping[str, pl.Series]  # floats, null where the cell is no number
    clocks: Mapping[str, pl.Series]  # date cells early enough to be elapsed times, as h:mm:ss
    from_1904: bool


@dataclass(frozen=True, eq=False)
class Grid:
    """Trimmed text, null where blank, with a row for each row that a spreadsheet would show."""

    cells: pl.DataFrame
    # How many fields each row was written with. None where all have as many, or only one.
    widths: pl.Series | None = None
    typed: TypedCells | None = None


@dataclass(frozen=True, eq=False)
class Scan:
    """Typed columns, not yet read."""

    frame: pl.LazyFrame
    columns: Mapping[str, tuple[pl.Expr, pl.DataType]]  # by header, nested fields included
    rows: int


@dataclass(frozen=True, eq=False)
class Objects:
    """Columns whose cells may each have a type of their own."""

    column: Callable[[int], RawColumn]  # by the header's position
    row_numbers: pl.Series


@dataclass(frozen=True)
class Heading:
    """A row of headers."""

    written: tuple[str, ...]
    row: int = 0  # from 1 in a grid

    @property
    def names(self) -> tuple[str, ...]:
        """Give each header a name of its own, so that a mapping can pick any of them."""
        names: dict[str, None] = {}
        for position, header in enumerate(self.written, 1):
            name = base = header or f"column {position}"
            repeat = 1
            while name in names:
                repeat += 1
                name = f"{base} ({repeat})"
            names[name] = None
        return tuple(names)


@dataclass(frozen=True, eq=False)
class Opened:
    content: Grid | Scan | Objects
    heading: Heading
    layout: Mapping[str, str]
    notes: tuple[str, ...] = ()
    # Other rows of a grid that could be its header. A book's column names may decide for one.
    other_headings: tuple[Heading, ...] = ()


@dataclass(frozen=True)
class Sheet:
    name: str
    hidden: bool
    among_others: bool  # nobody picked it from its workbook's several
    in_folder: bool = False  # nobody picked the workbook either


@dataclass(frozen=True, eq=False)
class Source:
    """One file, sheet or frame."""

    name: str
    path: Path | None
    table: str | None  # as the caller gave it
    opened: Opened = field(repr=False)
    in_folder: bool = False  # found in a folder or a workbook, so it need not fit a table
    fault: str | None = None  # why a file in a folder could not be opened
    sheet: Sheet | None = None

    @property
    def headers(self) -> tuple[str, ...]:
        return self.opened.heading.names
