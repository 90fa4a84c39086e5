"""What is wrong with a book, as values."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from dataclasses import dataclass

from openassert.errors import OpenassertError
from openassert.language.source import Span
from openassert.language.wording import WORDING

_LINE_WIDTH = 120


@dataclass(frozen=True)
class Diagnostic:
    code: str
    span: Span
    message: str
    hint: str

    def __str__(self) -> str:
        span = self.span
        line = span.source.text.split("\n")[span.line - 1].replace("\t", " ")
        skipped = max(0, span.column - 1 - _LINE_WIDTH // 2) if len(line) > _LINE_WIDTH else 0
        line = line[skipped : skipped + _LINE_WIDTH].rstrip()
        indent = span.column - 1 - skipped
        width = max(1, min(span.end - span.start, len(line) - indent))
        gutter = " " * len(str(span.line))
        return (
            f"{span}: error[{self.code}]: {self.message}\n"
            f"  {span.line} | {line}\n"
            f"  {gutter} | {' ' * indent}{'^' * width}\n"
            f"  {gutter} = hint: {self.hint}"
        )


def diagnose(code: str, span: Span, *, near: str | None = None, **facts: object) -> Diagnostic:
    """Word a fault. `near` is a likely correction, which takes the place of the general hint."""
    message, hint = WORDING[code]
    hint = f"Did you mean `{near}`?" if near else hint.format(**facts)
    return Diagnostic(code, span, message.format(**facts), hint)


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    by_lower = {candidate.lower(): str(candidate) for candidate in candidates}
    found = difflib.get_close_matches(name.lower(), by_lower, n=1, cutoff=0.7)
    return by_lower[found[0]] if found else None


def listing(names: Iterable[object], most: int = 20) -> str:
    words = [str(name) for name in names]
    return ", ".join([*words[:most], "..."] if len(words) > most else words) or "none"


class BookError(OpenassertError):
    """A book that does not compile, with everything that is wrong in it."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(
            sorted(dict.fromkeys(diagnostics), key=lambda d: (d.span.source.name, d.span.start))
        )
        count = len(self.diagnostics)
        tally = f"{count} error{'s' * (count != 1)} in the book."
        super().__init__("\n\n".join([*map(str, self.diagnostics), tally]))
