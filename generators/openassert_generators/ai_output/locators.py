"""Citations that lead nowhere, or to the wrong place."""

from __future__ import annotations

from openassert_generators.ai_output import lines
from openassert_generators.ai_output.drafts import Draft
from openassert_generators.ai_output.extractions import add, draw
from openassert_generators.ai_output.pages import Citation, Page
from openassert_generators.world import World

# More than trimming a cell or counting line breaks twice could explain.
_BEYOND_DOUBT = 30


def broken_locator(world: World) -> Draft:
    if world.chance.happens(0.15):
        return _wrong_document(world)
    row = draw(world) or lines.billing(world.chance)

    def finish(page: Page) -> None:
        citation = page.cite(row["context"])
        record = add(world, row, citation | _breakage(world, page, citation))
        world.mark_fault(record, "broken_locator")

    return Draft([row["context"]], finish)


def _breakage(world: World, page: Page, citation: Citation) -> Citation:
    chance, start, end = world.chance, citation["span_start"], citation["span_end"]
    wide = sum(not character.isascii() for character in page.text)
    shift = _BEYOND_DOUBT + 3 * wide + chance.integer(0, 60)
    shift *= -1 if shift <= start and chance.happens(0.5) else 1
    ways: list[Citation] = [
        {"document": world.identifier("DOC")},
        {"page": page.number + chance.integer(3, 40)},
        {"span_start": end, "span_end": start},
        {"span_end": len(page.text) + abs(shift)},
        {"span_start": start + shift, "span_end": end + shift},
    ]
    return chance.choice(ways if page.text.count(citation["quote"]) == 1 else ways[:-1])


def _wrong_document(world: World) -> Draft:
    row = lines.billing(world.chance)

    def finish(page: Page) -> None:
        cover = world.identifier("DOC")
        world.add(
            "sources", document=cover, page=page.number, text="This page is intentionally blank."
        )
        record = add(world, row, page.cite(row["context"]) | {"document": cover})
        world.mark_fault(record, "broken_locator")
        world.mark_broken(
            record, "extraction_quote_verbatim", "value_in_source", "value_plays_role"
        )

    return Draft([row["context"]], finish)
