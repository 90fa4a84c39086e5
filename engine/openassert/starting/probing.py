"""Asks the real readers what they make of some columns, through a table made up for the purpose."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from openassert.errors import InputError
from openassert.language.book import Book
from openassert.language.cells import unreadable_name
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import DATE, MONEY, NUMERIC, TEXT, TIMESTAMP, Type
from openassert.records import (
    InputReport,
    ReadOptions,
    Source,
    TypedTable,
    assign,
    open_sources,
    read_table,
)
from openassert.run.loading import load

# What a file may leave open: each option, with its answers and what they mean.
ANSWERS = {
    "dates": {"dmy": "day first", "mdy": "month first"},
    "decimal": {"point": "decimal point", "comma": "decimal comma"},
}


@dataclass(frozen=True, eq=False)
class Probe:
    cells: pl.DataFrame
    report: InputReport
    names: Mapping[str, str]  # a header to its column in the made-up table

    def values(self, header: str) -> pl.Series:
        return self.cells[self.names[header]]

    def unreadable(self, header: str) -> pl.Series:
        name = unreadable_name(self.names[header])
        return self.cells.get_column(name, default=pl.Series(dtype=pl.String)).drop_nulls()

    def signs(self, header: str) -> pl.Series | None:
        """Return each amount's currency, where they are marked with several."""
        name = f"{self.names[header]}_signs"
        return self.cells[name] if name in self.cells.columns else None

    def convention(self, header: str, name: str) -> str | None:
        return self.report.layout.get(f"{self.names[header]}.{name}")


def probe(source: Source, types: Mapping[str, Type], options: ReadOptions) -> Probe:
    """Read each header as its type."""
    names = {header: f"probed_{place}" for place, header in enumerate(types)}
    columns = []
    for header, type_ in types.items():
        # With a column to put them in, the reader keeps amounts of every currency sign.
        signs = f"{names[header]}_signs" if type_ == MONEY else None
        columns.append(ColumnSchema(names[header], type_, currency_column=signs))
        columns += [ColumnSchema(signs, TEXT)] if signs else []
    table = TableSchema("file", tuple(columns))
    mapping = {f"file.{name}": header for header, name in names.items()}
    own = replace(options, mapping=mapping, placeholders={})
    loaded = load(read_table([source], table, own, "UTC"))
    notes = tuple(
        _reworded(note, list(types)) for note in loaded.inputs[0].notes if "_signs" not in note
    )
    return Probe(loaded.cells, replace(loaded.inputs[0], notes=notes), names)


def _reworded(note: str, headers: Sequence[str]) -> str:
    """Name headers, and drop advice about the made-up table. `oa check` gives it for the book's."""
    kept = "; ".join(part for part in note.split("; ") if not re.search(r"--\w+ \W?file\.", part))
    return re.sub(
        r"(?:file\.)?probed_(\d+)", lambda m: f'"{"".join(headers[int(m[1]) :][:1])}"', kept
    )


def read_tables(
    book: Book, sources: Sequence[Source], options: ReadOptions
) -> dict[str, TypedTable]:
    """Read the sources as `oa check` would, and raise what it would."""
    placed = assign(sources, book.schemas, options).by_table
    return {
        table.name: read_table(placed[table.name], table, options, book.timezone)
        for table in book.schemas
        if table.name in placed
    }


def option_for(type_: Type) -> str | None:
    """Name the option that settles how a type's cells are written."""
    return "dates" if type_ in (DATE, TIMESTAMP) else "decimal" if type_ in NUMERIC else None


def answered(options: ReadOptions, answers: Mapping[str, Any]) -> ReadOptions:
    return replace(options, **answers)


def settled(options: ReadOptions) -> ReadOptions:
    """Answer the open options anyhow, for a read that asks only whether cells fit."""
    return replace(options, dates=options.dates or "dmy", decimal=options.decimal or "point")


def tried(cells: pl.Series, type_: Type) -> tuple[float, Probe | None]:
    """Return the share of filled cells that fit a type, under the convention that suits them."""
    option = option_for(type_)
    (source,) = open_sources(cells.to_frame("cell"), ReadOptions())
    best: tuple[float, Probe | None] = (0.0, None)
    for answers in [{option: answer} for answer in ANSWERS[option]] if option else [{}]:
        try:
            read = probe(source, {"cell": type_}, answered(ReadOptions(), answers))
        except InputError:
            continue
        share = read.values("cell").count() / cells.len()
        if share > best[0]:
            best = (share, read)
        if share == 1:
            break
    return best
