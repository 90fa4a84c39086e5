"""The definitions of the questions that a book can `ask`."""

from __future__ import annotations

from functools import cache
from pathlib import Path

from openassert.errors import UsageError
from openassert.language.diagnostics import listing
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
    return _read(versions_in(shipped("questions") / name)[version], f"{name}@{version}")


def find_question(reference: str) -> tuple[Question, Path]:
    """Return the newest version of a question given by name or by folder, and that folder."""
    is_shipped = reference in question_versions()
    folder = shipped("questions") / reference if is_shipped else Path(reference)
    if not (versions := versions_in(folder)):
        known = listing(question_versions(), 99)
        raise UsageError(f"`{reference}` is no folder with a v1.yaml, and none of {known}.")
    path = versions[max(versions)]
    return _read(path, str(path)), folder


def _read(path: Path, name: str) -> Question:
    faults = Faults()
    question = validate(Question, read_yaml(read_source(path, name), faults.found), faults)
    faults.stop_if_any()
    return question
