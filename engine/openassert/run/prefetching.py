"""Reads and hashes inputs on another core while Python compiles the book."""

from __future__ import annotations

from collections.abc import Sequence
from concurrent.futures import Executor, Future
from dataclasses import replace

import polars as pl

from openassert.records import Source
from openassert.records.source import Scan
from openassert.run.executor import collect
from openassert.run.folder import file_hash

# Without the book, every column is read. That pays only for about as long as compiling takes.
_MOST_BYTES, _BYTES_A_CELL = 256 * 2**20, 16


class Prefetch:
    def __init__(self, sources: Sequence[Source], pool: Executor) -> None:
        self._frames: dict[Source, Future[list[pl.DataFrame]]] = {}
        room = _MOST_BYTES
        for source in sources:
            content = source.opened.content
            if source.path and isinstance(content, Scan):
                room -= content.rows * len(content.columns) * _BYTES_A_CELL
                room -= source.path.stat().st_size
                if room >= 0:
                    self._frames[source] = pool.submit(collect, [content.frame])
        self._paths = {source.name: source.path for source in sources if source.path}
        self._hashes = {path: pool.submit(file_hash, path) for path in set(self._paths.values())}

    def ready(self, source: Source) -> Source:
        """Return the source with its rows in memory. A fault is left for the usual reading."""
        job, content = self._frames.pop(source, None), source.opened.content
        if job is None or job.exception() or not isinstance(content, Scan):
            return source
        in_memory = replace(content, frame=job.result()[0].lazy())
        return replace(source, opened=replace(source.opened, content=in_memory))

    def hashes(self) -> dict[str, str]:
        jobs = {name: self._hashes[path] for name, path in self._paths.items()}
        return {name: job.result() for name, job in jobs.items() if not job.exception()}
