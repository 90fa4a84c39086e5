"""Lowers an assertion graph to lazy polars plans. Nothing here collects."""
