"""Whether a question's sides may decide: its files, checked against each other."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from openassert.errors import UsageError
from openassert.judgment import texts
from openassert.judgment.files import HEAD, QUALIFICATION, Shelf
from openassert.judgment.head_files import HeadFile, open_head
from openassert.judgment.labelled import SIDES, bank_digest
from openassert.judgment.qualification import Candidate, Qualification, read_qualification
from openassert.judgment.scoring import CPU, DTYPE
from openassert.judgment.weights import Pin, locate, pins_named
from openassert.language.questions import Definition


@dataclass(frozen=True)
class Standing:
    definition: Definition
    budget: float
    head: HeadFile | None = None  # None where it cannot even rank texts
    qualification: Qualification | None = None
    fault: str | None = None  # why no side may decide

    def region(self, side: str) -> Candidate | None:
        if self.fault or self.qualification is None:
            return None
        return self.qualification.sides[side].chosen(self.budget)  # type: ignore[index]

    def described(self) -> list[dict[str, Any]]:
        """Give each side's figures: those of its region, or else of its nearest candidate."""
        return [self._side(side) for side in SIDES]

    def _side(self, name: str) -> dict[str, Any]:
        region, question = self.region(name), self.definition.question
        found: dict[str, Any] = {
            "question": str(question.question),
            "version": question.version,
            "side": name,
            "qualified": region is not None,
            "why_not": self.fault,
            **dict.fromkeys(("decided", "errors", "bound", "coverage", "opposite_decided")),
            **dict.fromkeys(
                ("untold_decided", "opposite_rows", "untold_rows", "threshold", "looks")
            ),
        }
        if self.qualification is None:
            return found
        side = self.qualification.sides[name]  # type: ignore[index]
        shown = region or side.nearest()
        if region is None and not self.fault:
            over = "its bound is over the budget"
            why = over if side.is_careful(shown) else "it decides over 5% of another label"
            found["why_not"] = f"withdrawn: {side.withdrawn}" if side.withdrawn else why
        return found | {
            "decided": shown.decided,
            "errors": shown.errors,
            "bound": side.bound(shown),
            "coverage": (shown.decided - shown.errors) / side.rows,
            "opposite_decided": shown.errors / side.opposite_rows,
            "untold_decided": shown.untold / side.untold_rows if side.untold_rows else None,
            "opposite_rows": side.opposite_rows,
            "untold_rows": side.untold_rows,
            "threshold": shown.threshold,
            "looks": len(self.qualification.looks),
        }


def standing_of(shelf: Shelf, budget: float) -> Standing:
    definition, head = shelf.definition, None
    try:
        if (path := shelf.find(HEAD)) is None:
            return Standing(definition, budget, fault="it has no head")
        if fault := head_mismatch(found := open_head(path), definition):
            return Standing(definition, budget, fault=fault)
        head = found
        if (path := shelf.find(QUALIFICATION)) is None:
            return Standing(definition, budget, head, fault="it has no qualification")
        qualification = read_qualification(path)
    except UsageError as error:
        return Standing(definition, budget, head, fault=str(error).rstrip("."))
    return Standing(
        definition, budget, head, qualification, _mismatch(qualification, head, definition)
    )


def head_mismatch(head: HeadFile, definition: Definition) -> str | None:
    if head.facts.question != definition.label:
        return f"its head is for {head.facts.question}"
    if head.facts.wording != texts.wording_digest(definition.question):
        return "its wording has changed since it was trained"
    if head.facts.construction != texts.construction_digest(definition.question):
        return "its inputs are built otherwise than when it was trained"
    return None


def _mismatch(qualification: Qualification, head: HeadFile, definition: Definition) -> str | None:
    bound, facts = qualification.binding, head.facts
    pairs = {
        "head": (bound.head, head.sha256),
        "backbone": (bound.backbone, facts.backbone.sha256),
        "wording": (bound.wording, facts.wording),
        "input construction": (bound.construction, facts.construction),
        "bank": (bound.bank, bound.bank and bank_digest(definition)),
        "dtype or device": ((qualification.dtype, qualification.device), (DTYPE, CPU)),
    }
    changed = next((name for name, (then, now) in pairs.items() if then != now), None)
    return changed and f"its {changed} is not the one that was qualified"


def backbone_for(head: HeadFile, model: str | None) -> tuple[Pin, str | None]:
    """Return where to get a head's backbone, and what is wrong if `model` names another."""
    trained = head.facts.backbone
    if model is None:
        return trained, None
    for pin in pins_named(model):
        if (pin.sha256 or locate(pin)[1].sha256) == trained.sha256:
            return pin, None
    return trained, f"its head was trained on the backbone {trained.name}, and {model} differs"
