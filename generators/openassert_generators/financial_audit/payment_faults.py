"""Faults in paying valid invoices."""

from __future__ import annotations

from openassert_generators import particulars
from openassert_generators.financial_audit.payables import Payables
from openassert_generators.financial_audit.policy import CENT, DAY
from openassert_generators.world import Record


def _approved_invoice(payables: Payables) -> Record:
    invoice = payables.invoice()
    payables.approve(invoice)
    return invoice


def duplicate(payables: Payables) -> None:
    invoice, chance = _approved_invoice(payables), payables.chance
    first = payables.pay(invoice)
    later = chance.choice([0, 1, chance.integer(2, 50), chance.integer(2, 50)]) * DAY
    second = payables.pay(invoice, paid_on=first["paid_on"] + later)
    # Nothing says which of two payments on one day is the repeat.
    for payment in (second,) if later else (first, second):
        payables.world.mark_fault(payment, "duplicate_payment")
        payables.world.mark_broken(payment, "within_open_balance")


def over_balance(payables: Payables, way: int) -> None:
    invoice, chance = _approved_invoice(payables), payables.chance
    payment = payables.pay(invoice)
    part = chance.money(5, invoice["amount"] / 3)
    excess = chance.choice([CENT, chance.money(1, part)])
    if way == 0:
        payment["amount"] += excess
    elif way == 1:
        payment["amount"] = part
        day = payment["paid_on"] + chance.days(1, 30)
        payment = payables.pay(invoice, paid_on=day, amount=invoice["amount"] - part + excess)
    else:
        payables.again(invoice, amount=-part, credited_invoice=invoice["invoice_id"])
    payables.world.mark_fault(payment, "over_balance_payment")


def before_invoice(payables: Payables) -> None:
    invoice, chance = payables.invoice(), payables.chance
    day = invoice["invoice_date"] - chance.choice([DAY, chance.days(2, 19)])
    payables.world.mark_fault(payables.pay(invoice, paid_on=day), "payment_before_invoice")


def unmatched(payables: Payables) -> None:
    cited = payables.chance.choice([None, f"AP-{payables.world.serial()}-X"])
    payment = payables.pay(payables.invoice(), invoice_id=cited, amount=payables.amount())
    payables.world.mark_fault(payment, "unmatched_payment")


def to_an_employee(payables: Payables, is_on_file: bool) -> None:
    world, chance, vendor = payables.world, payables.chance, payables.vendors.new()
    account = chance.choice(payables.staff.claimants).employee["bank_account"]
    written = chance.choice([account, particulars.reformatted_account(account, chance)])
    invoice = payables.invoice(vendor)
    payables.approve(invoice)
    payment = payables.pay(invoice, bank_account=written)
    world.mark_fault(payment, "payment_to_employee_account")
    if is_on_file:
        vendor.record["bank_account"] = account
        world.mark_fault(vendor.record, "vendor_employee_bank")
    else:
        world.mark_broken(payment, "paid_to_vendor_account")


def to_another_account(payables: Payables) -> None:
    """Pay a stranger's account, or the vendor's own on the wrong side of a change."""
    vendor, chance = payables.vendors.new(), payables.chance
    invoice = payables.invoice(vendor)
    payables.approve(invoice)
    day = invoice["invoice_date"] + chance.days(20, 40)
    change = payables.vendors.change_account(vendor, day, day)
    gap = chance.choice([DAY, chance.days(2, 14)])
    paid_on, account = chance.choice(
        [
            (day + gap, change["old_account"]),
            (day - gap, change["new_account"]),
            (day + gap, particulars.bank_account(payables.world)),
        ]
    )
    payment = payables.pay(invoice, paid_on=paid_on, bank_account=account)
    payables.world.mark_fault(payment, "payment_to_other_account")


def during_a_bank_change(payables: Payables, is_released: bool, is_paid: bool) -> None:
    """The release, the payment or both fall between a change and its verification."""
    world, chance, vendor = payables.world, payables.chance, payables.vendors.new()
    invoice = payables.invoice(vendor)
    payables.approve(invoice)
    changed_on = invoice["invoice_date"] + chance.days(10, 30)
    verified_on = changed_on + chance.days(1, 9)
    payables.vendors.change_account(vendor, changed_on, verified_on)
    meanwhile = chance.choice([changed_on, verified_on - DAY])
    payment = payables.pay(invoice, paid_on=meanwhile if is_paid else verified_on)
    release = payables.release(payment, released_on=meanwhile if is_released else changed_on - DAY)
    if is_paid:
        world.mark_fault(payment, "payment_before_verification")
    if is_released:
        world.mark_fault(release, "release_unverified_bank_change")
