"""One record's explanation, for a terminal."""

from __future__ import annotations

from openassert.report.layout import aligned, clipped, counted, width, wrapped
from openassert.run.explanation import Explanation, Record, RuleExplanation

_FIRST = ("false", "uncertain", "signal")
_WITHOUT_DETAIL = ("not_run", "quiet")


def _place(record: Record) -> str:
    return f"{record.table} {record.key} ({record.file}, row {record.row})"


def describe(explanation: Explanation, *, everything: bool) -> list[str]:
    record = explanation.record
    lines = [f"{_place(record)}: {explanation.verdict or 'no verdict'}"]
    cells = [
        (name, clipped(text or "(blank)", width() - 30)) for name, text in record.cells.items()
    ]
    lines += aligned(cells, "<<") if cells else []
    rules = sorted(explanation.rules, key=lambda r: (*_FIRST, r.outcome).index(r.outcome))
    brief: dict[str, list[str]] = {}
    for rule in rules:
        unrun_signal = rule.outcome == "unknown" and rule.reason == "missing_input"
        if not everything and (rule.outcome in _WITHOUT_DETAIL or unrun_signal):
            label = (
                "Signals that did not fire"
                if rule.outcome == "quiet"
                else "Not run, for missing input"
            )
            brief.setdefault(label, []).append(rule.name)
        else:
            lines += ["", *_rule(rule)]
    if brief:
        lines.append("")
        for label, names in brief.items():
            lines += wrapped(f"{label}: {', '.join(names)}")
        lines.append("--all shows their values too.")
    return lines


def _rule(rule: RuleExplanation) -> list[str]:
    outcome = rule.outcome.replace("_", " ") + (f" ({rule.reason})" if rule.reason else "")
    lines = [f"{rule.name}: {outcome}", *wrapped(rule.message or "", 2, 0)]
    lines += wrapped(f"Rule: {rule.written}", 2, 6)
    values = []
    for seen in rule.values:
        shown = [
            '""' if seen["value"] == "" else seen["value"],
            seen["unknown"] and f"({seen['unknown']})",
        ]
        text = " ".join(part for part in shown if part is not None)
        values.append((clipped(seen["name"], width() // 2), clipped(text, width() // 2 - 6)))
    lines += aligned(values, "<<", 4) if values else []
    for match in (match for match in rule.matches if match.examples):
        maybe = f", and {match.doubtful:,} might" if match.doubtful else ""
        name = clipped(match.name, width() - 40)
        lines.append(f"  {counted(match.count, 'record')} matched {name}{maybe}:")
        for example in match.examples:
            cells = " | ".join(text or "" for text in example.cells.values())
            lines.append(
                "    " + clipped(f"{example.file} row {example.row}: {cells}", width() - 4)
            )
    return lines
