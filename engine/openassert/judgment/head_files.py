"""What a head's file says of itself, read without torch."""

from __future__ import annotations

import hashlib
import json
import struct
from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter

from openassert.errors import UsageError
from openassert.judgment.weights import Pin

FORMAT = 1
_LENGTH_BYTES = 8


@dataclass(frozen=True)
class Recipe:
    """How a head is made."""

    layers: int = 0  # it reads only the lowest so many; 0 for all
    adapter_epochs: int = 0
    adapter_layers: int = 0  # it adapts only the highest so many of those; 0 for all
    untold_weight: float = 1  # multiplies the odds that a text cannot be told


@dataclass(frozen=True)
class HeadFacts:
    question: str
    labels: tuple[str, ...]
    backbone: Pin
    wording: str  # these two are digests
    construction: str
    rows: int
    validation_accuracy: float
    recipe: Recipe = Recipe()
    format: int = FORMAT


@dataclass(frozen=True)
class HeadFile:
    path: Path
    sha256: str
    facts: HeadFacts
    trained_on: Collection[int] = field(repr=False)  # the marks of its texts


def open_head(path: Path) -> HeadFile:
    content = path.read_bytes()
    try:
        end = _LENGTH_BYTES + int.from_bytes(content[:_LENGTH_BYTES], "little")
        header = json.loads(content[_LENGTH_BYTES:end])
        written = json.loads(header["__metadata__"]["openassert"])
        if written["format"] != FORMAT:
            raise UsageError(f"{path} has format {written['format']}. Upgrade openassert.")
        facts = TypeAdapter(HeadFacts).validate_python(written)
        start, stop = header["trained_on"]["data_offsets"]
        marks = struct.unpack_from(f"<{(stop - start) // 8}q", content, end + start)
    except (ValueError, KeyError, TypeError, struct.error) as error:
        raise UsageError(f"{path} is damaged, or is not a head.") from error
    return HeadFile(path, hashlib.sha256(content).hexdigest(), facts, marks)
