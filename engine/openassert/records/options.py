"""What a caller can say about its input."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class ReadOptions:
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: str | None = None
    header_row: int | None = None  # as a spreadsheet numbers it
    mapping: Mapping[str, str] = field(default_factory=dict)  # "table.column" to a header
    sheet: str | None = None  # a workbook's sheet, by name or by number from 1
    # "table.column" to cell texts that stand for no value there, beside those that the book lists
    placeholders: Mapping[str, Sequence[str]] = field(default_factory=dict)
