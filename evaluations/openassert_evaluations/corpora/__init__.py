"""Measures books on the generated corpora."""
