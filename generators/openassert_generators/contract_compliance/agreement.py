"""A contract with its rate card, and the three months of it that are billed."""

from __future__ import annotations

from datetime import date, timedelta
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from openassert_generators.contract_compliance.clauses import Need, draw_clause
from openassert_generators.particulars import company_name, person_name
from openassert_generators.world import World

CENT = Decimal("0.01")
DAY = timedelta(days=1)
CURRENCIES = ("USD", "EUR", "GBP", "CAD", "AUD", "CHF")
# Titles that suit any trade, since the scope may be of any, with their usual hourly rates.
ROLES = {
    "Assistant": 38,
    "Coordinator": 55,
    "Junior Specialist": 65,
    "Technician": 70,
    "Supervisor": 85,
    "Senior Technician": 95,
    "Specialist": 110,
    "Project Manager": 130,
    "Senior Specialist": 155,
    "Director": 220,
}


class Period(NamedTuple):
    first: date
    last: date


def cents(amount: Decimal, rounding: str = ROUND_HALF_UP) -> Decimal:
    return amount.quantize(CENT, rounding)


def _rest_of_month(first: date) -> Period:
    return Period(first, (first.replace(day=1) + 32 * DAY).replace(day=1) - DAY)


class Agreement:
    def __init__(self, world: World, work: Need, expenses: Need) -> None:
        self.world, chance = world, world.chance
        self.scope = draw_clause(world, "line_in_scope", work)
        self.terms = draw_clause(world, "expense_reimbursable", expenses)
        start = date(chance.integer(2024, 2025), chance.integer(1, 12), chance.choice([1, 1, 15]))
        self.periods = [_rest_of_month(start)]
        for _ in range(2):
            self.periods.append(_rest_of_month(self.periods[-1].last + DAY))
        last = self.periods[-1].last
        self.record = world.add(
            "contracts",
            contract_id=world.identifier("CT"),
            supplier=company_name(chance),
            starts_on=start,
            ends_on=chance.choice([None, last, _rest_of_month(last + chance.days(40, 900)).last]),
            currency=chance.choice(CURRENCIES),
            scope=self.scope.text,
            expense_terms=self.terms.text,
        )
        self.tax_percent = chance.choice([None, 0, 10, 19, 20])
        self.fee = Decimal(chance.integer(12, 240) * 50)
        self.fee_covers = chance.choice(self.scope.allowed)
        # Some suppliers list each day's hours, and others a month's for each role.
        self.bills_by_day = chance.happens(0.7)
        self.increase_on = chance.choice(self.periods[1:]).first
        if self.bills_by_day:
            self.increase_on += chance.choice([0, 9, 14]) * DAY
        # The standby role is on the card, and regular invoices never bill it.
        self.standby_role, *self.roles = chance.sample(ROLES, chance.integer(3, 5))
        self._rates = {role: self._agree_rates(role) for role in [*self.roles, self.standby_role]}
        names_staff = self.bills_by_day and chance.happens(0.6)
        self.staff = {role: person_name(chance) for role in self._rates if names_staff}

    def _agree_rates(self, role: str) -> tuple[Decimal, Decimal]:
        chance = self.world.chance
        before = Decimal(ROLES[role] * chance.integer(170, 240) // 100) / 2
        after = cents(before * (100 + chance.integer(2, 9)) / 100)
        row = {"contract_id": self.record["contract_id"], "role": role, "unit": "hour"}
        self.world.add(
            "rate_cards",
            **row,
            rate=before,
            effective_from=chance.choice([self.record["starts_on"], None]),
            effective_to=chance.choice([self.increase_on - DAY, None]),
        )
        self.world.add("rate_cards", **row, rate=after, effective_from=self.increase_on)
        return before, after

    def rate(self, role: str, day: date) -> Decimal:
        return self._rates[role][day >= self.increase_on]
