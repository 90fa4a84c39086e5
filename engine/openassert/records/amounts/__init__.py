"""What an amount means beside its digits: its side and its currency."""
