"""Reads PostgreSQL by COPY, in a read-only transaction. Importing this imports psycopg."""

import hashlib
import io
import json
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from functools import cache
from typing import Any

import polars as pl
import psycopg
from psycopg import errors, pq
from psycopg.conninfo import make_conninfo

from openassert.errors import InputError
from openassert.records.formats.database_terms import (
    ONE_STATEMENT,
    READ_ONLY,
    Relation,
    Rows,
    without_secrets,
)
from openassert.records.formats.database_types import Transfer, transfer_of
from openassert.records.formats.database_url import DatabaseUrl
from openassert.records.matching.names import did_you_mean

CONNECT_SECONDS = 10

_Connection = psycopg.Connection[tuple[Any, ...]]
# ISO alone leaves the order in which the server reads a query's own dates.
_SETUP = """
SET LOCAL DateStyle = ISO; SET LOCAL IntervalStyle = iso_8601; SET LOCAL extra_float_digits = 3;
SET LOCAL synchronize_seqscans = off; SET LOCAL lock_timeout = '30s'
"""
_CATALOGUE = """
SELECT n.nspname, c.relname, a.names, pg_table_is_visible(c.oid), NOT c.relispartition,
    row_security_active(c.oid),
    (SELECT array_agg(array_position(a.numbers, part)) FROM pg_constraint k, unnest(k.conkey) part
     WHERE k.conrelid = c.oid AND k.contype = 'p')
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace, LATERAL (
    SELECT array_agg(attname::text ORDER BY attnum) names, array_agg(attnum ORDER BY attnum) numbers
    FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) a
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND a.names IS NOT NULL
    AND n.nspname !~ '^pg_' AND n.nspname != 'information_schema'
ORDER BY 1, 2
"""
_TYPES = "SELECT oid, typname, typcategory FROM pg_type WHERE oid = ANY(%s::oid[])"
_SECURED = ("row-level security applies, so rows may be hidden from this user",)
_NO_DATABASE = "the database does not exist"
# A failure to connect carries no error code, only words.
_REFUSALS = {
    "authentication failed|role .* does not exist": "the user name or the password is wrong",
    "no password supplied": "a password is needed, in the URL, PGPASSWORD or .pgpass",
    "database .* does not exist": _NO_DATABASE,
    "no pg_hba.conf entry": "the server's pg_hba.conf does not admit this user from this host",
    "refused|Is the server running": "the connection was refused; check the host and the port",
    "timeout expired": "the server did not answer in time; connect_timeout= allows longer",
    "resolve host|translate host": "the host's name is not known",
}


