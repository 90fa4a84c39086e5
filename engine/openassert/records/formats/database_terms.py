"""What the readers of SQLite and PostgreSQL share: their shapes, and how they treat SQL."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

from openassert.errors import InputError
from openassert.records.source import RawColumn

READ_ONLY = "only a SELECT that changes nothing is run, since databases are opened read-only"
ONE_STATEMENT = "a query must be one statement"

_COMMENTS = re.compile(r"--[^\n]*|/\*.*?\*/", re.DOTALL)
_READING = re.compile(r"[\s(]*(?:select|with|values|table)\b", re.IGNORECASE)
_LAST_SEMICOLON = re.compile(r";\s*(?:--[^\n'\"]*\s*)?\Z")
_BEFORE_LITERAL = re.compile(r"""(?:[^"'\n]|"[^\W\d][\w.]*")*""")


@dataclass(frozen=True)
class Relation:
    """A table or a view."""

    schema: str
    name: str
    headers: tuple[str, ...]
    visible: bool = True  # found without its schema
    order: tuple[int, ...] = ()  # the primary key's columns, from 1
    offered: bool = True  # a partition is not, since its rows are also its parent's
    notes: tuple[str, ...] = ()
    fault: str | None = None

    @property
    def label(self) -> str:
        return self.name if self.visible else f"{self.schema}.{self.name}"

    @property
    def select(self) -> str:
        order = f" ORDER BY {', '.join(map(str, self.order))}" if self.order else ""
        return f"SELECT * FROM {quoted(self.schema)}.{quoted(self.name)}{order}"


@dataclass(frozen=True, eq=False)
class Rows:
    headers: tuple[str, ...]
    column: Callable[[int], RawColumn]
    count: int
    sha256: str | None = None
    json_columns: Sequence[int] = ()


class Database(Protocol):
    format: str

    @property
    def notes(self) -> tuple[str, ...]: ...

    def relations(self) -> list[Relation]: ...

    def fetch(self, select: str, name: str) -> Rows: ...


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def checked_select(query: str, name: str) -> str:
    """Refuse what a read-only session still allows, such as ATTACH, VACUUM INTO and COPY TO."""
    if re.search("[\0\ud800-\udfff]", query):
        raise InputError(f"{name}: the query holds characters that are not text.")
    if not _READING.match(_COMMENTS.sub(" ", query)):
        raise InputError(f"{name}: {READ_ONLY}.")
    return _LAST_SEMICOLON.sub("", query)


def without_secrets(message: str, secrets: Iterable[str] = ()) -> str:
    """Cut a driver's message at the first quotation that is more than a name."""
    for secret in secrets:
        message = message.replace(secret, "***")
    kept = _BEFORE_LITERAL.match(message)
    start = kept[0] if kept else ""
    return start.rstrip(" .") if start == message.rstrip() else f"{start.rstrip(' :')} (...)"
