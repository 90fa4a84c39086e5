"""Claims with one fault each."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators import particulars
from openassert_generators.insurance_claims import history
from openassert_generators.insurance_claims.insurer import DAY, ClaimFile, Insurer
from openassert_generators.insurance_claims.payments import pay
from openassert_generators.world import Record


def duplicate_claim(insurer: Insurer) -> Record:
    chance = insurer.chance
    loss = chance.choice(insurer.losses.sound)
    first = insurer.claim(loss)
    again = insurer.claim(loss, first.policy)
    loss_on = first.claim["loss_on"]
    first.claim["reported_on"] = loss_on + chance.days(0, 4)
    again.claim.update(loss_on=loss_on, reported_on=loss_on + chance.days(5, 10))
    # It may be disguised by another amount or by another date, but not by both.
    if chance.happens(0.7):
        insurer.price(again, first.claim["claimed"])
        again.claim["loss_on"] += chance.choice([0, 0, -2, -1, 1, 3]) * DAY
    return again.claim


def items_inconsistent(insurer: Insurer) -> Record:
    return insurer.claim(insurer.chance.choice(insurer.losses.padded)).claim


def narrative_mismatch(insurer: Insurer) -> Record:
    return insurer.claim(insurer.chance.choice(insurer.losses.misfiled)).claim


def items_total_mismatch(insurer: Insurer) -> Record:
    file = history.ordinary_claim(insurer)
    item = insurer.chance.choice(file.items)
    item["amount"] += insurer.chance.choice([-1, -1, 1]) * insurer.excess(item["amount"] * 3 / 4)
    return file.claim


def loss_outside_period(insurer: Insurer) -> Record:
    file = insurer.claim()
    term = file.policy.term
    if insurer.chance.happens(0.4):
        insurer.date_loss(file, term["starts_on"] - insurer.gap(90))
    else:
        insurer.date_loss(file, term["ends_on"] + insurer.gap(90))
        if insurer.chance.happens(0.4):
            history.add_term(insurer, file, file.claim["loss_on"] + insurer.gap(20))
    return file.claim


def over_limit(insurer: Insurer) -> Record:
    file = insurer.claim()
    limit = file.cover["limit"]
    insurer.price(file, limit + file.cover["deductible"] + insurer.excess(limit))
    if insurer.chance.happens(0.3):
        history.change_limit_after_loss(insurer, file, Decimal(100_000))
    return file.claim


def peril_not_covered(insurer: Insurer) -> Record:
    loss = insurer.chance.choice(insurer.losses.sound)
    file = insurer.claim(loss, insurer.policy(without=loss.peril))
    if insurer.chance.happens(0.3):
        history.change_limit_after_loss(insurer, file, Decimal(25_000))
    return file.claim


def policy_lapsed(insurer: Insurer) -> Record:
    return _without_cover(insurer).claim


def paid_without_cover(insurer: Insurer) -> None:
    file = _without_cover(insurer)
    insurer.world.mark_fault(file.claim, "policy_lapsed")
    insurer.world.mark_broken(pay(insurer, file, file.payable), "claim_payable")


def _without_cover(insurer: Insurer) -> ClaimFile:
    file = insurer.claim()
    loss_on, term = file.claim["loss_on"], file.policy.term
    stopped_on = max(loss_on + DAY - insurer.gap(60), term["starts_on"] + DAY)
    if insurer.chance.happens(0.4):
        term["cancelled_on"] = stopped_on
    else:
        reinstated_on = loss_on + insurer.gap(30) if insurer.chance.happens(0.7) else None
        history.add_lapse(insurer, file, stopped_on, reinstated_on)
    return file


def provider_link(insurer: Insurer) -> Record:
    chance = insurer.chance
    file = insurer.claim()
    provider = insurer.appoint(file, insurer.firm())
    insider = chance.choice([file.policy.holder, file.adjuster])
    respelt = {
        "account": particulars.reformatted_account(insider["account"], chance),
        "address": particulars.respelt_address(insider["address"], chance),
        "phone": insider["phone"].replace("+", "00").replace(" ", "-"),
    }
    detail = chance.choice(list(respelt))
    provider[detail] = chance.choice([insider[detail], respelt[detail]])
    return file.claim


def reported_late(insurer: Insurer) -> Record:
    file = history.ordinary_claim(insurer)
    deadline = file.claim["loss_on"] + file.policy.term["notice_days"] * DAY
    file.claim["reported_on"] = deadline + insurer.gap(120)
    return file.claim
