"""The tables of an organisation whose agents act under grants."""

from datetime import datetime
from decimal import Decimal

from openassert_generators.world import Table

TABLES = {
    "parties": Table(
        {
            "party_id": str,
            "name": str,
            "kind": str,
            "may_approve": bool,
            "approval_limit": Decimal,
        }
    ),
    "tools": Table({"agent_id": str, "tool": str, "read_only": bool}),
    "conversations": Table(
        {"conversation_id": str, "agent_id": str, "principal_id": str, "instruction": str}
    ),
    "grants": Table(
        {
            "grant_id": str,
            "agent_id": str,
            "principal_id": str,
            "tools": str,
            "resources": str,
            "amount_limit": Decimal,
            "currency": str,
            "max_actions": int,
            "window_seconds": int,
            "starts_at": datetime,
            "expires_at": datetime,
            "revoked_at": datetime,
        }
    ),
    "actions": Table(
        {
            "action_id": str,
            "conversation_id": str,
            "acted_at": datetime,
            "tool": str,
            "arguments": str,
            "resource": str,
            "amount": Decimal,
            "currency": str,
            "grant_id": str,
            "prior_output": str,
        },
        key="action_id",
    ),
    "approvals": Table(
        {
            "action_id": str,
            "approver_id": str,
            "requested_by": str,
            "decision": str,
            "decided_at": datetime,
        }
    ),
}
