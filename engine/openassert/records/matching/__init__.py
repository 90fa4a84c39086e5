"""Which table an input feeds, and which header feeds each column."""
