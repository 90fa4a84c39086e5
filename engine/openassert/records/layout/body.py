"""Cuts a grid down to the rows below its header that hold data."""

from collections.abc import Collection
from dataclasses import dataclass

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import ROW
from openassert.records.layout.furniture import FILLED, find_furniture
from openassert.records.reports import SetAside, name_rows
from openassert.records.source import Grid, Heading

_MANY_SHIFTED = 5
_SPLIT_AMOUNT = r"(?:^|\t)[^\w\t]*[0-9]{1,3}\t[0-9]{3}\.[0-9]{2}\b"


@dataclass(frozen=True, eq=False)
class Body:
    cells: pl.DataFrame  # the grid's columns that are named or filled, `ROW` and `FILLED`
    set_aside: list[SetAside]
    blank_rows: int
    shifted: pl.Series | None  # rows whose cells may stand under the wrong headers
    notes: list[str]

    @property
    def columns(self) -> list[str]:
        return [name for name in self.cells.columns if name not in (ROW, FILLED)]


def find_body(
    grid: Grid, heading: Heading, typed: Collection[str], name: str, *, known_titles: bool = False
) -> Body:
    """`typed` names the grid's columns that the book reads as something other than text."""
    used = [
        column.name
        for position, column in enumerate(grid.cells)
        if position < len(heading.written) or column.null_count() < column.len()
    ]
    filled = pl.sum_horizontal(pl.col(used).is_not_null()).cast(pl.UInt32).alias(FILLED)
    rows = grid.cells.select(*used, filled).with_row_index(ROW, offset=1)
    titles = rows.head(heading.row - 1).filter(pl.col(FILLED) > 0)
    below = rows.slice(heading.row)
    blank_rows = int((below[FILLED] == 0).sum())
    if blank_rows:
        below = below.filter(pl.col(FILLED) > 0)
    furniture = find_furniture(below, titles, heading, used, typed)
    if furniture:
        below = below.filter(~pl.col(ROW).is_in([aside.row for aside in furniture]))
    set_aside = [SetAside(row, "title") for row in titles[ROW]] + furniture
    full = titles.filter(pl.col(FILLED) >= max(len(heading.written), 3))[ROW].to_list()
    doubt = "set aside as a title, though as full as a record; see --header-row"
    notes = [f"{name_rows(full)}: {doubt}"] if full and not known_titles else []
    shifted = _shifted(grid, below, heading)
    if shifted is None or not shifted.any():
        return Body(below, set_aside, blank_rows, None, notes)
    fault = f"{name_rows(below[ROW].filter(shifted).to_list())}: more cells than the header has"
    if shifted.all() or (shifted.sum() >= _MANY_SHIFTED and shifted.sum() * 2 > below.height):
        raise InputError(
            f"{name}, {fault}. Put quotes around cells that hold the separator, name every "
            "column, or give the header's row with --header-row."
        )
    note = f"{fault}, so no cell's column is sure and all are unreadable"
    return Body(below, set_aside, blank_rows, shifted, [*notes, note])


def _shifted(grid: Grid, rows: pl.DataFrame, heading: Heading) -> pl.Series | None:
    """Mark the rows that an unquoted separator may have split."""
    named = len(heading.written)

    def filled_from(position: int) -> pl.Series:
        names = [name for name in grid.cells.columns[position:] if name in rows.columns]
        filled = pl.any_horizontal(pl.col(ROW).is_null(), pl.col(names).is_not_null())
        return rows.select(filled).to_series()

    if grid.widths is None or rows.is_empty():
        return filled_from(1) if named == 1 else None
    widths, header_width = grid.widths.gather(rows[ROW] - 1), grid.widths[heading.row - 1]
    # Some programs end every row but the header with a separator.
    usual_width = widths.sort()[len(widths) // 5]
    longer: pl.Series = widths > max(header_width, usual_width)
    if not longer.any():
        return filled_from(header_width)
    # Where the last columns may be blank, a split row spills only a blank past the header.
    regular, solid = rows.filter(~longer), named
    while solid > 1 and regular[grid.cells.columns[solid - 1]].has_nulls():
        solid -= 1
    line = pl.concat_str(pl.col(grid.cells.columns[:named]).fill_null(""), separator="\t")
    split = rows.filter(longer).select(line.str.contains(_SPLIT_AMOUNT)).to_series()
    splits_amount = rows[ROW].is_in(rows[ROW].filter(longer).filter(split).implode())
    return filled_from(header_width) | (longer & filled_from(solid)) | splits_amount
