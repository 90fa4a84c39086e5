"""Builds valid invoices, approvals, payments and releases, for the cases to vary."""

from __future__ import annotations

from datetime import date
from decimal import Decimal
from typing import Any

from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.policy import CENT, DAY, ORDER_ABOVE
from openassert_generators.financial_audit.staff import Staff
from openassert_generators.financial_audit.vendors import Vendor, Vendors
from openassert_generators.world import Record, World

_TAX_RATES = (Decimal(0), Decimal("0.05"), Decimal("0.0825"), Decimal("0.20"))
APPROVED_WITHIN = 6  # days; no valid payment is made sooner


class Payables:
    def __init__(self, world: World, staff: Staff) -> None:
        self.world, self.staff, self.chance = world, staff, world.chance
        self.vendors = Vendors(world, staff)
        self._amounts: set[Decimal] = set()
        self._vendor_of: dict[str, Vendor] = {}

    def day(self) -> date:
        return self.chance.day(policy.FIRST_DAY + 20 * DAY, policy.LAST_DAY - 100 * DAY)

    def amount(self, least: int = 60, most: int | None = None) -> Decimal:
        """Draw an amount that no other case has, so that no two cases' invoices are related."""
        most = most or self.chance.choice([900, 5000, 5000, 40_000])
        while (amount := self.chance.money(least, most)) in self._amounts:
            pass
        self._amounts.add(amount)
        return amount

    def vendor_of(self, invoice: Record) -> Vendor:
        return self._vendor_of[invoice["vendor_id"]]

    def invoice(self, vendor: Vendor | None = None, **cells: Any) -> Record:
        world, chance, vendor = self.world, self.chance, vendor or self.vendors.regular()
        self._vendor_of[vendor.record["vendor_id"]] = vendor
        usual = {
            "vendor_id": vendor.record["vendor_id"],
            "invoice_date": self.day(),
            "amount": self.amount(),
            "currency": policy.CURRENCY,
            "description": chance.choice(world.banks.rows("invoice_specific", "holds"))["text"],
            "entered_by": chance.choice(self.staff.clerks),
            "status": "Posted",
        }
        invoice = world.add("invoices", **usual | cells, invoice_id=world.identifier("AP"))
        day, amount = invoice["invoice_date"], invoice["amount"]
        invoice["invoice_number"] = invoice["invoice_number"] or vendor.number(day)
        invoice["net"] = (amount / (1 + chance.choice(_TAX_RATES))).quantize(CENT)
        invoice["tax"] = amount - invoice["net"]
        if "po_number" not in cells and amount > ORDER_ABOVE:
            invoice["po_number"] = self.order(vendor, day - chance.days(0, 40))["po_number"]
        shares = [(invoice["net"] / chance.integer(3, 9)).quantize(CENT) for _ in range(2)]
        shares = shares[: chance.integer(0, 2)]
        for share in (*shares, invoice["net"] - sum(shares)):
            world.add("invoice_lines", invoice_id=invoice["invoice_id"], line_amount=share)
        return invoice

    def again(self, invoice: Record, **cells: Any) -> Record:
        """Add an invoice for the same thing, by default under a number of its own."""
        kept = {name: invoice[name] for name in ("invoice_date", "amount", "description")}
        if invoice["po_number"]:
            kept["po_number"] = invoice["po_number"]
        return self.invoice(self.vendor_of(invoice), **kept | cells)

    def order(self, vendor: Vendor, day: date) -> Record:
        return self.world.add(
            "purchase_orders",
            po_number=self.order_number(),
            vendor_id=vendor.record["vendor_id"],
            ordered_on=day,
            status=self.chance.choice(["Open", "Closed"]),
        )

    def order_number(self) -> str:
        return f"PO-{self.world.serial()}"

    def approve(self, invoice: Record) -> Record:
        world = self.world
        approval = world.add(
            "invoice_approvals",
            approval_id=world.identifier("IA"),
            invoice_id=invoice["invoice_id"],
            approved_by=self.chance.choice(self.staff.invoice_approvers),
            approved_on=invoice["invoice_date"] + self.chance.days(0, APPROVED_WITHIN),
            decision="Approved",
        )
        if any(not world.faults[fault].question for fault in invoice.faults):
            world.mark_fault(approval, "approved_faulty_invoice")
        elif invoice.breaks:
            world.mark_broken(approval, "approved_invoice_is_sound")
        return approval

    def pay(self, invoice: Record, **cells: Any) -> Record:
        day = cells.get("paid_on") or invoice["invoice_date"] + self.chance.days(
            APPROVED_WITHIN, 40
        )
        usual = {
            "payment_id": self.world.identifier("PAY"),
            "invoice_id": invoice["invoice_id"],
            "vendor_id": invoice["vendor_id"],
            "paid_on": day,
            "amount": invoice["amount"],
            "currency": policy.CURRENCY,
            "bank_account": self.vendor_of(invoice).account_on(day),
            "status": "Cleared",
        }
        return self.world.add("payments", **usual | cells)

    def release(self, payment: Record, **cells: Any) -> Record:
        usual = {
            "release_id": self.world.identifier("REL"),
            "payment_id": payment["payment_id"],
            "released_by": self.chance.choice(self.staff.releasers),
            "released_on": payment["paid_on"],
        }
        return self.world.add("releases", **usual | cells)
