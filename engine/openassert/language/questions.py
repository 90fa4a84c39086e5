"""The definitions of the questions that a book can `ask`."""

from __future__ import annotations

from functools import cache

from openassert.language.document import Flag, Scalar, Section, Shape, Version
from openassert.language.library import versions_in
from openassert.language.validation import Faults, validate
from openassert.language.yaml_reader import read_source, read_yaml
from openassert.resources import shipped


class Input(Shape):
    description: Scalar
    optional: Flag = False


class Question(Shape):
    question: Scalar
    version: Version
    wording: Scalar
    inputs: Section[Input]
    holds: Scalar
    fails: Scalar
    cannot_be_told: Scalar


@cache
def question_versions() -> dict[str, list[int]]:
    folders = sorted(shipped("questions").iterdir())
    return {folder.name: list(found) for folder in folders if (found := versions_in(folder))}


@cache
def load_question(name: str, version: int) -> Question:
    faults = Faults()
    source = read_source(versions_in(shipped("questions") / name)[version], f"{name}@{version}")
    question = validate(Question, read_yaml(source, faults.found), faults)
    faults.stop_if_any()
    return question
