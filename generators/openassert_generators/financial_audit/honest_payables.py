"""Valid invoices and payments, many of which look like faults."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators import particulars
from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.payables import Payables
from openassert_generators.financial_audit.policy import CENT, DAY
from openassert_generators.world import Record


def _settle(payables: Payables, invoice: Record) -> Record:
    payables.approve(invoice)
    payment = payables.pay(invoice)
    payables.release(payment)
    return payment


def unpaid(payables: Payables) -> None:
    payables.approve(payables.invoice())


def paid(payables: Payables) -> None:
    payment, chance = _settle(payables, payables.invoice()), payables.chance
    if chance.happens(0.3):
        payment["bank_account"] = particulars.reformatted_account(payment["bank_account"], chance)


def on_every_edge(payables: Payables) -> None:
    """All happens on the vendor's last active day, at the limits, and just without an order."""
    vendor, staff = payables.vendors.new(), payables.staff
    invoice = payables.invoice(vendor, amount=policy.ORDER_ABOVE)
    day, amount = invoice["invoice_date"], invoice["amount"]
    vendor.record["inactive_from"] = day + DAY
    approver = staff.barely_authorised(policy.INVOICE_APPROVER, day, amount)
    payables.approve(invoice).update(approved_by=approver, approved_on=day)
    releaser = staff.barely_authorised(policy.RELEASER, day, amount)
    payables.release(payables.pay(invoice, paid_on=day), released_by=releaser)


def approved_in_two_steps(payables: Payables) -> None:
    invoice, junior = payables.invoice(amount=payables.amount(2000, 30_000)), payables.staff.hire()
    payables.staff.grant(junior.user, policy.INVOICE_APPROVER, Decimal(1000))
    payables.approve(invoice).update(approved_by=junior.user, approved_on=invoice["invoice_date"])
    payables.approve(invoice)


def round_amount(payables: Payables) -> None:
    amount = Decimal(500 * payables.chance.integer(1, 40))
    invoice = payables.invoice(payables.vendors.new(), amount=amount)
    payables.world.mark_look_alike(invoice, "round_amount")
    payables.approve(invoice)


def recurring(payables: Payables) -> None:
    first = payables.invoice()
    payables.approve(first)
    step = payables.chance.choice([7, 14, 28, 30]) * DAY
    for periods in (1, 2, 3):
        invoice = payables.again(first, invoice_date=first["invoice_date"] + periods * step)
        payables.world.mark_look_alike(invoice, "recurring_invoice")
        payables.approve(invoice)


def consecutive_numbers(payables: Payables) -> None:
    vendor = payables.vendors.new()
    first = payables.invoice(vendor)
    number = vendor.number(first["invoice_date"])
    day = first["invoice_date"] + payables.chance.days(1, 10)
    payables.again(first, invoice_number=number, invoice_date=day)


def new_vendor_large_payment(payables: Payables) -> None:
    day = payables.day()
    vendor = payables.vendors.new(created_on=day - payables.chance.days(1, 10))
    order = payables.order(vendor, vendor.record["created_on"])
    invoice = payables.invoice(
        vendor,
        invoice_date=day,
        amount=payables.amount(50_000, 200_000),
        po_number=order["po_number"],
    )
    payables.world.mark_look_alike(_settle(payables, invoice), "new_vendor_large_payment")


def instalments(payables: Payables) -> None:
    invoice = payables.invoice()
    payables.approve(invoice)
    half = (invoice["amount"] / 2).quantize(CENT, "ROUND_DOWN")
    first = payables.pay(invoice, amount=half)
    payables.pay(invoice, amount=half, paid_on=first["paid_on"] + payables.chance.days(0, 30))


def partly_credited(payables: Payables) -> None:
    invoice = payables.invoice()
    credit = payables.chance.money(5, invoice["amount"] / 2)
    payables.again(invoice, amount=-credit, credited_invoice=invoice["invoice_id"])
    payables.approve(invoice)
    payables.pay(invoice, amount=invoice["amount"] - credit)


def voided_and_entered_again(payables: Payables) -> None:
    invoice = payables.invoice()
    payables.again(invoice, invoice_number=invoice["invoice_number"], status="Void")
    payment = _settle(payables, invoice)
    payables.pay(invoice, paid_on=payment["paid_on"], status="Failed")


def around_a_bank_change(payables: Payables) -> None:
    """One instalment goes to the old account, and one to the new on the day that it is verified."""
    vendor, chance = payables.vendors.new(), payables.chance
    invoice = payables.invoice(vendor)
    changed_on = invoice["invoice_date"] + chance.days(10, 30)
    verified_on = changed_on + chance.days(0, 4)
    payables.vendors.change_account(vendor, changed_on, verified_on)
    payables.approve(invoice)
    part = chance.money(5, invoice["amount"] / 3)
    for day, amount in ((changed_on - DAY, part), (verified_on, invoice["amount"] - part)):
        payables.release(payables.pay(invoice, paid_on=day, amount=amount))
