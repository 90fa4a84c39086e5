"""The splits. No two share a seed, and each takes its free text from one split of the banks."""

from typing import NamedTuple


class Split(NamedTuple):
    name: str
    seeds: range
    bank: str


SPLITS = {
    split.name: split
    for split in (
        Split("dev", range(1, 11), "train"),
        Split("validation", range(21, 31), "validation"),
        Split("calibration", range(41, 51), "calibration"),
        Split("holdout", range(101, 111), "holdout"),
    )
}
