"""One insurer's year of claims, as a fixed number of each kind of case."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from openassert_generators.insurance_claims import (
    claim_faults,
    claim_look_alikes,
    history,
    payment_cases,
    payments,
)
from openassert_generators.insurance_claims.insurer import Insurer
from openassert_generators.insurance_claims.tables import FAULTS, LOOK_ALIKES, TABLES
from openassert_generators.world import Case, Record, World

# Each builds a case, and returns the record that takes the label.
_Builder = Callable[[Insurer], Record]
_LABELLED: tuple[tuple[str, _Builder, int], ...] = (
    ("diverted_account", payment_cases.diverted_account, 4),
    ("duplicate_claim", claim_faults.duplicate_claim, 8),
    ("items_inconsistent", claim_faults.items_inconsistent, 5),
    ("items_total_mismatch", claim_faults.items_total_mismatch, 4),
    ("loss_outside_period", claim_faults.loss_outside_period, 5),
    ("narrative_mismatch", claim_faults.narrative_mismatch, 5),
    ("over_limit", claim_faults.over_limit, 4),
    ("overpayment", payment_cases.overpayment, 3),
    ("overpayment", payment_cases.overpayment_by_instalment, 1),
    ("peril_not_covered", claim_faults.peril_not_covered, 5),
    ("policy_lapsed", claim_faults.policy_lapsed, 4),
    ("provider_link", claim_faults.provider_link, 4),
    ("reported_late", claim_faults.reported_late, 5),
    ("self_approved", payment_cases.self_approved, 5),
    ("wrong_payee", payment_cases.wrong_payee, 4),
    ("account_formatting", payment_cases.account_formatting, 2),
    ("amount_at_limit", claim_look_alikes.amount_at_limit, 2),
    ("approver_other_adjuster", payment_cases.approver_other_adjuster, 2),
    ("cancelled_after_loss", claim_look_alikes.cancelled_after_loss, 2),
    ("deductible_absorbs_excess", claim_look_alikes.deductible_absorbs_excess, 2),
    ("loss_on_policy_boundary", claim_look_alikes.loss_on_policy_boundary, 2),
    ("paid_above_claimed", payment_cases.paid_above_claimed, 2),
    ("paid_to_provider", payment_cases.paid_to_provider, 2),
    ("provider_same_street", claim_look_alikes.provider_same_street, 3),
    ("repeat_claim_later", claim_look_alikes.repeat_claim_later, 2),
    ("repeat_claim_other_peril", claim_look_alikes.repeat_claim_other_peril, 2),
    ("reported_on_last_day", claim_look_alikes.reported_on_last_day, 2),
    ("round_amount_itemized", claim_look_alikes.round_amount_itemized, 2),
)
# Only claims are asked questions, so the number left unpaid sets the share that needs a model.
_OTHERS: tuple[tuple[Callable[[Insurer], object], int], ...] = (
    (history.ordinary_claim, 75),
    (payments.in_full, 90),
    (payments.in_part, 12),
    (partial(payments.in_instalments, count=2), 12),
    (partial(payments.in_instalments, count=3), 4),
    (payments.reissued, 3),
    (payments.refunded_and_paid_again, 2),
    (payments.with_a_fee, 4),
    (claim_faults.paid_without_cover, 1),
)


class InsuranceClaims(World):
    tables = TABLES
    faults = FAULTS
    look_alikes = LOOK_ALIKES

    def cases(self) -> Iterator[Case]:
        insurer = Insurer(self)
        for name, build, count in _LABELLED:
            yield from [partial(self._label, name, build, insurer)] * count
        for other, count in _OTHERS:
            yield from [partial(other, insurer)] * count

    def _label(self, name: str, build: _Builder, insurer: Insurer) -> None:
        mark = self.mark_fault if name in FAULTS else self.mark_look_alike
        mark(build(insurer), name)
