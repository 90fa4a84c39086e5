"""Measures judgments and choices on public data. Results hold labels and scores, and no text."""
