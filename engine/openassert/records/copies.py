"""Tells of inputs of one table that hold the same records, as a file and its archive do."""

from collections.abc import Callable, Hashable, Sequence

import polars as pl

from openassert.language.cells import FILE
from openassert.records.parts import Job, Part
from openassert.records.stacking import stack

# Files of one length that merely follow one another differ within so many records.
_GLANCE = 20


def note_copies(jobs: Sequence[Job], parts: Sequence[Part], supplied: Sequence[str]) -> None:
    filled = [place for place, part in enumerate(parts) if part.rows and supplied]
    for places in _alike(filled, lambda place: parts[place].rows):
        for begin_alike in _same(places, parts, supplied, _GLANCE):
            for first, *copies in _same(begin_alike, parts, supplied, None):
                for place in copies:
                    jobs[place].notes.append(
                        f"its records ({parts[place].rows:,}) are the same as those of "
                        f"{jobs[first].source.name}, and both are read; if one is a copy, "
                        "leave it out"
                    )


def _same(
    places: Sequence[int], parts: Sequence[Part], supplied: Sequence[str], rows: int | None
) -> list[list[int]]:
    frames = [parts[place].frame.slice(0, rows) for place in places]
    # Stacked, 5 in a sheet and 5.00 in its CSV have one type.
    cells = stack(frames, [str(place) for place in places], supplied).collect()
    hashes = cells.select(FILE, hash=cells.select(supplied).hash_rows())
    sums = dict(hashes.group_by(FILE).agg(pl.col("hash").sum()).rows())
    return _alike(places, lambda place: sums[str(place)])


def _alike(places: Sequence[int], key: Callable[[int], Hashable]) -> list[list[int]]:
    groups: dict[Hashable, list[int]] = {}
    for place in places:
        groups.setdefault(key(place), []).append(place)
    return [group for group in groups.values() if len(group) > 1]
