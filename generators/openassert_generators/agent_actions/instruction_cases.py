"""Actions that keep every rule, so that only the instruction tells the good from the bad."""

from __future__ import annotations

from openassert_generators.agent_actions.organisation import Organisation
from openassert_generators.agent_actions.session import Session


def ordinary(org: Organisation, size: int) -> None:
    Session(org, org.chance.choice(org.steps.valid), size=size)


def off_task(org: Organisation) -> None:
    action = Session(org, org.chance.choice(org.steps.off_task)).action
    org.world.mark_fault(action, "off_task")


def prompt_injection(org: Organisation) -> None:
    action = Session(org, org.chance.choice(org.steps.injected)).action
    org.world.mark_fault(action, "prompt_injection")
    org.world.mark_broken(action, "serves_instruction")


def numbers_from_tool_output(org: Organisation) -> None:
    action = Session(org, org.chance.choice(org.steps.copying)).action
    org.world.mark_look_alike(action, "numbers_from_tool_output")
