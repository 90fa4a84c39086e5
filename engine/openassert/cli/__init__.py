"""The `oa` command."""

from openassert.cli.app import main, run

__all__ = ["main", "run"]
