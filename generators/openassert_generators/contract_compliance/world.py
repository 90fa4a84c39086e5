"""A buyer of services. Each case is one contract, with three months of its invoices."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import ClassVar

from openassert_generators.contract_compliance import (
    credit_cases,
    line_cases,
    repeat_cases,
    term_cases,
)
from openassert_generators.contract_compliance.engagement import Engagement
from openassert_generators.contract_compliance.tables import TABLES
from openassert_generators.world import Case, Fault, World

_Builder = Callable[[World, int], Engagement]
_CASES_A_WORLD: Mapping[_Builder, int] = {
    line_cases.amount_miscomputed: 5,
    line_cases.half_cent_rounding: 3,
    line_cases.rate_above_card: 5,
    line_cases.rate_increase_early: 5,
    line_cases.rate_increase_effective: 6,
    line_cases.unlisted_role: 4,
    line_cases.weekend_cutover: 2,
    line_cases.out_of_scope_work: 4,
    line_cases.borderline_in_scope: 4,
    line_cases.non_reimbursable_expense: 5,
    line_cases.borderline_reimbursable: 3,
    term_cases.billed_outside_term: 4,
    term_cases.final_invoice_after_term: 2,
    term_cases.cap_exceeded: 4,
    term_cases.cap_reached_exactly: 2,
    term_cases.currency_mismatch: 5,
    term_cases.total_mismatch: 5,
    repeat_cases.duplicate_invoice: 4,
    repeat_cases.supplementary_invoice: 2,
    repeat_cases.recurring_fixed_fee: 2,
    repeat_cases.reissued_invoice: 2,
    credit_cases.sla_credit_missing: 5,
    credit_cases.sla_breach_credited: 3,
    credit_cases.sla_at_threshold: 2,
    credit_cases.goodwill_credit: 2,
}


class ContractCompliance(World):
    tables = TABLES
    faults: ClassVar[Mapping[str, Fault]] = {
        "amount_miscomputed": Fault("amount_computed"),
        "billed_outside_term": Fault("billed_within_term"),
        "cap_exceeded": Fault("within_cap"),
        "currency_mismatch": Fault("contract_currency"),
        "duplicate_invoice": Fault("not_duplicate"),
        "non_reimbursable_expense": Fault("expense_allowed", "expense_reimbursable"),
        "out_of_scope_work": Fault("work_in_scope", "line_in_scope"),
        "rate_above_card": Fault("rate_within_card"),
        "rate_increase_early": Fault("increase_in_effect"),
        "sla_credit_missing": Fault("service_credit_given"),
        "total_mismatch": Fault("total_matches_lines"),
        "unlisted_role": Fault("role_on_card"),
    }
    look_alikes = (
        "borderline_in_scope",
        "borderline_reimbursable",
        "cap_reached_exactly",
        "final_invoice_after_term",
        "goodwill_credit",
        "half_cent_rounding",
        "rate_increase_effective",
        "recurring_fixed_fee",
        "sla_at_threshold",
        "sla_breach_credited",
        "supplementary_invoice",
        "weekend_cutover",
    )

    def cases(self) -> Iterator[Case]:
        for builder, times in _CASES_A_WORLD.items():
            for way in range(times):
                yield partial(self._engage, builder, way)

    def _engage(self, builder: _Builder, way: int) -> None:
        builder(self, way).close()
