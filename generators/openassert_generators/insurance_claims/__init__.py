"""Property claims, the policies that they are made under, and the payments that settle them."""
