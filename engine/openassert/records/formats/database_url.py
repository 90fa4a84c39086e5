"""Takes a database URL apart. No refusal quotes it, since any part of a bad one may be secret."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from openassert.errors import InputError
from openassert.records.matching.names import did_you_mean

_URL = re.compile(r"\s*(?:(\w+)=)?([A-Za-z][A-Za-z0-9]+)(?:\+\w+)?://(.*)", re.DOTALL)
# What was meant to reach a database. "No such file" would print it whole.
_CONNECTION = re.compile(
    r"://|(?:^|=)(?:postgres(?:ql)?|sqlite3?)(?:\+\w+)?:|[^\s=/\\]{2}:.*@|\b(?:\w*password|pwd) *=",
    re.IGNORECASE | re.DOTALL,
)
_OTHER_SCHEMES = re.compile("mysql|mariadb|mssql|sqlserver|oracle|duckdb|snowflake|https?|s3|file")
_HOST = re.compile(r"(?:\[([\w:.%]+)\]|([\w.%-]*))(?::([0-9]{0,5}))?")
_SECRET_KEY = re.compile(r"password|secret|_key$")
_STRAY_PERCENT = re.compile(r"%(?![0-9a-fA-F]{2})")
_ENCODED_START = re.compile(r"[A-Za-z(*/-]*(\+|%[0-9a-fA-F]{2})")
_QUOTED = re.compile(r"'[^']*'|\"[^\"]*\"")
_FORMS = (
    "Write postgresql://user:password@host:port/database?table=name or sqlite:///file.db, "
    "and percent-encode a password's punctuation."
)


@dataclass(frozen=True)
class DatabaseUrl:
    label: str  # safe to show
    path: Path | None = None  # SQLite's file
    table: str | None = None
    query: str | None = field(default=None, repr=False)
    settings: Mapping[str, str] = field(default_factory=dict, repr=False)  # libpq's parameters

    @property
    def secrets(self) -> list[str]:
        found = [value for key, value in self.settings.items() if _SECRET_KEY.search(key)]
        return sorted(filter(None, [*found, os.environ.get("PGPASSWORD")]), key=len, reverse=True)


def find_url(item: object, table: str | None) -> tuple[str | None, DatabaseUrl] | None:
    """Return the book's table and the URL of `URL` or `table=URL`, or None for another input."""
    text = str(item) if isinstance(item, str | Path) else ""
    if found := _URL.fullmatch(text):
        if found[1] and table:
            raise InputError(f"The URL for {table} begins with a table's name too. Leave it out.")
        return table or found[1], _parse(found[2].lower(), found[3])
    # Unlike Path's, this test does not raise on a name that is too long.
    files = (os.path.expanduser(name) for name in (text, text.partition("=")[2]))  # noqa: PTH111
    if _CONNECTION.search(text) and not any(map(os.path.exists, files)):
        raise InputError(f"An input is neither a file nor a well-formed database URL. {_FORMS}")
    return None


def _parse(scheme: str, rest: str) -> DatabaseUrl:
    if scheme not in ("sqlite", "sqlite3", "postgresql", "postgres"):
        kind = f"{scheme}:// URLs" if _OTHER_SCHEMES.fullmatch(scheme) else "URLs of this kind"
        raise InputError(f"{kind} are not read. Give a file, or a sqlite:// or postgresql:// URL.")
    # A question mark alone may belong to a password.
    start = re.search(r"\?(?=\w+=|$)", rest)
    head, tail = (rest[: start.start()], rest[start.end() :]) if start else (rest, "")
    is_sqlite = scheme.startswith("sqlite")
    settings = _parameters(tail, ["table", "query", *([] if is_sqlite else _libpq_keys())])
    table, query = settings.pop("table", None), settings.pop("query", None)
    if table is not None and query is not None:
        raise InputError("A database URL takes table= or query=, not both.")
    if is_sqlite:
        path = _sqlite_path(head)
        return DatabaseUrl(path.name, path, table, query)
    settings = _address(head) | settings
    host, port, name = (settings.get(key, "") for key in ("host", "port", "dbname"))
    label = f"postgresql://{host}{port and ':'}{port}/{name}"
    # Without a database after it, what passes for the host may be the end of a password.
    is_doubtful = not name and "@" in head
    return DatabaseUrl("postgresql://" if is_doubtful else label, None, table, query, settings)


