"""Finds the table that each input feeds."""

from collections.abc import Sequence
from dataclasses import dataclass

from openassert.errors import InputError, OpenassertError, UsageError
from openassert.language.schema import TableSchema
from openassert.records.matching.headers import (
    HeaderMatch,
    check_mapped_headers,
    check_mapping_keys,
    match_headers,
)
from openassert.records.matching.names import did_you_mean, folded, listed
from openassert.records.options import ReadOptions
from openassert.records.source import Source


@dataclass(frozen=True)
class Fit:
    fits: bool  # every named file finds a table and has its required columns
    matched: int
    lacking: tuple[str, ...]  # "table.column", required but absent


@dataclass(frozen=True)
class Assignment:
    by_table: dict[str, list[Source]]
    notes: list[str]


def fit(sources: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions) -> Fit:
    """Say how well a book's tables fit the sources. Never raises."""
    matches: list[HeaderMatch] = []
    lost = False
    for source in sources:
        try:
            if match := _place(source, tables, options):
                matches.append(match)
        except OpenassertError:
            lost = True
    lacking = {f"{match.table.name}.{name}": None for match in matches for name in match.lacking}
    matched = {(match.table.name, name) for match in matches for name in match.positions}
    return Fit(bool(matches) and not lost and not lacking, len(matched), tuple(lacking))


def assign(
    sources: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions
) -> Assignment:
    check_mapping_keys(tables, options)
    by_table: dict[str, list[Source]] = {}
    notes = []
    placed = set()
    for source in sources:
        match = _place(source, tables, options)
        if match is None:
            unfit = f"{source.name} fits no table of the book."
            notes.append(f"Left out: {source.fault or unfit}")
            continue
        place = (match.table.name, source.path.resolve() if source.path else source)
        if place in placed:
            notes.append(f"{source.path} was given twice, and is read once.")
            continue
        placed.add(place)
        by_table.setdefault(match.table.name, []).append(source)
    if sources and not by_table:
        raise InputError(sources[0].fault or _no_fit(sources[0], tables))
    return Assignment(by_table, notes)


def _place(
    source: Source, tables: Sequence[TableSchema], options: ReadOptions
) -> HeaderMatch | None:
    """Return the source's table with its columns, or None for a stray file in a folder."""
    named = _by_name(source, tables)
    if source.fault:
        if named:
            raise InputError(source.fault)
        return None
    matches = [match_headers(source, table, options) for table in named or tables]
    if len(named) == 1:
        return matches[0]
    fitting = [match for match in matches if named or _could_feed(source, match, len(tables))]
    if not fitting:
        if source.in_folder:
            return None
        if len(matches) == 1:
            check_mapped_headers([source], matches, options)
        raise InputError(_no_fit(source, tables))
    top = max(map(_merit, fitting))
    best = [match for match in fitting if _merit(match) == top]
    if len(best) > 1:
        names = [match.table.name for match in best]
        raise InputError(
            f"{source.name} fits the tables {' and '.join(names)} equally well. "
            f"Say which, as with {names[0]}={source.path or source.name}."
        )
    return best[0]


def _by_name(source: Source, tables: Sequence[TableSchema]) -> list[TableSchema]:
    name = source.table or (source.path.stem if source.path else None)
    if name is None:
        return []
    named = (
        [table for table in tables if table.name == name]
        or [table for table in tables if folded(table.name) == folded(name)]
        or [table for table in tables if folded(name) in map(folded, table.aka)]
    )
    if source.table and not named:
        known = [table.name for table in tables]
        hint = did_you_mean(name, known) or f" Its tables are {', '.join(known)}."
        raise UsageError(f"The book has no table {name}.{hint}")
    return named


def _could_feed(source: Source, match: HeaderMatch, table_count: int) -> bool:
    matched = len(match.positions)
    if not source.in_folder:
        return matched > 0
    # Nobody chose this file, and a shared column such as `id` does not make it a table's.
    possible = min(len(match.heading.written), len(match.table.columns))
    return matched > 0 and not match.lacking and (table_count == 1 or matched * 2 > possible)


def _merit(match: HeaderMatch) -> tuple[int, bool, bool]:
    matched = len(match.positions)
    return matched, not match.lacking, matched == len(match.table.columns)


def _no_fit(source: Source, tables: Sequence[TableSchema]) -> str:
    wanted = "; ".join(
        f"{table.name} ({', '.join(column.name for column in table.columns)})" for table in tables
    )
    return (
        f"{source.name} fits no table of the book. Its headers are {listed(source.headers)}, "
        f"and the book reads {wanted}. Name a header with --map table.column=Header, "
        "the header's row with --header-row, or the table as table=file."
    )
