"""Chooses a book for some inputs, and loads them as its tables."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from openassert.errors import InputError, UsageError
from openassert.language.book import Book
from openassert.language.compiler import compile_book
from openassert.language.diagnostics import listing
from openassert.language.library import books_in
from openassert.language.outlines import newest_outlines
from openassert.records import ReadOptions, Source, assign, fit, read_table
from openassert.run.loading import LoadedTable, load
from openassert.run.progress import Progress


@dataclass(frozen=True)
class Choice:
    book: Book
    because: str


def choose_book(sources: Sequence[Source], options: ReadOptions) -> Choice:
    """Take the working folder's only book, or its one that fits, else the best shipped one."""
    local = {path.name: compile_book(path.name) for path in books_in(Path())}
    if len(local) == 1:
        return Choice(local.popitem()[1], "the only book in this folder")
    fits = {name: fit(sources, book.schemas, options) for name, book in local.items()}
    if fitting := [name for name, each in fits.items() if each.fits]:
        return Choice(local[_only(fitting)], "the book in this folder that fits these columns")
    for outline in newest_outlines():
        found = fit(sources, outline.schemas, options)
        is_checked = not found.tables.isdisjoint(outline.checked)
        fits[outline.reference] = replace(found, fits=found.fits and is_checked)
    if matched := {name: each.matched for name, each in fits.items() if each.fits}:
        best = _only([name for name in matched if matched[name] == max(matched.values())])
        # Books share ids and names, so a few columns in common are no sign of a rival.
        rivals = [name for name in matched if name != best and 2 * matched[name] > matched[best]]
        also = f" best; --book {' or '.join(rivals)} fits too" if rivals else ""
        return Choice(compile_book(best), f"the shipped book that fits these columns{also}")
    lines = [f"No book fits {listing(source.name for source in sources)}. The candidates are:"]
    for name, each in fits.items():
        why = f"found no header for {listing(each.lacking)}" if each.lacking else "no header fits"
        if each.tables and not each.lacking:
            why = f"found only {listing(sorted(each.tables))}"
        lines.append(f"  {name}: {why}")
    lines += [f"{source.name} has: {listing(source.headers, 40)}" for source in sources[:3]]
    lines.append('Name a header with --map table.column="Header", or your own book with --book.')
    raise UsageError("\n".join(lines))


def _only(fitting: Sequence[str]) -> str:
    if len(fitting) > 1:
        raise UsageError(f"Several books fit: {listing(fitting)}. Choose one with --book.")
    return fitting[0]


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
    checked = {name: tables.get(name) for name in book.checked}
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
