"""Prepares XLS: checks that it is whole and not encrypted, and finds its error cells."""

import re
import struct
from collections.abc import Iterator

import polars as pl

from openassert.errors import InputError
from openassert.records.formats.workbooks.compound import Compound
from openassert.records.formats.workbooks.prepared import Prepared, damaged, locked, unpacking

# The kinds of record, as [MS-XLS] numbers them.
_EOF, _DATE_1904, _FILE_PASS, _BOUND_SHEET = 0x0A, 0x22, 0x2F, 0x85
_ERRORS = {
    "00": "#NULL!",
    "07": "#DIV/0!",
    "0f": "#VALUE!",
    "17": "#REF!",
    "1d": "#NAME?",
    "24": "#NUM!",
    "2a": "#N/A",
    "2b": "#GETTING_DATA",
}
_CODE = rb"([\x00\x07\x0f\x17\x1d\x24\x2a\x2b])"
# BoolErr and Formula records that hold an error, each with its row, column and code.
_ERROR_RECORDS = (
    re.compile(rb"\x05\x02\x08\x00(...)\x00.." + _CODE + rb"\x01", re.DOTALL),
    re.compile(rb"\x06\x00..(...)\x00..\x02." + _CODE + rb"...\xff\xff", re.DOTALL),
)
_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)
# Formula, MulRk, LabelSst, Number, Label, BoolErr and RK, and any of them past the last column.
_CELL_KINDS = (0x06, 0xBD, 0xFD, 0x203, 0x204, 0x205, 0x27E)
_FAR_CELL = re.compile(
    rb"(?:\xfd\x00\x0a|\x03\x02\x0e|\x05\x02\x08|\x7e\x02\x0a"
    rb"|[\x06\xbd]\x00.|\x04\x02.)\x00...[^\x00]",
    re.DOTALL,
)
_MAX_ROWS, _MAX_COLUMNS = 65_536, 256


def prepare_xls(data: bytes, name: str) -> Prepared:
    try:
        with unpacking(name):
            stream = _workbook_stream(Compound(data), name)
            records = list(_records(stream, 0))
            if any(kind == _FILE_PASS for kind, _ in records):
                raise locked(name)
            starts = [struct.unpack_from("<I", body)[0] for k, body in records if k == _BOUND_SHEET]
            errors = {}
            for place, start in enumerate(starts):
                end = min((other for other in starts if other > start), default=len(stream))
                _check_sheet(stream[start:end], name)
                errors[place] = _error_cells(stream[start:end])
    except struct.error as error:
        raise damaged(name) from error
    return Prepared("xls", data, (_DATE_1904, b"\x01\x00") in records, errors=errors)


def _workbook_stream(container: Compound, name: str) -> bytes:
    if "encryptedpackage" in container.streams:
        raise locked(name)
    for stream in ("workbook", "book"):
        if stream in container.streams:
            return container.read(stream)
    raise InputError(f"{name} is an Office document, but not a workbook. Export the data as CSV.")


def _records(stream: bytes, at: int) -> Iterator[tuple[int, bytes]]:
    kind = None
    while kind != _EOF:
        kind, size = struct.unpack_from("<2H", stream, at)
        yield kind, stream[at + 4 : at + 4 + size]
        at += 4 + size


def _check_sheet(sheet: bytes, name: str) -> None:
    """Refuse what would lose rows in silence, or have memory reserved for billions of cells."""
    if not sheet.startswith(b"\x09\x08") or b"\x0a\x00\x00\x00" not in sheet:
        raise damaged(name)
    if declared := _DIMENSIONS.search(sheet):
        top, bottom, _, right = struct.unpack("<2I2H", declared[1])
        if max(top, bottom) > _MAX_ROWS + 1 or right > _MAX_COLUMNS + 1:
            raise damaged(name, "a sheet claims more rows or columns than XLS can hold")
    # The look of a record can deceive, so only a walk from the start convicts.
    if _FAR_CELL.search(sheet) and any(
        kind in _CELL_KINDS and body[3] for kind, body in _records(sheet, 0)
    ):
        raise damaged(name, "a cell lies past the last column that XLS can hold")


def _error_cells(sheet: bytes) -> pl.DataFrame:
    """Find records by their look. A chance match counts only if it names a blank cell."""
    found = [match for record in _ERROR_RECORDS for match in record.findall(sheet)]
    cells = pl.DataFrame(found, schema={"at": pl.Binary, "code": pl.Binary}, orient="row")

    def byte(place: int) -> pl.Expr:
        return pl.col("at").bin.encode("hex").str.slice(place * 2, 2).str.to_integer(base=16)

    return cells.select(
        row=byte(0) + byte(1) * 256,
        column=byte(2),
        text=pl.col("code").bin.encode("hex").replace(_ERRORS),
    )
