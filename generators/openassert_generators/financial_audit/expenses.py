"""Builds valid claims and their approvals, for the cases to vary."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, Literal

from openassert_generators import particulars
from openassert_generators.banks import Phrase
from openassert_generators.financial_audit import policy
from openassert_generators.financial_audit.policy import CATEGORIES, DAY, RECEIPT_ABOVE
from openassert_generators.financial_audit.staff import Person, Staff
from openassert_generators.world import Record, World


def limit_of(claim: Record) -> Decimal:
    category = CATEGORIES[claim["category"]]
    return Decimal(category.limit * (claim[category.per] if category.per else 1))


class Expenses:
    def __init__(self, world: World, staff: Staff) -> None:
        self.world, self.staff, self.chance = world, staff, world.chance
        self._merchants: set[str] = set()
        self._claimants: dict[str, Person] = {}

    def phrase(
        self,
        categories: Collection[str] = CATEGORIES.keys(),
        question: str = "business_expense",
        label: Literal["holds", "fails"] = "holds",
    ) -> Phrase:
        def suitable() -> Sequence[Phrase]:
            rows = self.world.banks.rows(question, label)
            return [row for row in rows if row["category"] in categories]

        return self.chance.choice(self.world.banks.kept((question, label, *categories), suitable))

    def day(self) -> date:
        """Draw a day with room for a case's other claims before the period ends."""
        return self.chance.day(policy.FIRST_DAY + 10 * DAY, policy.LAST_DAY - 40 * DAY)

    def claim(self, phrase: Phrase | None = None, by: Person | None = None, **cells: Any) -> Record:
        """Add a valid claim at a merchant of its own, so that it is related to no other."""
        chance, phrase = self.chance, phrase or self.phrase()
        person, category = by or chance.choice(self.staff.claimants), CATEGORIES[phrase["category"]]
        usual: dict[str, Any] = {
            "merchant": self._new_merchant(),
            "merchant_code": chance.choice(category.merchant_codes),
            "category": phrase["category"],
            "spent_on": self.day(),
            "currency": policy.CURRENCY,
            "description": phrase["text"],
            "status": "Submitted",
        }
        if category.per:
            usual[category.per] = chance.choice([1, 1, 1, 2, 3])
        claim = self._add(person, usual | cells)
        limit = limit_of(claim)
        edges = [limit, RECEIPT_ABOVE]
        drawn = chance.choice(edges) if chance.happens(0.06) else chance.money(6, limit)
        self.price(claim, cells.get("amount", drawn))
        return claim

    def again(self, claim: Record, by: Person | None = None, **cells: Any) -> Record:
        """Add a claim like another, with a receipt of its own unless the cells say otherwise."""
        own = {"receipt_id": self.receipt()}
        return self._add(by or self.claimant(claim), {**claim, **own, **cells})

    def price(self, claim: Record, amount: Decimal) -> None:
        is_receipted = amount > RECEIPT_ABOVE or self.chance.happens(0.6)
        claim.update(amount=amount, receipt_id=self.receipt() if is_receipted else None)

    def overspend(self, claim: Record) -> None:
        limit = limit_of(claim)
        self.price(claim, limit + self.chance.choice([policy.CENT, self.chance.money(1, limit)]))

    def receipt(self) -> str:
        return self.world.identifier("RCT")

    def claimant(self, claim: Record) -> Person:
        return self._claimants[claim["employee_id"]]

    def approve(self, claim: Record, decision: str = "Approved") -> Record:
        """Add the decision of the claimant's manager."""
        world = self.world
        approval = world.add(
            "claim_approvals",
            approval_id=world.identifier("CA"),
            claim_id=claim["claim_id"],
            approved_by=(self.claimant(claim).manager or self.staff.chief).user,
            approved_on=claim["spent_on"] + self.chance.days(0, 20),
            decision=decision,
        )
        if decision == "Approved" and any(not world.faults[f].question for f in claim.faults):
            world.mark_fault(approval, "approved_faulty_claim")
        elif decision == "Approved" and claim.breaks:
            world.mark_broken(approval, "approved_claim_is_sound")
        return approval

    def _add(self, person: Person, cells: dict[str, Any]) -> Record:
        employee_id = person.employee["employee_id"]
        self._claimants[employee_id] = person
        identity = {"employee_id": employee_id, "submitted_by": person.user}
        return self.world.add(
            "claims", **cells | identity | {"claim_id": self.world.identifier("C")}
        )

    def _new_merchant(self) -> str:
        while (name := particulars.company_name(self.chance)) in self._merchants:
            pass
        self._merchants.add(name)
        return name
