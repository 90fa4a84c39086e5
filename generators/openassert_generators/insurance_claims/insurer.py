"""An insurer's staff and suppliers, and the valid policies and claims that cases start from."""

from __future__ import annotations

from dataclasses import dataclass
from datetime import date, timedelta
from decimal import Decimal

from openassert_generators import particulars
from openassert_generators.insurance_claims.losses import PERILS, Loss, Losses
from openassert_generators.world import Record, World

DAY = timedelta(days=1)
CENT = Decimal("0.01")
_TERM = timedelta(days=365)
_LIMITS = (2500, 5000, 7500, 10_000, 15_000, 25_000)
_DEDUCTIBLES = (0, 100, 150, 250, 500)
_LEAST_LOSS = 800  # leaves something to pay after any deductible


@dataclass
class Policy:
    term: Record
    holder: Record
    covers: dict[str, Record]  # by peril


@dataclass
class ClaimFile:
    claim: Record
    policy: Policy
    cover: Record
    items: list[Record]
    adjuster: Record
    provider: Record | None

    @property
    def payable(self) -> Decimal:
        amount: Decimal = min(
            self.claim["assessed"] - self.cover["deductible"], self.cover["limit"]
        )
        return amount


class Insurer:
    def __init__(self, world: World) -> None:
        self.world, self.chance = world, world.chance
        self.losses = world.banks.kept("insurance losses", lambda: Losses(world.banks))
        self.currency = self.chance.choice(["GBP", "EUR", "USD", "CAD"])
        self.adjusters = [self.person() for _ in range(8)]
        self.managers = [self.person() for _ in range(3)]
        self.providers = [self.firm() for _ in range(12)]

    def person(self) -> Record:
        return self._party(particulars.person_name(self.chance))

    def firm(self) -> Record:
        return self._party(particulars.company_name(self.chance))

    def _party(self, name: str) -> Record:
        return self.world.add(
            "parties",
            party_id=self.world.identifier("PTY"),
            name=name,
            account=particulars.bank_account(self.world),
            address=particulars.address(self.world),
            phone=particulars.phone(self.world),
        )

    def policy(self, *perils: str, without: str | None = None) -> Policy:
        """Write a year's policy that covers those perils and a few more."""
        world, chance = self.world, self.chance
        holder = self.firm() if chance.happens(0.2) else self.person()
        starts_on = chance.day(date(2024, 7, 1), date(2025, 6, 30))
        term = world.add(
            "policies",
            policy_id=world.identifier("POL"),
            policyholder_id=holder["party_id"],
            starts_on=starts_on,
            ends_on=starts_on + _TERM - DAY,
            notice_days=chance.choice([14, 30, 30, 60, 90]),
            currency=self.currency,
        )
        others = chance.sample((each for each in PERILS if each != without), chance.integer(2, 4))
        policy = Policy(term, holder, {})
        for peril in PERILS:
            if peril in perils or peril in others:
                policy.covers[peril] = self.cover(policy, peril)
        return policy

    def cover(self, policy: Policy, peril: str) -> Record:
        return self.world.add(
            "coverages",
            policy_id=policy.term["policy_id"],
            peril=peril,
            limit=Decimal(self.chance.choice(_LIMITS)),
            deductible=Decimal(self.chance.choice(_DEDUCTIBLES)),
        )

    def claim(self, loss: Loss | None = None, policy: Policy | None = None) -> ClaimFile:
        """File a valid claim, well inside its term. It is assessed, and not yet paid."""
        world, chance = self.world, self.chance
        loss = loss or chance.choice(self.losses.sound)
        policy = policy or self.policy(loss.peril)
        claim = world.add(
            "claims",
            claim_id=world.identifier("CLM"),
            policy_id=policy.term["policy_id"],
            peril=loss.peril,
            narrative=loss.narrative,
            currency=self.currency,
            status=chance.choice(["open", "approved", "closed"]),
        )
        items = [
            world.add("claim_items", claim_id=claim["claim_id"], line=line, description=item)
            for line, item in enumerate(loss.items, 1)
        ]
        # A peril that is not covered is priced by the terms of one that is.
        cover = policy.covers.get(loss.peril) or next(iter(policy.covers.values()))
        file = ClaimFile(claim, policy, cover, items, chance.choice(self.adjusters), None)
        claim["adjuster_id"] = file.adjuster["party_id"]
        if chance.happens(0.5):
            self.appoint(
                file, chance.choice(self.providers) if chance.happens(0.8) else self.firm()
            )
        self.date_loss(file, policy.term["starts_on"] + chance.days(3, 360))
        self.price(file, chance.money(_LEAST_LOSS, cover["limit"] / chance.integer(1, 3)))
        return file

    def appoint(self, file: ClaimFile, provider: Record) -> Record:
        file.provider, file.claim["provider_id"] = provider, provider["party_id"]
        return provider

    def date_loss(self, file: ClaimFile, loss_on: date) -> None:
        delay = self.chance.days(0, self.chance.choice([3, file.policy.term["notice_days"] - 1]))
        file.claim.update(loss_on=loss_on, reported_on=loss_on + delay)

    def price(self, file: ClaimFile, claimed: Decimal) -> None:
        """Set the claimed amount, with items that add up to it and an assessment."""
        kept = 100 if self.chance.happens(0.6) else self.chance.integer(80, 99)
        file.claim.update(claimed=claimed, assessed=(claimed * kept / 100).quantize(CENT))
        for item, amount in zip(file.items, self.split(claimed, len(file.items)), strict=True):
            item["amount"] = amount

    def split(self, total: Decimal, count: int) -> list[Decimal]:
        weights = [self.chance.integer(20, 100) for _ in range(count)]
        parts = [(total * weight / sum(weights)).quantize(CENT) for weight in weights[1:]]
        return [total - sum(parts), *parts]

    def excess(self, most: Decimal | int) -> Decimal:
        """Draw an amount to be wrong by, which is often one cent."""
        return CENT if self.chance.happens(0.3) else self.chance.money(1, most)

    def gap(self, most: int) -> timedelta:
        """Draw a time to be early or late by, which is often one day."""
        return DAY if self.chance.happens(0.4) else self.chance.days(2, most)
