"""A workbook made ready for fastexcel, and what every format shares on the way there."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from xml.parsers import expat

import polars as pl

from openassert.errors import InputError, LimitError

MAX_UNPACKED_BYTES = 2**30
# A sheet is held as a full rectangle, however few of its cells are filled.
MAX_SHEET_CELLS = 30_000_000

# Stands for a formula that was saved without its result.
UNCALCULATED = "#UNCALCULATED!"
ERROR_CELL = (
    r"^(?:#(?:N/A|GETTING_DATA|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC|FIELD|BLOCKED"
    r"|CONNECT|BUSY|UNKNOWN|PYTHON|ERROR|UNCALCULATED)!)|Err:[0-9]{3})$"
)


@dataclass(frozen=True, eq=False)
class Prepared:
    form: str
    data: bytes
    from_1904: bool = False
    # By sheet: the rows and columns of those too large to load.
    oversized: Mapping[str, tuple[int, int]] = field(default_factory=dict)
    # By a sheet's place: the `row`, `column` and `text` of error cells that fastexcel leaves blank.
    errors: Mapping[int, pl.DataFrame] = field(default_factory=dict)
    notes: Mapping[int, tuple[str, ...]] = field(default_factory=dict)  # by a sheet's place


def damaged(name: str, cause: str = "it is cut short or damaged") -> InputError:
    return InputError(
        f"{name} cannot be read as a workbook: {cause}. Export it again, or open it in a "
        "spreadsheet program and save a copy."
    )


def locked(name: str) -> InputError:
    return InputError(f"{name} is protected by a password. Save a copy without one.")


def too_wide(name: str, extent: tuple[int, int]) -> LimitError:
    return LimitError(
        f"{name} spans {extent[0]:,} rows by {extent[1]:,} columns; the limit is "
        f"{MAX_SHEET_CELLS:,} cells. Delete any stray cell far from the table, or save it as CSV."
    )


def check_size(size: int, name: str) -> None:
    if size > MAX_UNPACKED_BYTES:
        raise LimitError(
            f"{name} unpacks to {size:,} bytes; the limit for a workbook is "
            f"{MAX_UNPACKED_BYTES:,}. Save its sheets as CSV."
        )


@contextmanager
def unpacking(name: str) -> Iterator[None]:
    try:
        yield
    # Which of these zipfile and the XML parser raise depends on the byte that is wrong.
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        NotImplementedError,
        OSError,
        OverflowError,
        SyntaxError,
        expat.ExpatError,
        ValueError,
    ) as error:
        raise damaged(name) from error


def unzip(data: bytes, name: str) -> dict[str, bytes]:
    """Return the parts that can hold cells, each checked against its checksum and stated size."""
    with unpacking(name), zipfile.ZipFile(io.BytesIO(data)) as archive:
        entries = archive.infolist()
        if any(entry.flag_bits & 1 for entry in entries):
            raise locked(name)
        check_size(sum(entry.file_size for entry in entries), name)
        parts = {}
        for entry in entries:
            path = entry.filename.replace("\\", "/")
            wanted = path.lower().endswith((".xml", ".rels", "mimetype"))
            with archive.open(entry) as part:
                parts[path] = part.read(entry.file_size + 1) if wanted else b""
        return parts


def rezip(parts: Mapping[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in parts.items():
            archive.writestr(path, content)
    return packed.getvalue()


def holds(xml: bytes, pattern: str) -> bool:
    return _text(xml).str.contains(pattern).any()


def matches(xml: bytes, pattern: str) -> pl.Series:
    return _text(xml).str.extract_all(pattern).explode().drop_nulls()


def _text(xml: bytes) -> pl.Series:
    """Hand XML to polars, whose regular expressions are many times faster than Python's."""
    valid = xml if xml.isascii() else xml.decode(errors="replace").encode()
    return pl.Series([valid]).cast(pl.String)
