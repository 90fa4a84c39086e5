"""Service contracts, and the invoices billed under them."""
