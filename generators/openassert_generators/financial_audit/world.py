"""One organisation's year of expenses and payables, and how often each case occurs in it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import TypeVar

from openassert_generators.financial_audit import (
    claim_approvals,
    claim_faults,
    duty_faults,
    honest_claims,
    honest_payables,
    invoice_faults,
    payment_faults,
    policy,
    schema,
    vendor_faults,
)
from openassert_generators.financial_audit.expenses import Expenses
from openassert_generators.financial_audit.payables import Payables
from openassert_generators.financial_audit.staff import Staff
from openassert_generators.world import Case, Record, World

_Ledger = TypeVar("_Ledger", Expenses, Payables)

# Each case, how often it occurs, and how often what it returns is approved.
_CLAIMS: Sequence[tuple[Callable[[Expenses], list[Record]], int, int]] = (
    (claim_faults.before_hire, 6, 2),
    (claim_faults.after_termination, 6, 2),
    (claim_faults.outside_period, 6, 2),
    (claim_faults.wrong_code, 6, 2),
    (claim_faults.missing_receipt, 9, 4),
    (claim_faults.over_limit, 9, 5),
    (claim_faults.personal, 10, 4),
    (claim_faults.miscategorized, 9, 4),
    (claim_faults.duplicate, 6, 2),
    (claim_faults.near_duplicate, 6, 2),
    (claim_faults.shared_receipt, 6, 2),
    (partial(claim_faults.split, parts=2), 4, 1),
    (partial(claim_faults.split, parts=3), 2, 1),
    (honest_claims.ordinary, 76, 50),
    (honest_claims.on_a_last_or_first_day, 4, 2),
    (honest_claims.justified_exception, 4, 4),
    (honest_claims.unjustified_exception, 4, 2),
    (honest_claims.repeat_purchase, 6, 2),
    (honest_claims.same_fare_twice, 2, 1),
    (honest_claims.same_merchant_under_limit, 3, 1),
    (honest_claims.round_amount, 3, 2),
    (honest_claims.team_dinner, 6, 3),
    (honest_claims.weekend_travel, 5, 3),
    (honest_claims.refunded, 2, 1),
    (honest_claims.rejected_and_resubmitted, 2, 2),
)
_INVOICES: Sequence[tuple[Callable[[Payables], list[Record]], int, int]] = (
    (invoice_faults.arithmetic, 6, 3),
    (invoice_faults.vague, 7, 3),
    (invoice_faults.inactive_vendor, 6, 3),
    (invoice_faults.missing_order, 8, 4),
    (invoice_faults.same_number, 5, 2),
    (invoice_faults.same_amount_and_date, 6, 2),
    (invoice_faults.mistyped_number, 6, 2),
)
# Cases that make their own approvals, and how often each occurs.
_CLAIM_APPROVALS: Sequence[tuple[Callable[[Expenses], None], int]] = (
    (claim_approvals.by_the_claimant, 3),
    (claim_approvals.from_a_second_account, 3),
    (claim_approvals.by_a_subordinate, 3),
    (claim_approvals.by_a_former_subordinate, 2),
    (claim_approvals.without_authority, 3),
    (claim_approvals.barely_authorised, 3),
)
_PAYABLES: Sequence[tuple[Callable[[Payables], None], int]] = (
    (vendor_faults.incomplete, 3),
    (vendor_faults.creator_without_role, 3),
    (vendor_faults.employees_address, 3),
    (partial(vendor_faults.employees_account, is_changed_to=False), 10),
    (partial(vendor_faults.employees_account, is_changed_to=True), 3),
    (vendor_faults.unverified_change, 3),
    (vendor_faults.self_verified_change, 3),
    (duty_faults.entered_and_approved, 3),
    (duty_faults.approver_without_authority, 3),
    (duty_faults.approved_after_payment, 3),
    (duty_faults.releaser_without_authority, 3),
    (duty_faults.released_by_approver, 3),
    (duty_faults.released_by_creator, 5),
    (payment_faults.duplicate, 6),
    *((partial(payment_faults.over_balance, way=way), 1) for way in range(3)),
    (payment_faults.before_invoice, 3),
    (payment_faults.unmatched, 3),
    (partial(payment_faults.to_an_employee, is_on_file=False), 2),
    (partial(payment_faults.to_an_employee, is_on_file=True), 1),
    (payment_faults.to_another_account, 3),
    (partial(payment_faults.during_a_bank_change, is_released=False, is_paid=True), 4),
    (partial(payment_faults.during_a_bank_change, is_released=True, is_paid=True), 2),
    (partial(payment_faults.during_a_bank_change, is_released=True, is_paid=False), 2),
    (honest_payables.unpaid, 16),
    (honest_payables.paid, 24),
    (honest_payables.on_every_edge, 2),
    (honest_payables.approved_in_two_steps, 2),
    (honest_payables.round_amount, 3),
    (honest_payables.recurring, 2),
    (honest_payables.consecutive_numbers, 2),
    (honest_payables.new_vendor_large_payment, 2),
    (honest_payables.instalments, 2),
    (honest_payables.partly_credited, 2),
    (honest_payables.voided_and_entered_again, 2),
    (honest_payables.around_a_bank_change, 2),
)


def _approved(case: Callable[[_Ledger], list[Record]], ledger: _Ledger) -> None:
    for record in case(ledger):
        ledger.approve(record)


def _partly_approved(
    cases: Sequence[tuple[Callable[[_Ledger], list[Record]], int, int]], ledger: _Ledger
) -> Iterator[Case]:
    for case, times, approved in cases:
        yield from [partial(_approved, case, ledger)] * approved
        yield from [partial(case, ledger)] * (times - approved)


class FinancialAudit(World):
    tables = schema.TABLES
    faults = schema.FAULTS
    look_alikes = schema.LOOK_ALIKES

    def cases(self) -> Iterator[Case]:
        self.add("audit_period", first_day=policy.FIRST_DAY, last_day=policy.LAST_DAY)
        staff = Staff(self)
        expenses, payables = Expenses(self, staff), Payables(self, staff)
        yield from _partly_approved(_CLAIMS, expenses)
        yield from _partly_approved(_INVOICES, payables)
        for approval, times in _CLAIM_APPROVALS:
            yield from [partial(approval, expenses)] * times
        for payable, times in _PAYABLES:
            yield from [partial(payable, payables)] * times
