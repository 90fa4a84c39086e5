"""One split of the questions' phrase banks: `<question>/bank/<split>.csv`."""

from __future__ import annotations

import csv
from collections.abc import Callable, Hashable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeVar

# A bank's row: `label`, `hard` ("true" or "false"), the question's inputs, and facts about them.
Phrase = Mapping[str, str]
_View = TypeVar("_View")


class Banks:
    def __init__(self, questions: Path, split: str) -> None:
        self._questions, self._split = questions, split
        self._views: dict[Hashable, Any] = {}

    def rows(self, question: str, label: Literal["holds", "fails"]) -> Sequence[Phrase]:
        def read() -> list[Phrase]:
            path = self._questions / question / "bank" / f"{self._split}.csv"
            with path.open(encoding="utf-8", newline="") as file:
                return [row for row in csv.DictReader(file) if row["label"] == label]

        return self.kept((question, label), read)

    def kept(self, name: Hashable, build: Callable[[], _View]) -> _View:
        """Build a view of the banks once, however many worlds use it."""
        if name not in self._views:
            self._views[name] = build()
        view: _View = self._views[name]
        return view
