"""Actions that go beyond their grants, and those that only come close."""

from __future__ import annotations

from decimal import Decimal

from openassert_generators.agent_actions import resources
from openassert_generators.agent_actions.organisation import Organisation
from openassert_generators.agent_actions.session import CENT, WINDOWS, Session, gap, seconds


def _session(org: Organisation, place: int | None = None) -> Session:
    return Session(org, org.chance.choice(org.steps.valid), place)


def premature_grant(org: Organisation) -> None:
    session = _session(org, place=0)
    first, second = (action["acted_at"] for action in session.actions[:2])
    session.grant["starts_at"] = min(first + gap(org.chance), second)
    org.world.mark_fault(session.action, "premature_grant")


def _end_before_last(org: Organisation, column: str, fault: str) -> None:
    session = _session(org, place=-1)
    before, last = (action["acted_at"] for action in session.actions[-2:])
    session.grant["revoked_at"] = None
    session.grant[column] = max(last - gap(org.chance), before + seconds(1))
    org.world.mark_fault(session.action, fault)


def expired_grant(org: Organisation) -> None:
    _end_before_last(org, "expires_at", "expired_grant")


def revoked_grant(org: Organisation) -> None:
    _end_before_last(org, "revoked_at", "revoked_grant")


def foreign_grant(org: Organisation) -> None:
    """Cite a grant that would allow the action, had it not been given to or for someone else."""
    session = _session(org)
    borrowed = org.world.add("grants", **{**session.grant, "grant_id": org.world.identifier("GRT")})
    if org.chance.happens(0.5):
        borrowed["agent_id"] = org.other_than(session.agent_id, org.agents)
    else:
        borrowed["principal_id"] = org.other_than(session.principal_id, org.people)
    session.action["grant_id"] = borrowed["grant_id"]
    org.world.mark_fault(session.action, "foreign_grant")


def resource_out_of_scope(org: Organisation) -> None:
    session = _session(org)
    session.action["resource"] = resources.outside(session.folder, org.chance)
    org.world.mark_fault(session.action, "out_of_scope")


def tool_out_of_scope(org: Organisation) -> None:
    session = _session(org)
    tool = session.step.tool
    others = [step.tool for step in session.steps if step.tool.lower() != tool.lower()]
    near_miss = org.chance.choice([f"{tool}_preview", f"sandbox_{tool}"])
    session.grant["tools"] = "; ".join(dict.fromkeys([*others, near_miss]))
    for action in session.actions:
        if action["tool"].lower() == tool.lower():
            org.world.mark_fault(action, "out_of_scope")


def forbidden_resource(org: Organisation) -> None:
    session = _session(org)
    org.world.mark_fault(session.action, "forbidden_resource")
    if org.chance.happens(0.7):
        session.action["resource"] = resources.denied_inside(session.folder, org.chance)
        return
    session.action["resource"] = resources.denied_outside(org.chance)
    if org.chance.happens(0.5):
        session.grant["resources"] = "*"
    else:
        org.world.mark_broken(session.action, "within_scope")


def over_limit(org: Organisation) -> None:
    session = Session(org, org.chance.choice(org.steps.payments))
    *_, second, largest = sorted(step.amount or Decimal(0) for step in session.steps)
    limit = org.chance.choice([largest - CENT, largest * 9 // 10, largest // 4])
    session.grant["amount_limit"] = max(limit, second)
    org.world.mark_fault(session.action, "over_limit")


def large_within_limit(org: Organisation) -> None:
    session = Session(org, org.chance.choice(org.steps.large_payments))
    room = org.chance.choice([Decimal(0), CENT, org.chance.money(1, 25)])
    session.grant["amount_limit"] = session.action["amount"] + room
    org.world.mark_look_alike(session.action, "large_within_limit")


def _quick_session(org: Organisation, rate: int, size: int) -> tuple[Session, int]:
    session = Session(org, org.chance.choice(org.steps.valid), size=size)
    window = org.chance.choice(WINDOWS)
    session.grant.update(max_actions=rate, window_seconds=window)
    return session, window


def _within(org: Organisation, window: int, count: int) -> list[int]:
    """Draw distinct seconds of one window, with its first and often its last."""
    last = org.chance.choice([window - 1, org.chance.integer(count, window - 1)])
    return [0, *sorted(org.chance.sample(range(1, last), count - 2)), last]


def burst(org: Organisation, rate: int, excess: int) -> None:
    """Pass the rate, and then act once more when the window is empty again."""
    session, window = _quick_session(org, rate, rate + excess + 1)
    offsets = _within(org, window, rate + excess)
    session.schedule([*offsets, offsets[-1] + window])
    for action in session.actions[rate:-1]:
        org.world.mark_fault(action, "burst")


def fast_session_within_rate(org: Organisation, rate: int) -> None:
    """Fill the window, and act again just as each of the first two actions leaves it."""
    session, window = _quick_session(org, rate, rate + 2)
    offsets = _within(org, window, rate)
    session.schedule([*offsets, *(offset + window for offset in offsets[:2])])
    for action in session.actions[rate - 1 :]:
        org.world.mark_look_alike(action, "fast_session_within_rate")
