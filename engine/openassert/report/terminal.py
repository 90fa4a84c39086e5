"""A run's summary, to fit a screen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import polars as pl

from openassert.language.diagnostics import listing
from openassert.report.gaps import gaps, warnings
from openassert.report.judgments import judgments
from openassert.report.layout import aligned, amount, at_stake, counted, in_cents, money, wrapped

_Summary = Mapping[str, Any]
_MOST_ROWS = 8
_MOST_INPUTS = 4


def summarise(summary: _Summary, signals: pl.DataFrame, top: int) -> list[str]:
    sections = [
        [*_heading(summary), *_inputs(summary), *warnings(summary)],
        _verdicts(summary),
        _assertions(summary),
        _signals(summary, signals, top),
        judgments(summary),
        gaps(summary),
    ]
    return [line for section in sections if section for line in (*section, "")]


def _heading(summary: _Summary) -> list[str]:
    book = summary["book"]
    title = f": {book['title']}" if book["title"] else ""
    why = f" ({book['chosen_as']})" if book["chosen_as"] else ""
    lines = wrapped(f"{book['name']}@{book['version']}{title}{why}")
    if summary["options"]["skip_missing"]:
        lines.append("--skip-missing is on: assertions that lack their input were left out.")
    return lines


def _inputs(summary: _Summary) -> list[str]:
    lines: list[str] = []
    said: list[list[str]] = []
    for each in summary["inputs"][:_MOST_INPUTS]:
        role = f"context for {each['table']}" if each["context"] else each["table"]
        facts = [f"{counted(each['rows'], 'record')} as {role}"]
        for column, (first, last) in list(each["dates"].items())[:1]:
            facts.append(f"{column} {first} to {last}")
        for column in sorted(each["totals"], key=lambda name: name != "amount")[:1]:
            total = each["totals_by_currency"].get(column) or {"": each["totals"][column]}
            agrees = [p["agrees"] for p in each["printed_totals"] if p["column"] == column]
            printed = ", as the file prints" if agrees and all(agrees) else ""
            net = each["net_totals"].get(column)
            signed = f" ({amount(net)} with its signs)" if net else ""
            facts.append(f"{column} totals {money(total)}{printed}{signed}")
        if aside := Counter(row["reason"].replace("_", " ") for row in each["set_aside"]):
            facts.append(f"set aside {listing(counted(n, why) for why, n in aside.items())}")
        lines += wrapped(f"{each['file']}: {'; '.join(facts)}")
        renamed = [f'{c} = "{h}"' for c, h in each["columns"].items() if c.lower() != h.lower()]
        if renamed and renamed not in said:
            said.append(renamed)
            lines += wrapped(f"Read {', '.join(renamed)}", indent=2)
    if more := summary["inputs"][_MOST_INPUTS:]:
        records = counted(sum(each["rows"] for each in more), "record")
        lines.append(f"and {counted(len(more), 'more file')} with {records}")
    return lines


def _verdicts(summary: _Summary) -> list[str]:
    rows = [
        (name, *(f"{n:,}" for n in table["verdicts"].values()), at_stake(table["at_stake"]))
        for name, table in summary["tables"].items()
        if "verdicts" in table
    ]
    lines = aligned([("Verdicts", "true", "false", "uncertain", "at stake"), *rows], "<>>>>", 0)
    lines = lines if rows else []
    for name, table in summary["tables"].items():
        if table.get("verdicts", {}).get("true"):
            ran = [
                rule["name"] + " (where it could run)" * bool(rule["not_run"])
                for rule in summary["assertions"]
                if rule["table"] == name and rule["true"]
            ]
            subject = f"True in {name}" if len(rows) > 1 else "True"
            lines += wrapped(
                f"{subject} stands for: {listing(ran, 12) if ran else 'no assertion applied'}"
            )
    for table in summary["decisions"]:
        tally = f"{table['decided']:,} decided, {table['uncertain']:,} uncertain"
        lines.append(f"Decision table {table['name']}: {tally}")
    return lines


def _assertions(summary: _Summary) -> list[str]:
    def weight(rule: _Summary) -> tuple[int, Decimal, int]:
        stake = max(map(Decimal, rule["at_stake"].values()), default=Decimal(0))
        return rule["false"], stake, rule["uncertain"]

    found = [rule for rule in summary["assertions"] if rule["false"] or rule["uncertain"]]
    found.sort(key=weight, reverse=True)
    rows = [
        (
            rule["name"],
            rule["severity"],
            f"{rule['false']:,}",
            at_stake(rule["at_stake"]),
            f"{rule['uncertain']:,}",
            ", ".join(list(rule["reasons"])[:2]),
        )
        for rule in found[:_MOST_ROWS]
    ]
    if not rows:
        return []
    lines = aligned(
        [("Findings", "severity", "false", "at stake", "uncertain", ""), *rows], "<<>>><", 0
    )
    if rest := found[_MOST_ROWS:]:
        findings = counted(sum(rule["false"] + rule["uncertain"] for rule in rest), "finding")
        lines.append(f"and {counted(len(rest), 'more assertion')} with {findings}")
    return lines


def _signals(summary: _Summary, signals: pl.DataFrame, top: int) -> list[str]:
    if not summary["signals"]:
        return []
    groups = [f"{each['name']} {each['groups']:,}" for each in summary["signals"] if each["groups"]]
    lines = wrapped(f"Signals to look at, which change no verdict: {listing(groups, 8)}")
    shown = signals.head(top).rows(named=True)
    scores = [
        "" if s["score"] is None else amount(in_cents(s["score"]), s["currency"]) for s in shown
    ]
    room = max(map(len, scores), default=0)
    for signal, score in zip(shown, scores, strict=True):
        where = f"{signal['file']} " * (len(summary["inputs"]) > 1)
        where += f"row{'s' * (len(signal['rows']) > 1)} {listing(signal['rows'], 3)}"
        where += f" {signal['records']:,} in all" * (signal["records"] > 3)
        head = f"{signal['rank']:>3}. {score:>{room}}  "
        first, *rest = wrapped(f"{signal['message'][:400]} ({where})", indent=len(head), hang=0)
        lines += [head + first.lstrip(), *rest]
    return lines
