"""Checks regular expressions with the engine that will run them."""

import re

from pydantic_core import SchemaError, SchemaValidator, core_schema


def pattern_fault(pattern: str) -> str | None:
    """Return what is wrong with a pattern. pydantic and polars both use Rust's regex crate."""
    try:
        SchemaValidator(core_schema.str_schema(pattern=pattern, regex_engine="rust-regex"))
    except SchemaError as error:
        return str(error).strip().splitlines()[-1].split("rror: ")[-1]
    return None


def has_group(pattern: str) -> bool:
    outside_classes = re.sub(r"\[\^?\]?[^\]]*\]", "x", re.sub(r"(?s)\\.", "x", pattern))
    return re.search(r"\((?!\?)|\(\?P?<", outside_classes) is not None
