"""A bank on disk: a CSV file for each split, and one of the rows that were dropped."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from openassert.errors import InputError
from openassert.language.questions import Definition

# From the split that measures most to the one that measures nothing.
SPLITS = ("holdout", "calibration", "validation", "train")
LABELS = {"h": "holds", "f": "fails", "c": "cannot_be_told"}
Row = Mapping[str, str]
_TOKEN = re.compile(r"(?:(?<!\w)-(?=\d))?\w+(?:(?<=\d)\.\d+)*")


def words(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())


@dataclass(frozen=True)
class Bank:
    folder: Path
    inputs: Sequence[str]
    optional: Sequence[str] = ()  # the inputs that a row may leave empty

    @classmethod
    def of(cls, definition: Definition) -> Bank:
        inputs = {str(name): each.optional for name, each in definition.question.inputs.items()}
        return cls(definition.path.parent / "bank", list(inputs), [n for n in inputs if inputs[n]])

    def identity(self, row: Row) -> tuple[str, ...]:
        """Return what makes a row distinct. Case, spacing and most punctuation do not."""
        return tuple(" ".join(_TOKEN.findall(row[n].casefold())) or row[n] for n in self.inputs)

    def read(self, name: str) -> list[Row]:
        path = self.folder / f"{name}.csv"
        if not path.is_file():
            return []
        try:
            with path.open(encoding="utf-8-sig", newline="") as file:
                rows = list(csv.DictReader(file, restval=""))
        except (UnicodeDecodeError, csv.Error):
            raise InputError(f"{path} is not a CSV file in UTF-8.") from None
        needed = ("label", *(name for name in self.inputs if name not in self.optional))
        if lacking := [name for name in needed if rows and name not in rows[0]]:
            raise InputError(f"{path} has no column {', '.join(lacking)}.")
        empty = dict.fromkeys(("writer", *self.optional, *(["hard"] * (name in SPLITS))), "")
        return [row | {column: "" for column in empty if column not in row} for row in rows]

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
