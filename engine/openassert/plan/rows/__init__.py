"""Links and conditions over rows, by grouping and sorting."""
