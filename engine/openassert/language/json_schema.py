"""The JSON Schema that lets editors complete books."""

from typing import Any

from openassert.language.document import COLUMN_TYPES, Document

_SWITCHABLE = {"assertions": "Assertion", "signals": "Signal", "decisions": "Decision"}


def book_schema() -> dict[str, Any]:
    schema = Document.model_json_schema()
    definitions, sections = schema["$defs"], schema["properties"]
    for model in (schema, *definitions.values()):
        for key in model["properties"].values():
            key.pop("title", None)
            if key.get("type") == "object":
                key["type"] = ["object", "null"]
    column = {"anyOf": [{"enum": list(COLUMN_TYPES)}, {"$ref": "#/$defs/Column"}]}
    definitions["Table"]["properties"]["columns"]["additionalProperties"] = column
    definitions["Column"]["properties"]["fields"]["additionalProperties"] = column
    for section in _SWITCHABLE:
        entry = sections[section]["additionalProperties"]
        sections[section]["additionalProperties"] = {"anyOf": [entry, {"enum": ["off", False]}]}
    # A book that extends another gives only the keys that it changes.
    whole = {**_SWITCHABLE, "tables": "Table", "groups": "Group"}
    required = {
        section: {"additionalProperties": {"required": definitions[model].pop("required")}}
        for section, model in whole.items()
    }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **schema,
        "title": "openassert policy book",
        "if": {"required": ["extends"]},
        "else": {"properties": required},
    }
