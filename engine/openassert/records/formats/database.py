"""Opens a database as sources: the table or query that was chosen, or else all that it has."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from openassert.errors import InputError
from openassert.records.cells.context import only_where
from openassert.records.cells.json_text import JsonCells, is_object, members
from openassert.records.faults import blamed_on
from openassert.records.formats.database_sqlite import Sqlite, is_sqlite
from openassert.records.formats.database_terms import (
    Database,
    Relation,
    Rows,
    checked_select,
    quoted,
)
from openassert.records.formats.database_url import DatabaseUrl, find_url
from openassert.records.formats.json_records import MAX_NESTED_HEADERS, Fields
from openassert.records.matching.names import did_you_mean, folded, listed
from openassert.records.source import Heading, Objects, Opened, RawColumn, Source, numbered_from_one

__all__ = ["DatabaseUrl", "Offer", "as_database", "find_url", "open_database"]

_DIGEST_SHOWN = 8


class Offer(Objects):
    """A table that nobody chose. Its rows are fetched when they are first asked for."""

    url: DatabaseUrl
    relation: Relation

    def __init__(self, url: DatabaseUrl, relation: Relation, fetch: Callable[[], Objects]) -> None:
        vars(self).update(url=url, relation=relation, _fetch=cache(fetch))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return getattr(self._fetch(), name)


def as_database(item: object) -> DatabaseUrl | None:
    """Recognise a parsed URL, or a SQLite file by its content."""
    if isinstance(item, Path):
        with blamed_on(str(item)):
            return DatabaseUrl(item.name, item) if is_sqlite(item) else None
    return item if isinstance(item, DatabaseUrl) else None


def open_database(url: DatabaseUrl, table: str | None) -> list[Source]:
    """`table` is the book's table, where the caller named one."""
    database = _database(url)
    if url.query is not None:
        digest = hashlib.sha256(url.query.encode(errors="replace")).hexdigest()
        name = f"{url.label}?query={digest[:_DIGEST_SHOWN]}"
        select = checked_select(url.query, name)
        return [
            Source(name, url.path, table, _fetched(database, select, name, query_sha256=digest))
        ]
    relations = database.relations()
    offered = [relation for relation in relations if relation.offered]
    if not offered:
        raise InputError(f"{url.label} holds no tables.")
    if url.table is None and len(offered) == 1:
        relation = offered[0]
    elif (wanted := table if url.table is None else url.table) is not None:
        relation = _named(wanted, relations, url)
    else:
        return [_offer(database, url, relation) for relation in offered]
    name = f"{url.label}?table={relation.label}"
    opened = _fetched(database, relation.select, name, table=relation.label)
    return [Source(name, url.path, table, replace(opened, notes=opened.notes + relation.notes))]


def _database(url: DatabaseUrl) -> Database:
    if url.path:
        return Sqlite(url.path)
    from openassert.records.formats.database_postgres import Postgres

    return Postgres(url)


def _named(wanted: str, relations: Sequence[Relation], url: DatabaseUrl) -> Relation:
    """Look the name up among those that exist, so that what a user typed never becomes SQL."""

    def spellings(relation: Relation) -> list[str]:
        names = [relation.name, quoted(relation.name)]
        schemas = [relation.schema, quoted(relation.schema)]
        return [*names, *(f"{schema}.{name}" for schema in schemas for name in names)]

    # A book's name for a table is matched as a file's is. One in a URL keeps its punctuation.
    forms: list[Callable[[str], str]] = [str, str.casefold, folded]
    for form in forms if url.table is None else forms[:2]:
        found = [each for each in relations if form(wanted) in map(form, spellings(each))]
        found = [each for each in found if each.visible] or found
        if len(found) == 1:
            return found[0]
        if found:
            rivals = listed([each.label for each in found])
            raise InputError(f"{url.label} has the tables {rivals}. Choose one with ?table=.")
    labels = [relation.label for relation in relations]
    hint = did_you_mean(wanted, labels) or f" Its tables are {listed(labels)}."
    raise InputError(f"{url.label} has no table {wanted!r}.{hint} Choose one with ?table=.")


def _fetched(database: Database, select: str, name: str, **chosen: str) -> Opened:
    with blamed_on(name):
        rows = database.fetch(select, name)
        headers = list(rows.headers)
        columns: list[Callable[[], RawColumn]] = []
        columns += (partial(rows.column, place) for place in range(len(headers)))
        for place in rows.json_columns:
            if fields := _fields(rows.column(place)):
                headers += (f"{rows.headers[place]}{inner}" for inner in fields.names[1:])
                columns += (partial(fields.column, at) for at in range(1, len(fields.names)))
    content = Objects(lambda place: columns[place](), numbered_from_one(rows.count))
    layout = {"format": database.format, **chosen, **_digest(rows)}
    return Opened(content, Heading(tuple(headers)), layout, database.notes)


def _fields(cells: RawColumn) -> Fields | None:
    """Return a JSON column under an empty key, then its fields, whose names begin with a point."""
    if not isinstance(cells, JsonCells):
        return None
    keys = members(only_where(is_object(cells.text), cells.text))["key"].n_unique()
    if not 0 < keys <= MAX_NESTED_HEADERS:
        return None
    wrapped = '{"":' + cells.text + "}"
    # The fields of a cell that is nested too deeply to take apart would pass for blank.
    sound = is_object(wrapped) | wrapped.is_null()
    return Fields(JsonCells(wrapped, cells.exact)) if sound.all() else None


def _offer(database: Database, url: DatabaseUrl, relation: Relation) -> Source:
    name = f"{url.label}?table={relation.label}"
    layout = {"format": database.format, "table": relation.label}

    def fetch() -> Objects:
        rows = database.fetch(relation.select, name)
        if rows.headers != relation.headers:
            raise InputError(f"{name} changed while it was read. Try again.")
        layout.update(_digest(rows))
        return Objects(rows.column, numbered_from_one(rows.count))

    notes = database.notes + relation.notes
    opened = Opened(Offer(url, relation, fetch), Heading(relation.headers), layout, notes)
    return Source(name, url.path, None, opened, in_folder=True, fault=relation.fault)


def _digest(rows: Rows) -> dict[str, str]:
    return {"sha256": rows.sha256} if rows.sha256 else {}
