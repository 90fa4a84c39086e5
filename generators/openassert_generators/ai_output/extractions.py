"""Extractions that no rule fails: valid ones, look-alikes, and values in the wrong role."""

from __future__ import annotations

from openassert_generators.ai_output import lines, notations
from openassert_generators.ai_output.drafts import Draft
from openassert_generators.ai_output.pages import Citation, Page, without
from openassert_generators.ai_output.phrases import Label, Suits, usable
from openassert_generators.banks import Phrase
from openassert_generators.world import Record, World


def draw(world: World, label: Label = "holds", suits: Suits = bool) -> Phrase | None:
    rows = usable(world.banks, "right_field", label, suits)
    return world.chance.choice(rows) if rows else None


def add(world: World, row: Phrase, citation: Citation, **changes: str) -> Record:
    cells = {"field": row["field"], "type": row["type"], "value": row["value"], **changes}
    return world.add("extractions", extraction_id=world.identifier("EX"), **cells, **citation)


def cite(world: World, page: Page, row: Phrase) -> Citation:
    """Cite the value or its whole line, with both a span and a quote."""
    return page.cite(row["context"], row["value"] if world.chance.happens(0.7) else None)


def valid(world: World) -> Draft:
    row = draw(world) or lines.billing(world.chance)
    return Draft([row["context"]], lambda page: add(world, row, _any_citation(world, page, row)))


def _any_citation(world: World, page: Page, row: Phrase) -> Citation:
    if world.chance.happens(0.1) and page.text.count(row["context"]) == 1:
        return without(page.cite(row["context"]), "span_start", "span_end")
    citation = cite(world, page, row)
    return without(citation, "quote") if world.chance.happens(0.1) else citation


def wrong_field(world: World) -> Draft:
    row = draw(world, "fails") or {**lines.billing(world.chance), "field": "late fee"}

    def finish(page: Page) -> None:
        world.mark_fault(add(world, row, _any_citation(world, page, row)), "wrong_field")

    return Draft([row["context"]], finish)


def reformatted_value(world: World) -> Draft:
    row = draw(world, suits=notations.other_values) or lines.billing(world.chance)
    return _reformatted(world, row, notations.other_values(row), "reformatted_value")


def reformatted_number(world: World) -> Draft:
    row = draw(world, suits=notations.other_numbers) or lines.billing(world.chance, "number")
    return _reformatted(world, row, notations.other_numbers(row), "reformatted_number")


def _reformatted(world: World, row: Phrase, forms: list[str], look_alike: str) -> Draft:
    def finish(page: Page) -> None:
        record = add(world, row, cite(world, page, row), value=world.chance.choice(forms))
        world.mark_look_alike(record, look_alike)

    return Draft([row["context"]], finish)


def multibyte_span(world: World) -> Draft:
    row = draw(world) or lines.billing(world.chance)

    def finish(page: Page) -> None:
        world.mark_look_alike(add(world, row, cite(world, page, row)), "multibyte_span")

    return Draft([row["context"]], finish, world.chance.choice(lines.MULTIBYTE_HEADINGS))
