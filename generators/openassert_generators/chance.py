"""Seeded draws. Python promises a stable sequence for `random()` alone, so all rest on it."""

from __future__ import annotations

import random
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from decimal import Decimal
from typing import TypeVar

_Item = TypeVar("_Item")
_Amount = Decimal | int | str


class Chance:
    def __init__(self, seed: str) -> None:
        self._next = random.Random(seed).random

    def happens(self, share: float) -> bool:
        return self._next() < share

    def integer(self, least: int, most: int) -> int:
        """Draw from a range that includes both ends."""
        if most < least:
            raise ValueError(f"There is no number from {least} to {most}.")
        return least + int(self._next() * (most - least + 1))

    def choice(self, items: Sequence[_Item]) -> _Item:
        return items[self.integer(0, len(items) - 1)]

    def shuffled(self, items: Iterable[_Item]) -> list[_Item]:
        return sorted(items, key=lambda _: self._next())

    def sample(self, items: Iterable[_Item], count: int) -> list[_Item]:
        left = list(items)
        return [left.pop(self.integer(0, len(left) - 1)) for _ in range(count)]

    def money(self, least: _Amount, most: _Amount) -> Decimal:
        """Draw an amount in whole cents."""
        cents = self.integer(int(Decimal(least) * 100), int(Decimal(most) * 100))
        return Decimal(cents).scaleb(-2)

    def days(self, least: int, most: int) -> timedelta:
        return timedelta(days=self.integer(least, most))

    def day(self, first: date, last: date) -> date:
        return first + self.days(0, (last - first).days)

    def digits(self, count: int) -> str:
        return "".join(str(self.integer(0, 9)) for _ in range(count))
