"""A contract with its invoices: valid until a case changes it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import date
from decimal import Decimal

from openassert_generators.contract_compliance.agreement import Agreement
from openassert_generators.contract_compliance.bill import Bill
from openassert_generators.contract_compliance.clauses import Need
from openassert_generators.contract_compliance.service_levels import ServiceLevels
from openassert_generators.world import World

# Fixed, so that the share of items that need a judgment does not vary with the seed.
_LINES_A_MONTH = (3, 4, 4)


class Engagement:
    def __init__(
        self,
        world: World,
        *,
        work: Need = "allowed",
        expenses: Need = "allowed",
        only: Sequence[str] = (),
    ) -> None:
        """Bill three months, each with a mix of lines or with `only` those kinds."""
        self.world, self.chance = world, world.chance
        self.agreement = Agreement(world, work, expenses)
        self.contract = self.agreement.record
        self.bills: list[Bill] = []
        self.is_capped = self.chance.happens(0.7)
        self._levels: ServiceLevels | None = None
        if self.chance.happens(0.25):
            self.contract["billed_before"] = self.chance.money(500, 20_000)
        has_fee = self.chance.happens(0.4)
        sizes = self.chance.shuffled(_LINES_A_MONTH)
        for period, size in zip(self.agreement.periods, sizes, strict=True):
            bill = Bill(self.agreement, period, period.last + self.chance.days(0, 12))
            kinds = ["time", "fee" if has_fee else "time"]
            kinds += [self.chance.choice(["time", "expense"]) for _ in range(size - len(kinds))]
            for kind in only or self.chance.shuffled(kinds):
                bill.add(kind)
            self.bills.append(bill)
        self.months = tuple(self.bills)

    def any_month(self) -> Bill:
        return self.chance.choice(self.months)

    def month_of(self, day: date) -> Bill:
        return next(bill for bill in self.months if day <= bill.period.last)

    def follow(self, bill: Bill) -> Bill:
        """Start another invoice for the same period, dated a little later."""
        self.bills.append(Bill(self.agreement, bill.period, bill.follow_up_day()))
        return self.bills[-1]

    def levels(self) -> ServiceLevels:
        self._levels = self._levels or ServiceLevels(self.agreement)
        return self._levels

    def billed_through(self, month: int) -> Decimal:
        opening = self.contract["billed_before"] or Decimal(0)
        return sum((bill.sum() for bill in self.months[: month + 1]), opening)

    def close(self) -> None:
        """Total the invoices, and add the terms that no case set, so that they are met."""
        for bill in self.bills:
            bill.close()
        if self.chance.happens(0.3):
            self.levels()
        if self.is_capped and self.contract["cap"] is None:
            opening = self.contract["billed_before"] or Decimal(0)
            most = sum((abs(bill.sum()) + abs(bill.error) for bill in self.bills), opening)
            self.contract["cap"] = (most * self.chance.integer(100, 400) // 100_000 + 1) * 1000
