"""Real exports, against the counts and sums that are known for them."""

import json
from decimal import Decimal
from pathlib import Path

import pytest

from openassert.errors import InputError

EXPORTS = Path(__file__).resolve().parents[3] / "shared" / "data" / "exports"
if not EXPORTS.is_dir():
    pytest.skip("../shared/data/exports is absent", allow_module_level=True)

TRUTH = json.loads((EXPORTS / "truth.json").read_text(encoding="utf-8"))
NAMES = [name for name in TRUTH if name.endswith(".csv")]


@pytest.mark.parametrize("name", NAMES)
def test_an_export_gives_its_known_figures(read, name):
    truth = TRUTH[name]
    mapping = {"t.amount": truth["amount_column"], "t.day": truth["date_column"]}
    result = read(EXPORTS / name, "amount:money day:date", mapping=mapping)
    assert result.report.rows == result.frame.height == truth["data_rows"]
    assert result.frame["amount"].sum() == Decimal(truth["amount_sum"])
    assert (min(result["day"]), max(result["day"])) == (truth["date_min"], truth["date_max"])
    assert "?" not in result["amount"]
    assert result.report.layout["header_row"] == str(truth["header_row"])
    assert result.report.blank_rows == truth["blank_rows"]
    assert sum(reason != "title" for reason in result.set_aside.values()) == truth["non_data_rows"]
    printed = [(total.printed, total.agrees) for total in result.report.printed_totals]
    assert printed == ([(truth["printed_total"], True)] if "printed_total" in truth else [])
    # Only an indicator or a column of currencies that the mapping leaves unread is worth a note.
    assert all("is not read" in note or "as written" in note for note in result.report.notes)


def test_a_shifted_column_stops_the_run_and_names_the_likelier_one(read):
    with pytest.raises(InputError, match='"VAT Registration Number" is likelier'):
        read(EXPORTS / "uk_burton_shifted.csv", "amount:money date:date")
