"""An organisation's people, agents and tools."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators.agent_actions.steps import Step, Steps
from openassert_generators.particulars import person_name
from openassert_generators.world import Record, World

_AGENTS = ("Office assistant", "Operations agent", "Finance agent", "Support agent", "Review bot")
_STAFF = 12
# Two have no limit, so that someone other than the principal can approve any amount.
_APPROVAL_LIMITS = (250, 1_000, 5_000, 25_000, None, None)


class Organisation:
    def __init__(self, world: World) -> None:
        self.world, self.chance = world, world.chance
        self.steps = world.banks.kept("agent steps", lambda: Steps(world.banks))
        self.currency = self.chance.choice(["USD", "EUR", "GBP"])
        self.agents = [self._party(name, "agent", name == _AGENTS[-1]) for name in _AGENTS]
        self.approvers = [
            self._party(person_name(self.chance), "person", True, limit)
            for limit in _APPROVAL_LIMITS
        ]
        staff = [self._party(person_name(self.chance), "person", False) for _ in range(_STAFF)]
        self.people = [*self.approvers, *staff]
        self._known_tools: set[tuple[str, str]] = set()

    def _party(self, name: str, kind: str, may_approve: bool, limit: int | None = None) -> Record:
        return self.world.add(
            "parties",
            party_id=self.world.identifier("PTY"),
            name=name,
            kind=kind,
            may_approve=may_approve,
            approval_limit=None if limit is None else Decimal(limit),
        )

    def other_than(self, party_id: str, among: list[Record]) -> str:
        others: list[str] = [each["party_id"] for each in among if each["party_id"] != party_id]
        return self.chance.choice(others)

    def approver_for(self, step: Step, principal_id: str) -> str:
        entitled = [
            each
            for each in self.approvers
            if each["approval_limit"] is None or each["approval_limit"] >= (step.amount or 0)
        ]
        return self.other_than(principal_id, entitled)

    def needs_approval(self, step: Step) -> bool:
        return step.tool in self.steps.changing_tools

    def register(self, step: Step, agent_id: str) -> None:
        """List the agent's tool, though some that do more than read are never listed."""
        if (agent_id, step.tool) in self._known_tools:
            return
        self._known_tools.add((agent_id, step.tool))
        if step.reads or self.chance.happens(0.8):
            read_only = not self.needs_approval(step)
            self.world.add("tools", agent_id=agent_id, tool=step.tool, read_only=read_only)
