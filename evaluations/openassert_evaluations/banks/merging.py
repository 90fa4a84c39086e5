"""Adds drafts to a bank. A row enters only where a second labeller agreed with its writer."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from openassert_evaluations.banks.likeness import leaking
from openassert_evaluations.banks.rows import SPLITS, Bank, Row

DROPPED = "dropped"
DISAGREEMENT, REPEAT, LEAK = "disagreement", "repeat", "near another split"


@dataclass(frozen=True)
class Merged:
    new: int  # the rows that were added or dropped
    waiting: int  # those without a second label


def merge(
    drafts: Sequence[tuple[str, Row]], second: Mapping[tuple[str, ...], str], bank: Bank
) -> Merged:
    """Merging the same drafts again changes nothing."""
    splits, dropped = {split: bank.read(split) for split in SPLITS}, bank.read(DROPPED)

    def origin(row: Row) -> tuple[str, ...]:
        # Without the split, so that a retired holdout's drafts cannot measure again.
        return (row["writer"], row["label"], *(row[name] for name in bank.inputs))

    def drop(split: str, row: Row, why: str, second_label: str = "") -> None:
        facts = {"split": split, "why": why, "second_label": second_label}
        dropped.append(facts | {name: row[name] for name in ("label", "writer", *bank.inputs)})

    seen = {origin(row) for rows in (*splits.values(), dropped) for row in rows}
    held = {(split, bank.identity(row)) for split, rows in splits.items() for row in rows}
    new = waiting = 0
    for split, row in sorted(drafts, key=lambda draft: SPLITS.index(draft[0])):
        identity = bank.identity(row)
        if origin(row) in seen:
            continue
        if identity not in second:
            waiting += 1
            continue
        seen.add(origin(row))
        new += 1
        if second[identity] != row["label"]:
            drop(split, row, DISAGREEMENT, second[identity])
        elif (split, identity) in held:
            drop(split, row, REPEAT)
        else:
            held.add((split, identity))
            splits[split].append(row)
    measuring: list[Row] = []
    for split, rows in splits.items():
        leaks = leaking(rows, measuring, bank)
        for row in (row for row, is_leak in zip(rows, leaks, strict=True) if is_leak):
            drop(split, row, LEAK)
        splits[split] = [row for row, is_leak in zip(rows, leaks, strict=True) if not is_leak]
        measuring += splits[split]
    for name, rows in (splits | {DROPPED: dropped}).items():
        bank.write(name, rows)
    return Merged(new, waiting)


def retire(bank: Bank) -> int:
    """Make training rows of a holdout that can measure no more, and return how many it had."""
    spent, train = bank.read("holdout"), bank.read("train")
    known = set(map(bank.identity, train))  # An interrupted run has moved them already.
    bank.write("train", [*train, *(row for row in spent if bank.identity(row) not in known)])
    dropped = bank.read(DROPPED)
    bank.write(
        DROPPED, ({**r, "split": "train"} if r["split"] == "holdout" else r for r in dropped)
    )
    bank.write("holdout", [])
    return len(spent)
