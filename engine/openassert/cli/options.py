"""The arguments that several commands share."""

from typing import Annotated, Literal

from typer import Argument, Option

Inputs = Annotated[
    list[str],
    Argument(metavar="INPUT...", help="A file, folder or database URL, or table= before one."),
]
Book = Annotated[str | None, Option(help="A path, name or name@version.")]
Map = Annotated[
    list[str] | None,
    Option("--map", metavar="TABLE.COLUMN=HEADER", help="Name the header that feeds a column."),
]
Dates = Annotated[Literal["dmy", "mdy"] | None, Option(help="How to read 01/02/2026.")]
DecimalMark = Annotated[Literal["point", "comma"] | None, Option(help="How to read 1.234.")]
Encoding = Annotated[str | None, Option(help="A text file's encoding, such as cp1250.")]
HeaderRow = Annotated[int | None, Option(min=1, help="The row that holds the headers.")]
Sheet = Annotated[str | None, Option(help="A workbook's sheet, by name or number.")]
Context = Annotated[
    list[str] | None,
    Option(metavar="INPUT", help="Earlier records: matched against, but given no verdicts."),
]
Set = Annotated[list[str] | None, Option("--set", metavar="PARAM=VALUE", help="Change a param.")]
SkipMissing = Annotated[
    bool, Option("--skip-missing", help="Leave out assertions whose input is missing.")
]
Backend = Annotated[
    Literal["none", "local"] | None,
    Option(help="What answers questions about text.  [default: local]"),
]
Model = Annotated[str | None, Option(help="The backbone: base, large, a hub name or a folder.")]
Device = Annotated[str | None, Option(help="Where the model runs, such as cuda.  [default: cpu]")]
Qualifications = Annotated[
    str | None, Option(metavar="DIR", help="Your own heads and qualifications, which go first.")
]
Certainty = Annotated[
    float | None, Option(help="One minus the error rate that a side may have.  [default: 0.995]")
]