def _libpq_keys() -> list[str]:
    from psycopg import pq

    return [option.keyword.decode() for option in pq.Conninfo.parse(b"")]


def _parameters(tail: str, known: list[str]) -> dict[str, str]:
    found: dict[str, str] = {}
    while tail:
        if tail.startswith("query="):
            key, (value, tail) = "query", _query(tail.removeprefix("query="), known)
        else:
            pair, _, tail = tail.partition("&")
            key, equals, written = pair.partition("=")
            value = _decoded(written)
            if pair == "ssl=true" and "sslmode" in known:  # libpq takes this from JDBC
                key, value = "sslmode", "require"
            if key not in known or not equals:
                hint = did_you_mean(key, known) or f" {_FORMS}"
                raise InputError(f"A database URL has a parameter that is not known.{hint}")
            # Either is a sign that a password has run on into this value.
            may_hold_any = key == "user" or _SECRET_KEY.search(key)
            if not may_hold_any and ("@" in written or "password=" in value.lower()):
                raise _malformed()
        if key in found:
            raise InputError(f"A database URL gives {key}= twice.")
        found[key] = value
    return found


def _query(text: str, known: list[str]) -> tuple[str, str]:
    """Return the query, and the parameters after it. Only an encoded query can have any."""
    start = _ENCODED_START.match(text)
    if not start or re.search(r"\s", text):
        if re.search(f"&(?:{'|'.join(known)})=", _QUOTED.sub("", text)):
            raise InputError("query= takes the rest of a URL, so put other parameters before it.")
        return text, ""
    text, _, tail = text.partition("&")
    # Forms write a space as a plus sign. Beside %20, one can only be SQL's own.
    query = unquote(text if "%20" in text else text.replace("+", " "))
    if _STRAY_PERCENT.search(text) or "\ufffd" in query or (start[1] == "+" and "%20" in text):
        raise InputError("The query is only partly percent-encoded. Encode all of it, or none.")
    return query, tail


def _sqlite_path(head: str) -> Path:
    if not head.startswith("/") or head in ("/", "/:memory:") or "password=" in head.lower():
        raise InputError("Name a SQLite file as sqlite:///relative.db or sqlite:////absolute.db.")
    written = re.sub(r"^/(?=[A-Za-z]:[/\\])", "", head[1:])
    name = written if os.path.exists(written) else _decoded(written)  # noqa: PTH110
    return Path(os.path.expanduser(name))  # noqa: PTH111


def _address(head: str) -> dict[str, str]:
    """Split at the last @, where libpq takes the first and would call the rest a host."""
    credentials, _, place = head.rpartition("@")
    user, _, password = credentials.partition(":")
    hosts, _, name = place.partition("/")
    found = [match for host in hosts.split(",") if (match := _HOST.fullmatch(host))]
    if len(found) <= hosts.count(",") or re.search("[=?&;#:]", name) or re.search("[=/]", user):
        raise _malformed()
    parts = {
        "user": user,
        "password": password,
        "host": ",".join(match[1] or match[2] for match in found),
        "port": ",".join(match[3] or "" for match in found),
        "dbname": name,
    }
    return {key: _decoded(value) for key, value in parts.items() if value}


def _decoded(text: str) -> str:
    """Undo percent-escapes, unless the text shows that it was never encoded."""
    try:
        decoded = text if _STRAY_PERCENT.search(text) else unquote(text, errors="strict")
    except UnicodeDecodeError:
        decoded = text
    if re.search("[\0\ud800-\udfff]", decoded):
        raise _malformed()
    return decoded


def _malformed() -> InputError:
    return InputError(f"A database URL is malformed. {_FORMS}")
