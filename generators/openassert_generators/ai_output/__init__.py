"""Documents, and what a model extracted from them and stated about them."""
