"""What `oa diff` prints."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING

from openassert.language.book import Book
from openassert.language.differences import ABSENT, Change, changed_rules, changes
from openassert.language.fingerprint import rules_digest
from openassert.report.books import spelt
from openassert.report.layout import aligned, clipped, counted, width, wrapped

if TYPE_CHECKING:
    import polars as pl

_EXAMPLES = 10


def book_changes(old: Book, new: Book) -> list[str]:
    found = changes(old, new)
    lines = [f"{old.label} to {new.label}: {counted(len(found), 'change')}"]
    for change in found:
        lines += _described(change)
    if rules := changed_rules(old, new):
        lines += wrapped(f"Results may differ for: {', '.join(rules)}")
    elif rules_digest(old) == rules_digest(new):
        lines.append("The rules are the same.")
    return lines


def _described(change: Change) -> list[str]:
    name, old, new = ".".join(change.path), change.old, change.new
    if old is ABSENT or new is ABSENT:
        sign, value = ("+", new) if old is ABSENT else ("-", old)
        if isinstance(value, Mapping):
            value = value.get("assert") or value.get("flag") or value
        return [clipped(f"{sign} {name}: {spelt(value)}", width())]
    if isinstance(old, list) and isinstance(new, list):
        gone, come = ([x for x in a if x not in b] for a, b in ((old, new), (new, old)))
        if gone or come:
            signed = [*(f"- {spelt(x)}" for x in gone), *(f"+ {spelt(x)}" for x in come)]
            return [f"~ {name}", *(line for each in signed for line in wrapped(each, 4))]
    was, now = (" ".join(map(str.strip, spelt(value).strip().split("\n"))) for value in (old, new))
    if len(line := f"~ {name}: {was} -> {now}") <= width():
        return [line]
    return [f"~ {name}", *wrapped(f"was {was}", 4, 4), *wrapped(f"now {now}", 4, 4)]


def movements(moved: pl.DataFrame, records: int) -> list[str]:
    shifted = moved.filter(moved["old"] != moved["new"])
    lines = [f"Verdicts move for {shifted.height:,} of {counted(records, 'record')}."]
    if outputs := (moved["outputs"].list.len() > 0).sum():
        lines.append(f"Decision outputs change for {outputs:,}.")
    if kept := ((moved["old"] == moved["new"]) & (moved["assertions"].list.len() > 0)).sum():
        lines.append(f"For {kept:,} more, the verdict stays and its reasons change.")
    if shifted.height:
        counts = shifted.group_by("table", "old", "new").len().sort("table", "old", "new")
        rows = [(*names, f"{count:,}") for *names, count in counts.iter_rows()]
        lines += ["", *aligned([("Table", "From", "To", "Records"), *rows], "<<<>"), ""]
    # A record that stops being false is the one most worth a look.
    first = shifted.sort(shifted["old"] != "false", maintain_order=True).head(_EXAMPLES)
    for table, key, file, row, old, new, assertions, _ in first.iter_rows():
        because = f" ({'; '.join(assertions)})" * bool(assertions)
        lines += wrapped(f"{table} {key} ({file}, row {row}): {old} to {new}{because}", 2)
    return lines
