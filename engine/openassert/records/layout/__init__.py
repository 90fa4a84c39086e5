"""Which rows of a grid of text are its header and its records."""
