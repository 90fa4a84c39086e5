"""Rewrites the generated files of a checkout: `python -m openassert_evaluations.pages`."""

from __future__ import annotations

import json
from pathlib import Path

from openassert.language.compiler import compile_book
from openassert.language.library import shipped_books
from openassert.language.outlines import INDEX, index_text
from openassert.report.book_page import book_page
from openassert_evaluations.pages.judgments import judgments_page
from openassert_evaluations.pages.results import results_page
from openassert_evaluations.suites.running import SUITES, stored_suite


def pages(checkout: Path) -> dict[Path, str]:
    results = json.loads((checkout / "evaluations/results/holdout.json").read_text("utf-8"))
    found = {checkout / "docs/evaluation-results.md": results_page(results)}
    found[checkout / "policies" / INDEX] = index_text()
    stored = (checkout / f"evaluations/results/{name}.json" for name in SUITES)
    suites = [stored_suite(path) for path in stored if path.exists()]
    found[checkout / "docs/judgment-results.md"] = judgments_page(suites)
    for label in shipped_books():
        path = checkout / "docs/books" / f"{label.replace('@', '-v')}.md"
        found[path] = book_page(compile_book(label))
    return found


if __name__ == "__main__":
    for page, text in pages(Path()).items():
        page.parent.mkdir(exist_ok=True)
        page.write_text(text, encoding="utf-8", newline="\n")
