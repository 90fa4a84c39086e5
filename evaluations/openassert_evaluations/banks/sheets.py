"""Sheets of shuffled rows without labels, and a second labeller's answers to them."""

from __future__ import annotations

import hashlib
import math
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from openassert.errors import InputError
from openassert_evaluations.banks.drafts import lines_of
from openassert_evaluations.banks.rows import LABELS, Bank, Row

_FOLDER = "sheets"


def _sheets(drafts: Path) -> list[Path]:
    found = (drafts / _FOLDER).glob("sheet-*.txt")
    return sorted(path for path in found if path.stem.partition("-")[2].isdecimal())


def _asked(sheet: Path, bank: Bank) -> Iterator[tuple[str, tuple[str, ...]]]:
    for line in filter(None, lines_of(sheet)[1:]):
        number, *cells = line.split("|")
        if len(cells) != len(bank.inputs):
            raise InputError(f"{sheet}: row {number} was changed. Answers go in their own file.")
        yield number, bank.identity(dict(zip(bank.inputs, cells, strict=True)))


def write_sheets(drafts: Path, rows: Sequence[Row], bank: Bank, most: int) -> list[Path]:
    """Put the rows that are on no sheet yet on new ones, of equal size."""
    earlier = _sheets(drafts)
    asked = {identity for sheet in earlier for _, identity in _asked(sheet, bank)}
    new = {bank.identity(row): row for row in rows if bank.identity(row) not in asked}
    lines = ["|".join(row[name] for name in bank.inputs) for row in new.values()]
    lines.sort(key=lambda line: hashlib.sha256(line.encode()).digest())
    count, written = math.ceil(len(lines) / most), []
    last = max((int(sheet.stem.partition("-")[2]) for sheet in earlier), default=0)
    for at in range(count):
        path = drafts / _FOLDER / f"sheet-{last + at + 1}.txt"
        path.parent.mkdir(exist_ok=True)
        numbered = (f"{number}|{line}" for number, line in enumerate(lines[at::count], 1))
        path.write_text("\n".join(["|".join(["row", *bank.inputs]), *numbered, ""]), "utf-8")
        written.append(path)
    return written


def read_answers(drafts: Path, bank: Bank) -> dict[tuple[str, ...], str]:
    """Return second labels by row. `answers-2.txt` answers `sheet-2.txt`, as in `1h 2f 3c`."""
    labels: dict[tuple[str, ...], str] = {}
    for sheet in _sheets(drafts):
        path = sheet.with_name(sheet.name.replace("sheet", "answers"))
        asked = dict(_asked(sheet, bank))
        for answer in " ".join(lines_of(path)).split() if path.is_file() else ():
            found = re.fullmatch(r"(\d+)([hfc])", answer)
            if not found or found[1] not in asked:
                raise InputError(f"{path}: `{answer}` is not a row's number and h, f or c.")
            if labels.setdefault(asked[found[1]], LABELS[found[2]]) != LABELS[found[2]]:
                raise InputError(f"{path} gives row {found[1]} two labels.")
    return labels
