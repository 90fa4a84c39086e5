"""What the suites share."""

from __future__ import annotations

import gzip
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from openassert.errors import InputError, UsageError
from openassert.judgment.judge import Answer, Judge
from openassert.judgment.options import ModelOptions
from openassert.judgment.texts import Texts
from openassert.language.questions import find_question
from openassert.language.reasons import Reason
from openassert.run.progress import Progress

Json = dict[str, Any]
Rows = list[tuple[str, ...]]


@dataclass(frozen=True)
class Setting:
    data: Path | None
    options: ModelOptions
    progress: Progress

    def file(self, name: str) -> Path:
        if self.data is None or not (self.data / name).is_file():
            raise InputError(f"This suite needs --data, a folder that holds {name}.")
        return self.data / name

    def lines(self, name: str) -> list[Json]:
        content = self.file(name).read_bytes()
        content = gzip.decompress(content) if name.endswith(".gz") else content
        return [json.loads(line) for line in content.splitlines() if line.strip()]

    def ask(self, question: str, rows: Sequence[Texts]) -> tuple[list[Answer], Json]:
        """Answer as a run would, and return what a run would say of the question."""
        judge, definition = Judge(self.options, self.progress), find_question(question)
        answers = judge.answer(definition, lambda: rows)
        if isinstance(answers, Reason):
            why = judge.unavailable or "See `oa questions`, and use the local backend."
            raise UsageError(f"{definition.label} cannot be asked. {why}")
        facts = judge.questions[definition.label]
        return answers, {name: facts.get(name) for name in ("backbone", "head", "drift")}
