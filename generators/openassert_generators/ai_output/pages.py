"""Pages of a document, and citations of them. Offsets count code points from 0, end excluded."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

Citation = dict[str, Any]


@dataclass
class Page:
    document: str
    number: int
    lines: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def write(self, line: str) -> None:
        if line not in self.lines:
            self.lines.append(line)

    def cite(self, line: str, part: str | None = None) -> Citation:
        """Cite a line of the page, or the first place where a part stands in it."""
        quote = part or line
        start = sum(len(each) + 1 for each in self.lines[: self.lines.index(line)])
        start += line.index(quote)
        return {
            "document": self.document,
            "page": self.number,
            "span_start": start,
            "span_end": start + len(quote),
            "quote": quote,
        }


def without(citation: Citation, *columns: str) -> Citation:
    return {name: cell for name, cell in citation.items() if name not in columns}
