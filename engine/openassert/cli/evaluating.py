"""`oa eval` and `oa generate`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from openassert.cli import options as shared
from openassert.cli.console import progress, say
from openassert.errors import UsageError

_Split = Annotated[
    Literal["dev", "validation", "calibration", "holdout"],
    Option(help="Whose seeds and phrase banks to use."),
]


def evaluate(
    split: _Split = "dev",
    use_case: Annotated[
        list[str] | None, Option(metavar="NAME[@VERSION]", help="Measure only this one.")
    ] = None,
    output: Annotated[Path | None, Option(metavar="FILE", help="Write JSON.")] = None,
    page: Annotated[Path | None, Option(metavar="FILE", help="Write a Markdown page.")] = None,
    suite: Annotated[
        Literal["purposes", "statements", "strange", "choices"] | None,
        Option(help="Measure judgments or choices on other texts, in place of the corpora."),
    ] = None,
    data: Annotated[Path | None, Option(metavar="DIR", help="The suite's public files.")] = None,
    predictions: Annotated[
        Path | None, Option(metavar="FILE", help="Recompute a suite from its stored output.")
    ] = None,
    backend: shared.Backend = None,
    model: shared.Model = None,
    device: shared.Device = None,
    qualifications: shared.Qualifications = None,
    certainty: shared.Certainty = None,
) -> None:
    """Measure the shipped books on synthetic corpora, or the model on public data."""
    from openassert.cli.settings import read_settings
    from openassert.judgment.options import ModelOptions

    given = read_settings().model_options(backend, model, device, qualifications, certainty)
    options = ModelOptions.given(**given)
    for path in filter(None, (output, page)):
        if path.is_dir():
            raise UsageError(f"{path} is a folder. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
    with progress() as reporter:
        if suite or predictions:
            from openassert_evaluations.suites import running
            from openassert_evaluations.suites.common import Setting

            results = (
                running.stored_suite(predictions)
                if predictions
                else running.run_suite(str(suite), Setting(data, options, reporter))
            )
            lines, markdown, indent = running.as_text(results), running.as_markdown(results), None
        else:
            from openassert_evaluations.corpora import measuring
            from openassert_evaluations.corpora.terminal import summarise
            from openassert_evaluations.pages.results import results_page

            results = measuring.evaluate(split, use_case or (), options, reporter)
            lines, markdown, indent = summarise(results), results_page(results), 1
    say(lines)
    for file, text in ((output, json.dumps(results, indent=indent) + "\n"), (page, markdown)):
        if file:
            file.write_text(text, encoding="utf-8", newline="\n")


def generate(
    use_case: Annotated[str, Argument(metavar="NAME[@VERSION]", help="A use case.")],
    out: Annotated[
        Path | None, Option(metavar="DIR", help="A new folder.  [default: NAME-corpus]")
    ] = None,
    items: Annotated[
        int | None, Option(min=1, help="About this many items.  [default: as oa eval measures]")
    ] = None,
    split: _Split = "dev",
    format_: Annotated[Literal["csv", "parquet", "jsonl"], Option("--format")] = "csv",
) -> None:
    """Write a synthetic corpus as ordinary files, to show what a book expects."""
    from openassert.report.layout import aligned, counted
    from openassert_evaluations.corpora import writing
    from openassert_evaluations.corpora.measuring import corpus_of, use_case_named

    label = use_case_named(use_case)
    folder = out or Path(f"{label.partition('@')[0]}-corpus")
    writing.require_empty(folder)
    with progress() as reporter:
        reporter(f"Generating {label}", 0, 1)
        corpus = corpus_of(label, split, items)
        writing.write_corpus(corpus, folder, format_)
    rows = [
        (writing.file_name(name, t, format_), counted(t.height, "row"))
        for name, t in corpus.tables.items()
    ]
    records = (folder / writing.RECORDS).as_posix()
    say(
        [
            f"{label}: {counted(corpus.labels.height, 'synthetic item')} in {records}",
            *aligned(rows, "<>"),
            f"{(folder / 'labels.csv').as_posix()} gives each item's faults. To check them:",
            f"  oa check {json.dumps(records) if ' ' in records else records} --book {label}",
        ]
    )
