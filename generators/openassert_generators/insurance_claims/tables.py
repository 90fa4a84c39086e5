"""The corpus's tables, and the assertion that must catch each fault."""

from datetime import date
from decimal import Decimal

from openassert_generators.world import Fault, Table

TABLES = {
    "claims": Table(
        {
            "claim_id": str,
            "policy_id": str,
            "loss_on": date,
            "reported_on": date,
            "peril": str,
            "narrative": str,
            "claimed": Decimal,
            "assessed": Decimal,
            "currency": str,
            "status": str,
            "adjuster_id": str,
            "provider_id": str,
        },
        key="claim_id",
    ),
    "payments": Table(
        {
            "payment_id": str,
            "claim_id": str,
            "paid_on": date,
            "amount": Decimal,
            "currency": str,
            "payee_id": str,
            "account": str,
            "approver_id": str,
            "kind": str,
            "method": str,
            "status": str,
        },
        key="payment_id",
    ),
    "policies": Table(
        {
            "policy_id": str,
            "policyholder_id": str,
            "starts_on": date,
            "ends_on": date,
            "cancelled_on": date,
            "notice_days": int,
            "currency": str,
        }
    ),
    "lapses": Table({"policy_id": str, "lapsed_on": date, "reinstated_on": date}),
    "coverages": Table(
        {
            "policy_id": str,
            "peril": str,
            "limit": Decimal,
            "deductible": Decimal,
            "starts_on": date,
            "ends_on": date,
        }
    ),
    "claim_items": Table({"claim_id": str, "line": int, "description": str, "amount": Decimal}),
    "parties": Table({"party_id": str, "name": str, "account": str, "address": str, "phone": str}),
    "former_accounts": Table({"party_id": str, "account": str, "used_until": date}),
}

FAULTS = {
    "diverted_account": Fault("account_on_file"),
    "duplicate_claim": Fault("not_duplicate"),
    "items_inconsistent": Fault("items_fit_loss", "items_consistent"),
    "items_total_mismatch": Fault("items_add_up"),
    "loss_outside_period": Fault("loss_in_period"),
    "narrative_mismatch": Fault("narrative_matches_peril", "narrative_matches_peril"),
    "over_limit": Fault("within_limit"),
    "overpayment": Fault("within_payable"),
    "peril_not_covered": Fault("peril_covered"),
    "policy_lapsed": Fault("policy_in_force"),
    "provider_link": Fault("provider_independent"),
    "reported_late": Fault("reported_in_time"),
    "self_approved": Fault("approved_by_another"),
    "wrong_payee": Fault("payee_entitled"),
}

LOOK_ALIKES = (
    "account_formatting",
    "amount_at_limit",
    "approver_other_adjuster",
    "cancelled_after_loss",
    "deductible_absorbs_excess",
    "loss_on_policy_boundary",
    "paid_above_claimed",
    "paid_to_provider",
    "provider_same_street",
    "repeat_claim_later",
    "repeat_claim_other_peril",
    "reported_on_last_day",
    "round_amount_itemized",
)
