"""Lays a stored run's book over its inputs again, provided that neither has changed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import quote

from openassert.errors import InputError, UsageError
from openassert.language.compiler import compile_book, with_params
from openassert.records import ReadOptions, Source, open_sources
from openassert.run.evaluation import Evaluation
from openassert.run.folder import file_hash, read_summary
from openassert.run.inputs import load_tables
from openassert.run.judging import StoredAnswers, judged
from openassert.run.progress import Progress

_AGAIN = "Run `oa check` again."


def reopen(folder: Path, progress: Progress) -> Evaluation:
    """Questions get the answers that the run stored, so no model is needed."""
    evaluation, stored = reopen_unanswered(folder, progress), StoredAnswers(folder)
    return judged(evaluation, stored)[0]


def reopen_unanswered(folder: Path, progress: Progress) -> Evaluation:
    summary = read_summary(folder)
    book = compile_book(summary["book"]["origin"])
    if book.digest != summary["book"]["sha256"]:
        raise UsageError(f"{book.origin} has changed since the run. {_AGAIN}")
    book = with_params(book, summary["params"])
    stored = dict(summary["options"])
    settings = {name: stored.pop(name) for name in ("skip_missing", "max_pairs")}
    options = ReadOptions(**stored)
    sources, context = (
        [_source(each, options) for each in summary["inputs"] if each["context"] == is_context]
        for is_context in (False, True)
    )
    tables, _ = load_tables(book, sources, context, options, progress)
    return Evaluation(book, tables, **settings)


def _source(described: Mapping[str, Any], options: ReadOptions) -> Source:
    name, layout = described["file"], described["layout"]
    if described["path"] is None or "query_sha256" in layout:
        raise UsageError(
            f"{name} came from a frame, a server or a query, which a run does not store. "
            "Its findings hold their evidence; for any record, use `run.explain` in Python."
        )
    path = Path(described["path"])
    if not path.is_file() or file_hash(path) != described["sha256"]:
        raise InputError(f"{name} has changed or moved since the run. {_AGAIN}")
    where: str | Path = path
    if "sheet" in layout:
        where = f"{path}#{layout['sheet']}"
    elif "table" in layout:
        where = f"sqlite:///{quote(path.as_posix(), safe='/:')}?table={quote(layout['table'])}"
    (source,) = open_sources({described["table"]: where}, replace(options, sheet=None))
    return replace(source, name=name)
