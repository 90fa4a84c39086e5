"""`oa sample`: random texts of a run, as a sheet to label."""

from __future__ import annotations

import math
import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from openassert.errors import UsageError
from openassert.judgment.qualification import decisions_needed
from openassert.judgment.qualifying import CALIBRATION_ONE_IN
from openassert.judgment.texts import Texts, identity, marks
from openassert.language.diagnostics import listing
from openassert.language.questions import Definition
from openassert.run.demand import Demand
from openassert.run.progress import Progress
from openassert.run.reopening import reopen_unanswered


@dataclass(frozen=True)
class Population:
    definition: Definition
    texts: list[Texts]  # distinct, in an order that the run's has no say in


def population(run: Path, question: str | None, progress: Progress) -> Population:
    demand = Demand(reopen_unanswered(run, progress))
    asked = [
        each for each in demand.sites if question in (None, each.label, each.question.question)
    ]
    if len(asked) != 1:
        labels = listing([each.label for each in demand.sites], 99)
        raise UsageError(f"Name one of {labels}." if demand.sites else f"{run} asks no question.")
    inputs = demand.inputs(asked[0])
    if inputs["masked"].any():
        raise UsageError(f"{asked[0].label} reads a sensitive column, which is never written out.")
    distinct = {identity(texts): texts for texts in inputs.select("^input .*$").rows()}
    if not distinct:
        raise UsageError(f"No result in {run} waits for {asked[0].label}.")
    return Population(asked[0], [distinct[key] for key in sorted(distinct)])


def rows_needed(budget: float, ladder: Sequence[int]) -> tuple[int, int]:
    """Return the decisions that a side needs, and the rows of its label that may give them."""
    decisions = decisions_needed(budget, ladder)
    middle = sorted(ladder)[len(ladder) // 2] / 100
    return decisions, math.ceil(decisions / middle / (1 - 1 / CALIBRATION_ONE_IN))


def sheet(
    found: Population, rows: int, train: int, seed: int, trained_on: Collection[int]
) -> pl.DataFrame:
    """Draw rows to measure on, and others to train on. The splits are fixed before any label."""
    shuffled, seen = random.Random(seed).sample(found.texts, len(found.texts)), set(trained_on)

    def draw(count: int, among: Iterable[Texts]) -> list[Texts]:
        # Rows with one source would err together, and could leak from one split into another.
        chosen = list[Texts]()
        for texts in among:
            if len(chosen) < count and seen.isdisjoint(own := marks(texts)):
                chosen.append(texts)
                seen.update(own)
        return chosen

    # From opposite ends, so that a later sample to train on spares an earlier one's labels.
    training, measuring = draw(train, reversed(shuffled)), draw(rows, shuffled)
    drawn = [*measuring, *training]
    splits = [
        "holdout" if at % CALIBRATION_ONE_IN else "calibration" for at in range(len(measuring))
    ]
    splits += ["train"] * len(training)
    names = list(map(str, found.definition.question.inputs))
    table = [(None, *texts, split) for texts, split in zip(drawn, splits, strict=True)]
    return pl.DataFrame(table, dict.fromkeys(["label", *names, "split"], pl.String), orient="row")
