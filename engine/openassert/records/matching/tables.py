"""Finds the table that each input feeds."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from openassert.errors import InputError, OpenassertError
from openassert.language.schema import TableSchema
from openassert.records.formats.database_offers import database_part, take_offers
from openassert.records.matching.headers import (
    HeaderMatch,
    check_mapping_keys,
)
from openassert.records.matching.placing import (
    no_fit,
    place_source,
)
from openassert.records.matching.sheet_places import place_likeliest, place_sheet, why_unfit
from openassert.records.matching.sheet_stacks import Rival, choose_sheets
from openassert.records.options import ReadOptions
from openassert.records.source import Source


@dataclass(frozen=True)
class Fit:
    fits: bool  # every named file finds a table and has its required columns
    matched: int
    lacking: tuple[str, ...]  # "table.column", required but absent
    tables: frozenset[str] = frozenset()  # those that some file feeds


@dataclass(frozen=True)
class Assignment:
    by_table: dict[str, list[Source]]
    notes: list[str]


def fit(sources: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions) -> Fit:
    """Say how well a book's tables fit the sources. Never raises."""
    matches: list[HeaderMatch] = []
    lost = False
    try:
        sources, _ = take_offers(sources, tables, options)
    except OpenassertError:
        return Fit(False, 0, ())
    for file in _by_file(sources):
        try:
            matches += (match for _, match in _place_file(file, tables, options, []))
        except OpenassertError:
            lost = True
    lacking = {f"{match.table.name}.{name}": None for match in matches for name in match.lacking}
    matched = {(match.table.name, name) for match in matches for name in match.positions}
    fed = frozenset(table for table, _ in matched)
    return Fit(bool(matches) and not lost and not lacking, len(matched), tuple(lacking), fed)


def assign(
    sources: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions
) -> Assignment:
    check_mapping_keys(tables, options)
    by_table: dict[str, list[Source]] = {}
    sources, notes = take_offers(sources, tables, options)
    placed = set()
    for file in _by_file(sources):
        for source, match in _settled(_place_file(file, tables, options, notes), notes):
            sheet = f"#{source.sheet.name}" if source.sheet else ""
            origin = database_part(source) or (source.path.resolve() if source.path else source)
            place = (match.table.name, origin, sheet)
            if place in placed:
                given = f"{source.path or source.name}{sheet}"
                notes.append(f"{given} was given twice, and is read once.")
                continue
            placed.add(place)
            by_table.setdefault(match.table.name, []).append(source)
    if sources and not by_table:
        raise InputError(sources[0].fault or no_fit(sources[0], tables))
    return Assignment(by_table, list(dict.fromkeys(notes)))


def _by_file(sources: Sequence[Source]) -> Iterator[list[Source]]:
    """Group the sheets of each workbook from which none was picked."""
    for _, file in groupby(sources, lambda s: (s.path, s.table) if _among_sheets(s) else s):
        # A workbook that is given twice has each sheet twice.
        yield list({source.sheet: source for source in reversed(list(file))}.values())[::-1]


def _among_sheets(source: Source) -> bool:
    return source.sheet is not None and source.sheet.among_others


def _place_file(
    file: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions, notes: list[str]
) -> list[Rival]:
    sheet = file[0].sheet
    if sheet is None or not sheet.among_others:
        matches = [place_source(source, tables, options) for source in file]
    else:
        matches = [place_sheet(source, tables, options) for source in file]
        if not any(matches) and not sheet.in_folder:
            matches = place_likeliest(file, tables, options)
    for source, match in zip(file, matches, strict=True):
        if match is None:
            notes.append(f"Left out: {source.fault or why_unfit(source, tables, options)}")
    return [(source, match) for source, match in zip(file, matches, strict=True) if match]


def _settled(placed: Sequence[Rival], notes: list[str]) -> list[Rival]:
    if not placed or not _among_sheets(placed[0][0]):
        return list(placed)
    chosen = []
    for table in dict.fromkeys(match.table.name for _, match in placed):
        sheets, said = choose_sheets([rival for rival in placed if rival[1].table.name == table])
        chosen += sheets
        notes += said
    return [rival for rival in placed if rival[0] in chosen]
