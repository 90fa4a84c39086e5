"""Runs a suite, or reads its stored predictions, and lays the measures out."""

from __future__ import annotations

import json
from datetime import UTC, datetime
from pathlib import Path

from openassert.errors import InputError
from openassert.report.layout import aligned
from openassert.report.markdown import table
from openassert_evaluations.corpora.provenance import source
from openassert_evaluations.suites import choices, purposes, statements, strange
from openassert_evaluations.suites.common import Json, Rows, Setting

FORMAT = 1
SUITES = {"purposes": purposes, "statements": statements, "strange": strange, "choices": choices}


def run_suite(name: str, setting: Setting) -> Json:
    identity = {"recorded": datetime.now(UTC).isoformat(timespec="seconds"), **source()}
    return {"format": FORMAT, "suite": name, "identity": identity, **SUITES[name].predict(setting)}


def stored_suite(path: Path) -> Json:
    try:
        results: Json = json.loads(path.read_bytes())
        if results["format"] != FORMAT:
            raise InputError(f"{path} has format {results['format']}. Upgrade openassert.")
        _tables(results)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{path} does not hold a suite's predictions.") from error
    return results


def _tables(results: Json) -> dict[str, Rows]:
    return dict(SUITES[results["suite"]].tables(results))


def _sides(rows: Rows) -> str:
    return "".join("<" if cell[:1].isalpha() or not at else ">" for at, cell in enumerate(rows[-1]))


def as_text(results: Json) -> list[str]:
    parts = ([title, *aligned(rows, _sides(rows)), ""] for title, rows in _tables(results).items())
    return [line for part in parts for line in part][:-1]


def as_markdown(results: Json) -> str:
    parts = (
        f"## {title}\n\n{table(rows, _sides(rows))}\n" for title, rows in _tables(results).items()
    )
    return "\n".join(parts)
