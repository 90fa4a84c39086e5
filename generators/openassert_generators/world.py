"""A world: one invented organisation, built from one seed, whose every record has a known truth."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from openassert_generators.banks import Banks
from openassert_generators.chance import Chance

Case = Callable[[], object]
_SEEDS_A_ROUND = 1000
_SERIALS_A_WORLD = 10_000


@dataclass(frozen=True)
class Table:
    # Each column's cells are None or of its type: str, int, Decimal, date, datetime (with a zone),
    # bool, or list (of str).
    columns: Mapping[str, type]
    key: str | None = None  # given just for the tables whose records are items, and get verdicts


@dataclass(frozen=True)
class Fault:
    assertion: str  # the one that must catch it
    question: str | None = None  # where only a judgment can


class Record(dict[str, Any]):
    """A row's cells, and what is known about it by construction."""

    faults: tuple[str, ...] = ()
    look_alikes: tuple[str, ...] = ()
    breaks: tuple[str, ...] = ()  # every assertion that is false for it

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__ = object.__eq__
    __ne__ = object.__ne__


class World(ABC):
    tables: ClassVar[Mapping[str, Table]]
    faults: ClassVar[Mapping[str, Fault]]
    look_alikes: ClassVar[tuple[str, ...]]

    def __init__(self, seed: int, round_: int, banks: Banks) -> None:
        self.chance, self.banks = Chance(f"{type(self).__name__}/{seed}/{round_}"), banks
        self.number = round_ * _SEEDS_A_ROUND + seed
        self.records: dict[str, list[Record]] = {name: [] for name in self.tables}
        self.items = 0
        self._counts: Counter[str] = Counter()

    @abstractmethod
    def cases(self) -> Iterable[Case]:
        """Set the organisation up, and list its cases.

        They are run in a random order, and a small corpus stops after any one of them, so each
        must leave the world whole.
        """

    def build(self, enough: int | None = None) -> None:
        for case in self.chance.shuffled(self.cases()):
            case()
            if enough is not None and self.items >= enough:
                return

    def add(self, table: str, /, **cells: Any) -> Record:
        """Add a record that is valid until it is marked. The columns left out are blank."""
        record = Record(dict.fromkeys(self.tables[table].columns), **cells)
        self.records[table].append(record)
        self.items += self.tables[table].key is not None
        return record

    def identifier(self, prefix: str) -> str:
        """Return an id that no other record of any world has."""
        self._counts[prefix] += 1
        return f"{prefix}-{self.number}-{self._counts[prefix]:04d}"

    def serial(self) -> int:
        """Return a number that no other call in any world gives, for accounts and the like."""
        self._counts[""] += 1
        if self._counts[""] >= _SERIALS_A_WORLD:
            raise OverflowError("This world has used up its serial numbers.")
        return self.number * _SERIALS_A_WORLD + self._counts[""]

    def mark_fault(self, record: Record, name: str) -> None:
        record.faults = tuple(dict.fromkeys((*record.faults, name)))
        self.mark_broken(record, self.faults[name].assertion)

    def mark_broken(self, record: Record, *assertions: str) -> None:
        """Note assertions that a fault breaks as a side effect."""
        record.breaks = tuple(dict.fromkeys((*record.breaks, *assertions)))

    def mark_look_alike(self, record: Record, name: str) -> None:
        if name not in self.look_alikes:
            raise KeyError(name)
        record.look_alikes = tuple(dict.fromkeys((*record.look_alikes, name)))
