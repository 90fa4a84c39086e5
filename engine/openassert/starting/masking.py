"""Finds the headers whose values must not be shown."""

from __future__ import annotations

import re

from openassert.starting.proposing import Search
from openassert.starting.survey import Survey
from openassert.starting.words import folded


def masked_headers(survey: Survey, search: Search) -> set[str]:
    """Heed every book that was tried: one that does not fit still knows what is sensitive."""
    names: set[str] = set()
    for proposal in (*search.rivals, *([search.chosen] if search.chosen else [])):
        for table in proposal.outline.schemas:
            feeds = [
                each for each in proposal.feeds if each.table == table and each.survey is survey
            ]
            for column in (column for column in table.columns if column.sensitive):
                fed = {each.headers[column.name] for each in feeds if column.name in each.headers}
                if not fed <= set(survey.source.headers):
                    # The book found its header in another row, so any column may be the one.
                    return set(survey.columns)
                mapped = proposal.mapping.get(f"{table.name}.{column.name}")
                names |= {column.name, *column.aka, *fed, mapped or column.name}
    wanted = set(map(folded, names))
    return {header for header in survey.columns if wanted & set(map(folded, _wholes(header)))}


def _wholes(header: str) -> list[str]:
    """Return a header, the header that it repeats, and the nested values that hold it."""
    return [header, *(header[: cut.start()] for cut in re.finditer(r"\.| \(\d+\)$", header))]
