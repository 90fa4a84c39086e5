"""An assertion's status for each record, and the verdict that they give."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import polars as pl

from openassert.language.reasons import Reason
from openassert.plan.values.logic import possibly, truth
from openassert.plan.values.value import Value, either, mask_of


class Status(IntEnum):
    """In order of weight: a record's verdict is the greatest status of its assertions."""

    NOT_RUN = 0
    NOT_APPLICABLE = 1
    TRUE = 2
    UNCERTAIN = 3
    FALSE = 4

    @property
    def word(self) -> str:
        return self.name.lower()

    @property
    def literal(self) -> pl.Expr:
        return pl.lit(int(self), pl.UInt8)


@dataclass(frozen=True)
class Outcome:
    value: Value
    status: pl.Expr


def outcome_of(value: Value, when: Value | None = None, *, optional: bool = False) -> Outcome:
    passed = Status.TRUE.literal
    if when is not None:
        passed = pl.when(possibly(when)).then(passed).otherwise(Status.NOT_APPLICABLE.literal)
    doubt = Status.UNCERTAIN.literal
    if optional and value.reasons & Reason.MISSING_INPUT:
        missing = value.mask & mask_of(Reason.MISSING_INPUT) != 0
        doubt = pl.when(missing).then(Status.NOT_RUN.literal).otherwise(doubt)
    holds = truth(value)
    if not value.reasons:
        decided = pl.when(holds).then(passed).otherwise(Status.FALSE.literal)
        return Outcome(value, value.frame.keep(decided))
    status = pl.when(holds).then(passed).when(~holds).then(Status.FALSE.literal).otherwise(doubt)
    return Outcome(value, value.frame.keep(status))


def verdict_of(outcomes: Sequence[Outcome]) -> Outcome:
    frame = outcomes[0].value.frame
    worst = frame.bind(pl.max_horizontal(outcome.status for outcome in outcomes))
    status = frame.keep(
        pl.when(worst == Status.NOT_RUN.literal)
        .then(Status.UNCERTAIN.literal)
        .otherwise(pl.max_horizontal(worst, Status.TRUE.literal))
    )
    reasons, masks = 0, []
    for outcome in outcomes:
        if outcome.value.reasons:
            reasons |= outcome.value.reasons
            counts = outcome.status == Status.UNCERTAIN.literal
            masks.append(pl.when(counts).then(outcome.value.mask).otherwise(mask_of(0)))
    why = frame.bind(either(masks))
    why = frame.keep(pl.when(why == 0).then(mask_of(Reason.MISSING_INPUT)).otherwise(why))
    data = pl.when(status != Status.UNCERTAIN.literal).then(status == Status.TRUE.literal)
    return Outcome(Value(frame, frame.bind(data), reasons & sum(Reason), why), status)
