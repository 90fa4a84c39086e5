"""A pipeline's documents, each with the extractions and statements that cite it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import ClassVar

from openassert_generators.ai_output import extraction_faults, extractions, locators, statements
from openassert_generators.ai_output.drafts import Draft
from openassert_generators.ai_output.pages import Page
from openassert_generators.world import Case, Fault, Table, World

_Maker = Callable[[World], Draft]
_CITATION = {"document": str, "page": int, "span_start": int, "span_end": int, "quote": str}
_ITEMS_A_PAGE = 4
# Each has a page to itself, since under two sets of totals an amount's label is not sure.
_INVOICES = 3
# The other items of a world. A rule fails 50 of the 640, and the rest are asked a question.
_MIX: Mapping[_Maker, int] = {
    extractions.valid: 280,
    extractions.wrong_field: 12,
    extractions.reformatted_value: 8,
    extractions.reformatted_number: 2,
    extractions.multibyte_span: 4,
    extraction_faults.hallucinated_value: 15,
    extraction_faults.wrong_number: 9,
    extraction_faults.wrong_type: 3,
    locators.broken_locator: 10,
    statements.valid: 240,
    statements.contradiction: 12,
    statements.unsupported_claim: 12,
    statements.paraphrased_statement: 8,
    statements.curly_quotes: 4,
    statements.elided_quote: 4,
    statements.multibyte_span: 2,
    statements.reformatted_number: 2,
    statements.invented_number: 6,
    statements.misquote: 4,
}


class AiOutput(World):
    tables: ClassVar[Mapping[str, Table]] = {
        "sources": Table({"document": str, "page": int, "text": str}),
        "extractions": Table(
            {"extraction_id": str, "field": str, "type": str, "value": str, **_CITATION},
            key="extraction_id",
        ),
        "statements": Table(
            {"statement_id": str, "statement": str, **_CITATION}, key="statement_id"
        ),
    }
    faults: ClassVar[Mapping[str, Fault]] = {
        "amount_from_wrong_field": Fault("amount_under_own_label"),
        "broken_locator": Fault("extraction_citation_holds"),
        "contradiction": Fault("statement_supported", "statement_supported"),
        "hallucinated_value": Fault("value_in_source"),
        "invented_number": Fault("figures_in_source"),
        "misquote": Fault("statement_quote_verbatim"),
        "unsupported_claim": Fault("statement_supported", "statement_supported"),
        "wrong_field": Fault("value_plays_role", "right_field"),
        "wrong_number": Fault("value_matches_citation"),
        "wrong_type": Fault("value_fits_type"),
    }
    look_alikes = (
        "curly_quotes",
        "elided_quote",
        "multibyte_span",
        "paraphrased_statement",
        "reformatted_number",
        "reformatted_value",
    )

    def cases(self) -> Iterable[Case]:
        for _ in range(_INVOICES):
            yield partial(self._document, [extraction_faults.amount_from_wrong_field])
        makers = self.chance.shuffled(maker for maker, count in _MIX.items() for _ in range(count))
        while makers:
            size = _ITEMS_A_PAGE * self.chance.integer(1, 3)
            yield partial(self._document, makers[:size])
            makers = makers[size:]

    def _document(self, makers: Sequence[_Maker]) -> None:
        name = self.identifier("DOC")
        for number, first in enumerate(range(0, len(makers), _ITEMS_A_PAGE), 1):
            self._page(Page(name, number), makers[first : first + _ITEMS_A_PAGE])

    def _page(self, page: Page, makers: Sequence[_Maker]) -> None:
        drafts = [maker(self) for maker in makers]
        headings = [draft.heading for draft in drafts if draft.heading]
        for line in (*headings, *(line for draft in drafts for line in draft.lines)):
            page.write(line)
        self.add("sources", document=page.document, page=page.number, text=page.text)
        for draft in drafts:
            draft.finish(page)
