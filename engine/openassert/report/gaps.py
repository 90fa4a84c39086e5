"""What a run could not do, and what in its input deserves a word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from typing import Any

from openassert.language.diagnostics import listing
from openassert.report.layout import amount, counted, wrapped

_Summary = Mapping[str, Any]
_MOST_LINES = 6


def _few(lines: list[str], indent: int) -> list[str]:
    more = len(lines) - _MOST_LINES
    shown = [*lines[:_MOST_LINES], *([f"and {more} more, in run.json"] if more > 0 else [])]
    return [part for line in shown for part in wrapped(line, indent)]


def warnings(summary: _Summary) -> list[str]:
    notes = [
        f"{each['file']} prints a total of {amount(total['printed'])} for {total['column']} in row "
        f"{total['row']}, but its records sum to {amount(total['computed'])}"
        for each in summary["inputs"]
        for total in each["printed_totals"]
        if not total["agrees"]
    ]
    notes += summary["notes"]
    for each in summary["inputs"]:
        notes += each["notes"]
        if cells := [f"{count:,} in {column}" for column, count in each["unreadable"].items()]:
            notes.append(f"{each['file']} has unreadable cells: {listing(cells)}")
    for name, table in summary["tables"].items():
        if count := table["repeated_keys"]["count"]:
            examples = listing(table["repeated_keys"]["examples"], 3)
            notes.append(f"{name} has {counted(count, 'repeated key')}: {examples}")
        if table["blank_keys"]:
            notes.append(f"{name} has {counted(table['blank_keys'], 'record')} without a key")
    by_table = defaultdict(list)
    for each in summary["unmatched_rows"]:
        by_table[each["table"]].append(f"{each['rows']:,} for {each['key']}")
    for name, counts in by_table.items():
        notes.append(f"rows of {name} matched nothing where a key is unknown: {listing(counts, 5)}")
    return _few([f"Note: {note}" for note in notes], 0)


def gaps(summary: _Summary) -> list[str]:
    """Name each missing input once, with the rules that it holds back and how to supply it."""
    held_back: dict[tuple[tuple[str, str], ...], list[str]] = defaultdict(list)
    unsure = []
    for rule in (*summary["assertions"], *summary["decisions"], *summary["signals"]):
        reasons = rule.get("reasons", {})
        suffered = rule.get("not_run") or rule.get("unknown") or "missing_input" in reasons
        if rule["missing"] and (suffered or rule["table"] not in summary["tables"]):
            lacks = tuple((lack["kind"], lack["name"]) for lack in rule["missing"])
            held_back[lacks].append(rule["name"])
        elif rule.get("unknown"):
            unsure.append(f"{rule['name']} for {counted(rule['unknown'], 'record')}")
    lines = [
        f"{listing(names, 5)}: {' '.join(_remedy(*lack, summary) for lack in lacks)}"
        for lacks, names in held_back.items()
    ]
    if unsure:
        lines.append(f"signals that could not be told: {listing(unsure, 5)}")
    return ["Could not run in full, and what would let it", *_few(lines, 2)] if lines else []


def _remedy(kind: str, name: str, summary: _Summary) -> str:
    if kind == "param":
        return f"--set {name}=..."
    if kind == "table":
        return f"{name}=FILE"
    table, _, column = name.partition(".")
    near = (e["suggestions"].get(column) for e in summary["inputs"] if e["table"] == table)
    return f'--map {name}="{next(filter(None, near), "...")}"'
