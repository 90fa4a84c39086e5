"""The shape of a book's YAML. The published JSON Schema is generated from these models."""

from __future__ import annotations

import re
from typing import Annotated, Any, Literal, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

from openassert.language.source import Text
from openassert.language.types import CELL_TYPES

SEVERITIES = ("low", "medium", "high", "critical")
COLUMN_TYPES = (*CELL_TYPES, *(f"list of {name}" for name in CELL_TYPES), "list")
_SCALAR = {"type": ["string", "number", "boolean"]}


def _expected(what: str) -> PydanticCustomError:
    return PydanticCustomError("expected", "expected {expected}", {"expected": what})


def _scalar(value: object) -> Text:
    if not isinstance(value, Text):
        raise _expected("one value; quote text that starts with a bracket or brace")
    return value


def _flag(value: object) -> bool:
    if value not in ("true", "false"):
        raise _expected("true or false")
    return value == "true"


def _version(value: object) -> int:
    if not re.fullmatch(r"[1-9][0-9]{0,8}", _scalar(value)):
        raise _expected("a whole number from 1")
    return int(str(value))


def _book_name(value: object) -> str:
    if not re.fullmatch(r"\w[\w .-]*", _scalar(value)):
        raise _expected("a name made of letters, digits and hyphens")
    return str(value)


def _listed(value: object) -> object:
    return ([value] if value else []) if isinstance(value, Text) else value


def _as_column(value: object) -> object:
    return {"type": value} if isinstance(value, Text) else value


_Item = TypeVar("_Item")
Scalar = Annotated[Text, PlainValidator(_scalar), WithJsonSchema(_SCALAR)]
Key = Annotated[Text, PlainValidator(_scalar), WithJsonSchema({"type": "string"})]
Flag = Annotated[bool, PlainValidator(_flag), WithJsonSchema({"type": "boolean"})]
Version = Annotated[
    int, PlainValidator(_version), WithJsonSchema({"type": "integer", "minimum": 1})
]
Scalars = Annotated[
    list[Scalar],
    BeforeValidator(_listed),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}),
]
# A heading with nothing under it is an empty section.
Section = Annotated[dict[Key, _Item], BeforeValidator(lambda value: {} if value == "" else value)]


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


class Column(Shape):
    type: Annotated[Scalar, WithJsonSchema({"enum": list(COLUMN_TYPES)})] | None = None
    fields: Section[AnyColumn] = Field({}, description="Nested fields, as name to type.")
    aka: Scalars = Field([], description="Other headers, the most wanted first.")
    currency: Scalar | None = Field(None, description="A code, or a text column or let.")
    placeholders: Scalars = Field([], description="Cell texts that stand for no value.")
    required: Flag = Field(False, description="Refuse a file that lacks this column.")
    sensitive: Flag = Field(False, description="Mask this column in messages and evidence.")
    description: Scalar | None = None


AnyColumn = Annotated[Column, BeforeValidator(_as_column)]


class Link(Shape):
    to: Scalar = Field(description="The table that is linked to.")
    by: Scalars = Field(description="This table's columns or lets that name the row.")
    on: Scalars = Field([], description="The other table's columns; its key by default.")


class Relation(Shape):
    description: Scalar | None = None
    links: Section[Link] = {}
    let: Section[Scalar] = Field({}, description="Named expressions.")
    at_stake: Scalar | None = Field(None, description="The money that a finding puts at stake.")


class Table(Relation):
    columns: Section[AnyColumn]
    key: Scalars = Field([], description="The columns that identify a record.")
    aka: Scalars = Field([], description="Other file names for this table.")


class Group(Relation):
    of: Scalar = Field(description="The table whose rows are grouped.")
    by: Scalars = Field([], description="Columns or lets; none makes one group of the table.")


class Rule(Shape):
    table: Scalar = Field(alias="for", description="The table or group whose records are checked.")
    description: Scalar | None = None


class Assertion(Rule):
    condition: Scalar = Field(alias="assert", description="What must be true.")
    when: Scalar | None = Field(None, description="Where the assertion applies.")
    severity: Literal["low", "medium", "high", "critical"] = "medium"
    message: Scalar | None = Field(None, description="Shown when false; {...} is an expression.")
    optional: Flag = Field(False, description="Leave it out where its input is missing.")
    at_stake: Scalar | None = Field(None, description="The money that a finding puts at stake.")


class Signal(Rule):
    flag: Scalar = Field(description="Where the signal fires.")
    score: Scalar | None = Field(None, description="What ranks it; the money at stake by default.")
    group_by: Scalars = Field([], description="Records that share these make one question.")
    message: Scalar | None = Field(None, description="The question; {...} is an expression.")


class DecisionRow(Shape):
    when: Scalar | None = None
    then: Section[Any] = Field(description="Outputs: values, or expressions after `=`.")


class Decision(Rule):
    rows: list[DecisionRow] = Field(min_length=1, description="The first that matches decides.")


class Test(Shape):
    params: Section[Any] = {}
    rows: Section[list[Section[Any]]] = Field(description="Records, by table.")
    expect: Section[Scalars] = Field({}, description="Outcomes by assertion, signal or output.")
    verdicts: Section[Scalars] = Field({}, description="Verdicts, by table.")


class Document(Shape):
    """An openassert policy book."""

    book: Annotated[str, PlainValidator(_book_name), WithJsonSchema({"type": "string"})]
    version: Version
    title: Scalar | None = None
    description: Scalar | None = None
    extends: Scalar | None = Field(None, description="A shipped book as name@version, or a path.")
    timezone: Scalar | None = Field(None, description="For timestamps without an offset.")
    params: Section[Any] = Field({}, description="Values that a user can change with --set.")
    tables: Section[Table] = {}
    groups: Section[Group] = Field({}, description="Tables with a record for each group of rows.")
    assertions: Section[Assertion] = Field({}, description="What must hold for each record.")
    signals: Section[Signal] = Field({}, description="What deserves a look; never a verdict.")
    decisions: Section[Decision] = Field({}, description="First-match tables of outputs.")
    tests: Section[Test] = Field({}, description="Inline rows with their expected outcomes.")
