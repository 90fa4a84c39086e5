"""Scoring must notice each way in which a run can be wrong."""

import polars as pl
import pytest

from openassert.judgment.bounds import upper_bound
from openassert_evaluations.corpora import tables
from openassert_evaluations.corpora.scoring import score
from openassert_generators.world import Fault

# An item's fault or look-alike, what it breaks, its verdict and basis, and its findings.
ITEMS = [
    ("late", ["on_time"], "false", "rules", {"on_time": "false"}),
    ("late", ["on_time"], "false", "rules", {"signed": "false"}),
    ("late", ["on_time"], "true", "model", {}),
    ("late", ["on_time"], "uncertain", "rules", {"on_time": "uncertain"}),
    ("last_day", [], "false", "rules", {"on_time": "false"}),
    ("last_day", [], "true", "rules", {"odd": "signal"}),
]


def scored(skipped=0):
    labels = pl.DataFrame(
        {"table": "t", "key": str(n), "breaks": breaks}
        | {"faults": [name] * bool(breaks), "look_alikes": [name] * (not breaks)}
        for n, (name, breaks, *_) in enumerate(ITEMS)
    )
    verdicts = pl.DataFrame(
        [("t", str(n), *item[2:4]) for n, item in enumerate(ITEMS)]
        + [("u", "1", "false", "rules")],
        ["table", "key", "verdict", "basis"],
        orient="row",
    )
    findings = pl.DataFrame(
        [("t", str(n), *found) for n, item in enumerate(ITEMS) for found in item[4].items()],
        ["table", "key", "assertion", "outcome"],
        orient="row",
    )
    return score(labels, verdicts[skipped:], findings, {"late": Fault("on_time")}, ["last_day"])


def test_errors_are_counted_by_stratum():
    strata = scored()["strata"]
    counts = {name: each and (each["errors"], each["n"]) for name, each in strata.items()}
    assert counts == {
        "true_rules": (0, 1),
        "true_model": (1, 1),
        "false_rules": (2, 3),
        "false_model": None,
    }
    row = tables.errors([{"use_case": "u@1", "backend": "none", "strata": strata}])[1]
    assert (row[2], row[5]) == ("0 / 1, <= 95.00%", "-")


def test_a_fault_is_caught_only_by_its_own_assertion():
    found = scored()
    assert [found["faults"]["late"][count] for count in ("items", "false", "uncertain")] == [
        4,
        1,
        1,
    ]
    assert found["reasons"] == {"broken": 4, "passed": 2, "false": 3, "wrongly_false": 2}
    assert found["look_alikes"] == {"last_day": {"items": 2, "false": 1, "uncertain": 0}}
    assert found["other_records"] == {"n": 1, "false": 1}
    assert found["certified_coverage"] == pytest.approx(5 / 6)


def test_an_item_without_a_verdict_is_not_passed_over():
    with pytest.raises(ValueError, match="no verdict"):
        scored(skipped=1)


@pytest.mark.parametrize(
    ("errors", "n", "confidence", "percent"),
    [(0, 483, 0.95, 0.62), (0, 32, 0.95, 8.94), (5, 414, 0.99, 3.14), (14, 608, 0.99, 4.15)],
)
def test_bounds_are_clopper_and_pearsons(errors, n, confidence, percent):
    assert round(100 * upper_bound(errors, n, confidence), 2) == percent


def test_rounding_hides_no_miss():
    assert [tables.share(n, 10_000) for n in (0, 1, 9_999, 10_000)] == [
        *("0.0%", "0.1%", "99.9%", "100.0%")
    ]
