"""Tells a file's format from its first bytes and its name, and opens it."""

import re
from dataclasses import replace
from pathlib import Path

import polars as pl

from openassert.errors import InputError
from openassert.records.faults import blamed_on
from openassert.records.formats.decoding import to_utf8
from openassert.records.formats.delimited import open_delimited
from openassert.records.formats.frames import open_scan
from openassert.records.formats.json_records import open_json
from openassert.records.options import ReadOptions
from openassert.records.source import Opened

WORKBOOK_SUFFIXES = {".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
_PARQUET_SUFFIXES = {".parquet", ".pq"}
_JSON_SUFFIXES = {".json", ".jsonl", ".ndjson"}
DATA_SUFFIXES = {".csv", ".tsv", ".txt", *_PARQUET_SUFFIXES, *_JSON_SUFFIXES, *WORKBOOK_SUFFIXES}

_SAVE_AS_CSV = "is a workbook, and workbooks are not read yet. Save the sheet as CSV."
_REFUSED_STARTS = {
    b"\xd0\xcf\x11\xe0": _SAVE_AS_CSV,
    b"PK\x03\x04": "is a workbook or a zip archive, which are not read yet. Save the data as CSV.",
    b"\x1f\x8b": "is compressed with gzip, which is not read yet. Unpack it first.",
    b"%PDF-": "is a PDF document, not a table. Export the data as CSV.",
}
_JSON_START = re.compile(rb'\s*(\[\s*)?\{\s*"')
_MARKUP_START = re.compile(rb"\s*<(\?xml|!doctype|html|table)", re.IGNORECASE)


def open_file(path: Path, options: ReadOptions) -> Opened:
    name, suffix = str(path), path.suffix.lower()
    if suffix in WORKBOOK_SUFFIXES:
        raise InputError(f"{name} {_SAVE_AS_CSV}")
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
        if suffix in _PARQUET_SUFFIXES or start.startswith(b"PAR1\x15"):
            return _open_parquet(path)
        return _open_text(path, options)


def _open_parquet(path: Path) -> Opened:
    try:
        frame = pl.scan_parquet(path.absolute(), glob=False, hive_partitioning=False)
        return open_scan(frame, "parquet")
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
        raise InputError(
            f"{path} is not a whole Parquet file: it is cut short, damaged or of another format."
        ) from error


def _open_text(path: Path, options: ReadOptions) -> Opened:
    name = str(path)
    text = to_utf8(path.read_bytes(), name, options.encoding)
    if not text.data or text.data.isspace():
        raise InputError(f"{name} is empty.")
    if _MARKUP_START.match(text.data):
        raise InputError(f"{name} holds HTML or XML, not a table. Export the data as CSV.")
    if path.suffix.lower() in _JSON_SUFFIXES or _JSON_START.match(text.data):
        opened = open_json(text.data, name)
    else:
        opened = open_delimited(text.data, name, options.header_row)
    layout = {**opened.layout, "encoding": text.encoding}
    return replace(opened, layout=layout, notes=(*text.notes, *opened.notes))
