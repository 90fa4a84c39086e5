"""How long work tells its caller where it is."""

from collections.abc import Callable

# What is being done, how many of its parts are finished, and how many there are.
Progress = Callable[[str, int, int], None]


def silent(task: str, done: int, total: int) -> None:
    """Report nothing."""
