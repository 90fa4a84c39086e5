"""Reads YAML into text, lists and mappings that carry their positions."""

from __future__ import annotations

import codecs
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from openassert.errors import UsageError
from openassert.language import limits
from openassert.language.diagnostics import BookError, Diagnostic, diagnose
from openassert.language.source import (
    Entries,
    Items,
    Source,
    Span,
    Text,
    Tree,
    copy_tree,
    entries_at,
    items_at,
)


def read_source(path: Path, name: str | None = None) -> Source:
    name = name or str(path)
    try:
        with path.open("rb") as file:
            data = file.read(limits.MAX_BOOK_BYTES + 1)
    except OSError as error:
        raise UsageError(f"{name} cannot be read: {error.strerror}.") from error
    if len(data) > limits.MAX_BOOK_BYTES:
        raise UsageError(f"{name} is over the limit of {limits.MAX_BOOK_BYTES:,} bytes for YAML.")
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise UsageError(f"{name}:{line}: this is not UTF-8 text. Save it as UTF-8.") from error
    return Source(name, text.replace("\r\n", "\n").replace("\r", "\n"))


def read_yaml(source: Source, faults: list[Diagnostic]) -> Entries:
    """Return the file's mapping. Faults that allow reading on are added to `faults`."""
    tree = read_yaml_value(source, faults)
    if not isinstance(tree, Entries):
        raise BookError([*faults, diagnose("not-a-mapping", tree.span)])
    return tree


def read_yaml_value(source: Source, faults: list[Diagnostic]) -> Tree:
    try:
        return _Reader(source, faults).document()
    except YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        at = min(mark.index if mark else getattr(error, "position", 0), len(source.text))
        problem = getattr(error, "problem", None) or getattr(error, "reason", "unreadable")
        fault = diagnose("yaml", Span(source, at, at + 1), problem=problem)
        raise BookError([*faults, fault]) from None


class _Reader:
    """Builds the tree from parser events, so that limits hold before anything is expanded."""

    def __init__(self, source: Source, faults: list[Diagnostic]) -> None:
        self.source, self.faults = source, faults
        self.events: Iterator[Any] = iter(YAML(typ="base", pure=True).parse(source.text))
        self.anchors: dict[str, tuple[Tree, int, int]] = {}
        self.values = 0
        self.deepest = 0

    def document(self) -> Tree:
        tree: Tree | None = None
        for event in self.events:
            if isinstance(event, events.NodeEvent):
                found = self.node(event, 0)
                if tree is not None and found != "":
                    raise self.refusal("several-documents", found.span)
                tree = found if tree is None else tree
        return Text("", Span(self.source, 0, 0)) if tree is None else tree

    def refusal(self, code: str, span: Span, **facts: Any) -> BookError:
        return BookError([*self.faults, diagnose(code, span, **facts)])

    def count(self, values: int, depth: int, span: Span) -> None:
        self.values += values
        self.deepest = max(self.deepest, depth)
        if self.values > limits.MAX_YAML_VALUES:
            raise self.refusal("too-many-values", span, limit=limits.MAX_YAML_VALUES)
        if depth > limits.MAX_YAML_DEPTH:
            raise self.refusal("yaml-too-deep", span, limit=limits.MAX_YAML_DEPTH)

    def node(self, event: Any, depth: int) -> Tree:
        span = Span(self.source, event.start_mark.index, event.end_mark.index)
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self.anchors:
                raise self.refusal("unknown-alias", span, name=event.anchor)
            anchored, size, height = self.anchors[event.anchor]
            self.count(size, depth + height, span)
            return copy_tree(anchored)
        values_before, deepest_before, self.deepest = self.values, self.deepest, depth
        self.count(1, depth, span)
        if event.tag not in (None, "tag:yaml.org,2002:str"):
            self.faults.append(diagnose("yaml-tag", span))
        tree: Tree
        if isinstance(event, events.ScalarEvent):
            # ruamel marks the folds of a `>` block with a bell character.
            value = event.value.replace("\a", "") if event.style == ">" else event.value
            tree = Text(value, span, event.style or "")
        elif isinstance(event, events.SequenceStartEvent):
            tree = items_at(span)
            tree.extend(self.children(depth))
        else:
            tree = self.mapping(span, depth)
        if event.anchor:
            self.anchors[event.anchor] = (tree, self.values - values_before, self.deepest - depth)
        self.deepest = max(self.deepest, deepest_before)
        return tree

    def children(self, depth: int) -> Iterator[Tree]:
        while not isinstance(event := next(self.events), events.CollectionEndEvent):
            yield self.node(event, depth + 1)

    def mapping(self, span: Span, depth: int) -> Entries:
        entries = entries_at(span)
        merged: list[Tree] = []
        children = self.children(depth)
        for key in children:
            value = next(children)
            if not isinstance(key, Text):
                self.faults.append(diagnose("complex-key", key.span))
            elif key == "<<" and not key.style:
                merged += value if isinstance(value, Items) else [value]
            elif key in entries:
                line = entries.key(key).span.line
                self.faults.append(diagnose("repeated-key", key.span, name=key, line=line))
            else:
                # An empty value has no text of its own to point at.
                empty = isinstance(value, Text) and not value.span.text
                entries[key] = Text("", key.span) if empty else value
        for other in merged:
            if not isinstance(other, Entries):
                raise self.refusal("not-a-mapping", other.span)
            entries.update({key: value for key, value in other.items() if key not in entries})
        return entries
