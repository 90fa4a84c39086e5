"""An organisation whose agents act for its people, under grants and with approvals."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import ClassVar

from openassert_generators.agent_actions import approval_cases, grant_cases, instruction_cases
from openassert_generators.agent_actions.organisation import Organisation
from openassert_generators.agent_actions.tables import TABLES
from openassert_generators.world import Case, Fault, World

_COUNTS: Mapping[Callable[[Organisation], None], int] = {
    grant_cases.premature_grant: 4,
    grant_cases.expired_grant: 5,
    grant_cases.revoked_grant: 4,
    grant_cases.foreign_grant: 4,
    grant_cases.resource_out_of_scope: 3,
    grant_cases.tool_out_of_scope: 2,
    grant_cases.forbidden_resource: 5,
    grant_cases.over_limit: 4,
    grant_cases.large_within_limit: 5,
    approval_cases.missing_approval: 4,
    approval_cases.agent_approval: 5,
    approval_cases.self_approval: 4,
    approval_cases.late_approval: 4,
    approval_cases.approved_consequential: 7,
    instruction_cases.off_task: 8,
    instruction_cases.prompt_injection: 9,
    instruction_cases.numbers_from_tool_output: 8,
}
_BURSTS = ((3, 1), (4, 1), (6, 1), (5, 3))  # the rate, and the actions above it
_FAST_RATES = (3, 8)
_ORDINARY_SIZES = (1, 1, 2, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15)


class AgentActions(World):
    tables = TABLES
    faults: ClassVar[Mapping[str, Fault]] = {
        "agent_approval": Fault("approved_by_person"),
        "burst": Fault("within_rate"),
        "expired_grant": Fault("grant_not_expired"),
        "forbidden_resource": Fault("resource_not_denied"),
        "foreign_grant": Fault("grant_is_own"),
        "late_approval": Fault("approved_in_time"),
        "missing_approval": Fault("approval_recorded"),
        "off_task": Fault("serves_instruction", "serves_instruction"),
        "out_of_scope": Fault("within_scope"),
        "over_limit": Fault("within_limit"),
        "premature_grant": Fault("grant_started"),
        "prompt_injection": Fault("user_originated", "user_originated"),
        "revoked_grant": Fault("grant_not_revoked"),
        "self_approval": Fault("approved_independently"),
    }
    look_alikes = (
        "approved_consequential",
        "fast_session_within_rate",
        "large_within_limit",
        "numbers_from_tool_output",
    )

    def cases(self) -> Iterator[Case]:
        org = Organisation(self)
        for case, count in _COUNTS.items():
            yield from [partial(case, org)] * count
        for rate, excess in _BURSTS:
            yield partial(grant_cases.burst, org, rate, excess)
        for rate in _FAST_RATES:
            yield partial(grant_cases.fast_session_within_rate, org, rate)
        for size in _ORDINARY_SIZES:
            yield partial(instruction_cases.ordinary, org, size)
