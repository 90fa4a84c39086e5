"""Results, for people."""
