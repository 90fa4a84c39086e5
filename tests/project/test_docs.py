"""Runs the examples in the README and the manual."""

import re
import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest

import openassert
from openassert.language.signatures import CHOOSERS, FUNCTIONS

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
FUNCTION_PAGE = (ROOT / "docs/functions.md").read_text(encoding="utf-8")


def blocks(language):
    return [
        pytest.param(text, id=f"{page.name} {number}")
        for page in PAGES
        for number, text in enumerate(
            re.findall(f"(?s)```{language}\n(.*?)```", page.read_text(encoding="utf-8"))
        )
    ]


@pytest.fixture(autouse=True)
def examples(write):
    shutil.copytree(ROOT / "examples", "examples")


@pytest.mark.parametrize("session", blocks("console"))
def test_commands_print_what_is_shown(session, oa):
    for command, shown in re.findall(r"(?m)^\$ oa (.*)\n((?:[^$].*\n|\n)*?)(?=^\$|\Z)", session):
        ended = oa(*shlex.split(command))
        assert ended.status == 0, ended.said
        pattern = "(?:.*\n)*".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))
        assert re.fullmatch(pattern, ended.out), ended.out


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_run(code):
    assert "assert " in code
    exec(code, {})


@pytest.mark.parametrize("text", blocks("yaml"))
def test_yaml_examples_are_books_or_settings_that_work(text, oa, write):
    if "\nversion: " in text:
        ended = oa("test", write("book.yaml", text))
        assert ended.status == 0, ended.said
    else:
        write("oa.yaml", text)
        assert oa("check", "examples/cards.csv").status == 1


@pytest.mark.parametrize("example", re.findall(r"(?m)^\| `.*\| `([^`]*)` \|$", FUNCTION_PAGE))
def test_each_functions_example_is_true(example, book):
    path = book(
        "params: {short: {street: st}}\ntables: {t: {columns: {a: text}}}\n"
        f"assertions:\n  rule:\n    for: t\n    assert: >\n      {example}\n"
    )
    run = openassert.check(pl.DataFrame({"a": ["x", "y"]}), path)
    assert run.verdicts["verdict"].to_list() == ["true", "true"], run.findings["message"][0]


def test_every_function_is_in_the_manual():
    assert [name for name in (*FUNCTIONS, *CHOOSERS) if f"`{name}(" not in FUNCTION_PAGE] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"(`+)[^\n]*?\1", "", page.read_text(encoding="utf-8"))
    for target, anchor in re.findall(r"\]\(([^)#:]+)#?([^)]*)\)", prose):
        path = page.parent / target
        assert path.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8"))
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings]
