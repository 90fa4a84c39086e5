"""A run's folder: written whole or not at all, and never over files that are not a run's."""

from __future__ import annotations

import hashlib
import json
import shutil
import time
import uuid
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

import polars as pl

from openassert.errors import UsageError

FORMAT = 1
SUMMARY_FILE = "run.json"
# File browsers leave these behind.
_LITTER = frozenset({".DS_Store", "Thumbs.db", "desktop.ini"})
_ABANDONED_AFTER_SECONDS = 24 * 3600

Writer = Callable[[Path], object]


def file_hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def write_frame(frame: pl.DataFrame | pl.LazyFrame, path: Path | IO[bytes]) -> None:
    # Small row groups let nested evidence be encoded on every core.
    frame.lazy().sink_parquet(path, compression="lz4", statistics=False, row_group_size=65_536)


def read_summary(folder: Path) -> dict[str, Any]:
    _recover(folder.resolve())
    try:
        summary = json.loads((folder / SUMMARY_FILE).read_text(encoding="utf-8"))
    except (OSError, ValueError) as error:
        raise UsageError(
            f"{folder} holds no run. Run `oa check` first, or name its folder."
        ) from error
    if not (isinstance(summary, dict) and {"format", "book", "files"} <= summary.keys()):
        raise UsageError(f"{folder / SUMMARY_FILE} was not written by openassert.")
    if summary["format"] != FORMAT:
        raise UsageError(f"{folder} has format {summary['format']}. Upgrade openassert to open it.")
    return summary


def ensure_replaceable(folder: Path) -> None:
    """Refuse a folder that holds anything but an earlier run."""
    target = folder.resolve()
    _recover(target)
    if Path.cwd().resolve().is_relative_to(target):
        raise UsageError(f"{folder} holds the working folder. Give --out a folder of its own.")
    if not target.exists():
        return
    if not target.is_dir():
        raise UsageError(f"{folder} is a file. Give --out a folder.")
    try:
        hashes = read_summary(target)["files"]
        own = {SUMMARY_FILE, *hashes}
    except UsageError:
        hashes, own = {}, set()
    for path in target.iterdir():
        # People write their notes into the files that are meant for them.
        if (
            path.name in hashes
            and path.suffix != ".parquet"
            and file_hash(path) != hashes[path.name]
        ):
            raise UsageError(
                f"{folder / path.name} was edited after its run, so the folder was left as it is. "
                "Move or delete that file, or choose another folder with --out."
            )
    foreign = sorted({path.name for path in target.iterdir()} - own - _LITTER)
    if foreign:
        named = ", ".join(foreign[:3]) + (", ..." if len(foreign) > 3 else "")
        raise UsageError(
            f"{folder} holds files that are not a run's ({named}), so it was left as it is. "
            "Move them, or choose another folder with --out."
        )


def write_run(
    folder: Path, summary: Mapping[str, Any], files: Mapping[str, Writer], *, in_turn: bool = False
) -> None:
    try:
        ensure_replaceable(folder)
        with _replacing(folder.resolve()) as partial:
            with ThreadPoolExecutor(1 if in_turn else None) as pool:
                jobs = {name: pool.submit(_write, w, partial / name) for name, w in files.items()}
                hashes = {name: job.result() for name, job in jobs.items()}
            text = json.dumps({**summary, "files": hashes}, indent=1, ensure_ascii=False)
            (partial / SUMMARY_FILE).write_text(text + "\n", encoding="utf-8", errors="replace")
    except (OSError, pl.exceptions.ComputeError) as error:
        cause = getattr(error, "strerror", None) or str(error).splitlines()[0]
        raise UsageError(
            f"{folder} could not be written: {cause}. Earlier results there are unchanged. "
            "Check for free space, and close any of its files that are open."
        ) from error


def _write(write: Writer, path: Path) -> str:
    write(path)
    return file_hash(path)


def _previous(target: Path) -> Path:
    return target.with_name(f".{target.name}.previous")


def _recover(target: Path) -> None:
    """Put back the results that a killed run had moved aside."""
    if target.name and not target.exists() and (_previous(target) / SUMMARY_FILE).exists():
        _previous(target).rename(target)


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    target.parent.mkdir(parents=True, exist_ok=True)
    prefix = f".{target.name}.partial-"
    for left in (path for path in target.parent.iterdir() if path.name.startswith(prefix)):
        if time.time() - left.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
            shutil.rmtree(left, ignore_errors=True)
    partial, previous = target.with_name(prefix + uuid.uuid4().hex[:12]), _previous(target)
    partial.mkdir()
    try:
        yield partial
        # Files may have been put there while this run was writing.
        ensure_replaceable(target)
        shutil.rmtree(previous, ignore_errors=True)
        if target.exists():
            target.rename(previous)
        partial.rename(target)
    finally:
        _recover(target)
        for leftover in (partial, previous):
            shutil.rmtree(leftover, ignore_errors=True)
