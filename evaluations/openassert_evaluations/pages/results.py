"""The page of evaluation results."""

from __future__ import annotations

from openassert.report.markdown import table
from openassert_evaluations.corpora import tables

_INTRODUCTION = """\
# Evaluation results

**The corpora are synthetic.** Generators by the books' own authors build the records and inject the
faults, and their free text is model-written and model-labelled. These figures measure agreement
with that constructed truth, and not accuracy on anyone's real records. The corpora reuse the
texts that the model was qualified on, so its error rates here are no second measurement.

`oa eval --split {split} --page FILE` generates this page. A dash is an empty group, and never zero
errors."""


def results_page(results: tables.Measured) -> str:
    runs = results["runs"]
    parts = [
        _INTRODUCTION.format_map(results),
        "## Coverage",
        "The share of items with a true or false verdict, and the model's gain over rules alone.",
        table(tables.coverage(runs), "<<>>>>"),
        "## Wrong verdicts",
        "Errors out of the decided items, with a one-sided 95% Clopper-Pearson bound. A false "
        "verdict\nthat has only wrong reasons is an error.",
        table(tables.errors(runs), "<<>>>>"),
        "## Wrong reasons",
        "Broken assertions that came out true, false assertions that were not broken, and false\n"
        "verdicts on the valid records around the items.",
        table(tables.reasons(runs), "<<>>>"),
    ]
    for run in runs:
        parts += [
            f"## {run['use_case']}, {tables.configuration(run)}",
            tables.identity(run),
            "A fault counts as false or uncertain only by the assertion that it broke.",
            table(tables.faults(run), "<<<>>>"),
            table(tables.look_alikes(run), "<>>>"),
        ]
    return "\n\n".join(parts) + "\n"
