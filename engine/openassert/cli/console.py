"""Printing, and progress for long work."""

from __future__ import annotations

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle

# Work shorter than this shows nothing. A log gets a line now and then, a terminal a spinner.
_PATIENCE_SECONDS = {"terminal": 0.5, "log": 5.0}
_INTERVAL_SECONDS = {"terminal": 0.15, "log": 10.0}


def say(lines: Iterable[str]) -> None:
    from openassert.report.layout import printable

    print(printable("\n".join(lines)))


def complain(message: str) -> None:
    from openassert.report.layout import printable

    print(printable(message), file=sys.stderr)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """Show the current task on standard error. A thread keeps it moving during one long step."""
    from openassert.report.layout import printable

    kind = "terminal" if sys.stderr.isatty() else "log"
    task, started, finished = "Starting", time.monotonic(), threading.Event()

    def report(name: str, done: int, total: int) -> None:
        nonlocal task
        task = printable(f"{name} ({100 * done // total}%)" if total > 1 else name)

    def show() -> None:
        wait, shown, spinner = _PATIENCE_SECONDS[kind], 0, cycle("|/-\\")
        while not finished.wait(wait):
            wait, line = _INTERVAL_SECONDS[kind], f"{task}, {time.monotonic() - started:.0f} s"
            if kind == "terminal":
                line = f"\r{next(spinner)} {line}".ljust(shown)
                shown = len(line)
            print(line, end="" if shown else "\n", file=sys.stderr, flush=True)
        if shown:
            print("\r".ljust(shown) + "\r", end="", file=sys.stderr, flush=True)

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        yield report
    finally:
        finished.set()
        thread.join()
