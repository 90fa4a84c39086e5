"""A corpus: the worlds of one use case and split, as frames with their labels."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from importlib import import_module
from itertools import count
from pathlib import Path

import polars as pl

from openassert_generators.banks import Banks
from openassert_generators.splits import Split
from openassert_generators.world import Record, Table, World

# Each use case's generator, as a module and its class. A name's newest version comes last.
_GENERATORS = {
    "agent-actions@1": ("agent_actions", "AgentActions"),
    "ai-output-verification@1": ("ai_output", "AiOutput"),
    "contract-compliance@1": ("contract_compliance", "ContractCompliance"),
    "financial-audit@1": ("financial_audit", "FinancialAudit"),
    "insurance-claims@1": ("insurance_claims", "InsuranceClaims"),
}
USE_CASES = tuple(_GENERATORS)
_TEXTS = pl.List(pl.String)
_DTYPES: Mapping[type, pl.DataType] = {
    str: pl.String(),
    int: pl.Int64(),
    Decimal: pl.Decimal(18, 4),
    date: pl.Date(),
    datetime: pl.Datetime("us", "UTC"),
    bool: pl.Boolean(),
    list: _TEXTS,
}
_LABELS: Mapping[str, pl.DataType] = {
    **dict.fromkeys(("table", "key"), pl.String()),
    **dict.fromkeys(("faults", "look_alikes", "breaks"), _TEXTS),
}
# Worlds become frames in batches, so that a large corpus is never held as Python objects.
_BATCH_ITEMS = 20_000


@dataclass(frozen=True)
class Corpus:
    use_case: str
    split: Split
    tables: Mapping[str, pl.DataFrame]
    labels: pl.DataFrame  # a row an item: its table and key, faults, look-alikes and what it breaks
    sha256: str  # of every cell and label, whatever the format that they are written in


def generator(use_case: str) -> type[World]:
    module, name = _GENERATORS[use_case]
    world: type[World] = getattr(import_module(f"{__package__}.{module}.world"), name)
    return world


def generate(use_case: str, split: Split, questions: Path, items: int | None = None) -> Corpus:
    """Build a world for each of the split's seeds, or as many cases as give that many items."""
    kind, digest = generator(use_case), hashlib.sha256()
    frames: dict[str, list[pl.DataFrame]] = {name: [] for name in kind.tables}
    labels = []
    for batch in _batches(_worlds(kind, split, Banks(questions, split.bank), items)):
        for name, table in kind.tables.items():
            records = [record for world in batch for record in world.records[name]]
            cells, truth = _cells(records, table), _labels(records, name, table)
            digest.update(json.dumps([name, cells, truth], default=str).encode())
            schema = {column: _DTYPES[type_] for column, type_ in table.columns.items()}
            frames[name].append(pl.DataFrame(cells, schema))
            labels.append(pl.DataFrame(truth, _LABELS))
    tables = {name: pl.concat(parts) for name, parts in frames.items()}
    return Corpus(use_case, split, tables, pl.concat(labels), digest.hexdigest())


def _worlds(kind: type[World], split: Split, banks: Banks, items: int | None) -> Iterator[World]:
    made = 0
    for round_ in count() if items else (0,):
        for seed in split.seeds:
            world = kind(seed, round_, banks)
            world.build(items and items - made)
            yield world
            made += world.items
            if items and made >= items:
                return


def _batches(worlds: Iterator[World]) -> Iterator[list[World]]:
    batch: list[World] = []
    for world in worlds:
        batch.append(world)
        if sum(each.items for each in batch) >= _BATCH_ITEMS:
            yield batch
            batch = []
    if batch:
        yield batch


def _cells(records: Sequence[Record], table: Table) -> dict[str, list[object]]:
    for record in records:
        if len(record) > len(table.columns):
            raise KeyError(f"Undeclared columns: {sorted(record.keys() - table.columns.keys())}")
    return {column: [record[column] for record in records] for column in table.columns}


def _labels(records: Sequence[Record], name: str, table: Table) -> dict[str, list[object]]:
    items = records if table.key else ()
    return {
        "table": [name for _ in items],
        "key": [record[table.key or ""] for record in items],
        "faults": [list(record.faults) for record in items],
        "look_alikes": [list(record.look_alikes) for record in items],
        "breaks": [sorted(record.breaks) for record in items],
    }
