"""Finds what a report prints between and below its records: headers again, rules and prose."""

import re
from collections.abc import Collection, Sequence

import polars as pl

from openassert.language.cells import ROW
from openassert.records.cells.signs import CURRENCY
from openassert.records.layout.labels import TOTAL_WORD
from openassert.records.reports import Reason, SetAside
from openassert.records.source import Heading

FILLED = "#filled"

_FOOTER_ROWS = 50
_SAMPLE = 2000
_RULE = r"^(?:[-=_*~+ ]{3,}|```\w*)$"
_PAGE = r"(?i)^(?:page|seite|página|pagina) \d+(?: ?(?:of|von|sur|de|/) ?\d+)?$"
_UNIT = rf"^(?:[(\[][^0-9]{{1,12}}[)\]]|(?:in )?{CURRENCY}|%)$"
_SHORT_WORD = r"^[^0-9]{1,10}$"
_STAMP = r"(?:19|20)[0-9]{2}\b.*\b[0-9]{1,2}[:h][0-9]{2}|[0-9]:[0-9]{2}\b.*\b(?:19|20)[0-9]{2}"
_FOOTER_LABEL = re.compile(
    r"(?:notes?|source|disclaimer|hinweis|quelle|nota|fonte)\s*:|n\.?b[.:]|\*+ ?\w|©|#\s"
    r"|(?:report )?(?:generated|printed|exported|created|prepared|run)(?: (?:on|at|by|from)\b|:)"
    r"|(?:gerado|emitido|impresso|generado|impreso|édité|généré|imprimé|erstellt|gedruckt)"
    r" (?:em|el|le|am)\b"
    r"|\W*end of (?:report|file|data|list|statement|export)"
    r"|\(?[\d,.]+ (?:rows?|records?|lines?|items?|entries|transactions?)"
    r"(?: \w+ed| found| in all)?\W*$"
    r"|(?:(?:row|record) count|(?:total |number of )(?:rows|records))\b",
    re.IGNORECASE,
)


def find_furniture(
    rows: pl.DataFrame,
    titles: pl.DataFrame,
    heading: Heading,
    columns: Sequence[str],
    typed: Collection[str],
) -> list[SetAside]:
    found: dict[int, Reason] = dict.fromkeys(_rules(rows, columns), "footer")
    if len(heading.written) > 1:
        found |= dict.fromkeys(_page_titles(rows, titles, columns), "title")
        found |= dict.fromkeys(_repeated_headers(rows, heading, columns), "repeated_header")
        found |= dict.fromkeys(_units(rows, columns, typed), "title")
        found |= dict.fromkeys(_footers(rows, columns, typed, found), "footer")
    return [SetAside(row, reason) for row, reason in found.items()]


def _numbers(rows: pl.DataFrame, condition: pl.Expr) -> list[int]:
    return rows.filter(condition)[ROW].to_list() if rows.height else []


def _repeated_headers(rows: pl.DataFrame, heading: Heading, columns: Sequence[str]) -> list[int]:
    # A file that was appended to another may keep its byte-order mark in its first cell.
    named = [pair for pair in zip(columns, heading.written, strict=False) if pair[1]]
    name, header = named[-1]
    same = (pl.col(n).str.strip_chars('\ufeff"') == h.strip('"') for n, h in named)
    return _numbers(rows.filter(pl.col(name) == header), pl.all_horizontal(same))


def _rules(rows: pl.DataFrame, columns: Sequence[str]) -> list[int]:
    first = pl.col(columns[0])
    drawn = rows.lazy().filter(first.str.contains(_RULE)).collect()
    if len(columns) == 1:
        return _numbers(drawn, first.str.starts_with("```"))
    return _numbers(drawn, pl.all_horizontal(pl.col(columns).str.contains(_RULE).fill_null(True)))


