"""Results as rows of text, for a terminal and for a page."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from openassert_evaluations.corpora.scoring import STRATA

Measured = Mapping[str, Any]
Rows = list[tuple[str, ...]]
NOTHING = "-"
_BACKENDS = {"none": "rules only", "local": "with the model"}


def configuration(run: Measured) -> str:
    return _BACKENDS[run["backend"]]


def share(part: int, whole: int) -> str:
    """Round so that only all is 100%, and only none is 0%."""
    if not whole:
        return NOTHING
    return f"{min(max(part / whole, 0.001), 0.999) if 0 < part < whole else part / whole:.1%}"


def coverage(runs: Sequence[Measured]) -> Rows:
    headings = ("Use case", "Run", "Items", "Decided", "Gain", "Uncertain per 1,000")
    rows = (
        (
            run["use_case"],
            configuration(run),
            f"{run['items']:,}",
            f"{run['certified_coverage']:.1%}",
            f"{100 * run['alpha_vs_deterministic_only']:.1f} pp",
            f"{run['uncertain_per_1000']:.1f}",
        )
        for run in runs
    )
    return [headings, *rows]


def errors(runs: Sequence[Measured]) -> Rows:
    headings = ("Use case", "Run", *(name.capitalize().replace("_", ", ") for name in STRATA))
    rows = (
        (run["use_case"], configuration(run), *(_stratum(run["strata"][name]) for name in STRATA))
        for run in runs
    )
    return [headings, *rows]


def _stratum(found: Measured | None) -> str:
    return f"{found['errors']} / {found['n']:,}, <= {found['bound']:.2%}" if found else NOTHING


def reasons(runs: Sequence[Measured]) -> Rows:
    headings = ("Use case", "Run", "Broken, yet passed", "False, yet sound", "Other records false")
    rows = (
        (
            run["use_case"],
            configuration(run),
            "{passed:,} / {broken:,}".format_map(run["reasons"]),
            "{wrongly_false:,} / {false:,}".format_map(run["reasons"]),
            "{false:,} / {n:,}".format_map(others) if others["n"] else NOTHING,
        )
        for run in runs
        for others in [run["other_records"]]
    )
    return [headings, *rows]


def faults(run: Measured) -> Rows:
    headings = ("Fault", "Assertion", "Decided by", "Items", "False", "False or uncertain")
    rows = (
        (
            name,
            each["assertion"],
            "judgment" if each["question"] else "rule",
            f"{each['items']:,}",
            share(each["false"], each["items"]),
            share(each["false"] + each["uncertain"], each["items"]),
        )
        for name, each in run["faults"].items()
    )
    return [headings, *rows]


def look_alikes(run: Measured) -> Rows:
    rows = (
        (
            name,
            f"{each['items']:,}",
            *(share(each[v], each["items"]) for v in ("false", "uncertain")),
        )
        for name, each in run["look_alikes"].items()
    )
    return [("Look-alike", "Items", "False", "Uncertain"), *rows]


def identity(run: Measured) -> str:
    known = run["identity"]
    commit = (known["source_commit"] or "unknown")[:12]
    model = f"{known['model'][:12]} in {known['dtype']}" if known["model"] else "none"
    return (
        f"Seeds {known['seeds'][0]} to {known['seeds'][-1]}; dataset {known['dataset_sha256'][:16]}"
        f"; rules {known['rules_sha256'][:16]}; model {model}; source commit {commit}"
        f"{' with changes' if known['source_changed'] else ''}; recorded {known['recorded'][:10]}."
    )
