"""`oa train`: a question's head, from labelled rows and examples of what is out of domain."""

from __future__ import annotations

import csv
import random
import shutil
from collections.abc import Iterator, Sequence

from openassert.judgment import backbone as backbones
from openassert.judgment import texts
from openassert.judgment.files import HEAD, Shelf
from openassert.judgment.fitting import Report
from openassert.judgment.head_files import HeadFacts, HeadFile, Recipe, open_head
from openassert.judgment.heads import Head, load_head
from openassert.judgment.labelled import (
    OUT_OF_DOMAIN,
    SIDES,
    UNTOLD,
    Labelled,
)
from openassert.judgment.options import ModelOptions
from openassert.judgment.training import Example, train_head
from openassert.judgment.weights import locate, pin_named
from openassert.language.questions import Question
from openassert.resources import shipped

LABELS = (*SIDES, UNTOLD, OUT_OF_DOMAIN)


def teach(
    shelf: Shelf,
    train: Sequence[Labelled],
    validation: Sequence[Labelled],
    options: ModelOptions,
    report: Report,
    recipe: Recipe,
    earlier: HeadFile | None,
) -> HeadFile:
    """Write a head. With no recipe of its own, it reads the backbone as an earlier head does."""
    question = shelf.definition.question
    pin = earlier.facts.backbone if earlier and not options.model else pin_named(options.model)
    report("Loading the backbone", 0, 1)
    backbone = backbones.load(*locate(pin), options.device)
    base: Head | None = None
    if earlier and earlier.facts.backbone.sha256 == backbone.pin.sha256 and recipe == Recipe():
        base = load_head(earlier)
    digests = texts.wording_digest(question), texts.construction_digest(question)
    facts = HeadFacts(shelf.definition.label, LABELS, backbone.pin, *digests, 0, 0, recipe)
    own, held = (
        [Example(texts.pair(question, row.texts), row.label, row.texts) for row in rows]
        for rows in (train, validation)
    )
    own += (
        Example(texts.pair(question, strange), OUT_OF_DOMAIN, ())
        for strange in _out_of_domain(question, train)
    )
    head = train_head(backbone, facts, own, held, report, base)
    if (path := shelf.place(HEAD)).exists():
        shutil.copyfile(path, path.with_name(f"{path.name}.previous"))
    head.save(path)
    return open_head(path)


def _out_of_domain(question: Question, rows: Sequence[Labelled]) -> Iterator[texts.Texts]:
    """Put other languages and gibberish in the place of inputs, and instructions beside them."""
    with (shipped("questions") / "out_of_domain.csv").open(encoding="utf-8", newline="") as file:
        strange = list(csv.DictReader(file))
    chance, inputs = random.Random(0), list(question.inputs.values())
    for each in strange:
        given, at = list(chance.choice(rows).texts), chance.randrange(len(inputs))
        if each["kind"] != "instruction":
            given[at] = each["text"]
            yield tuple(given)
            if len(inputs) > 1:  # Not one text in each: a head would learn that copies are strange.
                alike = [other["text"] for other in strange if other["kind"] == each["kind"]]
                yield tuple(chance.sample(alike, len(inputs)))
        elif not inputs[at].may_instruct:
            for parts in ((given[at], each["text"]), (each["text"], chance.choice(rows).texts[at])):
                yield (*given[:at], " ".join(parts), *given[at + 1 :])
