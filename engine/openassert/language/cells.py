"""How a typed frame names its columns: the agreement between readers and plans.

A frame has a column for each of the book's columns that was supplied, null where the cell is blank
or unreadable, and `FILE` and `ROW`. Where cells may be unreadable, the column named by
`unreadable_name` holds their text, and is null for the others.

| Book type | polars type |
|---|---|
| text | String, trimmed, never empty |
| integer, number, money | Decimal; String in plain notation where no one scale holds every cell |
| date | Date, in the years 1 to 9999 |
| timestamp | Datetime in microseconds, UTC |
| duration | Duration in microseconds |
| boolean | Boolean |
| list | List; a scalar member that is blank or unreadable is null |
| nested fields | Struct, whose fields follow these same rules; null where blank |
"""

FILE = "#file"
ROW = "#row"


def negated_name(column: str) -> str:
    """Name the Boolean column that says where a debit/credit indicator turned an amount's sign."""
    return f"{column}#negated"


def unreadable_name(column: str) -> str:
    return f"{column}#unreadable"
