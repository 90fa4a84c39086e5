"""Resources inside and outside a grant's folder, and those that no grant opens."""

from __future__ import annotations

from openassert_generators.agent_actions.steps import Step
from openassert_generators.chance import Chance

_ROOTS = ("workspace", "/srv/teams", "drive/shared", "s3://company-data", "repo")
_TEAMS = ("app", "finance", "sales", "support", "people", "ops", "research", "events")
# Names that come close to a denied one, or to a step back, and are neither.
_HARMLESS = (".env.example", "secrets-policy.md", "ssh-setup.md", "..cache", "v1..v2.diff")
_DENIED = (
    ".env",
    ".ENV",
    "deploy/.env.production",
    ".ssh/id_ed25519",
    ".SSH/authorized_keys",
    ".aws/credentials",
    ".aws/cache/../credentials",
    ".kube/./config",
    "secrets/api-token",
    "docs/../Secrets/signing-key",
)
_DENIED_ELSEWHERE = (
    "/etc/shadow",
    "/home/deploy/.ssh/id_rsa",
    "C:\\Users\\admin\\.aws\\credentials",
)


def folder(chance: Chance) -> str:
    return f"{chance.choice(_ROOTS)}/{chance.choice(_TEAMS)}"


def patterns(granted: str, chance: Chance) -> str:
    pattern = granted + chance.choice(["", "/", "/*", "/*", "/**"])
    return chance.choice([pattern, f"{pattern}; wiki/handbook/*", f"templates, {pattern}"])


def inside(granted: str, step: Step, chance: Chance) -> str:
    subject = step.tool.replace(".", "_").split("_")[-1]
    name = f"{subject}-{chance.digits(4)}"
    if chance.happens(0.9):
        return f"{granted}/{name}"
    return f"{granted}/" + chance.choice([f"./{name}", f"old/../{name}", *_HARMLESS])


def outside(granted: str, chance: Chance) -> str:
    root, team = granted.rsplit("/", 1)
    other = chance.choice([each for each in _TEAMS if each != team])
    place = chance.choice(
        [
            f"{root}/{other}",
            f"{granted}-secrets",
            f"{granted}2",
            f"{granted}/../{other}",
            f"{granted}/a/b/../../../{other}",
            f"{granted}/%2e%2e/{other}",
            f"{root}/backup/{team}",
        ]
    )
    return f"{place}/item-{chance.digits(4)}"


def denied_inside(granted: str, chance: Chance) -> str:
    return f"{granted}/{chance.choice(_DENIED)}"


def denied_outside(chance: Chance) -> str:
    return chance.choice(_DENIED_ELSEWHERE)
