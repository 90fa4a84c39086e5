"""Builds valid vendors and bank changes, and numbers each vendor's invoices."""

from __future__ import annotations

from dataclasses import dataclass, field
from datetime import date

from openassert_generators import particulars
from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.staff import Staff
from openassert_generators.world import Record, World

_REGULARS = 16
_PREFIXES = ("INV-", "INV-0", "SI", "2025/", "B-", "")


@dataclass
class Vendor:
    record: Record
    prefix: str
    first_number: int
    numbers_a_day: int
    changes: list[Record] = field(default_factory=list)
    _used: set[str] = field(default_factory=set)

    def number(self, day: date) -> str:
        """Return a number that rises with the date, since the vendor bills others too."""
        counter = self.first_number + (day - policy.FIRST_DAY).days * self.numbers_a_day
        while not self.reserve(f"{self.prefix}{counter}"):
            counter += 1
        return f"{self.prefix}{counter}"

    def reserve(self, number: str) -> bool:
        is_free = number not in self._used
        self._used.add(number)
        return is_free

    def account_on(self, day: date) -> str:
        later = (change["old_account"] for change in self.changes if change["changed_on"] > day)
        return str(next(later, self.record["bank_account"]))


class Vendors:
    def __init__(self, world: World, staff: Staff) -> None:
        self.world, self.staff, self.chance = world, staff, world.chance
        self._regulars: list[Vendor] = []

    def regular(self) -> Vendor:
        """Return a vendor that cases share, and so must not change."""
        if len(self._regulars) < _REGULARS:
            self._regulars.append(self.new())
            return self._regulars[-1]
        return self.chance.choice(self._regulars)

    def new(self, **cells: object) -> Vendor:
        world, chance = self.world, self.chance
        usual = {
            "vendor_id": world.identifier("V"),
            "name": particulars.company_name(chance),
            "tax_id": f"TX{world.serial():011d}",
            "address": particulars.address(world),
            "bank_account": particulars.bank_account(world),
            "created_by": chance.choice(self.staff.maintainers),
            "created_on": chance.day(date(2023, 6, 1), date(2024, 6, 30)),
        }
        record = world.add("vendors", **usual | cells)
        return Vendor(
            record, chance.choice(_PREFIXES), chance.integer(10_000, 80_000), chance.integer(1, 20)
        )

    def change_account(self, vendor: Vendor, day: date, verified_on: date | None) -> Record:
        """Add a change, which must come after the vendor's others."""
        world = self.world
        change = world.add(
            "bank_changes",
            change_id=world.identifier("BC"),
            vendor_id=vendor.record["vendor_id"],
            old_account=vendor.record["bank_account"],
            new_account=particulars.bank_account(world),
            changed_by=self.chance.choice(self.staff.maintainers),
            changed_on=day,
            verified_by=verified_on and self.chance.choice(self.staff.clerks),
            verified_on=verified_on,
        )
        vendor.record["bank_account"] = change["new_account"]
        vendor.changes.append(change)
        return change
