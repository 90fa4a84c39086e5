"""What a book expects of its input: all that a reader needs to know about a book."""

from dataclasses import dataclass

from openassert.language.types import Type


@dataclass(frozen=True)
class ColumnSchema:
    name: str
    type: Type
    aka: tuple[str, ...] = ()  # other headers, the most wanted first
    sensitive: bool = False
    required: bool = False  # a file without this column does not fit the table
    description: str = ""
    placeholders: tuple[str, ...] = ()  # cell texts that stand for no value
    # For money: the code that the book declares, or the column of this table that holds codes.
    currency_code: str | None = None
    currency_column: str | None = None


@dataclass(frozen=True)
class TableSchema:
    name: str
    columns: tuple[ColumnSchema, ...]
    key: tuple[str, ...] = ()
    aka: tuple[str, ...] = ()  # other file names

    def column(self, name: str) -> ColumnSchema | None:
        return next((column for column in self.columns if column.name == name), None)
