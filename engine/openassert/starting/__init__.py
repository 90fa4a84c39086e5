"""From files that nobody has described to a book and settings that check them."""
