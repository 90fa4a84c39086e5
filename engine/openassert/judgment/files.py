"""Where a question's head, qualification and scores lie."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from openassert.language.questions import Definition

HEAD, QUALIFICATION, SCORES = "head.safetensors", "qualification.json", "scores.csv"


@dataclass(frozen=True)
class Shelf:
    """A question's files: those in a folder of qualifications, else those beside its definition."""

    definition: Definition
    qualifications: str | Path | None = None

    def place(self, kind: str) -> Path:
        """Return where such a file is written."""
        question, folder = self.definition.question, self.definition.path.parent
        if self.qualifications is not None:
            folder = Path(self.qualifications)
            # The folder may be that of this one question.
            folder = folder if folder.name == question.question else folder / question.question
        return folder / f"v{question.version}.{kind}"

    def find(self, kind: str) -> Path | None:
        places = (self.place(kind), Shelf(self.definition).place(kind))
        return next((path for path in places if path.is_file()), None)


def write_whole(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_name(f".{path.name}.part")
    unfinished.write_bytes(content)
    unfinished.replace(path)
