"""Writers' drafts: `<split>-<writer>[-<part>].txt`, a row a line, with `|` between cells."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from openassert.errors import InputError
from openassert_evaluations.banks.rows import LABELS, SPLITS, Bank, Row

_NAME = re.compile(rf"({'|'.join(SPLITS)})-([^-.]+)(-\w+)?\.(?i:txt)")
_AS_ABOVE = "^"


@dataclass
class Drafts:
    rows: list[tuple[str, Row]] = field(default_factory=list)  # each with its split
    problems: list[str] = field(default_factory=list)  # of the lines that were left out


def lines_of(path: Path) -> list[str]:
    try:
        return path.read_text(encoding="utf-8-sig").split("\n")
    except UnicodeDecodeError:
        raise InputError(f"{path} is not UTF-8 text.") from None


def read_drafts(folder: Path, bank: Bank) -> Drafts:
    drafts, paths = Drafts(), sorted(folder.glob("*.[tT][xX][tT]"))
    if not paths:
        raise InputError(f"{folder} holds no draft. Name one like train-a.txt.")
    for path in paths:
        if name := _NAME.fullmatch(path.name):
            _read(path, name[1], name[2], bank, drafts)
        else:
            drafts.problems.append(f"{path}: name it <split>-<writer>.txt, such as train-a.txt")
    return drafts


def _read(path: Path, split: str, writer: str, bank: Bank, drafts: Drafts) -> None:
    first, *lines = lines_of(path)
    header = [name.strip() for name in first.split("|")]
    inputs = [name for name in bank.inputs if name not in bank.optional]
    if len(set(header)) < len(header):
        drafts.problems.append(f"{path}:1: the header repeats a name")
        return
    if lacking := [name for name in ("label", "hard", *inputs) if name not in header]:
        drafts.problems.append(f"{path}:1: the header lacks {', '.join(lacking)}")
        return
    above: dict[str, str] = {}
    for number, line in enumerate(lines, 2):
        if not line.strip():
            continue
        cells = [cell.strip() for cell in line.split("|")]
        if len(cells) != len(header):
            drafts.problems.append(f"{path}:{number}: {len(cells)} cells for {len(header)} columns")
            above = {}
            continue
        row = above = {
            name: above.get(name, "") if cell == _AS_ABOVE else cell
            for name, cell in zip(header, cells, strict=True)
        }
        if problem := _problem(row, inputs):
            drafts.problems.append(f"{path}:{number}: {problem}")
        else:
            spelt = {"label": LABELS[row["label"]], "hard": str(row["hard"] == "1").lower()}
            unsaid = {name: "" for name in bank.optional if name not in row}
            drafts.rows.append((split, {**row, **unsaid, **spelt, "writer": writer}))


def _problem(row: Row, inputs: Sequence[str]) -> str | None:
    if row["label"] not in LABELS:
        return "the label is not h, f or c"
    if row["hard"] not in ("0", "1"):
        return "hard is not 0 or 1"
    return next((f"{name} is empty" for name in inputs if not row[name]), None)
