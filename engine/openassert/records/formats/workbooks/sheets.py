"""Opens a workbook's sheets: all that hold anything, or the one that was asked for."""

import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path

import fastexcel
import polars as pl

from openassert.errors import InputError, UsageError
from openassert.records.formats.workbooks.compound import MAGIC
from openassert.records.formats.workbooks.grids import load_grid, load_text
from openassert.records.formats.workbooks.library import blamed_on_damage, open_reader
from openassert.records.formats.workbooks.ods import prepare_ods
from openassert.records.formats.workbooks.prepared import (
    UNCALCULATED,
    Prepared,
    check_size,
    too_wide,
    unpacking,
    unzip,
)
from openassert.records.formats.workbooks.xls import prepare_xls
from openassert.records.formats.workbooks.xlsx import prepare_xlsx
from openassert.records.layout.header import find_headings
from openassert.records.options import ReadOptions
from openassert.records.reports import name_rows
from openassert.records.source import Grid, Heading, Opened, Sheet, Source


def open_workbook(path: Path, wanted: str | None, options: ReadOptions) -> list[Source]:
    name = str(path)
    check_size(path.stat().st_size, name)
    book = _prepare(path.read_bytes(), name)
    with blamed_on_damage(name):
        reader = open_reader(book)
        titles = reader.sheet_names
    places = range(len(titles)) if wanted is None else [_find(wanted, titles, name)]
    grids: dict[int, tuple[Grid, bool]] = {}
    with blamed_on_damage(name):
        for place in places:
            if extent := book.oversized.get(titles[place]):
                raise too_wide(f"{name}#{titles[place]}", extent)
            text, hidden = load_text(reader, place)
            if text.width and _is_filled((grid := load_grid(reader, place, text, book)).cells):
                grids[place] = grid, hidden
        # A sheet keeps its name whether it is picked or found.
        several = len(grids) > 1 or any(
            _holds_cells(reader, place, book) for place in range(len(titles)) if place not in places
        )
    if not grids:
        raise InputError(f"{name}{'' if wanted is None else f'#{titles[places[0]]}'} is empty.")
    sources = []
    for place, (grid, hidden) in grids.items():
        sheet = Sheet(titles[place], hidden, among_others=len(grids) > 1)
        suffix = f"#{sheet.name}" if several else ""
        try:
            opened, fault = _opened(grid, sheet, book, place, name + suffix, options), None
        except UsageError as error:
            # --header-row is meant for the sheets that hold records, not for a cover sheet.
            if not sheet.among_others:
                raise
            opened, fault = Opened(grid, Heading(()), {"sheet": sheet.name}), str(error)
        sources.append(
            Source(path.name + suffix, path, None, opened, sheet.among_others, fault, sheet=sheet)
        )
    return sources


def _prepare(data: bytes, name: str) -> Prepared:
    if data.startswith(MAGIC):
        return prepare_xls(data, name)
    parts = unzip(data, name)
    paths = {path.lower(): path for path in parts}
    with unpacking(name):
        if main := next((paths[p] for p in paths if re.fullmatch(r"xl/workbook\d*\.xml", p)), None):
            return prepare_xlsx(data, parts, main)
        if b"opendocument.spreadsheet" in parts.get("mimetype", b""):
            return prepare_ods(data, parts, name)
    if "xl/workbook.bin" in paths:
        raise InputError(f"{name} is a binary workbook (XLSB), which is not read. Save it as XLSX.")
    raise InputError(f"{name} is a zip archive, but not a workbook. Unpack it first.")


def _find(wanted: str, titles: Sequence[str], name: str) -> int:
    """A name outranks a number, since a sheet may be called 2."""

    def plain(title: str) -> str:
        return unicodedata.normalize("NFC", title).strip().casefold()

    if wanted in titles:
        return titles.index(wanted)
    alike = [place for place, title in enumerate(titles) if plain(title) == plain(wanted)]
    numbered = [place for place in range(len(titles)) if str(place + 1) == wanted.strip()]
    if len(found := alike or numbered) == 1:
        return found[0]
    known = ", ".join(f'{number} "{title}"' for number, title in enumerate(titles, 1))
    fault = "several sheets like" if found else "no sheet"
    raise UsageError(f'{name} has {fault} "{wanted}". Its sheets are {known}.')


def _holds_cells(reader: fastexcel.ExcelReader, place: int, book: Prepared) -> bool:
    if reader.sheet_names[place] in book.oversized:
        return True
    text, _ = load_text(reader, place)
    return _is_filled(text) or (
        text.width > 0 and _is_filled(load_grid(reader, place, text, book).cells)
    )


def _is_filled(cells: pl.DataFrame) -> bool:
    return any(column.count() for column in cells)


def _opened(
    grid: Grid, sheet: Sheet, book: Prepared, place: int, name: str, options: ReadOptions
) -> Opened:
    heading, *others = find_headings(grid, name, options.header_row)
    notes = list(book.notes.get(place, ()))
    if sheet.hidden:
        notes.append(f'the sheet "{sheet.name}" is hidden')
    lacking = grid.cells.select(pl.any_horizontal(pl.all() == UNCALCULATED).arg_true() + 1)
    if rows := lacking.to_series().to_list():
        notes.append(
            f"{name_rows(rows)}: formulas were saved without their results and are unreadable; "
            "recalculate the workbook in a spreadsheet program and save it"
        )
    layout = {"format": book.form, "sheet": sheet.name}
    return Opened(grid, heading, layout, tuple(notes), tuple(others))
