"""Finds the tables for a workbook's several sheets, of which some may hold no records."""

from collections.abc import Sequence
from dataclasses import replace

from openassert.errors import InputError
from openassert.language.schema import TableSchema
from openassert.records.matching.headers import (
    HeaderMatch,
    check_mapped_headers,
    match_headers,
)
from openassert.records.matching.placing import (
    address,
    best_match,
    could_feed,
    merit,
    no_fit,
    place_source,
    tables_by_name,
    tables_called,
)
from openassert.records.options import ReadOptions
from openassert.records.source import Source


def place_sheet(
    source: Source, tables: Sequence[TableSchema], options: ReadOptions
) -> HeaderMatch | None:
    """Place one of several sheets. What is said of its file may be meant for another of them."""
    assert source.sheet
    for_file = tables_by_name(replace(source, sheet=None), tables)
    tables = for_file if source.table else tables
    matches = [match_headers(source, table, options) for table in tables]
    for_sheet = tables_called(source.sheet.name, tables)
    if named := [match for match in matches if match.table in for_sheet and match.positions]:
        return best_match(source, named)
    if source.sheet.hidden:
        return None
    fitting = [match for match in matches if could_feed(source, match, len(tables))]
    most = max((len(match.positions) for match in fitting), default=0)
    named = [m for m in fitting if m.table in for_file and len(m.positions) == most]
    return best_match(source, named or fitting) if fitting else None


def place_likeliest(
    file: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions
) -> list[HeaderMatch | None]:
    """Somebody chose this workbook, so its likeliest sheets must fit, or say why they do not."""
    tables = tables_by_name(replace(file[0], sheet=None), tables) or tables
    merits = {
        source: max(len(match_headers(source, table, options).positions) for table in tables)
        for source in file
        if source.sheet and not source.sheet.hidden and not source.fault
    }
    top = max(merits.values(), default=0)
    if not top:
        longest = max(merits, key=lambda source: len(source.headers), default=file[0])
        if len(tables) == 1 and merits:
            check_mapped_headers([longest], [match_headers(longest, tables[0], options)], options)
        titles = ", ".join(f'"{source.sheet.name}"' for source in file if source.sheet)
        fault = longest.fault or no_fit(longest, tables)
        raise InputError(f"{fault} The sheets are {titles}, and --sheet picks one.")
    return [
        place_source(replace(source, in_folder=False), tables, options)
        if merits.get(source) == top
        else None
        for source in file
    ]


def why_unfit(source: Source, tables: Sequence[TableSchema], options: ReadOptions) -> str:
    if source.sheet and source.sheet.among_others:
        if source.sheet.hidden:
            return f'{source.name} is a hidden sheet. To read it, give "{address(source)}".'
        near = max((match_headers(source, table, options) for table in tables), key=merit)
        if near.lacking and len(near.positions) > 1:
            lacking = ", ".join(near.lacking)
            return f"{source.name} has no column for {lacking}, which {near.table.name} requires."
    return f"{source.name} fits no table of the book."
