"""Changes to a policy over time: renewals, lapses and new limits."""

from __future__ import annotations

from datetime import date, timedelta
from decimal import Decimal

from openassert_generators.insurance_claims.insurer import DAY, ClaimFile, Insurer
from openassert_generators.world import Record

_YEAR = timedelta(days=365)


def add_term(insurer: Insurer, file: ClaimFile, starts_on: date) -> Record:
    """Add another year under the same policy id, with a notice period of its own."""
    term = insurer.world.add("policies", **file.policy.term)
    term.update(
        starts_on=starts_on,
        ends_on=starts_on + _YEAR - DAY,
        cancelled_on=None,
        notice_days=insurer.chance.choice([7, 30, 120]),
    )
    return term


def add_lapse(
    insurer: Insurer, file: ClaimFile, lapsed_on: date, reinstated_on: date | None
) -> None:
    insurer.world.add(
        "lapses",
        policy_id=file.claim["policy_id"],
        lapsed_on=max(lapsed_on, file.policy.term["starts_on"] + DAY),
        reinstated_on=reinstated_on,
    )


def change_limit_after_loss(insurer: Insurer, file: ClaimFile, limit: Decimal) -> None:
    later = insurer.cover(file.policy, file.claim["peril"])
    later.update(limit=limit, starts_on=_after_loss(insurer, file))


def _after_loss(insurer: Insurer, file: ClaimFile) -> date:
    day: date = min(file.claim["loss_on"] + insurer.gap(60), file.policy.term["ends_on"])
    return day


def _by_loss(insurer: Insurer, file: ClaimFile) -> date:
    """Draw the day of the loss, or one shortly before it."""
    day: date = file.claim["loss_on"] + DAY - insurer.gap(60)
    earliest: date = file.policy.term["starts_on"] + 2 * DAY
    return max(day, earliest)


def _was_renewed(insurer: Insurer, file: ClaimFile) -> None:
    add_term(insurer, file, file.policy.term["starts_on"] - _YEAR)


def _is_renewed(insurer: Insurer, file: ClaimFile) -> None:
    add_term(insurer, file, file.policy.term["ends_on"] + DAY)


def _was_reinstated(insurer: Insurer, file: ClaimFile) -> None:
    reinstated_on = _by_loss(insurer, file)
    add_lapse(insurer, file, reinstated_on - insurer.chance.days(3, 40), reinstated_on)


def _lapses_later(insurer: Insurer, file: ClaimFile) -> None:
    lapsed_on = _after_loss(insurer, file)
    add_lapse(insurer, file, lapsed_on, insurer.chance.choice([None, lapsed_on + 10 * DAY]))


def _limit_was_raised(insurer: Insurer, file: ClaimFile) -> None:
    file.cover["starts_on"] = _by_loss(insurer, file)
    earlier = insurer.cover(file.policy, file.claim["peril"])
    earlier.update(limit=Decimal(1000), ends_on=file.cover["starts_on"] - DAY)


def _limit_changes_later(insurer: Insurer, file: ClaimFile) -> None:
    change_limit_after_loss(insurer, file, Decimal(insurer.chance.choice([1000, 50_000])))


_HARMLESS = (
    _was_renewed,
    _is_renewed,
    _was_reinstated,
    _lapses_later,
    _limit_was_raised,
    _limit_changes_later,
)


def ordinary_claim(insurer: Insurer) -> ClaimFile:
    file = insurer.claim()
    if insurer.chance.happens(0.4):
        insurer.chance.choice(_HARMLESS)(insurer, file)
    return file
