"""Extractions that a rule fails."""

from __future__ import annotations

import re

from openassert_generators.ai_output import lines
from openassert_generators.ai_output.drafts import Draft
from openassert_generators.ai_output.extractions import add, cite, draw
from openassert_generators.ai_output.pages import Page, without
from openassert_generators.ai_output.phrases import is_long_figure, letters
from openassert_generators.chance import Chance
from openassert_generators.particulars import company_name
from openassert_generators.world import World

_ATTEMPTS = 50


def _is_new_figure(figure: str, page: Page) -> bool:
    """Say whether its digits are nowhere on the page, at any scale. Words could give fewer."""
    digits = re.sub(r"\D", "", figure).strip("0")
    return len(digits) >= 3 and digits not in re.sub(r"\D", "", page.text)


def _is_new_date(day: str, page: Page) -> bool:
    """Say whether even its day of the month is nowhere on the page."""
    return not re.search(rf"(?<!\d)0?{int(day[-2:])}(?!\d)", page.text)


def _is_new_name(name: str, page: Page) -> bool:
    word = name.split()[0].lower()
    return word not in letters(page.text) and not re.search(rf"\b{word[0]}\.", page.text.lower())


def _invent(chance: Chance, type_: str, page: Page) -> str:
    for _ in range(_ATTEMPTS):
        if type_ == "date":
            value = f"{chance.integer(2035, 2039)}-{chance.integer(1, 12):02d}-"
            if _is_new_date(value := f"{value}{chance.integer(1, 28):02d}", page):
                return value
        elif type_ == "text":
            if _is_new_name(value := company_name(chance), page):
                return value
        else:
            value = (
                lines.some_amount(chance) if type_ == "money" else str(chance.integer(101, 9999))
            )
            if _is_new_figure(value, page):
                return value
    raise LookupError(f"Every {type_} that was tried stands on the page.")


def hallucinated_value(world: World) -> Draft:
    chance = world.chance
    row = draw(world) or lines.billing(chance)

    def finish(page: Page) -> None:
        value, citation = _invent(chance, row["type"], page), cite(world, page, row)
        broken = ["value_matches_citation"]
        if chance.happens(0.25):
            citation, broken = without(citation, "span_start", "span_end", "quote"), []
        elif chance.happens(0.25):
            citation["quote"] = f"is given as {value}"
            broken = ["extraction_citation_holds", "extraction_quote_verbatim"]
        record = add(world, row, citation, value=value)
        world.mark_fault(record, "hallucinated_value")
        world.mark_broken(record, "value_plays_role", *broken)

    return Draft([row["context"]], finish)


def _slip(chance: Chance, figure: str) -> str:
    """Change one digit, or swap two."""
    places = [at for at, character in enumerate(figure) if character.isdigit()]
    characters, at = list(figure), chance.integer(1, len(places) - 1)
    here, before = places[at], places[at - 1]
    if chance.happens(0.3) and figure[here] != "0":
        characters[here], characters[before] = figure[before], figure[here]
    else:
        characters[here] = str(chance.integer(1, 9))
    return "".join(characters)


def wrong_number(world: World) -> Draft:
    chance = world.chance
    if chance.happens(0.25):
        return _number_from_elsewhere(world)
    row = draw(world, suits=is_long_figure) or lines.billing(chance)

    def finish(page: Page) -> None:
        value = row["value"]
        while not _is_new_figure(value, page):
            value = _slip(chance, value)
        record = add(world, row, cite(world, page, row), value=value)
        world.mark_fault(record, "wrong_number")
        world.mark_broken(record, "value_in_source", "value_plays_role")

    return Draft([row["context"]], finish)


def _number_from_elsewhere(world: World) -> Draft:
    row = lines.billing(world.chance, "number")
    other = f"{int(row['count'].replace(',', '')) + world.chance.integer(1, 400):,}"

    def finish(page: Page) -> None:
        record = add(world, row, page.cite(row["context"], f"{row['count']} units"), value=other)
        world.mark_fault(record, "wrong_number")
        world.mark_broken(record, "value_plays_role")

    return Draft([row["context"], f"The order had been for {other} units."], finish)


def wrong_type(world: World) -> Draft:
    type_, taken = world.chance.choice(
        [("money", "name"), ("money", "day"), ("date", "amount"), ("number", "day")]
    )
    row = lines.billing(world.chance, type_)

    def finish(page: Page) -> None:
        record = add(world, row, page.cite(row["context"], row[taken]), value=row[taken])
        world.mark_fault(record, "wrong_type")
        world.mark_broken(record, "value_plays_role")

    return Draft([row["context"]], finish)


def amount_from_wrong_field(world: World) -> Draft:
    foot = lines.totals(world.chance)
    field, taken = world.chance.sample(foot, 2)
    line, value = foot[taken]
    row = {"context": line, "field": field, "type": "money", "value": value}

    def finish(page: Page) -> None:
        record = add(world, row, cite(world, page, row))
        world.mark_fault(record, "amount_from_wrong_field")
        world.mark_broken(record, "value_plays_role")

    return Draft([line for line, _ in foot.values()], finish)
