"""Proposes thresholds from calibration scores and counts the holdout's errors. Needs no weights."""

from __future__ import annotations

import csv
import io
import math
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from openassert.errors import InputError, UsageError
from openassert.judgment.files import write_whole
from openassert.judgment.labelled import FAILS, HOLDS, UNTOLD
from openassert.judgment.qualification import Candidate, Domain, Side
from openassert.judgment.scores import Score

_LEAST_THRESHOLD = 0.0001
# The domain reaches past the farthest calibration text by this share of its way from the median.
_BEYOND = 0.25
_COLUMNS = ("split", "id", "label", *Score._fields)


class Scored(NamedTuple):
    split: str
    identity: str
    label: str
    score: Score | None  # None where the text was screened out or too long


def domain_of(calibration: Sequence[Scored]) -> Domain:
    scores = [row.score for row in calibration if row.score and row.score.strange <= 0]
    if not scores:
        raise InputError("Every calibration row is out of domain. Only English can be judged.")
    places = [round(at * (len(scores) - 1) / 100) for at in range(101)]
    far, long = sorted(s.distance for s in scores), sorted(s.tokens for s in scores)
    distances, tokens = [far[at] for at in places], [long[at] for at in places]
    farthest = round(distances[-1] + _BEYOND * (distances[-1] - distances[50]), 4)
    return Domain(farthest=farthest, distances=distances, tokens=tokens)


def thresholds(
    calibration: Sequence[Scored], domain: Domain, side: str, ladder: Sequence[int]
) -> list[float]:
    """Return for each share the highest threshold that covers it, of the side's rows."""
    own = [row.score for row in calibration if row.label == side]
    ranked = sorted((s.of(side) for s in own if s and domain.holds(s)), reverse=True) or [0.0]
    places = (min(math.ceil(share * len(own) / 100), len(ranked)) - 1 for share in ladder)
    return [max(ranked[at], _LEAST_THRESHOLD) for at in places]


def count_side(rows: Sequence[Scored], domain: Domain, side: str, ladder: Sequence[int]) -> Side:
    calibration, holdout = ([r for r in rows if r.split == s] for s in ("calibration", "holdout"))
    opposite, candidates = FAILS if side == HOLDS else HOLDS, []
    inside = [
        (row.label, row.score.of(side)) for row in holdout if row.score and domain.holds(row.score)
    ]
    for share, threshold in zip(ladder, thresholds(calibration, domain, side, ladder), strict=True):
        decided = Counter(label for label, score in inside if score >= threshold)
        candidates.append(
            Candidate(
                share=share,
                threshold=threshold,
                decided=decided[side] + decided[opposite],
                errors=decided[opposite],
                untold=decided[UNTOLD],
            )
        )
    labels = Counter(row.label for row in holdout)
    return Side(
        rows=labels[side],
        opposite_rows=labels[opposite],
        untold_rows=labels[UNTOLD],
        candidates=candidates,
    )


def write_scores(path: Path, rows: Sequence[Scored]) -> None:
    text, nothing = io.StringIO(), [""] * len(Score._fields)
    lines = ((*row[:3], *(row.score or nothing)) for row in rows)
    csv.writer(text, lineterminator="\n").writerows([_COLUMNS, *lines])
    write_whole(path, text.getvalue().encode())


def read_scores(path: Path) -> list[Scored]:
    def score(*cells: str) -> Score | None:
        holds, fails, strange, distance = (float(cell or 0) for cell in cells[:-1])
        return Score(holds, fails, strange, distance, int(cells[-1])) if cells[-1] else None

    try:
        with path.open(encoding="utf-8", newline="") as file:
            _, *lines = csv.reader(file)
        return [Scored(split, id_, label, score(*rest)) for split, id_, label, *rest in lines]
    except (ValueError, IndexError, csv.Error) as error:
        raise UsageError(f"{path} is damaged.") from error
