"""Files and frames to typed polars frames, as `language.cells` describes them."""

from openassert.records.inline import table_from_rows
from openassert.records.matching.tables import Assignment, Fit, assign, fit
from openassert.records.opening import open_sources
from openassert.records.options import ReadOptions
from openassert.records.reading import read_table
from openassert.records.reports import InputReport, PrintedTotal, SetAside, TypedTable
from openassert.records.source import Source

__all__ = [
    "Assignment",
    "Fit",
    "InputReport",
    "PrintedTotal",
    "ReadOptions",
    "SetAside",
    "Source",
    "TypedTable",
    "assign",
    "fit",
    "open_sources",
    "read_table",
    "table_from_rows",
]
