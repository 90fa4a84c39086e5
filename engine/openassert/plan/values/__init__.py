"""Three-valued columns, and exact operations on them."""
