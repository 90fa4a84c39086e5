"""Markdown for generated pages."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence


def table(rows: Sequence[Sequence[str]], sides: str) -> str:
    """Set a heading row and its rows. `sides` has `<` or `>` for each column."""
    headings, *body = ([" ".join(cell.replace("|", "\\|").split()) for cell in row] for row in rows)
    rule = "|" + "".join("---:|" if side == ">" else "---|" for side in sides)
    return "\n".join([_line(headings), rule, *map(_line, body)])


def _line(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def code(text: str) -> str:
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}" if "`" in text else f"`{text}`"
