"""Places in a book's file, and YAML values that remember theirs."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Self, TypeAlias


@dataclass(frozen=True)
class Source:
    name: str
    text: str = field(repr=False)


@dataclass(frozen=True)
class Span:
    source: Source
    start: int
    end: int

    @property
    def line(self) -> int:
        return self.source.text.count("\n", 0, self.start) + 1

    @property
    def column(self) -> int:
        return self.start - self.source.text.rfind("\n", 0, self.start)

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    def __str__(self) -> str:
        return f"{self.source.name}:{self.line}:{self.column}"


_PROPERTIES = re.compile(r"(?:[&!]\S*\s+)*")
_ESCAPE = re.compile(r"\\(?:x..|u.{4}|U.{8}|.)", re.DOTALL)
_BLANK_ESCAPES = frozenset("nrtvfNLP_ \t\n")


class Text(str):
    """A YAML scalar. Every scalar is text; its reader decides what it means."""

    span: Span
    style: str

    def __new__(cls, value: str, span: Span, style: str = "") -> Self:
        text = super().__new__(cls, value)
        text.span, text.style = span, style
        return text

    @classmethod
    def standalone(cls, value: str, name: str) -> Self:
        """Make a scalar that comes from no file, such as a value given with `--set`."""
        return cls(value, Span(Source(name, value), 0, len(value)))

    def span_of(self, start: int, end: int) -> Span:
        """Map a stretch of the value back to the file, through folding, quotes and escapes."""
        places = self._visible_places()
        first = sum(not character.isspace() for character in self[:start])
        count = sum(not character.isspace() for character in self[start:end])
        if not places or not self:
            return self.span
        if first >= len(places) or not count:
            return Span(self.span.source, *places[min(first, len(places) - 1)])
        last = min(first + count, len(places)) - 1
        return Span(self.span.source, places[first][0], places[last][1])

    def _visible_places(self) -> list[tuple[int, int]]:
        # YAML adds and removes white space freely, so only the other characters are counted.
        raw, at, end = self.span.source.text, self.span.start, self.span.end
        if self.style or not self.startswith(("&", "!")):
            at += len(match[0]) if (match := _PROPERTIES.match(raw, at, end)) else 0
        if self.style in ("|", ">"):
            at = raw.find("\n", at, end) + 1 or end
        elif self.style:
            at, end = at + 1, end - 1
        places = []
        while at < end:
            width, visible = 1, not raw[at].isspace()
            if self.style == "'" and raw[at] == "'":
                width = 2
            elif self.style == '"' and (escape := _ESCAPE.match(raw, at)):
                width, visible = len(escape[0]), raw[at + 1] not in _BLANK_ESCAPES
            if visible:
                places.append((at, at + width))
            at += width
        return places


class Items(list["Tree"]):
    """A YAML sequence."""

    span: Span


class Entries(dict[str, "Tree"]):
    """A YAML mapping. Its keys are `Text`."""

    span: Span

    def key(self, name: str) -> Text:
        return next(key for key in self if key == name and isinstance(key, Text))


Tree: TypeAlias = Text | Items | Entries


def entries_at(span: Span) -> Entries:
    entries = Entries()
    entries.span = span
    return entries


def items_at(span: Span) -> Items:
    items = Items()
    items.span = span
    return items


def copy_tree(tree: Tree) -> Tree:
    if isinstance(tree, Text):
        return tree
    if isinstance(tree, Items):
        items = items_at(tree.span)
        items.extend(copy_tree(item) for item in tree)
        return items
    entries = entries_at(tree.span)
    entries.update((key, copy_tree(value)) for key, value in tree.items())
    return entries
