"""The reasons not to propose a book that could be made to read an input."""

from __future__ import annotations

from collections.abc import Mapping

import polars as pl

from openassert.language.book import Book
from openassert.language.diagnostics import listing
from openassert.language.types import MONEY
from openassert.records import TypedTable
from openassert.starting.guessing import Feed
from openassert.starting.words import says

# A charge and its refund cancel too.
_FEWEST_ENTRIES = 4
_HALF_CENT = 0.005


def doubt(found: Feed, is_named: bool) -> str | None:
    """Say why a table does not describe an input."""
    file, table, survey = found.survey.source.name, found.table, found.survey
    if found.lacking:
        remedy = f' If it has, say so as with --map {table.name}.{found.lacking[0]}="Header".'
        return f"{file} has no clear column for {listing(found.lacking)}.{remedy}"
    if is_named:
        return None
    required = [column.name for column in table.columns if column.required]
    if required and sum(not guess.is_named for guess in found.guesses.values()) == len(required):
        return f"no header of {file} speaks of {listing(required)}."
    for name in required:
        column = survey.columns.get(found.headers[name])
        if column and column.filled * 2 < survey.report.rows:
            return f"most records of {file} have no {name}."
    if not required and len(found.headers) * 3 <= 2 * min(len(survey.filled), len(table.columns)):
        return f"{file} has few of its columns."
    return None


def ledger_doubt(book: Book, tables: Mapping[str, TypedTable]) -> str | None:
    """Keep a ledger, which may have any column, from a book that is not about ledgers."""
    if book.origin != book.label or says(" ".join([book.title, *book.tables]), "double_entry"):
        return None
    for table in book.schemas:
        for column in table.columns:
            if column.required and column.type == MONEY and table.name in tables:
                cells = pl.col(column.name).cast(pl.Float64)
                sums = tables[table.name].frame.select(net=cells.sum(), n=(cells != 0).sum())
                net, entries = sums.collect().row(0)
                if entries >= _FEWEST_ENTRIES and abs(net) < _HALF_CENT:
                    return "the amounts cancel out, as the two sides of a ledger do."
    return None
