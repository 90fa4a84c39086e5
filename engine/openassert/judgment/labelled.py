"""Labelled rows: a question's bank, or a user's own file."""

from __future__ import annotations

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from openassert.errors import InputError
from openassert.judgment.texts import Texts, identity, marks
from openassert.language.diagnostics import listing
from openassert.language.digests import digest
from openassert.language.questions import Definition, Question

HOLDS, FAILS, UNTOLD, OUT_OF_DOMAIN = "holds", "fails", "cannot_be_told", "out_of_domain"
SIDES = (HOLDS, FAILS)
OUTCOMES = (*SIDES, "unqualified", OUT_OF_DOMAIN)  # of an answer
TRAINING, MEASURING = ("train", "validation"), ("calibration", "holdout")
_LEAST_TRAINING_ROWS, _HELD_ONE_IN = 20, 6
_SPELLINGS = {
    **dict.fromkeys(("holds", "h", "true", "yes", "y", "1"), HOLDS),
    **dict.fromkeys(("fails", "f", "false", "no", "n", "0"), FAILS),
    **dict.fromkeys(("cannot_be_told", "cannot_tell", "c", "uncertain", "unsure", "?"), UNTOLD),
}
# `oa sample` puts this before text that a spreadsheet would take for a formula.
_GUARD = re.compile(r"^'(?=[=+\-@\t\r])")


@dataclass(frozen=True)
class Labelled:
    texts: Texts
    label: str
    split: str  # empty where the file has no such column
    identity: str
    number: int  # of its row in the file


def labelled_rows(
    question: Question, rows: Iterable[tuple[int, Mapping[str, str]]], file: str
) -> tuple[list[Labelled], int]:
    """Return each distinct labelled text once, and the number of rows that have no label."""
    found: dict[str, Labelled] = {}
    unlabelled = 0
    for number, row in rows:
        label, split = ("_".join(row.get(name, "").lower().split()) for name in ("label", "split"))
        if not label:
            unlabelled += any(row.values())
            continue
        if label not in _SPELLINGS:
            labels = f"{HOLDS}, {FAILS} or {UNTOLD}"
            raise InputError(f"{file}, row {number}: the label `{label[:40]}` is not {labels}.")
        if split not in ("", *TRAINING, *MEASURING):
            splits = listing((*TRAINING, *MEASURING))
            raise InputError(f"{file}, row {number}: the split `{split[:40]}` is none of {splits}.")
        texts = tuple(_GUARD.sub("", row.get(name, "")) for name in question.inputs)
        for (name, each), text in zip(question.inputs.items(), texts, strict=True):
            if not (text.strip() or each.optional):
                raise InputError(f"{file}, row {number}: it has a label, and `{name}` is empty.")
        own = Labelled(texts, _SPELLINGS[label], split, identity(texts), number)
        first = found.setdefault(own.identity, own)
        if (first.label, first.split) != (own.label, own.split):
            both = f"{first.label} and {own.label}"
            both = both if first.label != own.label else f"{first.split} and {own.split}"
            raise InputError(f"{file}, row {number}: this text stands twice, as {both}. Keep one.")
    return list(found.values()), unlabelled


def bank_rows(definition: Definition, splits: Sequence[str]) -> list[Labelled]:
    found: list[Labelled] = []
    for split in splits:
        path = definition.path.parent / "bank" / f"{split}.csv"
        if not path.is_file():
            raise InputError(f"{definition.label} has no bank, so name a file of labelled rows.")
        with path.open(encoding="utf-8-sig", newline="") as file:
            rows, _ = labelled_rows(
                definition.question, enumerate(csv.DictReader(file, restval=""), 2), str(path)
            )
        found += (replace(row, split=split) for row in rows)
    return found


def bank_digest(definition: Definition) -> str:
    paths = (definition.path.parent / "bank" / f"{split}.csv" for split in MEASURING)
    return digest([path.read_text(encoding="utf-8") for path in paths if path.is_file()])


def rows_digest(rows: Iterable[Labelled]) -> str:
    return digest(sorted((row.identity, row.label) for row in rows))


def by_source(rows: Sequence[Labelled]) -> list[list[Labelled]]:
    """Group the rows that have the same words, or share a long input."""
    marked = [marks(row.texts) for row in rows]
    counts, groups = Counter(mark for own in marked for mark in own), defaultdict(list)
    for row, own in zip(rows, marked, strict=True):
        groups[max(own, key=lambda mark: (counts[mark], mark))].append(row)
    return list(groups.values())


def pointed_out(rows: Sequence[Labelled]) -> str:
    numbers = sorted(row.number for row in rows)
    start = min(rows, key=lambda row: row.number).texts[0][:60]
    return f'row{"s" * (len(rows) > 1)} {listing(list(map(str, numbers)), 30)}, from "{start}"'


def in_two(
    rows: Sequence[Labelled], splits: tuple[str, str], every: int
) -> tuple[list[Labelled], list[Labelled]]:
    """Return the rows of two splits. Without any of the first, it gets one row in `every`."""
    few, most = splits
    own = [row for row in rows if row.split in (*splits, "")]
    if not any(row.split == few for row in own):
        own.sort(key=lambda row: (row.label, row.identity))  # The file's order has no say.
        own = [
            row if at % every else replace(row, split=few)
            for at, group in enumerate(by_source(own))
            for row in group
        ]
    return [r for r in own if r.split == few], [
        replace(r, split=most) for r in own if r.split != few
    ]


def require_both_labels(rows: Sequence[Labelled], what: str, least: int) -> None:
    counts = Counter(row.label for row in rows)
    if min(counts[side] for side in SIDES) < least:
        raise InputError(
            f"{what} needs at least {least:,} distinct row{'s' * (least > 1)} that hold and as "
            f"many that fail, and has {counts[HOLDS]:,} and {counts[FAILS]:,}."
        )


def split_for_training(rows: Sequence[Labelled]) -> tuple[list[Labelled], list[Labelled]]:
    validation, train = in_two(rows, ("validation", "train"), _HELD_ONE_IN)
    require_both_labels([*train, *validation], "Training", _LEAST_TRAINING_ROWS)
    require_both_labels(train, "The train split", 1)
    return train, validation
