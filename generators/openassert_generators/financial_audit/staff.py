"""Employees, their accounts, their roles and whom they report to."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from openassert_generators import particulars
from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.policy import CENT, DAY
from openassert_generators.world import Record, World

_FOUNDED = date(2019, 1, 7)
_AMPLE = Decimal(250_000)


@dataclass(frozen=True)
class Person:
    employee: Record
    user: str
    line: Record
    manager: Person | None


class Staff:
    """No standing member holds two duties, so only a case can bring duties together."""

    def __init__(self, world: World) -> None:
        self._world, self._chance = world, world.chance
        self.chief = self._join(None)
        directors = [self._join(self.chief) for _ in range(2)]
        self.managers = [self._join(self._chance.choice(directors)) for _ in range(5)]
        for person in (self.chief, *directors, *self.managers):
            self.grant(person.user, policy.CLAIM_APPROVER, Decimal(20_000))
        self.claimants = [self.hire() for _ in range(24)]
        self.clerks = [self.hire().user for _ in range(3)]
        self.maintainers = [self.holder(policy.VENDOR_MAINTAINER).user for _ in range(2)]
        self.invoice_approvers = [self.holder(policy.INVOICE_APPROVER).user for _ in range(3)]
        self.releasers = [self.holder(policy.RELEASER).user for _ in range(2)]

    def hire(self, manager: Person | None = None) -> Person:
        return self._join(manager or self._chance.choice(self.managers))

    def holder(self, *roles: str, manager: Person | None = None) -> Person:
        person = self.hire(manager)
        for role in roles:
            self.grant(person.user, role)
        return person

    def account(self, employee: Record, *roles: str) -> str:
        user = self._world.identifier("U")
        self._world.add("users", user_id=user, employee_id=employee["employee_id"])
        for role in roles:
            self.grant(user, role)
        return user

    def either_account(self, person: Person, role: str) -> str:
        """Give the role to the person's usual account, or to a second one."""
        user = person.user if self._chance.happens(0.6) else self.account(person.employee)
        self.grant(user, role)
        return user

    def grant(self, user: str, role: str, limit: Decimal = _AMPLE, **dates: date) -> None:
        cells = {"starts_on": date(2023, 1, 1), **dates}
        ceiling = None if role == policy.VENDOR_MAINTAINER else limit
        self._world.add("roles", user_id=user, role=role, limit=ceiling, **cells)

    def move(self, person: Person, manager: Person, day: date) -> None:
        person.line["ends_on"] = day - DAY
        self._report(person.employee, manager, day)

    def barely_authorised(self, role: str, day: date, amount: Decimal) -> str:
        """Return a user whose limit is just the amount, on the role's first or last day."""
        user = self.hire(self.chief).user
        if self._chance.happens(0.5):
            self.grant(user, role, amount, ends_on=day)
        else:
            self.grant(user, role, amount / 2 // 1, ends_on=day - DAY)
            self.grant(user, role, amount, starts_on=day)
        return user

    def unauthorised(self, role: str, day: date, amount: Decimal | None = None) -> str:
        """Return a user who lacks the role on that day, or a limit that covers the amount."""
        user, chance = self.hire(self.chief).user, self._chance
        gap = chance.choice([DAY, chance.days(2, 90)])
        way = chance.integer(0, 3 if amount is None else 5)
        if way == 1:
            self.grant(user, policy.CLAIM_APPROVER if role == policy.RELEASER else policy.RELEASER)
        elif way == 2:
            self.grant(user, role, ends_on=day - gap)
        elif way == 3:
            self.grant(user, role, starts_on=day + gap)
        elif way > 3 and amount is not None:
            self.grant(user, role, chance.choice([amount - CENT, amount / 2 // 1]), ends_on=day)
            self.grant(user, role, starts_on=day + DAY)
        return user

    def _join(self, manager: Person | None) -> Person:
        world = self._world
        employee = world.add(
            "employees",
            employee_id=world.identifier("E"),
            name=particulars.person_name(self._chance),
            address=particulars.address(world),
            bank_account=particulars.bank_account(world),
            hired_on=self._chance.day(_FOUNDED, date(2022, 12, 31)),
        )
        line = self._report(employee, manager, employee["hired_on"])
        return Person(employee, self.account(employee), line, manager)

    def _report(self, employee: Record, manager: Person | None, day: date) -> Record:
        return self._world.add(
            "reporting_lines",
            employee_id=employee["employee_id"],
            manager_id=manager and manager.employee["employee_id"],
            starts_on=day,
        )
