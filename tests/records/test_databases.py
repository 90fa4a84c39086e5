"""Database URLs, SQLite files, and a real PostgreSQL server."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
import traceback
from contextlib import closing
from pathlib import Path
from urllib.parse import quote, quote_plus

import polars as pl
import pytest

import openassert
from openassert.errors import InputError
from openassert.language.schema import ColumnSchema
from openassert.language.types import MONEY, TEXT, Kind, Type, list_of
from openassert.records import ReadOptions, assign, open_sources
from openassert.records.formats import database_sqlite
from openassert.records.formats.database_url import find_url
from postgres_server import HOST, PASSWORD, USER, Server, running_server

PIECES = ("Zq7x", "Wv3k", "Jm9t", "Hb5r", "Ny2c", USER)
CLAIMS = """
CREATE TABLE claims (id text PRIMARY KEY, amount numeric);
INSERT INTO claims VALUES ('a', 1.234), ('b', -5);
"""
BOOK = """
book: case
version: 1
tables:
  claims: {key: id, columns: {id: text, amount: money}}
assertions:
  positive: {for: claims, assert: amount > 0}
"""


@pytest.fixture(autouse=True)
def no_outside_settings(monkeypatch, tmp_path):
    for name in [name for name in os.environ if name.startswith("PG")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PGPASSFILE", str(tmp_path / "pgpass"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="session")
def started():
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("PG")]:
            patch.delenv(name)
        with running_server() as server:
            yield server


@pytest.fixture
def server(started):
    started.execute("DROP SCHEMA IF EXISTS public, old CASCADE; CREATE SCHEMA public")
    return started


def sqlite(script, name="ledger.db"):
    with closing(sqlite3.connect(name)) as connection:
        connection.executescript(script)
    return f"sqlite:///{name}"


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request):
    """Run a script in either kind of database, and return its URL."""
    if request.param == "sqlite":
        return sqlite
    server = request.getfixturevalue("server")
    return lambda script: (server.execute(script), server.url())[1]


def opened(data):
    return open_sources(data, ReadOptions())


def refusal(data):
    with pytest.raises(InputError) as caught:
        opened(data)
    whole = "".join(traceback.format_exception(caught.value, limit=0))
    assert not [piece for piece in PIECES if piece in whole]
    assert "\n" not in str(caught.value)
    return str(caught.value)


def taken(data, *tables):
    found = assign(opened(data), tables, ReadOptions())
    chosen = {name: [s.opened.layout["table"] for s in own] for name, own in found.by_table.items()}
    return chosen, found.notes


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("SELECT a+b, c%2 FROM t WHERE d LIKE '%20%' AND e = 'x&table=#'", None),
        ('SELECT*FROM"t"WHERE"a"LIKE\'%20\'', None),
        (quote("SELECT a+b, '5%é&' FROM t"), "SELECT a+b, '5%é&' FROM t"),
        (quote_plus("SELECT a+b FROM t") + "&sslmode=disable", "SELECT a+b FROM t"),
        ("SELECT%20a+b%20FROM%20t", "SELECT a+b FROM t"),
    ],
)
def test_a_query_is_read_as_typed_or_as_encoded(written, meant):
    assert find_url(f"postgres://h/d?query={written}", None)[1].query == (meant or written)


@pytest.mark.parametrize(
    ("written", "password"),
    [
        (f"u:{PASSWORD}@h:1/d?table=t", PASSWORD),
        (f"u:{quote(PASSWORD, safe='')}@h:1/d?query=SELECT 'a@b'", PASSWORD),
        ("u:100%+x@h:1/d", "100%+x"),
        (f"h:1/d?user=me@corp&password={PASSWORD}&sslpassword=k", PASSWORD),
    ],
)
def test_a_url_is_shown_without_its_user_and_secrets(written, password):
    table, url = find_url(f"t=postgresql+psycopg2://{written}", None)
    assert (table, url.label, url.settings["password"]) == ("t", "postgresql://h:1/d", password)
    assert password not in repr(url)


@pytest.mark.parametrize(
    ("written", "path"),
    [("a%20b.db", "a b.db"), ("/x/a.db", "/x/a.db"), ("C:\\a.db", "C:\\a.db"), ("/C:/a", "C:/a")],
)
def test_sqlite_paths(written, path):
    assert find_url(f"sqlite:///{written}", None)[1].path == Path(path)


@pytest.mark.parametrize(
    ("url", "words"),
    [
        ("mysql://{u}:{p}@h/d", "mysql:// URLs are not read"),
        ("t=mssql+pyodbc://{u}:{p}@h/d", "mssql:// URLs are not read"),
        ("my-t=postgresql://{u}:{p}@h/d", "well-formed"),
        ("jdbc:postgresql://h/d?password={p}", "well-formed"),
        ("postgresql:/{u}:{p}@h/d", "well-formed"),
        ("{u}:{p}@h/d", "well-formed"),
        ("host=h user={u} password={p}", "well-formed"),
        ("postgresql://{u}:Zq7x/d", "malformed"),
        ("postgresql://{u}:{p}@[::1/d", "malformed"),
        ("postgresql://{u}:Zq7x%00@h/d", "malformed"),
        ("postgresql://h/d&password=Zq7x", "malformed"),
        ("postgresql://h/d?table=t?password=Zq7x", "malformed"),
        ("postgresql://{u}:12?table=Zq7x@h/d", "malformed"),
        ("postgresql://{u}:Zq7x?Wv3k=Jm9t@h/d", "not known"),
        ("postgresql://h/d?password=Zq7x&Wv3k", "not known"),
        ("postgresql://h/d?tabel=t", 'Did you mean "table"'),
        ("postgresql://h/d?query=SELECT 1&password={p}", "before it"),
        ("sqlite://{u}:{p}@/a.db", "sqlite:///relative.db"),
        ("sqlite:///a.db?table=a&query=SELECT 1", "not both"),
        ("sqlite:///a.db?query=SELECT%20'5%'", "partly"),
    ],
)
def test_a_bad_url_is_refused_unquoted(url, words):
    with pytest.raises(InputError, match=words) as caught:
        find_url(url.format(u=USER, p=PASSWORD), None)
    assert not [piece for piece in PIECES if piece in str(caught.value)]


def test_a_url_that_became_a_path_is_not_quoted():
    assert "well-formed" in refusal(Path(f"mysql://{USER}:{PASSWORD}@h/d"))


def test_typed_numbers_meet_no_convention_and_no_layout(database, read):
    url = database(CLAIMS + "INSERT INTO claims VALUES ('Total', -3.766)")
    result = read({"t": url}, "id amount:money", decimal="comma")
    assert sorted(result["amount"]) == ["-3.766", "-5.000", "1.234"]
    assert (result.rows, result.report.layout["table"]) == ([1, 2, 3], "claims")


def test_a_query_is_named_by_its_digest(database, read):
    query = "SELECT id, amount+1 AS v FROM claims WHERE id LIKE '%b' OR id = 'Zq7x&#'; -- mine"
    result = read([f"{database(CLAIMS)}?query={query}"], "id v:integer")
    assert result["v"] == ["-4"]
    assert result.report.file.endswith(f"?query={result.report.layout['query_sha256'][:8]}")
    assert "Zq7x" not in repr(result.report)


def test_a_table_is_chosen_by_name(database, read):
    url = database(CLAIMS + 'CREATE TABLE "a""; b" (id text)')
    assert opened(f"claims={url}")[0].opened.layout["table"] == "claims"
    assert read([f'{url}?table=a"; b'], "id").rows == []
    assert 'Did you mean "claims"' in refusal(f"{url}?table=clams")
    assert "no table 'other'" in refusal(f"other={url}")


def test_a_bare_url_feeds_each_table_once(database, table):
    others = "".join(f"CREATE TABLE x{n} (id text, other text);" for n in range(30))
    url = database(
        f"{CLAIMS}{others} CREATE VIEW recent AS SELECT * FROM claims;"
        "CREATE TABLE staff (who text, grade text)"
    )
    chosen, notes = taken(url, table("id amount", "claims"), table("who grade", "people"))
    assert chosen == {"claims": ["claims"], "people": ["staff"]}
    assert len(notes) == 1 and "26 more" in notes[0]
    with pytest.raises(InputError, match='"claims", "recent" could each feed t'):
        taken(url, table("id amount"))
    with pytest.raises(InputError, match="No table of"):
        taken(url, table("id colour"))


def test_two_tables_of_one_database_may_feed_one_table(database, table):
    url = database(CLAIMS + "CREATE TABLE more AS SELECT * FROM claims")
    urls = [f"{url}?table=claims", f"{url}?table=more"]
    assert taken(urls, table("id amount")) == ({"t": ["claims", "more"]}, [])
    assert taken(urls[:1] * 2, table("id amount"))[0] == {"t": ["claims"]}


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("DELETE FROM claims RETURNING id", "read-only"),
        ("VACUUM INTO 'copy.db'", "read-only"),
        ("WITH x AS (SELECT 1) DELETE FROM claims", "read-only"),
        ("SELECT 1; DELETE FROM claims", "one statement"),
        ("SELECT 1) AS a) TO STDOUT; COMMIT; DELETE FROM claims; --", "syntax error"),
        ("SELECT id FROM clams", 'Did you mean "claims"'),
        ("SELECT amonut FROM claims", "amonut"),
        ("SELECT id FROM claims WHERE id = 1 'Zq7x'", "syntax error"),
        ("SELECT 'Zq7x", "(...)"),
    ],
)
def test_a_bad_query_is_refused(database, read, query, words):
    url = database(CLAIMS)
    assert words in refusal(f"{url}?query={query}")
    assert read([url], "id").rows == [1, 2]


def test_sqlite_cells_keep_their_own_types(read):
    sqlite(
        "CREATE TABLE t (v); INSERT INTO t VALUES (1.234), (9007199254740993), ('2,50'), "
        "(0.1 + 0.2), (NULL), ('n/a'), (9e999), (x'ff00')",
        "no #suffix",
    )
    expected = ["1.234", "9007199254740993.000", "2.500", "0.300", None, "?", "?", "?"]
    result = read(Path("no #suffix"), "v:money")
    assert (result["v"], result.report.path) == (expected, Path("no #suffix"))


def test_a_sqlite_file_s_name_chooses_no_table(table):
    url = sqlite(CLAIMS + "CREATE VIEW broken AS SELECT * FROM gone", "people.db")
    for data in (url, f"{url}?table=claims"):
        assert taken(data, table("who", "people"), table("id amount"))[0] == {"t": ["claims"]}


def test_sqlite_creates_no_file_and_reads_a_live_log(read):
    assert "does not exist" in refusal("sqlite:///missing.db")
    url = sqlite("PRAGMA journal_mode = WAL;" + CLAIMS)
    assert read([url], "id").rows == [1, 2]
    assert [path.name for path in Path().iterdir()] == ["ledger.db"]
    with closing(sqlite3.connect("ledger.db")) as writer:
        writer.executescript("INSERT INTO claims VALUES ('c', 1)")
        result = read([url], "id")
    assert result.rows == [1, 2, 3] and "ledger.db-wal" in result.notes


def test_a_locked_or_corrupt_sqlite_file(monkeypatch):
    monkeypatch.setattr(database_sqlite, "LOCK_SECONDS", 0)
    url, path = sqlite(CLAIMS), Path("ledger.db")
    with closing(sqlite3.connect(path)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert "locked" in refusal(url)
    path.write_bytes(path.read_bytes()[:5000])
    assert "corrupt" in refusal(path)
    path.write_text("id,amount\n" * 50)
    assert "not a SQLite database" in refusal(url)


def test_sqlite_needs_no_psycopg():
    code = (
        f"import sys, openassert.records as r; r.open_sources({sqlite(CLAIMS)!r}, r.ReadOptions())"
    )
    subprocess.run(
        [sys.executable, "-c", f"{code}; assert 'psycopg' not in sys.modules"], check=True
    )


WIDE = "12345678901234567890123456.123456789012"
MOMENT = "2026-03-14 22:30:00.250000+00:00"


@pytest.mark.parametrize(
    ("stored", "kind", "cells"),
    [
        ("numeric", "money", {WIDE: WIDE, "NaN": "?", "1e-13": "?"}),
        ("numeric", "text", {"1.5": "1.5", "2.250": "2.250"}),
        ("bigint", "integer", {"-9223372036854775808": "-9223372036854775808"}),
        ("float8", "number", {"0.30000000000000004": "0.3", "NaN": "?", "-Infinity": "?"}),
        ("float8", "number", {"123456789012.3456": "123456789012.346", "Infinity": "?"}),
        ("float4", "number", {"19.99": "19.99"}),
        ("money", "money", {"-1234.50": "-1234.50"}),
        ("boolean", "boolean", {"t": "True", "f": "False"}),
        ("text", "text", {'a,"b"\r\né': 'a,"b"\r\né', "\\N": "\\N", "NULL": "NULL", "": None}),
        ("bytea", "text", {"\\xff00": "ff00"}),
        ("date", "date", {"02/03/2026": "2026-03-02", "0001-01-01": "0001-01-01"}),
        ("date", "date", {"infinity": "?", "0044-03-15 BC": "?", "12026-01-01": "?"}),
        ("timestamptz", "timestamp", {"2026-03-15 04:15:00.25": MOMENT, "-infinity": "?"}),
        ("timestamptz", "timestamp", {"0044-03-15 10:00 BC": "?", MOMENT: MOMENT}),
        ("timestamptz", "date", {MOMENT: "2026-03-14"}),
        ("timestamp", "timestamp", {"2026-03-14 23:30:00.25": MOMENT}),
        ("interval", "duration", {"P1DT-1H": "23:00:00", "PT-1H": "-1 day, 23:00:00", "P1M": "?"}),
        ("jsonb", "money", {"1.234": "1.234", '{"a": 1}': "?", "null": None}),
    ],
)
def test_postgres_types(server, read, stored, kind, cells):
    values = ", ".join(f"('{cell}'::{stored})" for cell in cells)
    url = server.url(f"?query=SELECT * FROM (VALUES (NULL), {values}, (NULL)) AS x (v)")
    assert read([url], f"v:{kind}", timezone="Europe/Paris")["v"] == [None, *cells.values(), None]


def test_postgres_keeps_null_apart_from_empty_text(server):
    (source,) = opened(server.url("?query=VALUES (NULL), ('')"))
    assert source.opened.content.column(0).to_list() == [None, ""]


def test_postgres_lists_and_fields(server, read):
    server.execute(
        "CREATE DOMAIN sum AS numeric;"
        "CREATE TABLE t (tags text[], parts numeric[], doc json, d sum);"
        """INSERT INTO t VALUES ('{"a,b",c}', '{1.234}', ' {"net": 1.234}', 1.234),"""
        "('{}', NULL, '7', NULL)"
    )
    columns = [
        ColumnSchema("tags", list_of(TEXT)),
        ColumnSchema("parts", list_of(MONEY)),
        ColumnSchema("doc", Type(Kind.FIELDS, fields=(("net", MONEY),))),
    ]
    result = read([server.url()], [*columns, "doc_net:money", "d:money"])
    assert result.frame["tags"].to_list() == [["a,b", "c"], []]
    assert str(result.frame["parts"][0][0]) == str(result.frame["doc"][0]["net"]) == "1.234"
    assert (result["doc_net"], result["d"]) == (["1.234", "?"], ["1.234", None])


def test_postgres_schemas_and_partitions(server, table):
    server.execute(
        "CREATE TABLE t (id int) PARTITION BY LIST (id); CREATE TABLE p PARTITION OF t DEFAULT;"
        'CREATE SCHEMA old; CREATE TABLE old."T" (other int)'
    )
    assert [s.opened.layout["table"] for s in opened(server.url())] == ["old.T", "t"]
    for written, found in {"old.t": "old.T", 'old."T"': "old.T", "public.t": "t", "p": "p"}.items():
        assert opened(server.url(f"?table={written}"))[0].opened.layout["table"] == found


def test_postgres_fetches_only_what_is_used_and_digests_it(server, read):
    server.execute(CLAIMS + "CREATE VIEW failing AS SELECT 1 / (random() * 0)::int AS n")

    def digest():
        return read([server.url()], "id amount:money").report.layout["sha256"]

    first = digest()
    server.execute("UPDATE claims SET amount = amount WHERE id = 'a'")
    assert digest() == first
    server.execute("UPDATE claims SET amount = 2 WHERE id = 'a'")
    assert digest() != first


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("SELECT nextval('counter')", "read-only"),
        ("SELECT 1 INTO made", "read-only"),
        ("WITH gone AS (DELETE FROM claims RETURNING id) SELECT * FROM gone", "read-only"),
        ("SELECT 'Zq7x'::int", "invalid text representation"),
    ],
)
def test_postgres_refuses(server, query, words):
    server.execute(CLAIMS + "CREATE SEQUENCE counter")
    assert words in refusal(server.url(f"?query={query}"))


def test_postgres_connection_faults(server):
    assert "password is wrong" in refusal(server.url(password=PASSWORD + "x"))
    assert "password is needed" in refusal(server.url(password=""))
    assert 'Did you mean "ledger"' in refusal(server.url(database="leger"))
    assert "sslmode" in refusal(server.url("?sslmode=sometimes&sslpassword=Zq7x"))
    assert "SSL" in refusal(server.url("?sslmode=require"))
    with socket.socket() as held:
        held.bind((HOST, 0))
        assert "refused" in refusal(Server(held.getsockname()[1]).url())


def test_postgres_takes_libpq_s_own_passwords(server, monkeypatch):
    url = server.url("?query=SELECT 1", password="")
    Path("pgpass").write_text(f"{HOST}:{server.port}:*:{USER}:{PASSWORD}\n")
    Path("pgpass").chmod(0o600)
    assert opened(url)
    Path("pgpass").unlink()
    monkeypatch.setenv("PGPASSWORD", PASSWORD)
    assert opened(url)


def test_check_from_python(database):
    Path("book.yaml").write_text(BOOK)
    run = openassert.check({"claims": database(CLAIMS)}, "book.yaml")
    assert run.summary["tables"]["claims"]["verdicts"] == {"true": 1, "false": 1, "uncertain": 0}


@pytest.mark.parametrize(
    "tail",
    ["", f"?sslpassword={PASSWORD}&table=claims", "?query=SELECT * FROM claims WHERE id != 'Zq7x'"],
)
def test_the_password_reaches_no_file_and_no_output(server, oa, tail):
    server.execute(CLAIMS + "CREATE TABLE other (x int)")
    Path("book.yaml").write_text(BOOK)
    url = server.url(tail, password=PASSWORD)
    ends = [oa("check", url), oa("explain", "b"), oa("check", f"clams={url}")]
    ends.append(oa("check", server.url(tail, password=PASSWORD + "x")))
    assert [ended.status for ended in (ends[0], *ends[2:])] == [0, 2, 2]
    (described,) = json.loads(Path("oa-run/run.json").read_text())["inputs"]
    assert (described["rows"], described["path"]) == (2, None)
    texts = [ended.said for ended in ends]
    for path in filter(Path.is_file, Path().rglob("*")):
        texts += [str(path), path.read_bytes().decode("latin-1")]
        if path.suffix == ".parquet":  # compression would hide it
            texts.append(str(pl.read_parquet(path).rows()))
    assert not [piece for piece in PIECES for text in texts if piece in text]
