"""Turns whatever a caller hands over into opened sources."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import polars as pl

from openassert.errors import InputError, UsageError
from openassert.records.faults import blamed_on
from openassert.records.formats.files import DATA_SUFFIXES, WORKBOOK_SUFFIXES, open_file
from openassert.records.formats.frames import open_frame
from openassert.records.options import ReadOptions
from openassert.records.source import Grid, Heading, Opened, Source

_TABLE_AND_FILE = re.compile(r"(\w+)=(.+)", re.DOTALL)
# A folder often holds such files for other ends, so one that cannot be opened is not yet a fault.
_OFTEN_NOT_DATA = {".txt", ".json", *WORKBOOK_SUFFIXES}
_NOTHING = Opened(Grid(pl.DataFrame()), Heading(()), {})


def open_sources(data: object, options: ReadOptions) -> list[Source]:
    """Open files, folders, `table=file` and frames, alone, in a list, or in a dict by table."""
    sources: list[Source] = []
    for table, item in _inputs(data, None):
        if isinstance(item, Path):
            with blamed_on(str(item)):
                sources += _open_path(item, table, options)
        else:
            name = table or "frame"
            with blamed_on(name):
                sources.append(Source(name, None, table, open_frame(item)))
    if not sources:
        raise UsageError("No input was given. Name a file, a folder or a frame.")
    return _named_apart(sources)


def _inputs(data: object, table: str | None) -> Iterator[tuple[str | None, object]]:
    if isinstance(data, Mapping) and table is None:
        for name, item in data.items():
            yield from _inputs(item, str(name))
    elif isinstance(data, list | tuple):
        for item in data:
            yield from _inputs(item, table)
    elif isinstance(data, str):
        if not data:
            raise UsageError("An input's name is empty.")
        named = _TABLE_AND_FILE.fullmatch(data) if table is None else None
        with blamed_on(data):
            if named and not Path(data).exists():
                table, data = named[1], named[2]
        yield table, Path(os.path.expanduser(data))  # noqa: PTH111 - Path raises on an unknown user
    else:
        yield table, Path(data) if isinstance(data, os.PathLike) else data


def _open_path(path: Path, table: str | None, options: ReadOptions) -> list[Source]:
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_dir():
        return [Source(path.name, path, table, open_file(path, options))]
    sources = [_open_in_folder(file, table, options) for file in _data_files(path, set())]
    if not sources:
        raise InputError(f"The folder {path} holds no CSV, Parquet or JSON file.")
    return sources


def _open_in_folder(path: Path, table: str | None, options: ReadOptions) -> Source:
    try:
        return Source(path.name, path, table, open_file(path, options), in_folder=True)
    except InputError as error:
        if path.suffix.lower() not in _OFTEN_NOT_DATA:
            raise
        return Source(path.name, path, table, _NOTHING, in_folder=True, fault=str(error))


def _data_files(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if folder.resolve() in visited or (folder / "run.json").exists():
        return
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):
            continue
        if path.is_dir():
            yield from _data_files(path, visited)
        elif path.suffix.lower() in DATA_SUFFIXES:
            yield path


def _named_apart(sources: list[Source]) -> list[Source]:
    """Lengthen names that clash, since results tell records apart by file and row."""
    paths = {(source.name, source.path) for source in sources}
    uses = Counter(name for name, _ in paths)
    seen: Counter[tuple[str, str | None]] = Counter()
    named = []
    for source in sources:
        name = source.path.as_posix() if source.path and uses[source.name] > 1 else source.name
        # A name that the system could not decode holds surrogates, which no frame can store.
        name = os.fsencode(name).decode(errors="replace") if source.path else name
        seen[name, source.table] += 1
        repeat = seen[name, source.table]
        named.append(replace(source, name=name if repeat == 1 else f"{name} ({repeat})"))
    return named
