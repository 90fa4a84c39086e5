"""Times `oa check` on each use case's corpus, beside polars' plain reading of the same files.

python -m openassert_evaluations.benchmarks.books FOLDER [ITEMS ...] [--output FILE]

Corpora and figures are kept in the folder, so an interrupted run goes on where it stopped.
"""

from __future__ import annotations

import argparse
import json
import os
import platform
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import polars as pl
import psutil

from openassert_generators.corpus import USE_CASES

_OA = (sys.executable, "-m", "openassert")
_READ = "import sys, polars; frames = [polars.read_parquet(path) for path in sys.argv[1:]]"


def _cost(*command: str | Path) -> dict[str, float]:
    start, peak, processor = time.perf_counter(), 0, 0.0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak, processor = max(peak, process.memory_info().rss), sum(process.cpu_times()[:2])
        time.sleep(0.01)
    if process.returncode:
        raise SystemExit(f"This failed: {' '.join(map(str, command))}")
    seconds = round(time.perf_counter() - start, 1)
    return {"seconds": seconds, "cpu_seconds": round(processor, 1), "megabytes": peak >> 20}


def measure(use_case: str, items: int, folder: Path) -> dict[str, Any]:
    corpus = folder / f"{use_case}-{items}"
    if not (corpus / "corpus.json").exists():
        options = ("--items", str(items), "--format", "parquet", "--out", corpus)
        _cost(*_OA, "generate", use_case, *options)
    files = sorted((corpus / "records").iterdir())
    check = ("check", corpus / "records", "--book", use_case, "--backend", "none")
    cost = _cost(*_OA, *check, "--out", folder / "run")
    labels = pl.read_csv(corpus / "labels.csv", infer_schema=False)
    checked = labels.join(pl.read_parquet(folder / "run/verdicts.parquet"), ["table", "key"])
    wrong = pl.when(pl.col("breaks").is_null()).then(pl.lit("false")).otherwise(pl.lit("true"))
    return {
        "use_case": use_case,
        "items": checked.height,
        "rows": sum(pl.scan_parquet(file).select(pl.len()).collect().item() for file in files),
        "wrong_verdicts": checked.filter(pl.col("verdict") == wrong).height,
        "check": cost,
        "plain_reading": _cost(sys.executable, "-c", _READ, *files),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Time each book on large corpora.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("items", nargs="*", type=int, default=[100_000, 1_000_000])
    parser.add_argument("--output", type=Path, help="Write the figures as JSON.")
    arguments, runs = parser.parse_args(), []
    for use_case in USE_CASES:
        for items in arguments.items:
            kept = arguments.folder / f"{use_case}-{items}.json"
            if not kept.exists():
                kept.write_text(json.dumps(measure(use_case, items, arguments.folder)), "utf-8")
            runs.append(json.loads(kept.read_text("utf-8")))
            print(runs[-1], flush=True)
    if arguments.output:
        machine = {"system": platform.system(), "cores": os.cpu_count(), "polars": pl.__version__}
        text = json.dumps({**machine, "runs": runs}, indent=1)
        arguments.output.write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
