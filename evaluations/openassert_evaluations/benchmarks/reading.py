"""Times the reading of an awkward CSV beside polars' plain reading of it as text.

python -m openassert_evaluations.benchmarks.reading [ROWS ...] [--output FILE]
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import tempfile
import threading
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from decimal import Decimal
from multiprocessing import get_context
from pathlib import Path

import polars as pl
import psutil

from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import DATE, MONEY, TEXT
from openassert.records import ReadOptions, open_sources, read_table

REPEATS = 7
_TYPES = {"reference": TEXT, "supplier": TEXT, "account": TEXT, "date": DATE, "amount": MONEY}
_TABLE = TableSchema("payments", tuple(ColumnSchema(*column) for column in _TYPES.items()))


def write_export(path: Path, rows: int) -> Decimal:
    """Write synthetic payments with day-first dates and thousands separators. Return their sum."""
    number = pl.int_range(rows)

    def spread(multiplier: int, size: int) -> pl.Expr:
        return number * multiplier % 2_147_483_647 % size

    cents = spread(48_271, 5_000_000)
    whole = (cents // 100).cast(pl.String).str.replace(r"^(\d+)(\d{3})$", "${1},${2}")
    pl.select(
        reference="T" + number.cast(pl.String).str.zfill(9),
        supplier="Supplier number " + spread(16_807, 5_000).cast(pl.String),
        account=spread(69_621, 400).cast(pl.String).str.zfill(4),
        date=(spread(39_373, 365) + 20_454).cast(pl.Date).dt.strftime("%d/%m/%Y"),
        amount=whole + "." + (cents % 100).cast(pl.String).str.zfill(2),
    ).write_csv(path)
    return Decimal(pl.select(cents.sum()).item()) / 100


def as_text(path: Path) -> pl.DataFrame:
    return pl.read_csv(path, infer_schema=False)


def as_records(path: Path) -> pl.DataFrame:
    options = ReadOptions()
    return read_table(open_sources(path, options), _TABLE, options, "UTC").frame.collect()


def _seconds(read: Callable[[Path], object], path: Path) -> float:
    start = time.perf_counter()
    read(path)
    return time.perf_counter() - start


def _added_megabytes(read: Callable[[Path], object], path: Path) -> int:
    process, finished = psutil.Process(), threading.Event()
    samples = [process.memory_info().rss]

    def watch() -> None:
        while not finished.wait(0.002):
            samples.append(process.memory_info().rss)

    watcher = threading.Thread(target=watch)
    watcher.start()
    read(path)
    finished.set()
    watcher.join()
    return round((max(samples) - samples[0]) / 2**20)


def measure(rows: int, folder: Path) -> dict[str, float]:
    path = folder / "payments.csv"
    total = write_export(path, rows)
    read = as_records(path)
    if (read.height, read["amount"].sum(), read["date"].null_count()) != (rows, total, 0):
        raise SystemExit("The file was misread, so its time would mean nothing.")
    del read
    # In turns, so that a busy moment of the machine falls on both.
    pairs = [(_seconds(as_text, path), _seconds(as_records, path)) for _ in range(REPEATS)]
    plain, ours = (min(times) for times in zip(*pairs, strict=True))
    megabytes = []
    for reader in (as_text, as_records):
        with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
            megabytes.append(fresh.submit(_added_megabytes, reader, path).result())
    return {
        "rows": rows,
        "plain_seconds": round(plain, 3),
        "seconds": round(ours, 3),
        "ratio": round(ours / plain, 2),
        "plain_megabytes": megabytes[0],
        "megabytes": megabytes[1],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Time the reading of an awkward CSV.")
    parser.add_argument("rows", nargs="*", type=int, default=[500_000, 1_000_000, 4_000_000])
    parser.add_argument("--output", type=Path, help="Write the figures as JSON.")
    arguments = parser.parse_args()
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        for rows in arguments.rows:
            runs.append(measure(rows, Path(folder)))
            print(runs[-1])
    if arguments.output:
        machine = {"system": platform.system(), "cores": os.cpu_count(), "polars": pl.__version__}
        text = json.dumps({**machine, "runs": runs}, indent=1)
        arguments.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
