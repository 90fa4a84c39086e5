"""`oa eval` and `oa generate`."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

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
    backend: Annotated[Literal["none"], Option(help="What answers questions.")] = "none",
) -> None:
    """Measure the shipped books on synthetic corpora with known faults."""
    from openassert_evaluations.corpora import measuring
    from openassert_evaluations.corpora.terminal import summarise
    from openassert_evaluations.pages.results import results_page

    for path in filter(None, (output, page)):
        if path.is_dir():
            raise UsageError(f"{path} is a folder. Name a file.")
        path.parent.mkdir(parents=True, exist_ok=True)
    with progress() as reporter:
        results = measuring.evaluate(split, use_case or (), reporter)
    say(summarise(results))
    if output:
        output.write_text(json.dumps(results, indent=1) + "\n", encoding="utf-8", newline="\n")
    if page:
        page.write_text(results_page(results), encoding="utf-8", newline="\n")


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
    rows = [(f"{name}.{format_}", counted(t.height, "row")) for name, t in corpus.tables.items()]
    records = (folder / writing.RECORDS).as_posix()
    say(
        [
            f"{label}: {counted(corpus.labels.height, 'synthetic item')} in {records}",
            *aligned(rows, "<>"),
            f"{(folder / 'labels.csv').as_posix()} gives each item's faults. To check them:",
            f"  oa check {json.dumps(records) if ' ' in records else records} --book {label}",
        ]
    )
