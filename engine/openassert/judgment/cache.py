"""Scores by text, kept between runs. It holds hashes and numbers, and no text."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from openassert.judgment.scores import Score

_FILE = "scores-1.sqlite"
_TABLE = f"create table if not exists scores (key text primary key, {', '.join(Score._fields)})"


@contextmanager
def _opened() -> Iterator[sqlite3.Connection]:
    from platformdirs import user_cache_path

    folder = Path(os.environ.get("OA_CACHE") or user_cache_path("openassert", appauthor=False))
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(folder / _FILE, timeout=10)) as connection, connection:
        connection.execute(_TABLE)
        yield connection


def recall(keys: Iterable[str]) -> dict[str, Score]:
    """A cache that cannot be used costs time, and nothing else."""
    found = {}
    with suppress(sqlite3.Error, OSError), _opened() as connection:
        for key in keys:
            if row := connection.execute("select * from scores where key = ?", (key,)).fetchone():
                found[key] = Score(*row[1:])
    return found


def remember(scores: Mapping[str, Score]) -> None:
    with suppress(sqlite3.Error, OSError), _opened() as connection:
        rows = [(key, *score) for key, score in scores.items()]
        connection.executemany("insert or replace into scores values (?, ?, ?, ?, ?, ?)", rows)
