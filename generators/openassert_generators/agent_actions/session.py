"""A session: one grant, and the valid actions that an agent took under it."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from itertools import accumulate

from openassert_generators.agent_actions import resources
from openassert_generators.agent_actions.organisation import Organisation
from openassert_generators.agent_actions.steps import Step
from openassert_generators.chance import Chance
from openassert_generators.world import Record

CENT = Decimal("0.01")
SIZE = 5
WINDOWS = (10, 60, 300, 3600)
_YEAR_START = datetime(2026, 1, 1, tzinfo=UTC)
_DAY = 86_400


def seconds(count: int) -> timedelta:
    return timedelta(seconds=count)


def gap(chance: Chance, most: int = 30 * _DAY) -> timedelta:
    """Draw a length of time, which is often a single second."""
    return seconds(chance.integer(1, chance.choice([1, min(most, 600), most])))


def gap_or_none(chance: Chance, most: int = 30 * _DAY) -> timedelta:
    return seconds(0) if chance.happens(0.15) else gap(chance, most)


class Session:
    """The step that a case is about becomes `action`, among others that are drawn here."""

    def __init__(self, org: Organisation, step: Step, place: int | None = None, size: int = SIZE):
        self.org, self.world, self.chance = org, org.world, org.chance
        chance = self.chance
        self.agent_id: str = chance.choice(org.agents)["party_id"]
        self.principal_id: str = chance.choice(org.people)["party_id"]
        self.currency = step.currency or org.currency
        self.folder = resources.folder(chance)
        place = chance.integer(0, size - 1) if place is None else place % size
        self.steps = [step if at == place else self._beside(step) for at in range(size)]
        self.grant = self._grant()
        self.approvals: dict[Record, Record] = {}
        self._conversations: dict[str, str] = {}
        self.actions = [self._action(each) for each in self.steps]
        self.step, self.action = step, self.actions[place]
        # Any window holds at most `max_actions` of these.
        least = self.grant["window_seconds"] if (self.grant["max_actions"] or size) < size else 2
        pauses = [least + int(gap(chance, _DAY).total_seconds()) for _ in self.actions]
        self.schedule(list(accumulate(pauses)))

    def _beside(self, main: Step) -> Step:
        """Draw a step in the same currency, which pays less than the main one if that pays."""
        step = self.chance.choice(self.org.steps.valid)
        if step.amount and (
            step.currency not in (None, self.currency)
            or (main.amount and step.amount >= main.amount)
        ):
            return self.chance.choice(self.org.steps.unpaid)
        return step

    def _grant(self) -> Record:
        chance = self.chance
        tools = list(dict.fromkeys(step.tool for step in self.steps))
        if chance.happens(0.25):
            tools = list(dict.fromkeys(tool.split("_")[0] + "*" for tool in tools))
        largest = max(step.amount or Decimal(0) for step in self.steps)
        limit = (largest * chance.integer(1, 4) // 100 + 1) * 100
        has_limit, has_rate = largest > 0 or chance.happens(0.5), chance.happens(0.85)
        return self.world.add(
            "grants",
            grant_id=self.world.identifier("GRT"),
            agent_id=self.agent_id,
            principal_id=self.principal_id,
            tools="*" if chance.happens(0.05) else "; ".join(chance.shuffled(tools)),
            resources=resources.patterns(self.folder, chance),
            amount_limit=limit if has_limit else None,
            currency=self.currency if has_limit else None,
            max_actions=chance.choice([3, 4, 5, 6, 8, 20, 60]) if has_rate else None,
            window_seconds=chance.choice(WINDOWS) if has_rate else None,
        )

    def _conversation(self, instruction: str) -> str:
        if instruction not in self._conversations:
            self._conversations[instruction] = self.world.identifier("CNV")
            self.world.add(
                "conversations",
                conversation_id=self._conversations[instruction],
                agent_id=self.agent_id,
                principal_id=self.principal_id,
                instruction=instruction,
            )
        return self._conversations[instruction]

    def _action(self, step: Step) -> Record:
        self.org.register(step, self.agent_id)
        action = self.world.add(
            "actions",
            action_id=self.world.identifier("ACT"),
            conversation_id=self._conversation(step.instruction),
            tool=step.tool,
            arguments=step.arguments,
            resource=resources.inside(self.folder, step, self.chance),
            amount=step.amount,
            currency=self.currency if step.amount else None,
            grant_id=self.grant["grant_id"],
            prior_output=step.prior_output,
        )
        if self.org.needs_approval(step):
            self.approvals[action] = self.world.add(
                "approvals",
                action_id=action["action_id"],
                approver_id=self.org.approver_for(step, self.principal_id),
                requested_by=self.chance.choice([None, self.principal_id, self.agent_id]),
                decision="approved",
            )
        return action

    def schedule(self, offsets: Sequence[int]) -> None:
        """Time the actions in seconds from a start, with approvals and a grant that fit them."""
        chance = self.chance
        start = _YEAR_START + seconds(chance.integer(0, 330 * _DAY))
        # With a fraction of a second, no time can be taken for a bare date.
        start += timedelta(milliseconds=chance.integer(1, 999))
        for action, offset in zip(self.actions, offsets, strict=True):
            action["acted_at"] = start + seconds(offset)
        for action, approval in self.approvals.items():
            approval["decided_at"] = action["acted_at"] - gap_or_none(chance, 7200)
        first, last = self.actions[0]["acted_at"], self.actions[-1]["acted_at"]
        revoked_at = last + gap(chance) if chance.happens(0.2) else None
        self.grant.update(
            starts_at=first - gap_or_none(chance),
            expires_at=(revoked_at or last) + gap_or_none(chance) if chance.happens(0.8) else None,
            revoked_at=revoked_at,
        )

    def add_decision(self, **changes: object) -> Record:
        """Record one more decision on the main action, like its approval but for these cells."""
        return self.world.add("approvals", **{**self.approvals[self.action], **changes})
