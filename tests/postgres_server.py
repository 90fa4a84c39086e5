"""A PostgreSQL server of the tests' own: on loopback, behind a password, in a temporary folder."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest

HOST, USER, PASSWORD = "127.0.0.1", "auditor_7", "Zq7x@Wv3k/Jm9t#Hb5r?Ny2c"

_INSTALLS = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "usr/local/pgsql/bin",
    "usr/local/opt/postgresql*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
    "Program Files/PostgreSQL/*/bin",
)
# Unusual on purpose, since a reader must not depend on any of them.
_SETTINGS = f"""
listen_addresses = '{HOST}'
unix_socket_directories = ''
fsync = off
datestyle = 'SQL, DMY'
timezone = 'Asia/Kathmandu'
intervalstyle = sql_standard
extra_float_digits = -5
bytea_output = escape
"""


@dataclass(frozen=True)
class Server:
    port: int

    def url(self, tail="", database="ledger", password=None):
        written = quote(PASSWORD, safe="") if password is None else password
        return f"postgresql://{USER}:{written}@{HOST}:{self.port}/{database}{tail}"

    def execute(self, statement, database="ledger"):
        with psycopg.connect(self.url(database=database), autocommit=True) as connection:
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None


def _programs():
    if found := shutil.which("initdb"):
        return Path(found).resolve().parent
    root = Path(Path.home().anchor)
    for pattern in _INSTALLS:
        for found in sorted(root.glob(f"{pattern}/initdb*"), reverse=True):
            return found.parent
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    return stop("PostgreSQL's server programs (initdb, pg_ctl) are not installed")


def _free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


@contextmanager
def running_server():
    programs, owner = _programs(), {}
    # Not under pytest's own folder, which another user may not enter.
    with tempfile.TemporaryDirectory(prefix="oa-pg-") as temporary:
        folder = Path(temporary)
        (folder / "password").write_text(PASSWORD)
        if hasattr(os, "geteuid") and os.geteuid() == 0:  # the server refuses to run as root
            import pwd

            nobody = pwd.getpwnam("nobody")
            owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            for path in (folder, folder / "password"):
                os.chown(path, nobody.pw_uid, nobody.pw_gid)

        def run(program, arguments):
            command = [programs / program, "-D", folder / "data", *arguments.split()]
            # The server would hold a pipe open, so the output goes to a file.
            with (folder / "output").open("ab") as out:
                ended = subprocess.run(command, cwd=folder, stdout=out, stderr=out, **owner)
            return ended.returncode == 0

        setup = f"-U {USER} --pwfile=password -A scram-sha-256 -E UTF8 --locale=C --no-sync"
        assert run("initdb", setup), (folder / "output").read_text()
        try:
            for _ in range(5):  # another worker may take the port first
                port = _free_port()
                with (folder / "data" / "postgresql.conf").open("a") as settings:
                    settings.write(f"{_SETTINGS}port = {port}\n")
                if run("pg_ctl", "-w start"):
                    break
            else:
                pytest.fail((folder / "output").read_text())
            server = Server(port)
            server.execute("CREATE DATABASE ledger", "postgres")
            yield server
        finally:
            run("pg_ctl", "-w -m immediate stop")
