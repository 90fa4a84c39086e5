"""Narratives with their perils and items, from the banks of the two questions."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from openassert_generators.banks import Banks, Phrase

PERILS = (
    "fire",
    "theft",
    "escape of water",
    "storm",
    "flood",
    "vandalism",
    "vehicle impact",
    "accidental damage",
    "lightning",
    "subsidence",
)


class Loss(NamedTuple):
    narrative: str
    peril: str
    items: tuple[str, ...]


class Losses:
    def __init__(self, banks: Banks) -> None:
        self.misfiled = _usable(banks.rows("narrative_matches_peril", "fails"))
        self.padded = _usable(banks.rows("items_consistent", "fails"))
        self.sound = _usable(
            [
                *banks.rows("narrative_matches_peril", "holds"),
                *banks.rows("items_consistent", "holds"),
            ]
        )
        self.by_peril = {
            peril: [loss for loss in self.sound if loss.peril == peril] for peril in PERILS
        }
        self.itemized = [loss for loss in self.sound if len(loss.items) > 1]
        # A separate loss of the same kind needs a story of its own.
        self.recurring = [
            losses
            for losses in self.by_peril.values()
            if len({loss.narrative for loss in losses}) > 1
        ]


def _usable(rows: Iterable[Phrase]) -> list[Loss]:
    losses = (Loss(row["narrative"], row["peril"], tuple(row["items"].split("; "))) for row in rows)
    # Readers trim cells, so text with outer spaces would not be asked as the bank has it.
    return [
        loss
        for loss in losses
        if loss.peril in PERILS
        and all(text and text == text.strip() for text in (loss.narrative, *loss.items))
    ]
