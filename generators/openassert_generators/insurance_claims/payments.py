"""The valid ways to settle a claim."""

from __future__ import annotations

from datetime import date
from decimal import Decimal

from openassert_generators import particulars
from openassert_generators.insurance_claims.history import ordinary_claim
from openassert_generators.insurance_claims.insurer import DAY, ClaimFile, Insurer
from openassert_generators.world import Record


def pay(
    insurer: Insurer,
    file: ClaimFile,
    amount: Decimal,
    payee: Record | None = None,
    after: Record | None = None,
) -> Record:
    """Pay the policyholder or another payee, some days after the report or an earlier payment."""
    payee = payee or file.policy.holder
    since = after["paid_on"] if after else file.claim["reported_on"]
    return insurer.world.add(
        "payments",
        payment_id=insurer.world.identifier("PAY"),
        claim_id=file.claim["claim_id"],
        paid_on=since + insurer.chance.days(2, 40),
        amount=amount,
        currency=insurer.currency,
        payee_id=payee["party_id"],
        account=payee["account"],
        approver_id=insurer.chance.choice(insurer.managers)["party_id"],
        kind="indemnity",
        method="transfer",
        status="paid",
    )


def former_account(insurer: Insurer, party: Record, used_until: date) -> str:
    account = particulars.bank_account(insurer.world)
    insurer.world.add(
        "former_accounts", party_id=party["party_id"], account=account, used_until=used_until
    )
    return account


def in_full(insurer: Insurer) -> None:
    file = ordinary_claim(insurer)
    payment = pay(insurer, file, file.payable)
    way = insurer.chance.integer(1, 20)
    if way == 1:
        payment.update(method="cheque", account=None)
    elif way == 2:
        used_until = payment["paid_on"] - DAY + insurer.gap(90)
        payment["account"] = former_account(insurer, file.policy.holder, used_until)
    elif way == 3:
        former_account(insurer, file.policy.holder, payment["paid_on"] - insurer.gap(300))


def in_part(insurer: Insurer) -> None:
    file = ordinary_claim(insurer)
    pay(insurer, file, insurer.split(file.payable, 2)[0])


def in_instalments(insurer: Insurer, count: int) -> None:
    file, payment = ordinary_claim(insurer), None
    for amount in insurer.split(file.payable, count):
        payment = pay(insurer, file, amount, after=payment)


def reissued(insurer: Insurer) -> None:
    file = ordinary_claim(insurer)
    first = pay(insurer, file, file.payable)
    first["status"] = insurer.chance.choice(["voided", "stopped", "returned"])
    pay(insurer, file, file.payable, after=first)


def refunded_and_paid_again(insurer: Insurer) -> None:
    file, payment = ordinary_claim(insurer), None
    for amount in (file.payable, -file.payable, file.payable):
        payment = pay(insurer, file, amount, after=payment)


def with_a_fee(insurer: Insurer) -> None:
    """Pay in full, and pay a surveyor, whose fee is no part of the settlement."""
    file = ordinary_claim(insurer)
    pay(insurer, file, file.payable)
    pay(insurer, file, insurer.chance.money(150, 900), insurer.firm())["kind"] = "expense"
