"""Service levels that are met or missed, and credits that are given or withheld."""

from __future__ import annotations

from decimal import ROUND_DOWN, Decimal

from openassert_generators.contract_compliance.agreement import CENT, cents
from openassert_generators.contract_compliance.bill import Bill
from openassert_generators.contract_compliance.engagement import Engagement
from openassert_generators.world import World

_SERVICE_CREDIT = "Service credit"


def _miss(job: Engagement, bill: Bill, *, badly: bool, both: bool) -> Decimal:
    return job.levels().miss(bill.period, bill.sum("time", "fee"), badly=badly, both=both)


def sla_credit_missing(world: World, way: int) -> Engagement:
    job, way = Engagement(world), way % 5
    bill = job.any_month()
    owed = _miss(job, bill, badly=way in (1, 3), both=way in (1, 4))
    if way == 2:
        bill.add_credit(cents(owed, ROUND_DOWN) - CENT, _SERVICE_CREDIT)
    elif way == 3:
        bill.add_credit(cents(owed / 2), _SERVICE_CREDIT)  # the first tier's, for the second
    elif way == 4:
        bill.add_credit(cents(owed * world.chance.integer(30, 90) / 100), _SERVICE_CREDIT)
    world.mark_fault(bill.record, "sla_credit_missing")
    return job


def sla_breach_credited(world: World, way: int) -> Engagement:
    job, month = Engagement(world), world.chance.integer(0, 1)
    bill = job.months[month]
    owed = cents(_miss(job, bill, badly=world.chance.happens(0.4), both=world.chance.happens(0.4)))
    if way % 3 == 0:
        bill.add_credit(owed, _SERVICE_CREDIT)
    elif way % 3 == 1:
        job.months[month + 1].add_credit(owed, _SERVICE_CREDIT, for_day=bill.period.last)
    else:
        job.follow(bill).add_credit(owed, _SERVICE_CREDIT)
    world.mark_look_alike(bill.record, "sla_breach_credited")
    return job


def sla_at_threshold(world: World, way: int) -> Engagement:
    job = Engagement(world)
    bill = job.any_month()
    job.levels().just_meet(bill.period)
    world.mark_look_alike(bill.record, "sla_at_threshold")
    return job


def goodwill_credit(world: World, way: int) -> Engagement:
    job = Engagement(world)
    if way % 2:
        job.levels()
    bill = job.any_month()
    bill.add_credit(cents(bill.sum() * world.chance.integer(2, 15) / 100), "Goodwill credit")
    world.mark_look_alike(bill.record, "goodwill_credit")
    return job
