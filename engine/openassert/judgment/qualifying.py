"""`oa qualify`: measures a head on rows that it has never seen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from openassert.errors import InputError, UsageError
from openassert.judgment import counting, texts
from openassert.judgment.files import HEAD, QUALIFICATION, SCORES, Shelf
from openassert.judgment.head_files import HeadFile, open_head
from openassert.judgment.labelled import (
    SIDES,
    Labelled,
    by_source,
    in_two,
    pointed_out,
    require_both_labels,
    rows_digest,
)
from openassert.judgment.options import ModelOptions, require_libraries
from openassert.judgment.qualification import (
    Binding,
    Look,
    Measuring,
    Qualification,
    decisions_needed,
    read_qualification,
)
from openassert.judgment.scoring import CPU, DTYPE, Cuts, Scorer
from openassert.judgment.standing import backbone_for, head_mismatch

CALIBRATION_ONE_IN = 5
_MOST_OF_A_SOURCE = 5


def split_for_measuring(
    rows: Sequence[Labelled], ladder: Sequence[int], budget: float
) -> tuple[list[Labelled], list[Labelled]]:
    calibration, holdout = in_two(rows, ("calibration", "holdout"), CALIBRATION_ONE_IN)
    largest = max(by_source([*calibration, *holdout]), key=len, default=[])
    if len(largest) > _MOST_OF_A_SOURCE:
        raise InputError(
            f"{len(largest):,} rows have the same words or source: {pointed_out(largest)}. They "
            f"would err together, which the bound does not allow for. Keep {_MOST_OF_A_SOURCE} "
            "at most of each source."
        )
    require_both_labels(holdout, "The holdout", 1)
    most = max(Counter(row.label for row in holdout)[side] for side in SIDES)
    if most < (needed := decisions_needed(budget, ladder)):
        raise InputError(
            f"At a certainty of {1 - budget:g}, a side needs {needed:,} decisions without an "
            f"error, and the holdout has at most {most:,} rows of one label. Label more, or "
            "lower --certainty."
        )
    if not any(row.label in SIDES for row in calibration):
        raise InputError("Calibration has no row that holds or fails.")
    return calibration, holdout


def qualify(
    shelf: Shelf,
    rows: Sequence[Labelled],
    bank: str | None,
    options: ModelOptions,
    report: Callable[[str, int, int], None],
) -> Qualification:
    question, ladder = shelf.definition.question, shelf.definition.question.ladder
    calibration, holdout = split_for_measuring(rows, ladder, options.budget)
    require_libraries()
    head = _head(shelf, [*calibration, *holdout])
    pin, mismatch = backbone_for(head, options.model)
    if mismatch:
        raise UsageError(f"{shelf.definition.label} cannot be qualified: {mismatch}.")
    place, found = shelf.place(QUALIFICATION), shelf.find(QUALIFICATION)
    earlier = read_qualification(found) if found else None
    scorer = Scorer(head, pin, options.device, report)

    def scored(some: Sequence[Labelled], cuts: Cuts) -> list[counting.Scored]:
        asked = [row for row in some if not texts.is_screened(question, row.texts)]
        found = scorer.scores([texts.pair(question, row.texts) for row in asked], cuts)
        scores = dict(zip(asked, found, strict=True))
        return [counting.Scored(r.split, r.identity, r.label, scores.get(r)) for r in some]

    proposing = scored(calibration, {})
    domain = counting.domain_of(proposing)
    cuts = {side: counting.thresholds(proposing, domain, side, ladder) for side in SIDES}
    measured = proposing + scored(holdout, {**cuts, "strange": [0], "distance": [domain.farthest]})
    sides = {side: counting.count_side(measured, domain, side, ladder) for side in SIDES}
    look = Look(
        date=f"{datetime.now(UTC):%Y-%m-%d}", head=head.sha256, holdout=rows_digest(holdout)
    )
    binding = Binding(
        backbone=head.facts.backbone.sha256 or "",
        head=head.sha256,
        wording=head.facts.wording,
        construction=head.facts.construction,
        bank=bank,
        rows=rows_digest([*calibration, *holdout]),
    )
    if earlier and earlier.binding.head == binding.head:  # Measuring again clears no side.
        for name, side in earlier.sides.items():
            sides[name] = sides[name].model_copy(update={"withdrawn": side.withdrawn})
    if earlier and found != place and earlier.binding.rows != binding.rows:
        earlier = None  # Someone else's looks, at other rows.
    faster = None
    if scorer.margin is not None:
        faster = Measuring(device=options.device, margin=scorer.margin, rescored=scorer.rescored)
    qualification = Qualification(
        question=shelf.definition.label,
        binding=binding,
        dtype=DTYPE,
        device=CPU,
        first_scored_on=faster,
        domain=domain,
        sides=sides,
        looks=[*(earlier.looks if earlier else ()), look],
    )
    counting.write_scores(shelf.place(SCORES), measured)
    qualification.save(place)
    return qualification


def _head(shelf: Shelf, rows: Sequence[Labelled]) -> HeadFile:
    if (path := shelf.find(HEAD)) is None:
        raise UsageError(f"{shelf.definition.label} has no head yet. Run `oa train` first.")
    head = open_head(path)
    if mismatch := head_mismatch(head, shelf.definition):
        raise UsageError(
            f"{shelf.definition.label} cannot be qualified: {mismatch}. Train it again."
        )
    seen = set(head.trained_on)
    if shared := [row for row in rows if texts.marks(row.texts) & seen]:
        raise InputError(
            f"The head was trained on {len(shared):,} of these rows or their sources: "
            f"{pointed_out(shared)}. Such rows cannot measure. Take them out, use another file, "
            "or say in a `split` column which rows train, and train again."
        )
    return head


def withdraw(shelf: Shelf, side: str, reason: str) -> None:
    if (path := shelf.find(QUALIFICATION)) is None:
        raise UsageError(f"{shelf.definition.label} has no qualification to withdraw.")
    found = read_qualification(path)
    sides = {
        name: each.model_copy(update={"withdrawn": reason}) if name == side else each
        for name, each in found.sides.items()
    }
    found.model_copy(update={"sides": sides}).save(shelf.place(QUALIFICATION))


def recomputes(shelf: Shelf, found: Qualification) -> bool:
    """Say whether the stored scores give the qualification's thresholds and counts."""
    if (path := shelf.find(SCORES)) is None:
        return False
    rows = counting.read_scores(path)
    domain = counting.domain_of([row for row in rows if row.split == "calibration"])
    return domain == found.domain and all(
        counting.count_side(rows, domain, name, [c.share for c in side.candidates])
        == side.model_copy(update={"withdrawn": None})
        for name, side in found.sides.items()
    )
