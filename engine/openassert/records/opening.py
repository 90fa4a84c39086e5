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
from openassert.records.formats.compressed import without_gz
from openassert.records.formats.database import as_database, find_url, open_database
from openassert.records.formats.files import DATA_SUFFIXES, open_file
from openassert.records.formats.frames import open_frame
from openassert.records.options import ReadOptions
from openassert.records.source import Grid, Heading, Opened, Source

_TABLE_AND_FILE = re.compile(r"(\w+)=(.+)", re.DOTALL)
# A folder often holds such files for other ends, so one that cannot be opened is not yet a fault.
_OFTEN_NOT_DATA = {".txt", ".json"}
_NOTHING = Opened(Grid(pl.DataFrame()), Heading(()), {})


def open_sources(data: object, options: ReadOptions) -> list[Source]:
    """Open files, folders, `table=file` and frames, alone, in a list, or in a dict by table."""
    sources: list[Source] = []
    for table, item in _inputs(data, None):
        if database := as_database(item):
            sources += open_database(database, table)
        elif isinstance(item, Path):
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
    elif url := find_url(data, table):  # before any message can quote it as a file's name
        yield url
    elif isinstance(data, str):
        if not data:
            raise UsageError("An input's name is empty.")
        named = _TABLE_AND_FILE.fullmatch(data) if table is None else None
        with blamed_on(data):
            if named and not _file_and_sheet(Path(data))[0].exists():
                table, data = named[1], named[2]
        yield table, Path(os.path.expanduser(data))  # noqa: PTH111 - Path raises on an unknown user
    else:
        yield table, Path(data) if isinstance(data, os.PathLike) else data


def _open_path(path: Path, table: str | None, options: ReadOptions) -> list[Source]:
    path, sheet = _file_and_sheet(path)
    if not path.exists():
        raise InputError(f"{path} does not exist.")
    if not path.is_dir():
        return [replace(source, table=table) for source in open_file(path, options, sheet)]
    files = _data_files(path, set())
    sources = [source for file in files for source in _open_in_folder(file, table, options)]
    if not sources:
        raise InputError(f"The folder {path} holds no CSV, Parquet or JSON file, and no workbook.")
    return sources


def _file_and_sheet(path: Path) -> tuple[Path, str | None]:
    """Split `file.xlsx#Sheet`. Either name may hold a # of its own."""
    text = str(path)
    if "#" in text and not os.path.exists(text):  # noqa: PTH110 - Path raises on too long a name
        for mark in re.finditer("#", text):
            if (file := Path(text[: mark.start()])).is_file():
                return file, text[mark.end() :]
    return path, None


def _open_in_folder(path: Path, table: str | None, options: ReadOptions) -> list[Source]:
    try:
        sources = open_file(path, options)
    except InputError as error:
        if without_gz(path).suffix.lower() not in _OFTEN_NOT_DATA:
            raise
        return [Source(path.name, path, table, _NOTHING, in_folder=True, fault=str(error))]
    return [
        replace(s, table=table, in_folder=True, sheet=s.sheet and replace(s.sheet, in_folder=True))
        for s in sources
    ]


def _data_files(folder: Path, visited: set[Path]) -> Iterator[Path]:
    if folder.resolve() in visited or (folder / "run.json").exists():
        return
    visited.add(folder.resolve())
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "~$")):
            continue
        if path.is_dir():
            yield from _data_files(path, visited)
        elif without_gz(path).suffix.lower() in DATA_SUFFIXES:
            yield path


def _named_apart(sources: list[Source]) -> list[Source]:
    """Lengthen names that clash, since results tell records apart by file and row."""
    paths = {(source.name, source.path) for source in sources}
    uses = Counter(name for name, _ in paths)
    seen: Counter[tuple[str, str | None]] = Counter()
    named = []
    for source in sources:
        name = source.name
        if source.path and uses[name] > 1:
            name = source.path.as_posix() + name.removeprefix(source.path.name)
        # A name that the system could not decode holds surrogates, which no frame can store.
        name = os.fsencode(name).decode(errors="replace") if source.path else name
        seen[name, source.table] += 1
        repeat = seen[name, source.table]
        named.append(replace(source, name=name if repeat == 1 else f"{name} ({repeat})"))
    return named