def _page_titles(rows: pl.DataFrame, titles: pl.DataFrame, columns: Sequence[str]) -> list[int]:
    """Find page numbers, and the titles above the header where they come again."""
    line = pl.concat_str(columns, separator="\t", ignore_nulls=True)
    titles = titles.filter(pl.col(FILLED) * 2 <= len(columns))
    unpaged = line.str.replace(r"(?i)\b(page|seite) \d+", "${1}")
    again = unpaged.is_in(titles.select(unpaged).to_series().implode())
    sparse = rows.filter(pl.col(FILLED) <= max(titles[FILLED].to_list(), default=1))
    return _numbers(sparse, again | line.str.contains(_PAGE))


def _units(rows: pl.DataFrame, columns: Sequence[str], typed: Collection[str]) -> list[int]:
    """Find a row of units, such as "(EUR)", right below the header."""
    if not typed:
        return []
    cells = pl.col(columns)
    short = cells.str.contains(_UNIT) | cells.str.contains(_SHORT_WORD)
    has_unit = pl.any_horizontal(pl.col(typed).str.contains(_UNIT))
    texts = pl.col([name for name in columns if name not in typed])
    # Under a text column, a short word could be a record's id.
    no_text = pl.all_horizontal(True, texts.str.contains(f"{_UNIT}|^-$").fill_null(True))
    return _numbers(rows.head(1), has_unit & no_text & pl.all_horizontal(short.fill_null(True)))


def _footers(
    rows: pl.DataFrame, columns: Sequence[str], typed: Collection[str], known: Collection[int]
) -> list[int]:
    """Find the prose below the last record."""
    footers = []
    tail = rows.tail(_FOOTER_ROWS)
    for row in reversed(list(tail.iter_rows(named=True))):
        cells = {name: row[name] for name in columns if row[name]}
        is_total = any(re.search(TOTAL_WORD, cell) for cell in cells.values())
        if row[ROW] in known or (is_total and not _is_labelled(cells, len(columns), typed)):
            continue
        above = rows.head(_SAMPLE).filter(pl.col(ROW) < row[ROW], pl.col(FILLED) > len(cells))
        is_apart = row[ROW] - 1 not in tail[ROW]
        if above.height and (
            _is_labelled(cells, len(columns), typed)
            or _is_prose(cells, above, typed)
            or (is_apart and _is_stamp(cells, above, typed))
        ):
            footers.append(row[ROW])
        elif len(cells) * 2 > len(columns):
            break
    return footers


def _is_labelled(cells: dict[str, str], width: int, typed: Collection[str]) -> bool:
    name, first = next(iter(cells.items()))
    label = _FOOTER_LABEL.match(first)
    if label is None or name != "0" or len(cells) * 2 > width:
        return False
    # "Created by Design Ltd" beside an amount is a supplier.
    return not first[label.end() :].strip(": ") or not any(n in typed for n in list(cells)[1:])


def _is_stamp(cells: dict[str, str], above: pl.DataFrame, typed: Collection[str]) -> bool:
    """Tell the time of printing: alone on its row, in a column that holds no other times."""
    (name, first), *others = cells.items()
    if others or not re.search(_STAMP, first) or above[name].str.contains(_STAMP).any():
        return False
    return name not in typed or bool(re.search(r"[^\W\d]{4}", first))


def _is_prose(cells: dict[str, str], above: pl.DataFrame, typed: Collection[str]) -> bool:
    """Tell a sentence from a long name or description: it stands where nothing like it does."""
    name, first = next(iter(cells.items()))
    # Unquoted commas split a sentence, but leave no figures standing alone.
    if not all(re.search(r"[^\W\d]{2}", cell) for cell in cells.values()):
        return False
    words = len(first.split())
    if name in typed:
        return words >= 4
    usual = above[name].str.count_matches(r"\S+").drop_nulls().to_list()
    if name != "0" or len(cells) > 1 or not usual:
        return False
    return (words >= 6 and words > 2 * max(usual)) or (words >= 8 and first.endswith("."))
