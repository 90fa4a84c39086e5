"""What a head's file says of itself, read without torch."""

from __future__ import annotations

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path

from pydantic import TypeAdapter

from openassert.errors import UsageError
from openassert.judgment.weights import Pin

FORMAT = 1
_LENGTH_BYTES = 8


@dataclass(frozen=True)
class HeadFacts:
    question: str
    labels: tuple[str, ...]
    backbone: Pin
    wording: str  # these two are digests
    construction: str
    rows: int
    validation_accuracy: float
    format: int = FORMAT


@dataclass(frozen=True)
class HeadFile:
    path: Path
    sha256: str
    facts: HeadFacts


def open_head(path: Path) -> HeadFile:
    content = path.read_bytes()
    try:
        end = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES], "little")
        written = json.loads(json.loads(content[_LENGTH_BYTES:end])["__metadata__"]["openassert"])
        if written["format"] != FORMAT:
            raise UsageError(f"{path} has format {written['format']}. Upgrade openassert.")
        facts = TypeAdapter(HeadFacts).validate_python(written)
    except (ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{path} is damaged, or is not a head.") from error
    return HeadFile(path, hashlib.sha256(content).hexdigest(), facts)
