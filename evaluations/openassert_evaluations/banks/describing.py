"""A bank's make-up, split by split."""

from __future__ import annotations

from collections import Counter
from statistics import median

from openassert_evaluations.banks.merging import DISAGREEMENT, DROPPED, LEAK, REPEAT
from openassert_evaluations.banks.rows import LABELS, SPLITS, Bank, words

HEADINGS = (
    "Split", "Holds", "Fails", "Cannot be told", "Hard", "Writers", "Median words",
    "Disagreed", "Repeated", "Near another split",
)  # fmt: skip


def describe(bank: Bank) -> list[tuple[str, ...]]:
    dropped, lines = Counter((row["split"], row["why"]) for row in bank.read(DROPPED)), []
    for split in reversed(SPLITS):
        if not (rows := bank.read(split)):
            continue
        labels = Counter(row["label"] for row in rows)
        hard = [row["hard"] == "true" for row in rows if row["label"] != LABELS["c"]]
        lengths = (sum(len(words(row[name])) for name in bank.inputs) for row in rows)
        lines.append(
            (
                split,
                *(f"{labels[label]:,}" for label in LABELS.values()),
                f"{sum(hard) / max(len(hard), 1):.0%}",
                str(len({row["writer"] for row in rows})),
                f"{median(lengths):.0f}",
                *(f"{dropped[split, why]:,}" for why in (DISAGREEMENT, REPEAT, LEAK)),
            )
        )
    return lines
