"""Measurements of openassert."""
