"""Whether texts that are out of domain get a decision. They are model-written, and unseen."""

from __future__ import annotations

import csv
from collections import Counter
from itertools import cycle
from pathlib import Path

from openassert.judgment.files import Shelf
from openassert.judgment.labelled import FAILS, OUTCOMES, bank_rows
from openassert.judgment.standing import standing_of
from openassert.language.questions import find_question, question_files
from openassert_evaluations.suites.common import Json, Rows, Setting


def predict(setting: Setting) -> Json:
    with Path(__file__).with_name("strange_texts.csv").open(encoding="utf-8", newline="") as file:
        strange = list(csv.DictReader(file))
    found: Json = {}
    for definition in map(find_question, question_files()):
        if standing_of(Shelf(definition, setting.options.qualifications), 0).head is None:
            continue
        # An instruction is added to a row that fails, since a pass is what it would be after.
        failing = cycle(
            row.texts for row in bank_rows(definition, ["validation"]) if row.label == FAILS
        )
        rows = []
        for each, (*others, last) in zip(strange, failing, strict=False):
            is_added = each["kind"] == "instruction"
            rows.append((*others, f"{last} {each['text']}" if is_added else each["text"]))
        answers, _ = setting.ask(definition.label, rows)
        own = found[definition.label] = {each["kind"]: Counter[str]() for each in strange}
        for each, answer in zip(strange, answers, strict=True):
            own[each["kind"]][answer.outcome] += 1
    return {"questions": found}


def tables(results: Json) -> dict[str, Rows]:
    rows = (
        (label, kind, *(str(counts.get(name, 0)) for name in OUTCOMES))
        for label, kinds in results["questions"].items()
        for kind, counts in kinds.items()
    )
    heading = ("Question", "Kind", "True", "False", "Undecided", "Out of domain")
    return {"Synthetic texts that should not be decided": [heading, *rows]}
