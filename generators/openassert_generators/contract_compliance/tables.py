"""The tables of a contract register and its billing."""

from datetime import date
from decimal import Decimal

from openassert_generators.world import Table

TABLES = {
    "contracts": Table(
        {
            "contract_id": str,
            "supplier": str,
            "starts_on": date,
            "ends_on": date,
            "terminated_on": date,
            "currency": str,
            "cap": Decimal,
            "billed_before": Decimal,
            "credit_cap_percent": Decimal,
            "scope": str,
            "expense_terms": str,
        }
    ),
    "rate_cards": Table(
        {
            "contract_id": str,
            "role": str,
            "rate": Decimal,
            "unit": str,
            "effective_from": date,
            "effective_to": date,
        }
    ),
    "service_levels": Table(
        {
            "contract_id": str,
            "metric": str,
            "target": Decimal,
            "direction": str,
            "credit_percent": Decimal,
            "credit_amount": Decimal,
        }
    ),
    "measurements": Table(
        {
            "contract_id": str,
            "metric": str,
            "period_start": date,
            "period_end": date,
            "measured": Decimal,
        }
    ),
    "invoices": Table(
        {
            "invoice_id": str,
            "supplier_invoice_number": str,
            "contract_id": str,
            "supplier": str,
            "invoice_date": date,
            "period_start": date,
            "period_end": date,
            "currency": str,
            "total": Decimal,
            "tax": Decimal,
            "status": str,
        },
        key="invoice_id",
    ),
    "lines": Table(
        {
            "line_id": str,
            "invoice_id": str,
            "kind": str,
            "description": str,
            "role": str,
            "person": str,
            "worked_on": date,
            "worked_until": date,
            "quantity": Decimal,
            "unit": str,
            "rate": Decimal,
            "amount": Decimal,
        },
        key="line_id",
    ),
}
