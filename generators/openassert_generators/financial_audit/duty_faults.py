"""Valid invoices and payments that were approved or released by the wrong person, or too late."""

from __future__ import annotations

from openassert_generators.financial_audit.payables import Payables
from openassert_generators.financial_audit.policy import (
    DAY,
    INVOICE_APPROVER,
    RELEASER,
    VENDOR_MAINTAINER,
)


def entered_and_approved(payables: Payables) -> None:
    clerk = payables.staff.hire()
    approval = payables.approve(payables.invoice(entered_by=clerk.user))
    approval["approved_by"] = payables.staff.either_account(clerk, INVOICE_APPROVER)
    payables.world.mark_fault(approval, "invoice_entered_and_approved")


def approver_without_authority(payables: Payables) -> None:
    invoice = payables.invoice()
    approval = payables.approve(invoice)
    approval["approved_by"] = payables.staff.unauthorised(
        INVOICE_APPROVER, approval["approved_on"], invoice["amount"]
    )
    payables.world.mark_fault(approval, "invoice_approver_without_authority")


def approved_after_payment(payables: Payables) -> None:
    invoice, chance = payables.invoice(), payables.chance
    approval, payment = payables.approve(invoice), payables.pay(invoice)
    approval["approved_on"] = payment["paid_on"] + chance.choice([DAY, chance.days(2, 30)])
    payables.world.mark_fault(approval, "approval_after_payment")


def releaser_without_authority(payables: Payables) -> None:
    invoice = payables.invoice()
    payables.approve(invoice)
    payment = payables.pay(invoice)
    user = payables.staff.unauthorised(RELEASER, payment["paid_on"], payment["amount"])
    release = payables.release(payment, released_by=user)
    payables.world.mark_fault(release, "releaser_without_authority")


def released_by_approver(payables: Payables) -> None:
    invoice, approver = payables.invoice(), payables.staff.holder(INVOICE_APPROVER)
    payables.approve(invoice)["approved_by"] = approver.user
    user = payables.staff.either_account(approver, RELEASER)
    release = payables.release(payables.pay(invoice), released_by=user)
    payables.world.mark_fault(release, "release_by_invoice_approver")


def released_by_creator(payables: Payables) -> None:
    creator = payables.staff.holder(VENDOR_MAINTAINER)
    invoice = payables.invoice(payables.vendors.new(created_by=creator.user))
    payables.approve(invoice)
    user = payables.staff.either_account(creator, RELEASER)
    release = payables.release(payables.pay(invoice), released_by=user)
    payables.world.mark_fault(release, "creator_also_pays")
