"""Picks, from all the tables that a database offers, at most one for each table of a book.

Unlike a folder's files, they are never stacked: a view or a backup repeats a table's rows.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from openassert.errors import InputError
from openassert.language.schema import TableSchema
from openassert.records.formats.database import Offer
from openassert.records.matching.headers import match_headers
from openassert.records.matching.names import listed
from openassert.records.matching.placing import place_source, tables_called
from openassert.records.options import ReadOptions
from openassert.records.source import Source


def database_part(source: Source) -> tuple[object, str] | None:
    """Identify a table or a query with its database, since one file may hold many."""
    layout = source.opened.layout
    if layout.get("format") not in ("sqlite", "postgresql"):
        return None
    server, _, _ = source.name.partition("?")
    # A name without the database's does not tell two of them apart.
    database = source.path.resolve() if source.path else source if server[-1] == "/" else server
    return database, layout.get("table") or layout["query_sha256"]


def take_offers(
    sources: Sequence[Source], tables: Sequence[TableSchema], options: ReadOptions
) -> tuple[list[Source], list[str]]:
    """Return the sources without the offers that are not taken, and one note a database."""
    databases: dict[int, tuple[str, list[Source]]] = {}
    for source in sources:
        if isinstance(offer := source.opened.content, Offer):
            databases.setdefault(id(offer.url), (offer.url.label, []))[1].append(source)
    taken: dict[Source, str] = {}
    notes = []
    for label, offers in databases.values():
        chosen = dict(_choices(label, offers, tables, options))
        if not chosen:
            raise InputError(
                f"No table of {label} fits the book, by name or by columns. It has "
                f"{_names(offers)}. Choose one with ?table=, and name its headers with --map."
            )
        taken |= chosen
        if unused := [offer for offer in offers if offer not in chosen]:
            more = f" and {len(unused) - 5:,} more" if len(unused) > 5 else ""
            notes.append(f"Left out of {label}: {_names(unused[:5])}{more}.")
    kept = [s for s in sources if s in taken or not isinstance(s.opened.content, Offer)]
    return [
        replace(s, table=taken[s]) if s in taken else _placed(s, tables, options) for s in kept
    ], notes


def _placed(source: Source, tables: Sequence[TableSchema], options: ReadOptions) -> Source:
    """Go by a chosen table's name, then its columns. The name of its file says nothing."""
    if source.table or not database_part(source):
        return source
    match = place_source(replace(source, path=None), _by_name(source, tables) or tables, options)
    return replace(source, table=match.table.name) if match else source


def _by_name(source: Source, tables: Sequence[TableSchema]) -> list[TableSchema]:
    """A table outside the search path keeps its schema in its name, and so matches by columns."""
    name = source.opened.layout.get("table")
    return tables_called(name, tables) if name else []


def _choices(
    label: str,
    offers: Sequence[Source],
    tables: Sequence[TableSchema],
    options: ReadOptions,
) -> Iterator[tuple[Source, str]]:
    named = {offer: _by_name(offer, tables) for offer in offers}
    used: dict[Source, str] = {}
    for table in tables:
        found = [offer for offer in offers if table in named[offer]] or [
            offer for offer in offers if not named[offer] and _fits(offer, table, options)
        ]
        if len(found) > 1:
            raise InputError(
                f"{label}: the tables {_names(found)} could each feed {table.name}. "
                f"Say which, as with {table.name}=URL?table={found[0].opened.layout['table']}."
            )
        for offer in found:
            if used.setdefault(offer, table.name) != table.name:
                raise InputError(
                    f"{offer.name} fits the tables {used[offer]} and {table.name}. "
                    f"Say which, as with {table.name}=URL?table={offer.opened.layout['table']}."
                )
            yield offer, table.name


def _fits(offer: Source, table: TableSchema, options: ReadOptions) -> bool:
    """Shared columns such as `id` and `name` do not make a table the book's."""
    match = match_headers(offer, table, options)
    matched, wanted = len(match.positions), len(table.columns)
    enough = matched * 2 > wanted or (matched > 2 and matched * 2 > len(offer.headers))
    return enough and not match.lacking


def _names(offers: Sequence[Source]) -> str:
    return listed([offer.opened.layout["table"] for offer in offers])
