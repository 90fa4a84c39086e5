"""A bank on disk: a CSV file for each split, and one of the rows that were dropped."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from openassert.language.questions import Definition

# From the split that measures most to the one that measures nothing.
SPLITS = ("holdout", "calibration", "validation", "train")
LABELS = {"h": "holds", "f": "fails", "c": "cannot_be_told"}
Row = Mapping[str, str]


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@dataclass(frozen=True)
class Bank:
    folder: Path
    inputs: Sequence[str]

    @classmethod
    def of(cls, definition: Definition) -> Bank:
        inputs = definition.question.inputs
        return cls(
            definition.path.parent / "bank", [str(n) for n in inputs if not inputs[n].optional]
        )

    def identity(self, row: Row) -> tuple[str, ...]:
        """Return what makes a row distinct. Case, spacing and punctuation do not."""
        return tuple(" ".join(words(row[name])) or row[name] for name in self.inputs)

    def read(self, name: str) -> list[Row]:
        path = self.folder / f"{name}.csv"
        if not path.is_file():
            return []
        with path.open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    def write(self, name: str, rows: Iterable[Row]) -> None:
        rows, path = list(rows), self.folder / f"{name}.csv"
        if not rows:
            path.unlink(missing_ok=True)
            return
        self.folder.mkdir(parents=True, exist_ok=True)
        columns = list(dict.fromkeys(column for row in rows for column in row))
        unfinished = path.with_suffix(".part")
        with unfinished.open("w", encoding="utf-8", newline="") as file:
            writer = csv.DictWriter(file, columns, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
        unfinished.replace(path)
