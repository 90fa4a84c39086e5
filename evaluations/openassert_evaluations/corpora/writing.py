"""Writes a corpus as the ordinary files that a user would hold."""

from __future__ import annotations

import json
from pathlib import Path
from typing import Literal

import polars as pl

from openassert.errors import UsageError
from openassert_generators.corpus import Corpus

Format = Literal["csv", "parquet", "jsonl"]
RECORDS = "records"  # A folder of their own, since `oa check` would read the labels too.
_CENTS = pl.Decimal(18, 2)


def require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UsageError(f"{folder} is not an empty folder. Choose another with --out.")


def file_name(name: str, table: pl.DataFrame, format_: Format) -> str:
    """JSON Lines cannot name the columns of a table without rows."""
    return f"{name}.{'csv' if format_ == 'jsonl' and table.is_empty() else format_}"


def write_corpus(corpus: Corpus, folder: Path, format_: Format) -> None:
    require_empty(folder)
    (folder / RECORDS).mkdir(parents=True)
    for name, table in corpus.tables.items():
        frame, path = _in_cents(table), folder / RECORDS / file_name(name, table, format_)
        if format_ == "parquet":
            frame.write_parquet(path)
        elif path.suffix == ".jsonl":
            frame.write_ndjson(path)
        else:
            _with_lists_as_json(frame).write_csv(path, datetime_format="%Y-%m-%dT%H:%M:%S%.fZ")
    joined = pl.col(pl.List(pl.String)).list.join(" ").replace("", None)
    corpus.labels.with_columns(joined).write_csv(folder / "labels.csv")
    about = {
        "format": 1,
        "synthetic": True,
        "use_case": corpus.use_case,
        "split": corpus.split.name,
        "items": corpus.labels.height,
        "sha256": corpus.sha256,
    }
    (folder / "corpus.json").write_text(json.dumps(about, indent=1) + "\n", encoding="utf-8")


def _in_cents(table: pl.DataFrame) -> pl.DataFrame:
    decimals = (column for column in table.get_columns() if column.dtype.is_decimal())
    return table.with_columns(
        column.cast(_CENTS) for column in decimals if (column.cast(_CENTS) == column).all()
    )


def _with_lists_as_json(table: pl.DataFrame) -> pl.DataFrame:
    return table.with_columns(
        pl.struct(x=name)
        .struct.json_encode()
        .str.slice(len('{"x":'))
        .str.head(-1)
        .replace("null", None)
        .alias(name)
        for name, dtype in table.schema.items()
        if isinstance(dtype, pl.List)
    )
