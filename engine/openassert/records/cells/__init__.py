"""Columns of raw cells to the types that a book declares."""
