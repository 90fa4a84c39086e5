"""`oa.yaml`: the options that a folder keeps for `oa check`."""

from __future__ import annotations

from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from openassert.errors import UsageError
from openassert.language.book_tests import plain
from openassert.language.document import Flag, Scalar, Scalars, Section, Shape, Version
from openassert.language.source import Entries
from openassert.language.validation import Faults, validate
from openassert.language.yaml_reader import read_source, read_yaml_value

FILE = "oa.yaml"
DEFAULT_OUT = "oa-run"


class Settings(Shape):
    book: Scalar | None = None
    out: Scalar | None = None
    context: Scalars = Field([])
    params: Section[Any] = Field({}, alias="set")
    mapping: Section[Scalar] = Field({}, alias="map")
    skip_missing: Flag = False
    no_report: Flag = False
    fail_on: Literal["false", "uncertain"] | None = None
    dates: Literal["dmy", "mdy"] | None = None
    decimal: Literal["point", "comma"] | None = None
    encoding: Scalar | None = None
    header_row: Version | None = None
    sheet: Scalar | None = None
    placeholders: Section[Scalars] = Field({})
    max_pairs: Version | None = None
    backend: Literal["none", "local"] | None = None
    model: Scalar | None = None
    device: Scalar | None = None
    qualifications: Scalar | None = None
    certainty: Scalar | None = None

    def model_options(
        self,
        backend: str | None,
        model: str | None,
        device: str | None,
        qualifications: str | None,
        certainty: float | None,
    ) -> dict[str, Any]:
        try:
            certainty = float(self.certainty) if certainty is None and self.certainty else certainty
        except ValueError:
            raise UsageError(f"{FILE}: certainty is a number, such as 0.995.") from None
        given = {"backend": backend, "model": model, "device": device}
        given |= {"qualifications": qualifications}
        chosen = {name: value or getattr(self, name) for name, value in given.items()}
        return {name: str(value) for name, value in chosen.items() if value} | {
            "certainty": certainty
        }

    def with_placeholders(self, written: list[str] | None) -> dict[str, list[str]]:
        found = {str(column): list(map(str, texts)) for column, texts in self.placeholders.items()}
        for each in written or []:
            for column, text in assignments([each], "--placeholder", "table.column=text").items():
                found.setdefault(column, []).append(text)
        return found

    @property
    def plain_mapping(self) -> dict[str, str]:
        return {str(column): str(header) for column, header in self.mapping.items()}

    @property
    def plain_params(self) -> dict[str, object]:
        return {str(name): plain(value) for name, value in self.params.items()}


def read_settings() -> Settings:
    short, faults = Path(FILE).with_suffix(".yml"), Faults()
    path = short if short.is_file() and not Path(FILE).is_file() else Path(FILE)
    tree = read_yaml_value(read_source(path), faults.found) if path.is_file() else ""
    if tree == "":
        return Settings()
    if not isinstance(tree, Entries):
        raise UsageError(f"{FILE} must hold options with values, such as `book: my-book.yaml`.")
    # Options may be spelt as on the command line.
    for key in [tree.key(name) for name in tree if "-" in name]:
        tree[type(key)(key.replace("-", "_"), key.span)] = tree.pop(key)
    settings = validate(Settings, tree, faults)
    faults.stop_if_any()
    return settings


def assignments(written: list[str] | None, option: str, form: str) -> dict[str, str]:
    found = {}
    for each in written or []:
        name, equals, value = each.partition("=")
        if not equals or not name.strip():
            raise UsageError(f"{option} takes {form}, not `{each}`.")
        found[name.strip()] = value
    return found


def check_options(
    kept: Settings,
    context: list[str] | None,
    params: list[str] | None,
    mapping: list[str] | None,
    skip_missing: bool,
    dates: str | None,
    decimal: str | None,
    encoding: str | None,
    header_row: int | None,
    sheet: str | None,
    placeholders: list[str] | None = None,
    max_pairs: int | None = None,
) -> dict[str, Any]:
    """Return the keywords of `openassert.check`. The command line overrides the folder's."""
    most_pairs = max_pairs or kept.max_pairs
    return {
        "context": context or list(map(str, kept.context)),
        "params": kept.plain_params | assignments(params, "--set", "param=value"),
        "mapping": kept.plain_mapping | assignments(mapping, "--map", "table.column=Header"),
        "skip_missing": skip_missing or kept.skip_missing,
        "dates": dates or kept.dates,
        "decimal": decimal or kept.decimal,
        "encoding": encoding or (kept.encoding and str(kept.encoding)),
        "header_row": header_row or kept.header_row,
        "sheet": sheet or (kept.sheet and str(kept.sheet)),
        "placeholders": kept.with_placeholders(placeholders),
        **({"max_pairs": most_pairs} if most_pairs else {}),
    }
