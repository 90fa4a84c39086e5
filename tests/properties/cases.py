"""A book with its data, made from a seed."""

import csv
import io
import os
import random
from dataclasses import dataclass
from functools import cached_property

from ruamel.yaml import YAML

from properties.books import random_book
from properties.data import as_rows, random_tables, withhold
from reference import audit

FEATURES = {
    "currencies": 0.35,
    "first_supplied": 0.25,
    "optional": 0.25,
    "unset": 0.12,
    "withheld": 0.2,
    "ask": 0.25,
}


def seeds(count):
    """`OA_SEEDS=5000` runs that many seeds, and `OA_SEEDS=17:18` a range of them."""
    return range(*map(int, os.environ.get("OA_SEEDS", str(count)).split(":")))


@dataclass(frozen=True)
class Case:
    seed: int
    book: dict
    tables: dict  # table: column: cells

    @cached_property
    def text(self):
        yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
        yaml.width, yaml.sort_base_mapping_type_on_output = 10_000, False
        yaml.representer.ignore_aliases = lambda _: True
        yaml.dump(self.book, stream)
        return stream.getvalue()

    def reference(self):
        rows = {name: as_rows(columns) for name, columns in self.tables.items()}
        return audit(self.text, rows, headers=self.tables)

    def __str__(self):
        stream = io.StringIO()
        stream.write(f"seed {self.seed}\n{self.text}")
        for name, columns in self.tables.items():
            rows = [columns, *zip(*columns.values(), strict=True)]
            stream.write(f"\n{name}.csv\n")
            csv.writer(stream, lineterminator="\n").writerows(rows)
        return stream.getvalue()


def random_case(seed, without=()):
    rng = random.Random(seed)
    size = rng.choice(["small", "small", "small", "fine", "huge"])
    features = {name for name, share in FEATURES.items() if rng.random() < share} - set(without)
    tables = random_tables(rng, size)
    book = random_book(rng, features | {size})
    return Case(seed, book, withhold(rng, tables) if "withheld" in features else tables)
