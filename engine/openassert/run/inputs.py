"""Chooses a book for some inputs, and loads them as its tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from openassert.errors import InputError, UsageError
from openassert.language.book import Book
from openassert.language.compiler import compile_book
from openassert.language.diagnostics import listing
from openassert.language.library import books_in, newest_books
from openassert.records import Fit, ReadOptions, Source, assign, fit, read_table
from openassert.run.loading import LoadedTable, load
from openassert.run.progress import Progress


@dataclass(frozen=True)
class Choice:
    book: Book
    because: str


def choose_book(sources: Sequence[Source], options: ReadOptions) -> Choice:
    """Take the working folder's only book, else the one book that fits the columns."""
    local = [path.name for path in books_in(Path())]
    if len(local) == 1:
        return Choice(compile_book(local[0]), "the only book in this folder")
    fits: dict[str, Fit] = {}
    for candidates, kind in ((local, "book in this folder"), (newest_books(), "shipped book")):
        books = {name: compile_book(name) for name in candidates}
        found = {name: fit(sources, book.schemas, options) for name, book in books.items()}
        fitting = [name for name, each in found.items() if each.fits]
        if len(fitting) == 1:
            return Choice(books[fitting[0]], f"the {kind} that fits these columns")
        if fitting:
            raise UsageError(f"Several books fit: {listing(fitting)}. Choose one with --book.")
        fits |= found
    lines = [f"No book fits {listing(source.name for source in sources)}. The candidates are:"]
    for name, each in fits.items():
        lacking = (
            f"found no header for {listing(each.lacking)}" if each.lacking else "no header fits"
        )
        lines.append(f"  {name}: {lacking}")
    lines += [f"{source.name} has: {listing(source.headers, 40)}" for source in sources[:3]]
    lines.append('Name a header with --map table.column="Header", or your own book with --book.')
    raise UsageError("\n".join(lines))


def as_context(context: Sequence[Source], sources: Sequence[Source]) -> list[Source]:
    """Leave out what is also an input, which would match itself, and keep the names apart."""

    def origin(source: Source) -> object:
        layout = source.opened.layout
        part = tuple(layout.get(name) for name in ("sheet", "table", "query_sha256"))
        return (
            (source.path.resolve(), part) if source.path else source.name if any(part) else source
        )

    checked, names = set(map(origin, sources)), {source.name for source in sources}
    return [
        replace(source, name=f"{source.name} (context)") if source.name in names else source
        for source in context
        if origin(source) not in checked
    ]


def load_tables(
    book: Book,
    sources: Sequence[Source],
    context: Sequence[Source],
    options: ReadOptions,
    progress: Progress,
) -> tuple[Mapping[str, LoadedTable], list[str]]:
    """Return the tables that were supplied, and notes on the files that were left out."""
    assignment, tables = assign([*sources, *context], book.schemas, options), {}
    unaudited = frozenset(source.name for source in context)
    supplied = [schema for schema in book.schemas if assignment.by_table.get(schema.name)]
    for done, schema in enumerate(supplied):
        progress(f"Reading {schema.name}", done, len(supplied))
        own = sorted(assignment.by_table[schema.name], key=lambda source: source.name in unaudited)
        tables[schema.name] = load(read_table(own, schema, options, book.timezone), unaudited)
    _require_records(book, tables, sources)
    return tables, list(assignment.notes)


def _require_records(
    book: Book, tables: Mapping[str, LoadedTable], sources: Sequence[Source]
) -> None:
    checked = {}
    for rule in book.rules:
        table = book.tables[rule.table]
        while table.members:
            table = book.tables[table.members]
        checked[table.name] = tables.get(table.name)
    if any(loaded and loaded.audited for loaded in checked.values()):
        return
    files = (report.file for loaded in checked.values() if loaded for report in loaded.inputs)
    if empty := [file for file in files if any(source.name == file for source in sources)]:
        raise InputError(f"{listing(empty)} has no records, so nothing was checked.")
    raise InputError(
        f"Nothing was checked: {book.label} has rules for {listing(checked)}, which is not among "
        f"the inputs ({listing(source.name for source in sources)}). "
        f"Name a file's table as {next(iter(checked))}=FILE."
    )
