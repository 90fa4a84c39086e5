"""Which source a measurement was made with."""

from __future__ import annotations

import json
import subprocess
from importlib import metadata
from typing import Any

from openassert.resources import VERSION, shipped

_MEASURED = ("engine", "evaluations/openassert_evaluations", "generators", "policies", "questions")


def source() -> dict[str, Any]:
    """Give the commit of a checkout, or of an install from a git URL. Others have none."""
    commit, changed = _installed_commit(), None
    if (shipped("policies").parent / ".git").exists():
        commit, status = _git("rev-parse", "HEAD"), _git("status", "--porcelain", *_MEASURED)
        changed = None if status is None else bool(status)
    return {"engine": VERSION, "source_commit": commit, "source_changed": changed}


def _git(*arguments: str) -> str | None:
    command = ["git", "-C", str(shipped("policies").parent), *arguments]
    try:
        return subprocess.check_output(command, text=True, stderr=subprocess.DEVNULL).strip()
    except (OSError, subprocess.CalledProcessError):
        return None


def _installed_commit() -> str | None:
    try:
        origin = json.loads(metadata.distribution("openassert").read_text("direct_url.json") or "")
        return str(origin["vcs_info"]["commit_id"])
    except (metadata.PackageNotFoundError, ValueError, KeyError):
        return None
