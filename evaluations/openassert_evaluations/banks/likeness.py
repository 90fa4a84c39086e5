"""Finds rows that would leak from one split into another."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Sequence

from openassert_evaluations.banks.rows import Bank, Row, words

_ALIKE = 0.8  # the share of their words that two near-duplicates have in common
_PASSAGE_WORDS = 8  # from here on an input is a scope or a source, not a category or a field


def leaking(rows: Sequence[Row], measuring: Sequence[Row], bank: Bank) -> list[bool]:
    """Say of each row whether it nearly repeats a measuring one, or shares a passage with one."""
    passages = {
        text
        for row in measuring
        for text in bank.identity(row)
        if len(text.split()) >= _PASSAGE_WORDS
    }
    theirs = [_vocabulary(row, bank) for row in measuring]
    counts = Counter(word for each in theirs for word in each)

    def rarest(vocabulary: frozenset[str]) -> list[str]:
        # Two sets that are alike must share a word among these.
        ordered = sorted(vocabulary, key=lambda word: (counts[word], word))
        return ordered[: len(ordered) - math.floor(_ALIKE * len(ordered)) + 1]

    index = defaultdict(list)
    for vocabulary in theirs:
        for word in rarest(vocabulary):
            index[word].append(vocabulary)

    def leaks(row: Row) -> bool:
        own = _vocabulary(row, bank)
        candidates = (other for word in rarest(own) for other in index.get(word, ()))
        return not passages.isdisjoint(bank.identity(row)) or any(
            len(own & other) >= _ALIKE * len(own | other) for other in candidates
        )

    return list(map(leaks, rows))


def _vocabulary(row: Row, bank: Bank) -> frozenset[str]:
    text = " ".join(row[name] for name in bank.inputs)
    return frozenset("0" if word.isdecimal() else word for word in words(text) or [text])
