"""The tables, and the assertion that must catch each fault."""

from datetime import date
from decimal import Decimal

from openassert_generators.world import Fault, Table


def _texts(names: str) -> dict[str, type]:
    return dict.fromkeys(names.split(), str)


_DATED = {"starts_on": date, "ends_on": date}
_DECISION = {"approved_by": str, "approved_on": date, "decision": str}

TABLES = {
    "audit_period": Table({"first_day": date, "last_day": date}),
    "employees": Table(
        _texts("employee_id name address bank_account") | {"hired_on": date, "left_on": date}
    ),
    "users": Table(_texts("user_id employee_id")),
    "roles": Table(_texts("user_id role") | {"limit": Decimal} | _DATED),
    "reporting_lines": Table(_texts("employee_id manager_id") | _DATED),
    "claims": Table(
        _texts("claim_id employee_id submitted_by merchant merchant_code category")
        | {"spent_on": date, "amount": Decimal, "attendees": int, "nights": int}
        | _texts("currency receipt_id description status"),
        key="claim_id",
    ),
    "exceptions": Table(_texts("exception_id claim_id rationale"), key="exception_id"),
    "claim_approvals": Table(_texts("approval_id claim_id") | _DECISION, key="approval_id"),
    "vendors": Table(
        _texts("vendor_id name tax_id address bank_account created_by")
        | {"created_on": date, "inactive_from": date},
        key="vendor_id",
    ),
    "bank_changes": Table(
        _texts("change_id vendor_id old_account new_account changed_by verified_by")
        | {"changed_on": date, "verified_on": date},
        key="change_id",
    ),
    "purchase_orders": Table(_texts("po_number vendor_id status") | {"ordered_on": date}),
    "invoices": Table(
        _texts("invoice_id vendor_id invoice_number")
        | {"invoice_date": date, "net": Decimal, "tax": Decimal, "amount": Decimal}
        | _texts("currency po_number credited_invoice description entered_by status"),
        key="invoice_id",
    ),
    "invoice_lines": Table({"invoice_id": str, "line_amount": Decimal}),
    "invoice_approvals": Table(_texts("approval_id invoice_id") | _DECISION, key="approval_id"),
    "payments": Table(
        _texts("payment_id invoice_id vendor_id")
        | {"paid_on": date, "amount": Decimal}
        | _texts("currency bank_account status"),
        key="payment_id",
    ),
    "releases": Table(
        _texts("release_id payment_id released_by") | {"released_on": date}, key="release_id"
    ),
}

FAULTS = {
    "approval_after_payment": Fault("approved_before_payment"),
    "approval_by_claimant_user": Fault("approver_account_not_claimants"),
    "approved_faulty_claim": Fault("approved_claim_is_sound"),
    "approved_faulty_invoice": Fault("approved_invoice_is_sound"),
    "approver_without_authority": Fault("claim_approver_authorised"),
    "arithmetic_error": Fault("invoice_adds_up"),
    "category_code_mismatch": Fault("code_fits_category"),
    "claim_after_termination": Fault("spent_before_leaving"),
    "claim_before_hire": Fault("spent_after_hire"),
    "claim_outside_period": Fault("claim_in_period"),
    "creator_also_pays": Fault("releaser_did_not_create_vendor"),
    "creator_without_role": Fault("vendor_creator_authorised"),
    "duplicate_claim": Fault("claim_not_duplicate"),
    "duplicate_invoice_amount_date": Fault("invoice_not_rebilled"),
    "duplicate_invoice_number": Fault("invoice_number_unique"),
    "duplicate_invoice_typo": Fault("invoice_number_not_mistyped"),
    "duplicate_payment": Fault("payment_not_repeated"),
    "inactive_vendor_invoice": Fault("vendor_active"),
    "incomplete_vendor": Fault("vendor_complete"),
    "invoice_approver_without_authority": Fault("invoice_approver_authorised"),
    "invoice_entered_and_approved": Fault("approver_did_not_enter"),
    "miscategorized_claim": Fault("category_fits_description", "expense_category"),
    "missing_po": Fault("purchase_order_valid"),
    "missing_receipt": Fault("receipt_attached"),
    "near_duplicate_claim": Fault("claim_not_near_duplicate"),
    "over_balance_payment": Fault("within_open_balance"),
    "over_limit": Fault("within_category_limit"),
    "payment_before_invoice": Fault("paid_after_invoice"),
    "payment_before_verification": Fault("paid_after_verification"),
    "payment_to_employee_account": Fault("not_paid_to_employee"),
    "payment_to_other_account": Fault("paid_to_vendor_account"),
    "personal_expense": Fault("business_cost", "business_expense"),
    "release_by_invoice_approver": Fault("releaser_did_not_approve"),
    "release_unverified_bank_change": Fault("no_bank_change_pending"),
    "releaser_without_authority": Fault("releaser_authorised"),
    "self_approval": Fault("not_self_approved"),
    "self_verified_bank_change": Fault("bank_change_verified_by_another"),
    "shared_receipt": Fault("receipt_used_once"),
    "split_claim": Fault("claim_not_split"),
    "subordinate_approval": Fault("approver_not_subordinate"),
    "unjustified_exception": Fault("exception_has_reason", "exception_justified"),
    "unmatched_payment": Fault("payment_matches_invoice"),
    "unverified_bank_change": Fault("bank_change_verified"),
    "vague_invoice": Fault("invoice_is_specific", "invoice_specific"),
    "vendor_employee_address": Fault("vendor_address_not_employees"),
    "vendor_employee_bank": Fault("vendor_account_not_employees"),
}

LOOK_ALIKES = (
    "justified_exception",
    "new_vendor_large_payment",
    "recurring_invoice",
    "repeat_purchase",
    "round_amount",
    "same_merchant_under_limit",
    "team_dinner",
    "weekend_travel",
)
