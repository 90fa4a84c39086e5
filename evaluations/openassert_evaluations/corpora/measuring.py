"""Generates a use case's corpus, checks it with the book, and scores the run."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from openassert import api
from openassert.errors import UsageError
from openassert.judgment.options import ModelOptions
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
    split: str,
    use_cases: Sequence[str] = (),
    options: ModelOptions | None = None,
    progress: Progress = silent,
) -> dict[str, Any]:
    """Measure the named use cases, or else every version of each: on rules, then with the model."""
    labels, runs = list(dict.fromkeys(map(use_case_named, use_cases))) or USE_CASES, []
    options, unavailable = options or ModelOptions(), None
    for done, label in enumerate(labels):
        progress(f"Measuring {label}", done, len(labels))
        book, corpus = compile_book(label), corpus_of(label, split)
        tables = dict(corpus.tables)
        runs.append(alone := _measured(api.check(tables, book, backend="none"), corpus, None))
        if options.backend != "none" and not unavailable:
            run = api.check(tables, book, progress=progress, **asdict(options))
            if not (unavailable := run.summary["judgments"]["unavailable"]):
                runs.append(_measured(run, corpus, alone))
    about = {"format": FORMAT, "split": split, "synthetic": True, "unavailable": unavailable}
    return {**about, "runs": runs}


def _measured(run: api.Run, corpus: Corpus, alone: dict[str, Any] | None) -> dict[str, Any]:
    world, model = generator(corpus.use_case), run.summary["model"] or {}
    scores = score(corpus.labels, run.verdicts, run.findings, world.faults, world.look_alikes)
    identity = {
        "recorded": run.summary["created"],
        "dataset_sha256": corpus.sha256,
        "seeds": list(corpus.split.seeds),
        **source(),
        "book_sha256": run.book.digest,
        "rules_sha256": rules_digest(run.book),
        "model": model.get("sha256"),
        "dtype": model.get("dtype"),
        "device": model.get("device"),
        "qualifications": run.summary["qualifications"],
        "certainty": run.summary["judgments"]["certainty"] if alone else None,
    }
    gain = scores["certified_coverage"] - (alone or scores)["certified_coverage"]
    configuration = {"use_case": corpus.use_case, "backend": run.summary["judgments"]["backend"]}
    return {**configuration, **scores, "alpha_vs_deterministic_only": gain, "identity": identity}
