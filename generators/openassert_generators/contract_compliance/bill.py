"""An invoice with its lines."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from openassert_generators.contract_compliance.agreement import DAY, Agreement, Period, cents
from openassert_generators.world import Record

_IDS = ("line_id", "invoice_id")
_FRIDAY = 4


class Bill:
    def __init__(self, agreement: Agreement, period: Period, issued_on: date) -> None:
        self.agreement, self.period = agreement, period
        self.world, self.chance = agreement.world, agreement.world.chance
        self.lines: list[Record] = []
        self.error = Decimal(0)  # by how much the total is misstated
        contract = agreement.record
        self.record = self.world.add(
            "invoices",
            invoice_id=self.world.identifier("AP"),
            supplier_invoice_number=f"INV-{self.world.serial():09d}",
            contract_id=contract["contract_id"],
            supplier=contract["supplier"],
            invoice_date=issued_on,
            period_start=period.first,
            period_end=period.last,
            currency=contract["currency"],
            status=self.chance.choice(["Received", "Approved", "Paid"]),
        )

    def add(self, kind: str) -> Record:
        line = self._new_line()
        self.fill(line, kind)
        return line

    def add_credit(self, amount: Decimal, description: str, for_day: date | None = None) -> None:
        self._new_line().update(
            kind="credit", description=description, worked_on=for_day, amount=-amount
        )

    def add_copies(self, lines: Iterable[Record]) -> None:
        for line in lines:
            self._new_line().update({name: line[name] for name in line if name not in _IDS})

    def _new_line(self) -> Record:
        line = self.world.add(
            "lines", line_id=self.world.identifier("LN"), invoice_id=self.record["invoice_id"]
        )
        self.lines.append(line)
        return line

    def fill(self, line: Record, kind: str) -> None:
        """Make the line a valid charge of that kind, whatever it was."""
        agreement, chance = self.agreement, self.chance
        line.update({name: None for name in line if name not in _IDS}, kind=kind)
        if kind == "time":
            most_quarters = 36 if agreement.bills_by_day else 480
            hours = Decimal(chance.integer(4, most_quarters)) / 4
            line.update(description=chance.choice(agreement.scope.allowed), quantity=hours)
            day = self._working_day() if agreement.bills_by_day else None
            self.assign(line, chance.choice(agreement.roles), day)
        elif kind == "fee":
            line.update(description=agreement.fee_covers, quantity=Decimal(1))
            if agreement.bills_by_day:
                line.update(worked_on=self.period.first, worked_until=self.period.last)
            price(line, agreement.fee)
        else:
            description, cost = chance.choice(agreement.terms.allowed), chance.money(12, 480)
            line.update(description=description, worked_on=self._working_day(), amount=cost)
            if chance.happens(0.5):
                line.update(quantity=Decimal(1), rate=cost)

    def assign(self, line: Record, role: str, day: date | None) -> None:
        """Put a time line to a role and a day, at the card's rate."""
        line.update(role=role, person=self.agreement.staff.get(role), worked_on=day, unit="hours")
        price(line, self.agreement.rate(role, day or self.period.first))

    def _working_day(self) -> date:
        day = self.chance.day(*self.period)
        while day.weekday() > _FRIDAY:
            day = self.chance.day(*self.period)
        return day

    def line(self, kind: str) -> Record:
        """Draw a line of that kind. If there is none, one is recast."""
        if found := [line for line in self.lines if line["kind"] == kind]:
            return self.chance.choice(found)
        line = self.chance.choice(self.lines)
        self.fill(line, kind)
        return line

    def follow_up_day(self) -> date:
        issued_on: date = self.record["invoice_date"]
        return issued_on + self.chance.integer(1, 12) * DAY

    def sum(self, *kinds: str) -> Decimal:
        """Add up the lines of those kinds, or all."""
        amounts = (line["amount"] for line in self.lines if not kinds or line["kind"] in kinds)
        return sum(amounts, Decimal(0))

    def tax(self) -> Decimal:
        return cents(self.sum() * (self.agreement.tax_percent or 0) / 100)

    def close(self) -> None:
        stated_tax = None if self.agreement.tax_percent is None else self.tax()
        self.record.update(total=self.sum() + self.tax() + self.error, tax=stated_tax)


def price(line: Record, rate: Decimal) -> None:
    line.update(rate=rate, amount=cents(line["quantity"] * rate))
