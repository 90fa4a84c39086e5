"""The main job on real exports, which are not part of the project."""

import json
from collections import Counter
from pathlib import Path

import polars as pl
import pytest

EXPORTS = Path(__file__).parents[3] / "shared/data/exports"
pytestmark = pytest.mark.skipif(not EXPORTS.is_dir(), reason="../shared/data/exports is absent")
TRUTH = json.loads((EXPORTS / "truth.json").read_text(encoding="utf-8")) if EXPORTS.is_dir() else {}


@pytest.mark.parametrize("name", TRUTH)
def test_an_export_is_read_with_no_more_than_a_mapping(name, oa, book):
    truth = TRUTH[name]
    path = book("""\
        tables: {t: {columns: {day: date, paid: money}}}
        assertions: {dated: {for: t, assert: day is present}}
        """)
    mapping = [
        "--map",
        f"t.day={truth['date_column']}",
        "--map",
        f"t.paid={truth['amount_column']}",
    ]
    ended = oa("check", EXPORTS / name, "--book", path, "--fail-on", "uncertain", *mapping)
    assert ended.status == 0, ended.said
    (read,) = json.loads(Path("oa-run/run.json").read_text(encoding="utf-8"))["inputs"]
    assert (read["rows"], read["totals"]) == (truth["data_rows"], {"paid": truth["amount_sum"]})
    assert read["dates"] == {"day": [truth["date_min"], truth["date_max"]]}
    assert [total["agrees"] for total in read["printed_totals"]] == [True] * (
        "printed_total" in truth
    )


@pytest.mark.parametrize("name", ["toronto_2021-10.csv", "barnet_2016-17.csv"])
def test_an_export_runs_with_no_flags(name, oa):
    truth, ended = TRUTH[name], oa("check", EXPORTS / name)
    assert (ended.status, "as the file prints" in ended.said) == (0, True)
    assert len(ended.out.splitlines()) <= 40
    (read,) = json.loads(Path("oa-run/run.json").read_text(encoding="utf-8"))["inputs"]
    assert (read["rows"], len(read["set_aside"])) == (truth["data_rows"], truth["non_data_rows"])
    assert read["totals"] == {"amount": truth["amount_sum"]}
    assert read["dates"] == {"date": [truth["date_min"], truth["date_max"]]}
    verdicts = pl.read_parquet("oa-run/verdicts.parquet")["verdict"]
    assert Counter(verdicts) == {"true": truth["data_rows"]}
    questions = pl.read_parquet("oa-run/signals.parquet")
    assert 25 <= questions.height <= 60
    assert questions["records"].sum() < 0.04 * truth["data_rows"]
