"""Valid claims that resemble faults."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators.insurance_claims import history
from openassert_generators.insurance_claims.insurer import DAY, Insurer
from openassert_generators.world import Record


def amount_at_limit(insurer: Insurer) -> Record:
    file = insurer.claim()
    insurer.price(file, file.cover["limit"])
    return file.claim


def deductible_absorbs_excess(insurer: Insurer) -> Record:
    file = insurer.claim()
    deductible = file.cover["deductible"] = file.cover["deductible"] or Decimal(250)
    excess = insurer.chance.choice([deductible, insurer.excess(deductible)])
    insurer.price(file, file.cover["limit"] + excess)
    return file.claim


def cancelled_after_loss(insurer: Insurer) -> Record:
    file = insurer.claim()
    term = file.policy.term
    term["cancelled_on"] = min(file.claim["loss_on"] + insurer.gap(60), term["ends_on"])
    return file.claim


def loss_on_policy_boundary(insurer: Insurer) -> Record:
    file = insurer.claim()
    insurer.date_loss(file, file.policy.term[insurer.chance.choice(["starts_on", "ends_on"])])
    return file.claim


def provider_same_street(insurer: Insurer) -> Record:
    file = insurer.claim()
    number, street = file.policy.holder["address"].split(" ", 1)
    other = insurer.chance.choice([str(int(number) + 2), f"1{number}", f"{number}0"])
    insurer.appoint(file, insurer.firm())["address"] = f"{other} {street}"
    return file.claim


def repeat_claim_later(insurer: Insurer) -> Record:
    chance = insurer.chance
    losses = chance.choice(insurer.losses.recurring)
    loss = chance.choice(losses)
    first = insurer.claim(loss)
    other = chance.choice([each for each in losses if each.narrative != loss.narrative])
    later = insurer.claim(other, first.policy)
    insurer.date_loss(first, first.policy.term["starts_on"] + chance.days(3, 150))
    insurer.date_loss(later, first.claim["loss_on"] + chance.days(21, 200))
    return later.claim


def repeat_claim_other_peril(insurer: Insurer) -> Record:
    chance, losses = insurer.chance, insurer.losses
    loss = chance.choice(losses.sound)
    perils = [peril for peril, told in losses.by_peril.items() if told and peril != loss.peril]
    other = chance.choice(losses.by_peril[chance.choice(perils)])
    policy = insurer.policy(loss.peril, other.peril)
    first, second = insurer.claim(loss, policy), insurer.claim(other, policy)
    insurer.date_loss(second, first.claim["loss_on"] + chance.days(0, 4))
    return second.claim


def reported_on_last_day(insurer: Insurer) -> Record:
    file = history.ordinary_claim(insurer)
    file.claim["reported_on"] = file.claim["loss_on"] + file.policy.term["notice_days"] * DAY
    return file.claim


def round_amount_itemized(insurer: Insurer) -> Record:
    file = insurer.claim(insurer.chance.choice(insurer.losses.itemized))
    thousands = insurer.chance.integer(1, int(file.cover["limit"]) // 1000)
    insurer.price(file, Decimal(1000 * thousands))
    return file.claim
