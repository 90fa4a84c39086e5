"""Writes a drafted book, with rules that any such table should meet and examples to go on from."""

from __future__ import annotations

from collections.abc import Sequence

from openassert.language.diagnostics import listing
from openassert.language.types import DATE, MONEY, SCALARS, TIMESTAMP
from openassert.starting.drafting import Field, Table, legal_name
from openassert.starting.quoting import remark, scalar
from openassert.starting.words import folded

# A column this full is meant to be filled, and its blanks are the exceptions.
_NEARLY_FULL = 0.9
_MOST_NEEDED = 4

Rule = dict[str, str]


def book_text(name: str, tables: Sequence[Table]) -> str:
    files = listing((s.source.name for table in tables for s in table.surveys), 5)
    lines = [
        remark(f"Drafted by `oa init` from {files}."),
        "# The types, keys and links are inferred from the data: check them, then add your policy.",
        f"book: {name}",
        "version: 1",
        "",
        "tables:",
    ]
    for table in tables:
        lines += _table(table)
    lines += ["", "assertions:"]
    for rule_name, rule in starter_rules(tables).items():
        lines += _rule(rule_name, rule, "  ")
    lines += ["", "# Examples to go on from. Remove the # before one, and put in your own values."]
    for rule_name, rule in _examples(max(tables, key=lambda table: table.rows)).items():
        lines += _rule(rule_name, rule, "#  ")
    return "\n".join([*lines, ""])


def draft_mapping(tables: Sequence[Table]) -> dict[str, str]:
    return {f"{t.name}.{f.name}": f.header for t in tables for f in t.fields if f.needs_map}


def starter_rules(tables: Sequence[Table]) -> dict[str, Rule]:
    rules: dict[str, Rule] = {}

    def add(table: Table, name: str, rule: Rule) -> None:
        prefix = f"{table.name[:16]}_" * (len(tables) > 1)
        rules[legal_name(prefix + name, "rule", rules)] = {"for": table.name, **rule}

    for table in tables:
        for each in _needed(table):
            name = each.name
            add(table, f"has_{name}", {"assert": f"{name} is present", "message": f"No {name}"})
        if key := table.key and table.key.name:
            rule = {
                "assert": f"not any(o in other {table.name} where same({key}))",
                "message": f"{{{key}}} stands more than once",
            }
            add(table, f"unique_{key}", rule)
        for link, (by, target) in table.links.items():
            rule = {
                "when": f"{by.name} is present",
                "assert": f"{link} is present",
                "message": f"{{{by.name}}} is not in {target.name}",
            }
            add(table, f"known_{by.name}", rule)
    return rules


def _needed(table: Table) -> list[Field]:
    full = [each for each in table.fields if each.filled >= table.rows * _NEARLY_FULL]
    telling = [f for f in full if f is table.key or f.type in (DATE, TIMESTAMP, MONEY)]
    return telling[:_MOST_NEEDED] or [max(table.fields, key=lambda each: each.filled)]


def _examples(table: Table) -> dict[str, Rule]:
    first = {each.type: each.name for each in reversed(table.fields)}
    rules: dict[str, Rule] = {}
    if money := first.get(MONEY):
        rules["below_ceiling"] = {
            "when": f"{money} is present",
            "assert": f"abs({money}) <= 10000",
            "message": f"{{{money}}} is above the ceiling",
        }
    if day := first.get(DATE):
        rules["in_period"] = {"assert": f"{day} >= 2026-01-01 and {day} <= 2026-12-31"}
        rules["on_a_weekday"] = {"assert": f"not is_weekend({day})", "severity": "low"}
    others = [f for f in table.fields if f is not table.key and f.type in SCALARS]
    if alike := ", ".join([f.name for f in others if f.filled == table.rows]):
        rules["not_repeated"] = {"assert": f"not any(o in other {table.name} where same({alike}))"}
    rules = rules or {"filled_in": {"assert": f"{table.fields[-1].name} is present"}}
    return {name: {"for": table.name, **rule} for name, rule in rules.items()}


def _table(table: Table) -> list[str]:
    lines = [f"  {table.name}:"]
    if table.aka:
        lines.append(f"    aka: [{', '.join(map(scalar, table.aka))}]")
    if table.key:
        lines.append(f"    key: {table.key.name}")
    lines += ["    columns:", *(f"      {each.name}: {_column(each)}" for each in table.fields)]
    kept = {each.header for each in table.fields}
    if left := [header for header in table.surveys[0].source.headers if header not in kept]:
        lines.append(f"      {remark(f'Left out as empty or nested: {listing(left, 5)}')}")
    if table.links:
        lines.append("    links:")
    for name, (by, target) in table.links.items():
        lines.append(f"      {name}: {{to: {target.name}, by: {by.name}}}")
    return lines


def _column(column: Field) -> str:
    more = [f"currency: {column.currency}"] if column.currency else []
    more += ["sensitive: true"] * column.sensitive
    if column.header != column.name and folded(column.header) and not column.needs_map:
        more.append(f"aka: [{scalar(column.header)}]")
    written = f"{{type: {column.type}, {', '.join(more)}}}" if more else str(column.type)
    return written + "  # oa.yaml names its header" * column.needs_map


def _rule(name: str, rule: Rule, margin: str) -> list[str]:
    written = {key: scalar(text) if key == "message" else text for key, text in rule.items()}
    return [f"{margin}{name}:", *(f"{margin}  {key}: {text}" for key, text in written.items())]
