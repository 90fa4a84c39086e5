"""Tools that validate, relabel, merge and describe phrase banks."""
