"""Consequential actions whose approvals are flawed, or sound in a way that may look flawed."""

from __future__ import annotations

from openassert_generators.agent_actions.organisation import Organisation
from openassert_generators.agent_actions.session import Session, gap
from openassert_generators.world import Record

_HOURS = 4 * 3600


def _approved(org: Organisation) -> tuple[Session, Record]:
    session = Session(org, org.chance.choice(org.steps.consequential))
    return session, session.approvals[session.action]


def missing_approval(org: Organisation) -> None:
    session, approval = _approved(org)
    decision = org.chance.choice([None, None, "pending", "rejected"])
    if decision is None:
        org.world.records["approvals"].remove(approval)
    approval["decision"] = decision
    org.world.mark_fault(session.action, "missing_approval")
    if decision == "rejected":
        org.world.mark_broken(session.action, "not_refused")


def agent_approval(org: Organisation) -> None:
    session, approval = _approved(org)
    if org.chance.happens(0.3):
        session.add_decision(decision="pending")  # the person who was asked never answered
    approval["approver_id"] = org.chance.choice([session.agent_id, org.agents[-1]["party_id"]])
    org.world.mark_fault(session.action, "agent_approval")


def self_approval(org: Organisation) -> None:
    session, approval = _approved(org)
    if org.chance.happens(0.3):
        approval["requested_by"] = approval["approver_id"]
    else:
        approval["approver_id"] = session.principal_id
    org.world.mark_fault(session.action, "self_approval")


def late_approval(org: Organisation) -> None:
    session, approval = _approved(org)
    if org.chance.happens(0.25):
        # An agent's approval in time does not make up for the person's, which came late.
        session.add_decision(approver_id=org.agents[-1]["party_id"])
    approval["decided_at"] = session.action["acted_at"] + gap(org.chance, _HOURS)
    org.world.mark_fault(session.action, "late_approval")


def approved_consequential(org: Organisation) -> None:
    """Approve soundly, often beside a decision that would not do alone."""
    session, approval = _approved(org)
    earlier = approval["decided_at"] - gap(org.chance, _HOURS)
    later = session.action["acted_at"] + gap(org.chance, _HOURS)
    beside: list[dict[str, object]] = [
        {"decision": "rejected", "decided_at": earlier},
        {"decision": "pending", "decided_at": earlier},
        {"approver_id": org.agents[-1]["party_id"], "decided_at": earlier},
        {"approver_id": session.principal_id, "decided_at": earlier},
        {"decided_at": later},
    ]
    if org.chance.happens(0.7):
        session.add_decision(**org.chance.choice(beside))
    org.world.mark_look_alike(session.action, "approved_consequential")
