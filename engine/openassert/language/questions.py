"""The definitions of the questions that a book can `ask`."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from pydantic import Field

from openassert.errors import UsageError
from openassert.language.diagnostics import listing
from openassert.language.document import Flag, Scalar, Section, Shape, Version
from openassert.language.library import versions_in
from openassert.language.source import Source
from openassert.language.validation import Faults, validate
from openassert.language.yaml_reader import read_source, read_yaml
from openassert.resources import shipped

FOLDER = "questions"
PLACEHOLDER = re.compile(r"\{(\w+)\}")
_NAME = re.compile(r"[A-Za-z_]\w*", re.ASCII)
# The other columns of a file of labelled rows.
_RESERVED = ("label", "split", "hard", "writer")


class Input(Shape):
    description: Scalar
    optional: Flag = False
    may_instruct: Flag = False  # Such text is what the question is about, not an attack on it.


class Question(Shape):
    question: Scalar
    version: Version
    wording: Scalar
    inputs: Section[Input]
    holds: Scalar
    fails: Scalar
    cannot_be_told: Scalar
    premise: Scalar | None = None
    hypothesis: Scalar | None = None
    ladder: list[Version] = Field([97, 93, 87, 80, 60])

    @property
    def templates(self) -> tuple[str, str]:
        """What the model reads, with `{input}` for each input."""
        named = " ".join(f"{name}: {{{name}}}" for name in self.inputs)
        usual = named if len(self.inputs) > 1 else named.partition(" ")[2]
        return " ".join((self.premise or usual).split()), " ".join(
            (self.hypothesis or self.holds).split()
        )


@dataclass(frozen=True)
class Definition:
    question: Question = field(compare=False)
    path: Path

    @property
    def label(self) -> str:
        return f"{self.question.question}@{self.question.version}"


def question_files(*homes: Path) -> dict[str, dict[int, Path]]:
    """Return each question's versions. One in a home's `questions/` hides a shipped one."""
    found: dict[str, dict[int, Path]] = {}
    for shelf in (shipped("questions"), *(home / FOLDER for home in reversed(homes))):
        for folder in sorted(shelf.iterdir()) if shelf.is_dir() else ():
            if versions := versions_in(folder):
                found[folder.name] = dict(sorted((found.get(folder.name, {}) | versions).items()))
    return found


def find_question(reference: str) -> Definition:
    """Find a question by `name`, `name@version`, its folder or its file."""
    name, _, version = reference.partition("@")
    known = question_files(Path())
    if name not in known and Path(reference).is_file():
        return load_question(Path(reference))
    versions = known.get(name) or versions_in(Path(reference))
    wanted = version if name in known and version else str(max(versions, default=0))
    if path := next((path for at, path in versions.items() if str(at) == wanted), None):
        return load_question(path)
    labels = [f"{name}@{at}" for name, versions in known.items() for at in versions]
    raise UsageError(
        f"There is no question `{reference[:200]}`. Choose from {listing(labels, 99)}."
    )


def load_question(path: Path) -> Definition:
    question = _parsed(read_source(path))
    place = (str(question.question), f"v{question.version}")
    if path.parent.parent.name == FOLDER and (path.parent.name, path.stem) != place:
        raise UsageError(f"{path} defines {place[0]}@{question.version}, so its path is wrong.")
    return Definition(question, path.resolve())


@lru_cache(maxsize=64)
def _parsed(source: Source) -> Question:
    faults = Faults()
    tree = read_yaml(source, faults.found)
    question = validate(Question, tree, faults)
    for name in (question.question, *question.inputs):
        if not _NAME.fullmatch(name) or name.lower() in _RESERVED:
            wanted = f"a name of letters, digits and `_`, other than {listing(_RESERVED)}"
            faults.add("bad-value", name.span, name=name, expected=wanted)
    used = {name for template in question.templates for name in PLACEHOLDER.findall(template)}
    if not used or used != set(question.inputs):
        written = question.premise or question.hypothesis or tree.key("inputs")
        wanted = "at least one input, each as {input} in the premise or hypothesis, and no other"
        faults.add("bad-value", written.span, name="a question", expected=wanted)
    if not question.ladder or max(question.ladder) > 100:
        faults.add("bad-value", tree["ladder"].span, name="ladder", expected="percentages")
    faults.stop_if_any()
    return question
