"""`business_expense` on the purposes in Toronto's card files, nearly all of them legitimate."""

from __future__ import annotations

from collections import Counter

from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import TEXT
from openassert.records import ReadOptions, open_sources, read_table
from openassert_evaluations.corpora.tables import share
from openassert_evaluations.suites.common import Json, Rows, Setting, outcome

_FILES = ("exports/toronto_2017-11.xlsx", "exports/toronto_2021-10.csv")
_TABLE = TableSchema("payments", (ColumnSchema("purpose", TEXT),))
_ADMITTED = "PERSONAL CHARGE TO BE REIMBURSED"  # the one that is known to fail
_OUTCOMES = ("holds", "fails", "unqualified", "out_of_domain")


def predict(setting: Setting) -> Json:
    options, purposes = ReadOptions(), set[str]()
    for name in _FILES:
        table = read_table(open_sources(setting.file(name), options), _TABLE, options, "UTC")
        purposes.update(table.frame.collect()["purpose"].drop_nulls())
    typed, found = sorted(purposes), {}
    for case, texts in (("as typed", typed), ("lower-cased", [text.lower() for text in typed])):
        answers, model = setting.ask("business_expense", [(text,) for text in texts])
        scores = [each.score or 0 for each in answers]
        admitted = scores[typed.index(_ADMITTED)]
        found[case] = {
            "outcomes": dict(Counter(map(outcome, answers))),
            "rank": sum(score >= admitted for score in scores),
        }
    return {"model": model, "cases": found}


def tables(results: Json) -> dict[str, Rows]:
    rows: Rows = [("Purposes", "Distinct", "True", "False", "Undecided", "Out of domain", "Rank")]
    for case, each in results["cases"].items():
        counts = Counter[str](each["outcomes"])
        shares = (f"{counts[name]:,} ({share(counts[name], counts.total())})" for name in _OUTCOMES)
        rows.append((case, f"{counts.total():,}", *shares, str(each["rank"])))
    return {f'business_expense on real purposes, with the rank of "{_ADMITTED}"': rows}
