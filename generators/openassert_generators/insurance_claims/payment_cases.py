"""Payments with one fault each, and valid ones that resemble them."""

from __future__ import annotations

from openassert_generators import particulars
from openassert_generators.insurance_claims.history import ordinary_claim
from openassert_generators.insurance_claims.insurer import CENT, Insurer
from openassert_generators.insurance_claims.payments import former_account, pay
from openassert_generators.world import Record


def diverted_account(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    payee = insurer.chance.choice([file.policy.holder, file.provider or file.policy.holder])
    payment = pay(insurer, file, file.payable, payee)
    way = insurer.chance.integer(1, 4)
    if way == 1:
        payment["account"] = file.adjuster["account"]
    elif way == 2:
        payment["account"] = former_account(insurer, payee, payment["paid_on"] - insurer.gap(200))
    elif way == 3:
        account = payee["account"]
        payment["account"] = f"{account[:-1]}{(int(account[-1]) + 1) % 10}"
    else:
        payment["account"] = particulars.bank_account(insurer.world)
    return payment


def overpayment(insurer: Insurer) -> Record:
    file = insurer.claim()
    way = insurer.chance.integer(1, 3)
    if way == 1 and file.cover["deductible"]:
        return pay(insurer, file, file.payable + file.cover["deductible"])
    if way == 2:
        # The loss turned out to be above the limit, which still caps what is paid.
        file.claim["assessed"] = file.cover["limit"] + insurer.chance.money(2000, 4000)
    return pay(insurer, file, file.payable + insurer.excess(1500))


def overpayment_by_instalment(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    first, rest = insurer.split(file.payable, 2)
    return pay(insurer, file, rest + insurer.excess(first), after=pay(insurer, file, first))


def self_approved(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    payment = pay(insurer, file, file.payable)
    payment["approver_id"] = file.adjuster["party_id"]
    return payment


def wrong_payee(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    way = insurer.chance.integer(1, 3)
    if way == 1:
        payee = file.adjuster
    elif way == 2:
        payee = insurer.chance.choice([p for p in insurer.providers if p is not file.provider])
    else:
        payee = insurer.person()
    return pay(insurer, file, file.payable, payee)


def account_formatting(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    payment = pay(insurer, file, file.payable)
    payment["account"] = particulars.reformatted_account(payment["account"], insurer.chance)
    return payment


def approver_other_adjuster(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    payment = pay(insurer, file, file.payable)
    colleague = insurer.chance.choice([a for a in insurer.adjusters if a is not file.adjuster])
    payment["approver_id"] = colleague["party_id"]
    return payment


def paid_above_claimed(insurer: Insurer) -> Record:
    file = insurer.claim()
    claimed = min(file.claim["claimed"], file.cover["limit"] - 500)
    insurer.price(file, claimed)
    file.claim["assessed"] = claimed + file.cover["deductible"] + insurer.chance.money(CENT, 1500)
    return pay(insurer, file, file.payable)


def paid_to_provider(insurer: Insurer) -> Record:
    file = ordinary_claim(insurer)
    provider = insurer.appoint(file, insurer.chance.choice(insurer.providers))
    return pay(insurer, file, file.payable, provider)
