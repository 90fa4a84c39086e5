"""Limits on a book. Each is far above real use, and is checked before the work that it bounds."""

MAX_BOOK_BYTES = 1_000_000
MAX_YAML_DEPTH = 32
# Counted with aliases expanded, so that a few lines cannot stand for millions.
MAX_YAML_VALUES = 100_000
MAX_EXTENDS = 16
MAX_EXPRESSION_CHARACTERS = 50_000
MAX_EXPRESSION_DEPTH = 64
