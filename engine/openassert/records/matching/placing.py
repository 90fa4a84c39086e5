"""Finds the table that one source feeds: by its name, or else by its columns."""

from collections.abc import Sequence

from openassert.errors import InputError, UsageError
from openassert.language.schema import TableSchema
from openassert.records.formats.compressed import without_gz
from openassert.records.matching.headers import (
    HeaderMatch,
    check_mapped_headers,
    match_headers,
)
from openassert.records.matching.names import did_you_mean, folded, listed
from openassert.records.options import ReadOptions
from openassert.records.source import Source


def place_source(
    source: Source, tables: Sequence[TableSchema], options: ReadOptions
) -> HeaderMatch | None:
    """Return the source's table with its columns, or None for a stray file in a folder."""
    named = tables_by_name(source, tables)
    if source.fault:
        if named:
            raise InputError(source.fault)
        return None
    matches = [match_headers(source, table, options) for table in named or tables]
    if len(named) == 1:
        return matches[0]
    fitting = [match for match in matches if named or could_feed(source, match, len(tables))]
    if not fitting:
        if source.in_folder:
            return None
        if len(matches) == 1:
            check_mapped_headers([source], matches, options)
        raise InputError(no_fit(source, tables))
    return best_match(source, fitting)


def best_match(source: Source, fitting: Sequence[HeaderMatch]) -> HeaderMatch:
    top = max(map(merit, fitting))
    best = [match for match in fitting if merit(match) == top]
    if len(best) > 1:
        names = [match.table.name for match in best]
        raise InputError(
            f"{source.name} fits the tables {' and '.join(names)} equally well. "
            f"Say which, as with {names[0]}={address(source)}."
        )
    return best[0]


def tables_by_name(source: Source, tables: Sequence[TableSchema]) -> list[TableSchema]:
    if not source.table:
        for_sheet = tables_called(source.sheet.name, tables) if source.sheet else []
        return for_sheet or (
            tables_called(without_gz(source.path).stem, tables) if source.path else []
        )
    if named := tables_called(source.table, tables):
        return named
    known = [table.name for table in tables]
    hint = did_you_mean(source.table, known) or f" Its tables are {', '.join(known)}."
    raise UsageError(f"The book has no table {source.table}.{hint}")


def tables_called(name: str, tables: Sequence[TableSchema]) -> list[TableSchema]:
    return (
        [table for table in tables if table.name == name]
        or [table for table in tables if folded(table.name) == folded(name)]
        or [table for table in tables if folded(name) in map(folded, table.aka)]
    )


def could_feed(source: Source, match: HeaderMatch, table_count: int) -> bool:
    matched = len(match.positions)
    if not source.in_folder:
        return matched > 0
    # Nobody chose this file, and a shared column such as `id` does not make it a table's.
    possible = min(len(match.heading.written), len(match.table.columns))
    return matched > 0 and not match.lacking and (table_count == 1 or matched * 2 > possible)


def merit(match: HeaderMatch) -> tuple[int, bool, bool]:
    matched = len(match.positions)
    return matched, not match.lacking, matched == len(match.table.columns)


def no_fit(source: Source, tables: Sequence[TableSchema]) -> str:
    wanted = "; ".join(
        f"{table.name} ({', '.join(column.name for column in table.columns)})" for table in tables
    )
    return (
        f"{source.name} fits no table of the book. Its headers are {listed(source.headers)}, "
        f"and the book reads {wanted}. Name a header with --map table.column=Header, "
        "the header's row with --header-row, or the table as table=file."
    )


def address(source: Source) -> str:
    sheet = f"#{source.sheet.name}" if source.sheet and "#" in source.name else ""
    return f"{source.path}{sheet}" if source.path else source.name
