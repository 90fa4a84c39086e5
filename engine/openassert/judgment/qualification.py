"""A qualification: where a head's answers were measured, and with how many errors."""

from __future__ import annotations

import json
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from openassert.errors import UsageError
from openassert.judgment.bounds import upper_bound
from openassert.judgment.files import write_whole
from openassert.judgment.scores import Score

FORMAT = 1
TOGETHER = 0.95  # the confidence at which all of a ladder's bounds hold at once
MOST_OF_OTHERS = 0.05  # the share of each other label's rows that a side may decide


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)


class Binding(_Part):
    """Hashes of all that was measured."""

    backbone: str
    head: str
    wording: str
    construction: str
    bank: str | None  # None where the rows were a user's own
    rows: str


class Domain(_Part):
    farthest: float
    # The calibration texts' percentiles, from 0 to 100.
    distances: list[float] = Field(min_length=101)
    tokens: list[int] = Field(min_length=101)

    def holds(self, score: Score | None) -> bool:
        return bool(
            score
            and score.strange <= 0
            and score.distance <= self.farthest
            and score.tokens <= self.tokens[-1]
        )

    def drift(self, scores: Sequence[Score]) -> float:
        """Return the larger Kolmogorov-Smirnov statistic, of these texts' distances and lengths."""
        pairs: list[tuple[Sequence[float], Sequence[float]]] = [
            (sorted(score.distance for score in scores), self.distances),
            (sorted(score.tokens for score in scores), self.tokens),
        ]
        return max(
            abs(bisect_right(own, cut) / len(own) - bisect_right(known, cut) / len(known))
            for own, known in pairs
            for cut in {*own, *known}
        )


class Candidate(_Part):
    share: int  # the percentage of the side's calibration rows that it was set to cover
    threshold: float = Field(gt=0)  # Above even odds, so that the two sides cannot overlap.
    decided: int = Field(ge=0)  # of the holdout rows that hold or fail
    errors: int = Field(ge=0)
    untold: int = Field(ge=0)  # decided rows that cannot be told


class Side(_Part):
    rows: int = Field(gt=0)  # in the holdout, with this side's label
    opposite_rows: int = Field(gt=0)
    untold_rows: int
    candidates: list[Candidate] = Field(min_length=1)
    withdrawn: str | None = None  # why

    def bound(self, candidate: Candidate) -> float:
        return upper_bound(candidate.errors, candidate.decided, confidence(len(self.candidates)))

    def is_careful(self, candidate: Candidate) -> bool:
        """Where one label is rare, a side could decide all its rows and keep within the bound."""
        shares = ((candidate.untold, self.untold_rows), (candidate.errors, self.opposite_rows))
        return all(decided <= MOST_OF_OTHERS * rows for decided, rows in shares)

    def chosen(self, budget: float) -> Candidate | None:
        """Return the widest candidate within the budget."""
        fit = [c for c in self.candidates if self.bound(c) <= budget and self.is_careful(c)]
        return None if self.withdrawn else min(fit, key=lambda c: c.threshold, default=None)

    def nearest(self) -> Candidate:
        return min(self.candidates, key=lambda c: (not self.is_careful(c), self.bound(c)))


class Look(_Part):
    date: str
    head: str
    holdout: str


class Measuring(_Part):
    """A faster device's part. Texts within the margin of a threshold were scored on the CPU."""

    device: str
    margin: float
    rescored: int


class Qualification(_Part):
    format: int = FORMAT
    question: str
    binding: Binding
    dtype: str
    device: str
    first_scored_on: Measuring | None = None
    domain: Domain
    sides: dict[Literal["holds", "fails"], Side] = Field(min_length=2)
    looks: list[Look]

    def save(self, path: Path) -> None:
        write_whole(path, (self.model_dump_json(indent=1) + "\n").encode())


def confidence(candidates: int) -> float:
    return 1 - (1 - TOGETHER) / candidates


def decisions_needed(budget: float, ladder: Sequence[int], errors: int = 0) -> int:
    """Return the fewest decisions whose bound, with that many errors, is within the budget."""

    def is_enough(count: int) -> bool:
        return upper_bound(errors, count, confidence(len(ladder))) <= budget

    return bisect_left(range(10**12), True, key=is_enough)


def read_qualification(path: Path) -> Qualification:
    try:
        written = json.loads(path.read_bytes())
        if written["format"] != FORMAT:
            raise UsageError(f"{path} has format {written['format']}. Upgrade openassert.")
        return Qualification.model_validate(written)
    except (ValueError, ValidationError, KeyError, TypeError) as error:
        raise UsageError(f"{path} is damaged, or is not a qualification.") from error
