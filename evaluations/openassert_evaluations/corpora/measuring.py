"""Generates a use case's corpus, checks it with the book, and scores the run."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from openassert import api
from openassert.errors import UsageError
from openassert.language.book import Book
from openassert.language.compiler import compile_book
from openassert.language.diagnostics import listing
from openassert.language.fingerprint import rules_digest
from openassert.resources import shipped
from openassert.run.progress import Progress, silent
from openassert_evaluations.corpora.provenance import source
from openassert_evaluations.corpora.scoring import score
from openassert_generators.corpus import USE_CASES, Corpus, generate, generator
from openassert_generators.splits import SPLITS

FORMAT = 1


def use_case_named(name: str) -> str:
    """Return `name@version` for that, or for a bare name its newest version."""
    found = [label for label in USE_CASES if name in (label, label.partition("@")[0])]
    if not found:
        raise UsageError(f"There is no use case `{name[:200]}`. Choose from {listing(USE_CASES)}.")
    return found[-1]


def corpus_of(use_case: str, split: str, items: int | None = None) -> Corpus:
    return generate(use_case, SPLITS[split], shipped("questions"), items)


def evaluate(
    split: str, use_cases: Sequence[str] = (), progress: Progress = silent
) -> dict[str, Any]:
    """Measure the named use cases, or else every version of each."""
    labels, runs = list(dict.fromkeys(map(use_case_named, use_cases))) or USE_CASES, []
    for done, label in enumerate(labels):
        progress(f"Measuring {label}", done, len(labels))
        runs.append(_measure(compile_book(label), corpus_of(label, split)))
    return {"format": FORMAT, "split": split, "synthetic": True, "runs": runs}


def _measure(book: Book, corpus: Corpus) -> dict[str, Any]:
    run, world = api.check(dict(corpus.tables), book), generator(corpus.use_case)
    scores = score(corpus.labels, run.verdicts, run.findings, world.faults, world.look_alikes)
    identity = {
        "recorded": datetime.now(UTC).isoformat(timespec="seconds"),
        "dataset_sha256": corpus.sha256,
        "seeds": list(corpus.split.seeds),
        **source(),
        "book_sha256": book.digest,
        "rules_sha256": rules_digest(book),
        "model": None,
        "dtype": None,
    }
    configuration = {"use_case": corpus.use_case, "backend": "none"}
    return {**configuration, **scores, "alpha_vs_deterministic_only": 0.0, "identity": identity}
