"""The page of the questions' figures."""

from __future__ import annotations

from collections.abc import Sequence

from openassert.judgment.files import Shelf
from openassert.judgment.options import ModelOptions
from openassert.judgment.standing import standing_of
from openassert.language.questions import find_question, question_files
from openassert.report.markdown import table
from openassert_evaluations.banks.describing import HEADINGS, describe
from openassert_evaluations.banks.rows import Bank
from openassert_evaluations.suites.common import Json
from openassert_evaluations.suites.running import as_markdown

_INTRODUCTION = """\
# Judgment results

`make docs` generates this page from the qualifications and the stored predictions.
[Judgments](judgments.md#measurements) gives the methods, the data's credits and the limits.

## Qualifications, on synthetic banks

The rows are model-written and model-labelled. The bound is on errors among the decided, at 99%. A
side that is not qualified shows its nearest candidate. A question without a head is left out."""
_SIDES = (
    "Question", "Side", "Backbone", "Qualified", "Decided", "Errors", "Bound", "Coverage",
    "Of the other label", "Of cannot be told", "Looks",
)  # fmt: skip


def judgments_page(suites: Sequence[Json]) -> str:
    definitions, sides = list(map(find_question, question_files())), []
    for definition in definitions:
        standing = standing_of(Shelf(definition), ModelOptions().budget)
        for side in standing.described() if standing.qualification and standing.head else ():
            sides.append(
                (
                    definition.label,
                    side["side"],
                    standing.head.facts.backbone.name.rpartition("/")[2] if standing.head else "",
                    "yes" if side["qualified"] else f"no: {side['why_not']}",
                    *(f"{side[count]:,}" for count in ("decided", "errors")),
                    f"{side['bound']:.2%}",
                    f"{side['coverage']:.1%}",
                    f"{side['opposite_decided']:.2%}",
                    f"{side['untold_decided']:.1%}",
                    str(side["looks"]),
                )
            )
    banks = [(each.label, *row) for each in definitions for row in describe(Bank.of(each))]
    parts = [
        f"{_INTRODUCTION}\n\n{table([_SIDES, *sides], '<<<<>>>>>>>')}\n",
        *map(as_markdown, suites),
        f"## The banks\n\n{table([('Question', *HEADINGS), *banks], '<<>>>>>>>>>')}\n",
    ]
    return "\n".join(parts)
