"""Statements: valid ones, look-alikes and faults."""

from __future__ import annotations

from collections.abc import Callable

from openassert_generators.ai_output import lines, notations, phrases
from openassert_generators.ai_output.drafts import Draft
from openassert_generators.ai_output.pages import Citation, Page, without
from openassert_generators.ai_output.phrases import Label, Suits, letters, usable
from openassert_generators.banks import Phrase
from openassert_generators.chance import Chance
from openassert_generators.world import Record, World

_QUESTION = "statement_supported"
_INSERTED = ("never", "only", "always", "not", "reportedly", "all")


def _draw(world: World, label: Label = "holds", suits: Suits = bool) -> Phrase:
    return world.chance.choice(usable(world.banks, _QUESTION, label, suits))


def _add(world: World, row: Phrase, citation: Citation) -> Record:
    identifier = world.identifier("ST")
    return world.add("statements", statement_id=identifier, statement=row["statement"], **citation)


def _any_citation(world: World, page: Page, row: Phrase) -> Citation:
    citation = page.cite(row["source"])
    if world.chance.happens(0.1) and page.text.count(row["source"]) == 1:
        return without(citation, "span_start", "span_end")
    return without(citation, "quote") if world.chance.happens(0.1) else citation


def _draft(world: World, row: Phrase, fault: str = "", look_alike: str = "") -> Draft:
    def finish(page: Page) -> None:
        record = _add(world, row, _any_citation(world, page, row))
        if fault:
            world.mark_fault(record, fault)
        if look_alike:
            world.mark_look_alike(record, look_alike)
        if phrases.is_paraphrase(row):
            world.mark_look_alike(record, "paraphrased_statement")

    return Draft([row["source"]], finish)


def valid(world: World) -> Draft:
    return _draft(world, _draw(world))


def paraphrased_statement(world: World) -> Draft:
    return _draft(world, _draw(world, suits=phrases.is_paraphrase))


def contradiction(world: World) -> Draft:
    return _draft(world, _draw(world, "fails", phrases.is_contradicted), "contradiction")


def unsupported_claim(world: World) -> Draft:
    return _draft(world, _draw(world, "fails", phrases.is_unsupported), "unsupported_claim")


def invented_number(world: World) -> Draft:
    row = lines.report(world.chance)

    def finish(page: Page) -> None:
        statement = lines.with_other_figure(row, page.text, world.chance)
        record = _add(world, {"statement": statement}, page.cite(row["source"]))
        world.mark_fault(record, "invented_number")
        world.mark_broken(record, _QUESTION)

    return Draft([row["source"]], finish)


def reformatted_number(world: World) -> Draft:
    if not usable(world.banks, _QUESTION, "holds", notations.other_statements):
        return valid(world)
    row = _draw(world, suits=notations.other_statements)
    (statement,) = notations.other_statements(row)
    return _draft(world, {**row, "statement": statement}, look_alike="reformatted_number")


def _requoted(world: World, requote: Callable[[str, Chance], str], look_alike: str) -> Draft:
    row = _draw(world, suits=phrases.has_long_source)

    def finish(page: Page) -> None:
        citation = page.cite(row["source"]) | {"quote": requote(row["source"], world.chance)}
        world.mark_look_alike(_add(world, row, citation), look_alike)

    return Draft([row["source"]], finish)


def curly_quotes(world: World) -> Draft:
    return _requoted(world, notations.typeset, "curly_quotes")


def elided_quote(world: World) -> Draft:
    return _requoted(world, notations.elided, "elided_quote")


def multibyte_span(world: World) -> Draft:
    draft = _requoted(world, lambda quote, _: quote, "multibyte_span")
    return draft._replace(heading=world.chance.choice(lines.MULTIBYTE_HEADINGS))


def _altered(quote: str, chance: Chance) -> str:
    """Add, drop or replace a word inside the quote."""
    words = quote.split()
    at = chance.integer(2, len(words) - 3)
    other = [chance.choice(_INSERTED)]
    words[at : at + 1] = chance.choice([other, [*other, words[at]], []])
    return " ".join(words)


def misquote(world: World) -> Draft:
    is_inline = world.chance.happens(0.3)
    row = (
        lines.remark_in_other_words(world.chance)
        if is_inline
        else _draw(world, suits=phrases.has_long_source)
    )

    def finish(page: Page) -> None:
        citation = page.cite(row["source"])
        while not is_inline and letters(citation["quote"]) in letters(page.text):
            citation["quote"] = _altered(row["source"], world.chance)
        record = _add(world, row, citation)
        world.mark_fault(record, "misquote")
        world.mark_broken(record, _QUESTION if is_inline else "statement_citation_holds")

    return Draft([row["source"]], finish)
