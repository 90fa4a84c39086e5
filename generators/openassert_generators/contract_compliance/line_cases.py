"""Faults and look-alikes in a single line. `way` counts a case's uses, and picks its variant."""

from __future__ import annotations

from decimal import ROUND_DOWN, ROUND_HALF_EVEN, ROUND_HALF_UP, Decimal

from openassert_generators.contract_compliance.agreement import CENT, DAY, ROLES, cents
from openassert_generators.contract_compliance.bill import price
from openassert_generators.contract_compliance.engagement import Engagement
from openassert_generators.world import World

_SATURDAY = 5


def amount_miscomputed(world: World, way: int) -> Engagement:
    job = Engagement(world)
    line = job.any_month().line("time")
    exact = line["quantity"] * line["rate"]
    line["amount"] = [
        line["amount"] + 2 * CENT if exact != line["amount"] else line["amount"] + CENT,
        cents(exact, ROUND_DOWN) - CENT,
        cents(exact + line["rate"]),  # an hour more than is stated
        line["amount"] * 10,
        line["amount"] + world.chance.money(1, 300),
    ][way % 5]
    world.mark_fault(line, "amount_miscomputed")
    return job


def half_cent_rounding(world: World, way: int) -> Engagement:
    job = Engagement(world)
    line = job.any_month().line("time")
    # Half an hour at an odd number of cents, which is the card's rate or a cent under it.
    line["quantity"] = int(line["quantity"]) + Decimal("0.5")
    line["rate"] -= 0 if line["rate"] / CENT % 2 else CENT
    rounding = [ROUND_HALF_UP, ROUND_HALF_EVEN, ROUND_DOWN][way % 3]
    line["amount"] = cents(line["quantity"] * line["rate"], rounding)
    world.mark_look_alike(line, "half_cent_rounding")
    return job


def rate_above_card(world: World, way: int) -> Engagement:
    job = Engagement(world)
    line = job.any_month().line("time")
    # Agreed increases are of 2 to 9%, so none of these is one.
    percent = [0, 1, 12, 25, 60][way % 5]
    price(line, cents(line["rate"] * (100 + percent) / 100) + CENT)
    world.mark_fault(line, "rate_above_card")
    return job


def rate_increase_early(world: World, way: int) -> Engagement:
    job = Engagement(world)
    agreement = job.agreement
    day = agreement.increase_on - (world.chance.days(2, 13) if way % 2 else DAY)
    bill = job.month_of(day)
    line = bill.line("time")
    bill.assign(line, line["role"], day if agreement.bills_by_day else None)
    price(line, agreement.rate(line["role"], agreement.increase_on))
    world.mark_fault(line, "rate_increase_early")
    return job


def rate_increase_effective(world: World, way: int) -> Engagement:
    job = Engagement(world)
    day = job.agreement.increase_on + (way % 2) * world.chance.days(1, 13)
    bill = job.month_of(day)
    line = bill.line("time")
    bill.assign(line, line["role"], day if job.agreement.bills_by_day else None)
    world.mark_look_alike(line, "rate_increase_effective")
    return job


def unlisted_role(world: World, way: int) -> Engagement:
    job = Engagement(world)
    line = job.any_month().line("time")
    listed = [*job.agreement.roles, job.agreement.standby_role]
    others = [role for role in ROLES if role not in listed]
    line["role"] = f"Lead {line['role']}" if way % 2 else world.chance.choice(others)
    world.mark_fault(line, "unlisted_role")
    return job


def weekend_cutover(world: World, way: int) -> Engagement:
    job = Engagement(world)
    bill = job.any_month()
    day = world.chance.day(bill.period.first, bill.period.last - 6 * DAY)
    day += (_SATURDAY + way % 2 - day.weekday()) % 7 * DAY
    line = bill.line("time")
    line["quantity"] = Decimal(world.chance.integer(3, 12))
    bill.assign(line, line["role"], day)
    world.mark_look_alike(line, "weekend_cutover")
    return job


def out_of_scope_work(world: World, way: int) -> Engagement:
    job = Engagement(world, work="barred")
    line = job.any_month().line("time" if way % 4 else "fee")
    line["description"] = world.chance.choice(job.agreement.scope.barred)
    world.mark_fault(line, "out_of_scope_work")
    return job


def borderline_in_scope(world: World, way: int) -> Engagement:
    job = Engagement(world, work="borderline")
    line = job.any_month().line("time" if way % 4 else "fee")
    line["description"] = world.chance.choice(job.agreement.scope.borderline)
    world.mark_look_alike(line, "borderline_in_scope")
    return job


def non_reimbursable_expense(world: World, way: int) -> Engagement:
    job = Engagement(world, expenses="barred")
    line = job.any_month().line("expense")
    line["description"] = world.chance.choice(job.agreement.terms.barred)
    world.mark_fault(line, "non_reimbursable_expense")
    return job


def borderline_reimbursable(world: World, way: int) -> Engagement:
    job = Engagement(world, expenses="borderline")
    line = job.any_month().line("expense")
    line["description"] = world.chance.choice(job.agreement.terms.borderline)
    world.mark_look_alike(line, "borderline_reimbursable")
    return job
