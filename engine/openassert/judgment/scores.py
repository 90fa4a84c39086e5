"""What a head makes of one text."""

from __future__ import annotations

import math
from typing import NamedTuple


class Score(NamedTuple):
    holds: float  # these three are log-odds
    fails: float
    strange: float  # of being another language, gibberish, or addressed to the model
    distance: float  # from the nearest cluster of training texts
    tokens: int

    def of(self, side: str) -> float:
        return float(getattr(self, side))

    @property
    def suspicion(self) -> float:
        """The head's own probability that it fails, which ranks texts and proves nothing."""
        return 1 / (1 + math.exp(min(-self.fails, 700)))
