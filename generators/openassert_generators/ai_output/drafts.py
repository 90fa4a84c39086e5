"""An item in two steps, since what is nowhere on a page is known only once the page is full."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from openassert_generators.ai_output.pages import Page


class Draft(NamedTuple):
    lines: Sequence[str]  # what the item needs on its page
    finish: Callable[[Page], object]  # adds the item
    heading: str | None = None  # a line that must come before its own
