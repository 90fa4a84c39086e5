"""Plain text for a terminal."""

from __future__ import annotations

import re
import shutil
import textwrap
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal

from openassert.language.literals import EXACT

# Escape codes, and the marks that reorder text, could let data rewrite what the screen shows.
_UNSAFE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
_CENT = Decimal("0.01")


def printable(text: str) -> str:
    return _UNSAFE.sub("?", text)


def width() -> int:
    return max(60, min(shutil.get_terminal_size((100, 24)).columns, 140))


def clipped(text: str, room: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= room else line[: room - 3] + "..."


def wrapped(text: str, indent: int = 0, hang: int = 2) -> list[str]:
    return textwrap.wrap(
        text,
        width(),
        initial_indent=" " * indent,
        subsequent_indent=" " * (indent + hang),
        break_long_words=False,
        break_on_hyphens=False,
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def amount(total: str | Decimal, currency: str | None = None) -> str:
    exact = Decimal(total)
    if exact == (cents := in_cents(exact)):
        exact = cents
    return f"{exact:,f} {currency or ''}".strip()


def money(by_currency: Mapping[str, str]) -> str:
    return " + ".join(amount(total, currency) for currency, total in by_currency.items())


def in_cents(total: str | Decimal) -> Decimal:
    return Decimal(total).quantize(_CENT, ROUND_HALF_UP, EXACT)


def at_stake(by_currency: Mapping[str, str]) -> str:
    """Round to cents: unlike a control total, a stake may be a share that does not come out."""
    return money({currency: str(in_cents(total)) for currency, total in by_currency.items()})


def aligned(rows: Sequence[Sequence[str]], sides: str, indent: int = 2) -> list[str]:
    """Set rows in columns. `sides` has `<` or `>` for each."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        " " * indent
        + "  ".join(f"{c:{s}{w}}" for c, s, w in zip(row, sides, widths, strict=True)).rstrip()
        for row in rows
    ]
