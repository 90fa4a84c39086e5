"""Reads SQLite files, and never writes to one or beside it."""

import re
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import polars as pl

from openassert.errors import InputError
from openassert.records.cells.objects import from_objects
from openassert.records.faults import blamed_on
from openassert.records.formats.database_terms import (
    ONE_STATEMENT,
    READ_ONLY,
    Relation,
    Rows,
    quoted,
    without_secrets,
)
from openassert.records.matching.names import did_you_mean
from openassert.records.source import RawColumn

LOCK_SECONDS = 5.0

_MAGIC = b"SQLite format 3\0"
_WAL_FLAG = 18  # the header's byte that is 2 where changes go to a log first
_DTYPES = {int: pl.Int64, float: pl.Float64, str: pl.String, bytes: pl.Binary}
_NAMES = (
    "SELECT name FROM sqlite_master WHERE type IN ('table', 'view') "
    "AND substr(name, 1, 7) != 'sqlite_' ORDER BY name"
)
_CAUSES = {
    sqlite3.SQLITE_BUSY: "it is locked by a program that is writing to it; try again later",
    sqlite3.SQLITE_CORRUPT: "the SQLite file is corrupt or cut short",
    sqlite3.SQLITE_NOTADB: "it is not a SQLite database, or is corrupt or encrypted",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_READONLY_ROLLBACK: "a write was left unfinished; open it in its own program",
}


def is_sqlite(path: Path) -> bool:
    return path.is_file() and _header(path).startswith(_MAGIC)


def _header(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(_WAL_FLAG + 1)


class Sqlite:
    format = "sqlite"

    def __init__(self, path: Path) -> None:
        with blamed_on(str(path)):
            if not path.is_file():
                raise InputError(
                    f"{path} {'is not a file' if path.exists() else 'does not exist'}."
                )
        self._name, self._path = str(path), path.resolve()
        self._log = Path(f"{self._path}-wal")

    @property
    def notes(self) -> tuple[str, ...]:
        if self._log.is_file() and self._log.stat().st_size:
            return (f"changes in {self._log.name} were read too; the file's hash leaves them out",)
        return ()

    def relations(self) -> list[Relation]:
        with self._session(self._name) as connection:
            names = connection.execute(_NAMES).fetchall()
            return [self._relation(connection, name) for (name,) in names]

    def _relation(self, connection: sqlite3.Connection, name: str) -> Relation:
        try:
            cursor = connection.execute(f"SELECT * FROM {quoted(name)} LIMIT 0")
        except sqlite3.OperationalError as error:
            # A broken view must not keep the other tables from being read.
            return Relation("main", name, (), fault=f"{self._name}, {name}: {_cause(error)}.")
        return Relation("main", name, tuple(column[0] for column in cursor.description))

    def fetch(self, select: str, name: str) -> Rows:
        with self._session(name) as connection:
            cursor = connection.execute(select)
            rows = cursor.fetchall()
            headers = tuple(column[0] for column in cursor.description)
        return Rows(headers, cache(lambda place: _column([row[place] for row in rows])), len(rows))

    @contextmanager
    def _session(self, name: str) -> Iterator[sqlite3.Connection]:
        with blamed_on(name):
            before = self._path.stat().st_mtime_ns
            # Even a read-only connection leaves -wal and -shm files beside such a database.
            at_rest = _header(self._path)[_WAL_FLAG:] == b"\2" and not self._log.exists()
        # A Windows share's server belongs in the path, since SQLite takes no host.
        address = re.sub("^file://(?!/)", "file:////", self._path.as_uri())
        address += "?mode=ro&immutable=1" if at_rest else "?mode=ro"
        try:
            with closing(sqlite3.connect(address, LOCK_SECONDS, uri=True)) as connection:
                yield connection
        except sqlite3.Error as error:
            raise InputError(f"{name}: {_cause(error)}.{self._hint(error)}") from None
        # An immutable file is read without locks.
        if at_rest and self._path.stat().st_mtime_ns != before:
            raise InputError(f"{name} changed while it was read. Try again.")

    def _hint(self, error: sqlite3.Error) -> str:
        missing = re.fullmatch("no such table: (.+)", str(error))
        return did_you_mean(missing[1], (r.name for r in self.relations())) if missing else ""


def _cause(error: sqlite3.Error) -> str:
    if "one statement at a time" in str(error):
        return ONE_STATEMENT
    if near := re.fullmatch("(?s)(near .*): syntax error", str(error)):
        return f"syntax error {without_secrets(near[1])}"
    code = getattr(error, "sqlite_errorcode", 0)
    return _CAUSES.get(code) or _CAUSES.get(code & 0xFF) or without_secrets(str(error))


def _column(cells: Sequence[object]) -> RawColumn:
    """Keep each cell's own type, since a column's declared one binds nothing."""
    kinds = set(map(type, cells)) - {type(None)} or {str}
    if len(kinds) == 1:
        return pl.Series(cells, dtype=_DTYPES[kinds.pop()])
    return from_objects(_blob_text(cell) if isinstance(cell, bytes) else cell for cell in cells)


def _blob_text(blob: bytes) -> str:
    try:
        return blob.decode()
    except UnicodeDecodeError:
        return blob.hex()
