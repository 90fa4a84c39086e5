"""Approvals of valid claims, where all turns on who approved."""

from __future__ import annotations

from openassert_generators.financial_audit.expenses import Expenses
from openassert_generators.financial_audit.policy import CLAIM_APPROVER, DAY


def by_the_claimant(expenses: Expenses) -> None:
    claimant = expenses.chance.choice(expenses.staff.managers)
    approval = expenses.approve(expenses.claim(by=claimant))
    approval["approved_by"] = claimant.user
    expenses.world.mark_fault(approval, "self_approval")
    expenses.world.mark_broken(approval, "approver_account_not_claimants")


def from_a_second_account(expenses: Expenses) -> None:
    claim = expenses.claim()
    approval = expenses.approve(claim)
    employee = expenses.claimant(claim).employee
    approval["approved_by"] = expenses.staff.account(employee, CLAIM_APPROVER)
    expenses.world.mark_fault(approval, "approval_by_claimant_user")


def by_a_subordinate(expenses: Expenses) -> None:
    staff, chance = expenses.staff, expenses.chance
    above = chance.choice(staff.managers)
    approval = expenses.approve(expenses.claim(by=above))
    for _ in range(chance.integer(0, 3)):
        above = staff.hire(above)
    day, way = approval["approved_on"], chance.integer(0, 2)
    approver = staff.holder(CLAIM_APPROVER, manager=staff.chief if way == 0 else above)
    if way == 0:
        staff.move(approver, above, day)
    elif way == 1:
        staff.move(approver, staff.chief, day + DAY)
    approval["approved_by"] = approver.user
    expenses.world.mark_fault(approval, "subordinate_approval")


def by_a_former_subordinate(expenses: Expenses) -> None:
    staff = expenses.staff
    claimant = expenses.chance.choice(staff.managers)
    approval = expenses.approve(expenses.claim(by=claimant))
    approver = staff.holder(CLAIM_APPROVER, manager=claimant)
    staff.move(approver, staff.chief, approval["approved_on"])
    approval["approved_by"] = approver.user


def without_authority(expenses: Expenses) -> None:
    claim = expenses.claim()
    approval = expenses.approve(claim)
    approval["approved_by"] = expenses.staff.unauthorised(
        CLAIM_APPROVER, approval["approved_on"], claim["amount"]
    )
    expenses.world.mark_fault(approval, "approver_without_authority")


def barely_authorised(expenses: Expenses) -> None:
    claim = expenses.claim()
    approval = expenses.approve(claim)
    approval["approved_by"] = expenses.staff.barely_authorised(
        CLAIM_APPROVER, approval["approved_on"], claim["amount"]
    )
