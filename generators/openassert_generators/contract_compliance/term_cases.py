"""Invoices against the contract's term, cap and currency, and against their own lines."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators.contract_compliance.agreement import CENT, CURRENCIES, DAY
from openassert_generators.contract_compliance.engagement import Engagement
from openassert_generators.world import World


def billed_outside_term(world: World, way: int) -> Engagement:
    job = Engagement(world)
    first, _, bill = job.months
    if way % 4 < 2:
        # The supplier billed on for a month after the contract expired, or was ended.
        job.contract["terminated_on" if way % 4 else "ends_on"] = bill.period.first - DAY
        outside = bill.lines
    else:
        gap = world.chance.choice([DAY, world.chance.days(2, 20)])
        if way % 4 == 2:
            job.contract["ends_on"] = bill.period.last
            day = bill.period.last + gap
            bill.record["invoice_date"] = day + world.chance.days(1, 9)
        else:
            bill, day = first, first.period.first - gap
        outside = [bill.line("time")]
        outside[0]["quantity"] = Decimal(world.chance.integer(1, 8))
        bill.assign(outside[0], outside[0]["role"], day)
    world.mark_fault(bill.record, "billed_outside_term")
    for line in outside:
        world.mark_broken(line, "worked_within_term")
    return job


def final_invoice_after_term(world: World, way: int) -> Engagement:
    job = Engagement(world)
    bill = job.months[-1]
    job.contract["ends_on"] = bill.period.last
    bill.record["invoice_date"] = bill.period.last + (world.chance.days(2, 75) if way else DAY)
    world.mark_look_alike(bill.record, "final_invoice_after_term")
    return job


def cap_exceeded(world: World, way: int) -> Engagement:
    job = Engagement(world)
    month = 1 if way % 4 == 3 else 2
    bill = job.months[month]
    excess = world.chance.money(1, bill.sum()) if way % 4 else CENT
    job.contract["cap"] = job.billed_through(month) - excess
    world.mark_fault(bill.record, "cap_exceeded")
    for later in job.months[month + 1 :]:
        world.mark_broken(later.record, "within_cap")
    return job


def cap_reached_exactly(world: World, way: int) -> Engagement:
    job = Engagement(world)
    if way % 2:
        job.any_month().add_credit(world.chance.money(5, 30), "Goodwill credit")
    job.contract["cap"] = job.billed_through(2)
    world.mark_look_alike(job.months[2].record, "cap_reached_exactly")
    return job


def currency_mismatch(world: World, way: int) -> Engagement:
    # Nobody could say whether hours in another currency are within the card, or whether later
    # invoices are within the cap. So there are no hours, and no cap if invoices follow.
    job = Engagement(world, only=["fee", "expense", "expense"])
    bill = job.months[way % 3]
    job.is_capped = bill is job.months[-1]
    others = [code for code in CURRENCIES if code != job.contract["currency"]]
    bill.record["currency"] = world.chance.choice(others)
    world.mark_fault(bill.record, "currency_mismatch")
    return job


def total_mismatch(world: World, way: int) -> Engagement:
    job = Engagement(world)
    bill = job.any_month()
    amount = world.chance.choice(bill.lines)["amount"]
    # A cent either way, a line counted twice or left out, and two digits swapped.
    bill.error = [CENT, -CENT, amount, -amount, Decimal(90 * world.chance.integer(1, 8))][way % 5]
    if bill.error == -bill.tax():  # that would be a right total, stated before tax
        bill.error -= CENT
    world.mark_fault(bill.record, "total_mismatch")
    return job
