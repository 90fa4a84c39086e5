"""The public functions: check data against a book, and explain a stored run's records."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import polars as pl

from openassert.errors import UsageError
from openassert.judgment.options import ModelOptions
from openassert.language.book import Book
from openassert.language.compiler import compile_book, with_params
from openassert.language.graph import judged_nodes
from openassert.plan.lowering import DEFAULT_MAX_PAIRS
from openassert.records import ReadOptions, open_sources
from openassert.report.sheets import sheets_for_people
from openassert.resources import VERSION
from openassert.run import explanation, folder
from openassert.run.evaluation import Evaluation
from openassert.run.executor import collect
from openassert.run.inputs import as_context, choose_book, load_tables
from openassert.run.prefetching import Prefetch
from openassert.run.progress import Progress, silent
from openassert.run.results import compute_results


@dataclass(frozen=True)
class Run:
    """The results of checking data against a book."""

    book: Book = field(repr=False)
    verdicts: pl.DataFrame
    _findings: pl.LazyFrame = field(repr=False)
    signals: pl.DataFrame = field(repr=False)
    outputs: pl.DataFrame | None = field(repr=False)
    judgments: pl.DataFrame | None = field(repr=False)
    summary: Mapping[str, Any] = field(repr=False)
    _evaluation: Evaluation = field(repr=False)

    @cached_property
    def findings(self) -> pl.DataFrame:
        return collect([self._findings])[0]

    def explain(
        self, key: str | None = None, *, table: str | None = None, row: int | None = None
    ) -> list[explanation.Explanation]:
        """Show each rule's values and matches for the records with this key, or in this row."""
        return explanation.explain(self._evaluation, key if key is None else str(key), table, row)

    def save(self, out: str | PathLike[str], *, report: bool = True) -> None:
        """Write the run's folder, in place of any earlier run there."""
        frames: dict[str, pl.DataFrame | pl.LazyFrame] = {"verdicts": self.verdicts}
        frames |= {"findings": self._findings, "signals": self.signals}
        optional = {"outputs": self.outputs, "judgments": self.judgments}
        frames |= {name: frame for name, frame in optional.items() if frame is not None}
        files: dict[str, folder.Writer] = {
            f"{name}.parquet": partial(folder.write_frame, frame) for name, frame in frames.items()
        }
        if report:
            files |= sheets_for_people(self._findings, self.signals)
        folder.write_run(
            Path(out), self.summary, files, in_turn=self._evaluation.executor.is_sparing
        )


def check(
    data: object,
    book: str | PathLike[str] | Book | None = None,
    *,
    context: object = None,
    params: Mapping[str, object] | None = None,
    mapping: Mapping[str, str] | None = None,
    skip_missing: bool = False,
    dates: Literal["dmy", "mdy"] | None = None,
    decimal: Literal["point", "comma"] | None = None,
    encoding: str | None = None,
    header_row: int | None = None,
    sheet: str | None = None,
    placeholders: Mapping[str, Sequence[str]] | None = None,
    max_pairs: int = DEFAULT_MAX_PAIRS,
    backend: Literal["none", "local"] | None = None,
    model: str | PathLike[str] | None = None,
    device: str | None = None,
    qualifications: str | PathLike[str] | None = None,
    certainty: float | None = None,
    progress: Progress = silent,
) -> Run:
    """Give every record a verdict of true, false or uncertain.

    `data` is a path, a polars, pandas or Arrow frame, a list of these, or a dict of them by table.
    `context` takes the same forms, for records that are matched against but get no results.
    `book` is a path, `name`, `name@version` or a compiled book. Without one, the working folder's
    book is taken, else the shipped book that fits. The other arguments are `oa check`'s options.
    """
    if dates not in (None, "dmy", "mdy"):
        raise UsageError(f'dates takes "dmy" or "mdy", not {dates!r}.')
    if decimal not in (None, "point", "comma"):
        raise UsageError(f'decimal takes "point" or "comma", not {decimal!r}.')
    options = ReadOptions(
        dates, decimal, encoding, header_row, dict(mapping or {}), sheet, dict(placeholders or {})
    )
    judging = ModelOptions.given(
        backend=backend,
        model=model,
        device=device,
        qualifications=qualifications,
        certainty=certainty,
    )
    progress("Opening the inputs", 0, 1)
    sources, because = open_sources(data, options), None
    no_context = context is None or (isinstance(context, list | tuple | dict) and not context)
    earlier = [] if no_context else as_context(open_sources(context, options), sources)
    with ThreadPoolExecutor(1) as pool:
        prefetch = Prefetch([*sources, *earlier], pool)
        if book is None:
            choice = choose_book(sources, options)
            book, because = choice.book, choice.because
        compiled = (
            with_params(book, params) if isinstance(book, Book) else compile_book(book, params)
        )
        sources, earlier = (list(map(prefetch.ready, each)) for each in (sources, earlier))
        tables, notes = load_tables(compiled, sources, earlier, options, progress)
        hashes = prefetch.hashes()
    del sources, earlier  # They hold the cells as text.
    evaluation = Evaluation(compiled, tables, skip_missing=skip_missing, max_pairs=max_pairs)
    judgments, about_model = None, {"model": None, "qualifications": None, "judgments": None}
    if judged_nodes(compiled.graph):
        from openassert.judgment.judge import Judge
        from openassert.run.judging import judged

        judge = Judge(judging, progress)
        evaluation, judgments = judged(evaluation, judge)
        about_model = judge.described()
    results = compute_results(evaluation, hashes, progress)
    if evaluation.executor.is_sparing:
        evaluation.executor.hold_only([])
    summary = {
        "format": folder.FORMAT,
        "engine": VERSION,
        "created": datetime.now(UTC).isoformat(timespec="seconds"),
        "book": {
            "name": compiled.name,
            "version": compiled.version,
            "title": compiled.title,
            "origin": compiled.origin,
            "sha256": compiled.digest,
            "chosen_as": because,
        },
        **about_model,
        "params": dict(compiled.params),
        "options": {**asdict(options), "skip_missing": skip_missing, "max_pairs": max_pairs},
        **results.summary,
        "notes": notes,
    }
    frames = (results.verdicts, results.findings, results.signals, results.outputs, judgments)
    return Run(compiled, *frames, summary, evaluation)


def explain(
    run: str | PathLike[str],
    key: str | None = None,
    *,
    table: str | None = None,
    row: int | None = None,
    progress: Progress = silent,
) -> list[explanation.Explanation]:
    """Explain records of a stored run, by reading its book and inputs again."""
    from openassert.run.reopening import reopen

    return explanation.explain(reopen(Path(run), progress), key, table, row)
