"""Reads a sheet of labelled rows, in any format and encoding that records may come in."""

from __future__ import annotations

import polars as pl

from openassert.errors import InputError
from openassert.language.cells import ROW
from openassert.language.diagnostics import listing
from openassert.language.questions import Definition
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import TEXT
from openassert.records import ReadOptions, open_sources, read_table
from openassert.run.loading import load


def read_sheet(
    file: str, definition: Definition, options: ReadOptions
) -> list[tuple[int, dict[str, str]]]:
    """Return each row with its number."""
    names = ["label", "split", *map(str, definition.question.inputs)]
    schema = TableSchema("labels", tuple(ColumnSchema(name, TEXT) for name in names))
    sources = open_sources(file, options)[:1]
    if not sources:
        raise InputError(f"{file} holds no rows.")
    table = load(read_table(sources, schema, options, "UTC"))
    given = [name for name in names if name in table.profile.columns]
    needed = ["label", *(n for n, each in definition.question.inputs.items() if not each.optional)]
    if lacking := [name for name in needed if name not in given]:
        raise InputError(
            f"{file} has no column {listing(lacking)}. It has {listing(sources[0].headers)}."
        )
    cells = table.cells.select(pl.col(given).fill_null("")).rows(named=True)
    return list(zip(table.cells[ROW], cells, strict=True))
