"""The `oa` command."""

from openassert.cli.app import main

__all__ = ["main"]
