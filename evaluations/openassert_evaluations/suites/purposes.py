"""`business_expense` on the purposes in Toronto's card files, nearly all of them legitimate."""

from __future__ import annotations

from collections import Counter

from openassert.judgment.labelled import OUTCOMES
from openassert.language.schema import ColumnSchema, TableSchema
from openassert.language.types import TEXT
from openassert.records import ReadOptions, open_sources, read_table
from openassert_evaluations.corpora.tables import NOTHING, share
from openassert_evaluations.suites.common import Json, Rows, Setting

_FILES = ("exports/toronto_2017-11.xlsx", "exports/toronto_2021-10.csv")
_TABLE = TableSchema("payments", (ColumnSchema("purpose", TEXT),))
_ADMITTED = "PERSONAL CHARGE TO BE REIMBURSED"  # the one that is known to fail


def predict(setting: Setting) -> Json:
    options, years = ReadOptions(), []
    for name in _FILES:
        table = read_table(open_sources(setting.file(name), options), _TABLE, options, "UTC")
        years.append(set(table.frame.collect()["purpose"].drop_nulls()))
    typed, found = sorted(years[0] | years[1]), {}
    cases = {
        "as typed": typed,
        "only in 2021": sorted(years[1] - years[0]),
        "lower-cased": [text.lower() for text in typed],
    }
    for case, texts in cases.items():
        answers, model = setting.ask("business_expense", [(text,) for text in texts])
        scores = [each.score or 0 for each in answers]
        admitted = [s for s, text in zip(scores, texts, strict=True) if text.upper() == _ADMITTED]
        found[case] = {
            "outcomes": dict(Counter(each.outcome for each in answers)),
            "rank": sum(score >= admitted[0] for score in scores) if admitted else None,
        }
    return {"model": model, "cases": found}


def tables(results: Json) -> dict[str, Rows]:
    rows: Rows = [("Purposes", "Distinct", "True", "False", "Undecided", "Out of domain", "Rank")]
    for case, each in results["cases"].items():
        counts = Counter[str](each["outcomes"])
        shares = (f"{counts[name]:,} ({share(counts[name], counts.total())})" for name in OUTCOMES)
        rows.append((case, f"{counts.total():,}", *shares, str(each["rank"] or NOTHING)))
    return {f'business_expense on real purposes, with the rank of "{_ADMITTED}"': rows}
