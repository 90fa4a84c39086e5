"""Finds a grid's header row, below any titles."""

import re
from collections.abc import Sequence

import polars as pl

from openassert.errors import InputError, UsageError
from openassert.records.cells.sizes import check_cell_sizes
from openassert.records.source import Grid, Heading

ROWS_SEARCHED = 60

# Amounts, dates and times: digits with nothing but punctuation, a month or a currency about them.
_VALUE = re.compile(r"\W*\d[\d\W]*(?:[A-Za-z]{1,3}(?:\W*\d[\d\W]*Z?)?)?")

Row = Sequence[str | None]


def find_headings(grid: Grid, name: str, header_row: int | None) -> list[Heading]:
    """Return the likeliest header first, then the other rows that could be one."""
    check_cell_sizes(grid.cells, name)
    if header_row is not None:
        return [_given_heading(grid, name, header_row)]
    rows = _first_filled_rows(grid.cells)
    if not rows:
        raise InputError(f"{name} is empty.")
    labelled = [number for number, row in rows.items() if _is_labels(row)]
    likeliest = _likeliest(rows, labelled)
    others = [number for number in rows if number != likeliest]
    others = [number for number in others if number in labelled or number < likeliest]
    return [_heading(rows[number], number) for number in (likeliest, *others)]


def _given_heading(grid: Grid, name: str, number: int) -> Heading:
    if not 1 <= number <= grid.cells.height:
        raise UsageError(f"--header-row {number}: {name} has rows 1 to {grid.cells.height:,}.")
    row = grid.cells.row(number - 1)
    if not any(row):
        raise UsageError(f"--header-row {number}: that row of {name} is blank.")
    return _heading(row, number)


def _first_filled_rows(cells: pl.DataFrame) -> dict[int, Row]:
    filled = cells.select(pl.any_horizontal(pl.all().is_not_null())).to_series()
    places = filled.arg_true().head(ROWS_SEARCHED)
    return dict(zip((places + 1).to_list(), cells[places].rows(), strict=True))


def _likeliest(rows: dict[int, Row], labelled: list[int]) -> int:
    """Take the first row of labels as full as a usual row, or else the fullest above the data."""
    sizes = sorted(len(list(filter(None, row))) for row in rows.values())
    usual = sizes[len(sizes) * 2 // 3]
    fullest, most = next(iter(rows)), 0
    for number, row in rows.items():
        names = len(set(filter(None, row)))
        if number in labelled:
            if names >= usual:
                return number
            if names > most:
                fullest, most = number, names
        elif most * 2 > usual and names * 2 > usual:
            break
    return fullest


def _is_labels(row: Row) -> bool:
    cells = list(filter(None, row))
    # Years may head columns, as in a budget.
    values = [
        cell for cell in cells if _VALUE.fullmatch(cell) and not re.fullmatch(r"20\d\d", cell)
    ]
    return len(values) * 10 <= len(cells)


def _heading(row: Row, number: int) -> Heading:
    last = max(position for position, cell in enumerate(row) if cell)
    return Heading(tuple(cell or "" for cell in row[: last + 1]), number)