class Postgres:
    format = "postgresql"
    notes = ()

    def __init__(self, url: DatabaseUrl) -> None:
        self._url = url

    def relations(self) -> list[Relation]:
        with self._session(self._url.label) as connection:
            found = connection.execute(_CATALOGUE).fetchall()
        return [
            Relation(schema, name, tuple(names), seen, tuple(key or ()), whole, _SECURED * secured)
            for schema, name, names, seen, whole, secured, key in found
        ]

    def fetch(self, select: str, name: str) -> Rows:
        with self._session(name) as connection:
            headers, transfers = _describe(connection, select)
            data = _copy(connection, select, transfers)
        digest = hashlib.sha256(json.dumps(headers).encode())
        digest.update(data)
        schema = {str(place): pl.String for place in range(-1, len(headers))}
        text = (
            pl.read_csv(data, has_header=False, schema=schema) if data else pl.DataFrame([], schema)
        )
        column = cache(lambda place: transfers[place].convert(text[str(place)]))
        nested = [place for place, transfer in enumerate(transfers) if transfer.has_fields]
        return Rows(headers, column, text.height, digest.hexdigest(), nested)

    @contextmanager
    def _session(self, name: str) -> Iterator[_Connection]:
        # The driver's errors quote URLs, queries and cells, so none is chained.
        try:
            connection = self._connect()
        except (psycopg.Error, UnicodeError) as error:
            raise InputError(f"{self._url.label}: {self._refusal(error)}") from None
        try:
            with closing(connection):  # without a commit
                connection.execute(_SETUP)
                yield connection
        except psycopg.Error as error:
            raise InputError(f"{name}: {self._cause(error)}.{self._hint(error)}") from None

    def _connect(self, **changes: str) -> _Connection:
        defaults = {
            "connect_timeout": os.environ.get("PGCONNECT_TIMEOUT") or str(CONNECT_SECONDS),
            "fallback_application_name": "openassert",
        }
        settings = {**defaults, **self._url.settings, "client_encoding": "UTF8", **changes}
        connection = psycopg.connect(make_conninfo("", **settings))
        connection.read_only = True
        return connection

    def _refusal(self, error: Exception) -> str:
        cause = next((c for words, c in _REFUSALS.items() if re.search(words, str(error))), None)
        if cause == _NO_DATABASE:
            return (
                f"{cause}.{did_you_mean(self._url.settings.get('dbname', ''), self._databases())}"
            )
        hidden = [*self._url.secrets, *filter(None, [self._url.settings.get("user")])]
        reason = re.sub(r"(?s)^.*(?:failed|FATAL): +", "", str(error))
        return f"{cause or 'cannot connect: ' + without_secrets(reason, hidden)}."

    def _databases(self) -> list[str]:
        with suppress(psycopg.Error), closing(self._connect(dbname="postgres")) as connection:
            found = connection.execute("SELECT datname FROM pg_database WHERE NOT datistemplate")
            return [name for (name,) in found]
        return []

    def _cause(self, error: psycopg.Error) -> str:
        message = error.diag.message_primary or str(error)
        if isinstance(error, errors.ReadOnlySqlTransaction) or "data-modifying" in message:
            return READ_ONLY
        if "multiple commands" in message:
            return ONE_STATEMENT
        if error.sqlstate and not error.sqlstate.startswith(("42", "0A")):
            # Only faults in the SQL itself are sure to quote no cell.
            words = re.sub("(?<=[a-z])(?=[A-Z])", " ", type(error).__name__).lower()
            return f"the server stopped the query: {words} (SQLSTATE {error.sqlstate})"
        return without_secrets(message, self._url.secrets)

    def _hint(self, error: psycopg.Error) -> str:
        if isinstance(error, errors.UndefinedTable) and (name := re.search('"(.+?)"', str(error))):
            return did_you_mean(name[1], (relation.label for relation in self.relations()))
        return ""


def _describe(connection: _Connection, select: str) -> tuple[tuple[str, ...], list[Transfer]]:
    """Have the server parse the query alone, which proves it one statement that can be wrapped."""
    result = connection.pgconn.prepare(b"", select.encode())
    if result.status == pq.ExecStatus.COMMAND_OK:
        result = connection.pgconn.describe_prepared(b"")
    if result.status != pq.ExecStatus.COMMAND_OK:
        raise errors.error_from_result(result)
    if not result.nfields:  # as with SELECT INTO
        raise errors.ReadOnlySqlTransaction
    places = range(result.nfields)
    oids = [result.ftype(place) for place in places]
    types = {oid: transfer_of(*kind) for oid, *kind in connection.execute(_TYPES, [oids])}
    headers = tuple((result.fname(place) or b"").decode() for place in places)
    return headers, [types[oid] for oid in oids]


def _copy(connection: _Connection, select: str, transfers: Sequence[Transfer]) -> bytes:
    names = [f"c{place}" for place in range(len(transfers))]
    cells = (transfer.sql.format(name) for transfer, name in zip(transfers, names, strict=True))
    # The first column keeps a row of one NULL from being a blank line.
    statement = (
        f"COPY (SELECT 0, {', '.join(cells)} FROM (\n{select}\n) AS chosen ({', '.join(names)})) "
        "TO STDOUT (FORMAT csv)"
    )
    data = io.BytesIO()
    with connection.cursor().copy(statement.encode()) as copy:
        data.writelines(copy)
    return data.getvalue()
