"""Runs a case through the engine, and lists where it differs from the reference."""

import tempfile
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import polars as pl

import openassert
from reference.audit import Audit
from reference.values import as_text, bare, is_unknown


def engine(case):
    """Return the engine's results in the reference's shape."""
    frames = {
        name: pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))
        for name, columns in case.tables.items()
    }
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "book.yaml"
        path.write_text(case.text, encoding="utf-8")
        run = openassert.check(frames, book=path)
    result = Audit()
    for table, row, verdict in run.verdicts.select("table", "row", "verdict").rows():
        result.verdicts.setdefault(table, []).append((row, verdict))
    for *name, outcome, reason in run.findings[
        "table", "row", "assertion", "outcome", "reason"
    ].rows():
        assert tuple(name) not in result.findings, f"{name} is found twice"
        result.findings[tuple(name)] = (outcome, reason)
    for decision in case.book.get("decisions", {}).values():
        outputs = run.outputs.filter(pl.col("table") == decision["for"])
        for name in decision["rows"][0]["then"]:
            result.outputs[decision["for"], name] = outputs[name].to_list()
    return result


def _same_output(got, want):
    if got is None or is_unknown(want):
        return got is None and is_unknown(want)
    if isinstance(got, str) and isinstance(as_text(want), str):
        return got == as_text(want)
    if isinstance(bare(want), Fraction):
        return Fraction(Decimal(got)) == bare(want)
    return got == bare(want)


def differences(case):
    got, want = engine(case), case.reference()
    found = []
    for name in sorted(got.findings.keys() | want.findings.keys(), key=str):
        ours, theirs = (side.findings.get(name, "nothing") for side in (want, got))
        if ours != theirs:
            found.append(f"{name}: the engine finds {theirs}, the reference {ours}")
    for name, values in want.outputs.items():
        for row, (theirs, ours) in enumerate(zip(got.outputs[name], values, strict=True), 1):
            if not _same_output(theirs, ours):
                found.append(
                    f"{name}, row {row}: the engine gives {theirs!r}, the reference {ours}"
                )
    if got.verdicts != want.verdicts:
        found.append(f"verdicts: the engine gives {got.verdicts}, the reference {want.verdicts}")
    return found
