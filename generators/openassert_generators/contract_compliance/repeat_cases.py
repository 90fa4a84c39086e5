"""Second invoices for a period or a fee: duplicates, and those that are in order."""

from __future__ import annotations

from openassert_generators.contract_compliance.bill import Bill, price
from openassert_generators.contract_compliance.engagement import Engagement
from openassert_generators.world import World

_FULL_MONTH = ("fee", "time", "time", "expense")


def duplicate_invoice(world: World, way: int) -> Engagement:
    job = Engagement(world, only=_FULL_MONTH if way % 4 == 3 else ())
    original = job.any_month()
    again, number = job.follow(original), original.record["supplier_invoice_number"]
    if way % 4 == 3:
        again.add_copies([original.line("fee")])
        _add_other_work(again)
    else:
        again.add_copies(world.chance.shuffled(original.lines))
    if way % 4 == 0:
        again.record.update(
            supplier_invoice_number=number, invoice_date=original.record["invoice_date"]
        )
    elif way % 4 == 1:
        again.record["supplier_invoice_number"] = f"inv {number.removeprefix('INV-').lstrip('0')}"
    world.mark_fault(again.record, "duplicate_invoice")
    return job


def supplementary_invoice(world: World, way: int) -> Engagement:
    job = Engagement(world)
    first = job.any_month()
    second = job.follow(first)
    for _ in range(1 + way % 2):
        _add_other_work(second)
    if second.sum() == first.sum():  # nobody could tell that from a reworded copy
        second.lines[0]["quantity"] += 1
        price(second.lines[0], second.lines[0]["rate"])
    world.mark_look_alike(second.record, "supplementary_invoice")
    return job


def _add_other_work(bill: Bill) -> None:
    line = bill.add("time")
    bill.assign(line, bill.agreement.standby_role, line["worked_on"])


def recurring_fixed_fee(world: World, way: int) -> Engagement:
    job = Engagement(world, only=["fee"])
    if way % 2:
        for bill in job.months:
            bill.record["invoice_date"] = bill.period.first  # billed in advance
    for bill in job.months[1:]:
        world.mark_look_alike(bill.record, "recurring_fixed_fee")
    return job


def reissued_invoice(world: World, way: int) -> Engagement:
    """Bill a month again, after its first invoice was rejected or credited in full."""
    job = Engagement(world, only=_FULL_MONTH)
    original = latest = job.any_month()
    if way % 2:
        latest = job.follow(original)
        latest.add_credit(original.sum(), f"Cancels {original.record['supplier_invoice_number']}")
    else:
        original.record["status"] = world.chance.choice(["Rejected", "Void"])
    job.follow(latest).add_copies(original.lines)
    return job
