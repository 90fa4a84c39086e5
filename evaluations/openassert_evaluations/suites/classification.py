"""The measures of a set of choices, from their stored predictions."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from statistics import quantiles

from openassert_evaluations.suites.common import Json, Rows

_RESAMPLES = 2000
_WIDEST_MATRIX, _MOST_CONFUSIONS = 10, 5


def measures(run: Json) -> Json:
    labels, pairs = range(len(run["options"])), list(zip(run["right"], run["chosen"], strict=True))
    counts, right, chosen = Counter(pairs), Counter[int](run["right"]), Counter[int](run["chosen"])
    f1 = [2 * counts[x, x] / (right[x] + chosen[x]) for x in labels if right[x] + chosen[x]]
    hits = Counter(group for group, (a, b) in zip(run["groups"], pairs, strict=True) if a == b)
    groups = [(hits[group], size) for group, size in Counter[int](run["groups"]).items()]
    chance = random.Random(0)
    draws = (zip(*chance.choices(groups, k=len(groups)), strict=True) for _ in range(_RESAMPLES))
    cuts = quantiles((sum(good) / sum(sizes) for good, sizes in draws), n=40)
    return {
        "right": hits.total(),
        "accuracy": hits.total() / len(pairs),
        "interval": (cuts[0], cuts[-1]),
        "macro_f1": sum(f1) / len(f1),
        "flips": sum(a != b for a, b in zip(run["chosen"], run["reversed"], strict=True)),
        "confusion": [[counts[actual, said] for said in labels] for actual in labels],
    }


def confusions(names: Sequence[str], matrix: Sequence[Sequence[int]]) -> Rows:
    """Return the matrix, or the commonest mistakes where it would be too wide to read."""
    if len(names) <= _WIDEST_MATRIX:
        rows = ((f"{at + 1} {names[at]}", *map(str, row)) for at, row in enumerate(matrix))
        return [
            ("Right option, and the one chosen", *(str(at + 1) for at in range(len(names)))),
            *rows,
        ]
    cells = ((n, a, b) for a, row in enumerate(matrix) for b, n in enumerate(row) if a != b and n)
    worst = sorted(cells, reverse=True)[:_MOST_CONFUSIONS]
    return [
        ("Right option", "Chosen", "Times"),
        *((names[a], names[b], str(n)) for n, a, b in worst),
    ]
