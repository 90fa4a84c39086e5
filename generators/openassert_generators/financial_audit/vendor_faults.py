"""Faults in the vendor file and in its bank changes."""

from __future__ import annotations

from openassert_generators import particulars
from openassert_generators.financial_audit.payables import Payables
from openassert_generators.financial_audit.policy import VENDOR_MAINTAINER


def incomplete(payables: Payables) -> None:
    vendor, chance = payables.vendors.new().record, payables.chance
    vendor[chance.choice(["tax_id", "address"])] = chance.choice([None, None, "N/A", "TBC"])
    payables.world.mark_fault(vendor, "incomplete_vendor")


def creator_without_role(payables: Payables) -> None:
    vendor = payables.vendors.new().record
    vendor["created_by"] = payables.staff.unauthorised(VENDOR_MAINTAINER, vendor["created_on"])
    payables.world.mark_fault(vendor, "creator_without_role")


def employees_address(payables: Payables) -> None:
    home = payables.chance.choice(payables.staff.claimants).employee["address"]
    vendor = payables.vendors.new(address=particulars.respelt_address(home, payables.chance))
    payables.world.mark_fault(vendor.record, "vendor_employee_address")


def employees_account(payables: Payables, is_changed_to: bool) -> None:
    vendor, chance = payables.vendors.new(), payables.chance
    account = chance.choice(payables.staff.claimants).employee["bank_account"]
    written = chance.choice([account, particulars.reformatted_account(account, chance)])
    if is_changed_to:
        day = payables.day()
        payables.vendors.change_account(vendor, day, day)["new_account"] = written
    vendor.record["bank_account"] = written
    payables.world.mark_fault(vendor.record, "vendor_employee_bank")


def unverified_change(payables: Payables) -> None:
    change = payables.vendors.change_account(payables.vendors.new(), payables.day(), None)
    payables.world.mark_fault(change, "unverified_bank_change")


def self_verified_change(payables: Payables) -> None:
    day, person = payables.day(), payables.staff.holder(VENDOR_MAINTAINER)
    verified_on = day + payables.chance.days(0, 3)
    change = payables.vendors.change_account(payables.vendors.new(), day, verified_on)
    verifier = payables.staff.either_account(person, VENDOR_MAINTAINER)
    change.update(changed_by=person.user, verified_by=verifier)
    payables.world.mark_fault(change, "self_verified_bank_change")
