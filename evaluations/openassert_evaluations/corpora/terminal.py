"""What `oa eval` prints."""

from __future__ import annotations

from openassert.report.layout import aligned, wrapped
from openassert_evaluations.corpora import tables


def summarise(results: tables.Measured) -> list[str]:
    runs, lines = results["runs"], []
    for run in runs:
        lines += [f"{run['use_case']}, {tables.configuration(run)}"]
        lines += [*wrapped(tables.identity(run), 2, 0), ""]
        lines += [*aligned(tables.faults(run), "<<<>>>"), ""]
        lines += [*aligned(tables.look_alikes(run), "<>>>"), ""]
    return [
        *lines,
        "Assertions whose outcome is not the label's, out of all",
        *aligned(tables.reasons(runs), "<<>>>"),
        "",
        "Wrong verdicts, out of those decided, with a one-sided 95% bound",
        *aligned(tables.errors(runs), "<<>>>>"),
        "",
        f"Decided coverage on the {results['split']} split",
        *aligned(tables.coverage(runs), "<<>>>>"),
        "",
        *wrapped(f"On rules alone. {results['unavailable']}" if results["unavailable"] else ""),
        "The corpora are synthetic: this is agreement with a constructed truth, not real data.",
    ]
