"""Tells a file's format from its first bytes and its name, and opens it."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from openassert.errors import InputError, UsageError
from openassert.records.faults import blamed_on
from openassert.records.formats.compressed import GZIP_MAGIC, gunzip, without_gz
from openassert.records.formats.decoding import to_utf8
from openassert.records.formats.delimited import open_delimited
from openassert.records.formats.frames import open_scan
from openassert.records.formats.json_records import open_json
from openassert.records.formats.workbooks.compound import MAGIC
from openassert.records.options import ReadOptions
from openassert.records.source import Opened, Source

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_PARQUET_SUFFIXES = {".parquet", ".pq"}
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
DATA_SUFFIXES = {".csv", ".tsv", ".txt", *_PARQUET_SUFFIXES, *_JSON_SUFFIXES, *WORKBOOK_SUFFIXES}

_WORKBOOK_STARTS = (MAGIC, b"PK\x03\x04")
_PARQUET_START = b"PAR1\x15"
_REFUSED_STARTS = {
    b"\xfd7zXZ": "is compressed with xz, which is not read. Unpack it first.",
    b"\x28\xb5\x2f\xfd": "is compressed with Zstandard, which is not read. Unpack it first.",
    b"%PDF-": "is a PDF document, not a table. Export the data as CSV.",
}
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"')
_MARKUP_START = re.compile(
    rb"\s*(<(\?xml|!doctype|html|head|meta|style|body|div|table|workbook)\b|<!--|mime-version:)",
    re.IGNORECASE,
)


def open_file(path: Path, options: ReadOptions, sheet: str | None = None) -> list[Source]:
    """Return one source, or one for each sheet of a workbook. `sheet` outranks the option."""
    name = str(path)
    with blamed_on(name):
        if not path.is_file():
            raise InputError(f"{name} is not a regular file. Save its data to a file first.")
        with path.open("rb") as file:
            start = file.read(8)
        if not start:
            raise InputError(f"{name} is empty.")
        for magic, refusal in _REFUSED_STARTS.items():
            if start.startswith(magic):
                raise InputError(f"{name} {refusal}")
        if start.startswith(_WORKBOOK_STARTS):
            # Imported here, since fastexcel is slow to load where pyarrow is installed.
            from openassert.records.formats.workbooks.sheets import open_workbook

            return open_workbook(path, options.sheet if sheet is None else sheet, options)
        if sheet is not None:
            raise UsageError(f'{name} is not a workbook, so it has no sheet "{sheet}".')
        if start.startswith(GZIP_MAGIC):
            opened = _open_gzip(path, options)
        elif path.suffix.lower() in _PARQUET_SUFFIXES or start.startswith(_PARQUET_START):
            opened = _open_parquet(path)
        else:
            opened = _open_text(path, path.read_bytes(), options)
        return [Source(path.name, path, None, opened)]


def _open_gzip(path: Path, options: ReadOptions) -> Opened:
    data = gunzip(path)
    is_tar = data[257:263] in (b"ustar\0", b"ustar ") and b"\0" in data[:100]
    if is_tar or data.startswith((*_WORKBOOK_STARTS, _PARQUET_START, GZIP_MAGIC, *_REFUSED_STARTS)):
        raise InputError(f"{path} holds no text, and only text is read from gzip. Unpack it first.")
    opened = _open_text(path, data, options)
    return replace(opened, layout={**opened.layout, "compression": "gzip"})


def _open_parquet(path: Path) -> Opened:
    try:
        frame = pl.scan_parquet(path.absolute(), glob=False, hive_partitioning=False)
        return open_scan(frame, "parquet")
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(
            f"{path} is not a whole Parquet file: it is cut short, damaged or of another format."
        ) from error


def _open_text(path: Path, data: bytes, options: ReadOptions) -> Opened:
    name, suffix = str(path), without_gz(path).suffix.lower()
    text = to_utf8(data, name, options.encoding)
    if not text.data or text.data.isspace():
        raise InputError(f"{name} is empty.")
    if _MARKUP_START.match(text.data):
        if suffix in WORKBOOK_SUFFIXES:
            raise InputError(
                f"{name} is named like a workbook, but holds HTML or XML. "
                "Open it in a spreadsheet program and save it as XLSX or CSV."
            )
        raise InputError(f"{name} holds HTML or XML, not a table. Export the data as CSV.")
    if suffix in _JSON_SUFFIXES or _JSON_START.match(text.data):
        opened = open_json(text.data, name)
    else:
        opened = open_delimited(text.data, name, options.header_row)
    layout = {**opened.layout, "encoding": text.encoding}
    return replace(opened, layout=layout, notes=(*text.notes, *opened.notes))
