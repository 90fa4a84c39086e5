"""Gathers the commands, and turns every way of failing into a message and a status."""

from __future__ import annotations

import gc
import io
import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from openassert.cli import (
    authoring,
    banks,
    checking,
    comparing,
    evaluating,
    questions,
    starting,
    training,
)
from openassert.cli.console import complain, say
from openassert.errors import OpenassertError
from openassert.resources import VERSION

_FAULT, _INTERRUPTED = 2, 130

app = typer.Typer(
    help="Check records against a policy book. Each is true, false or uncertain, with evidence.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.command("init")(starting.init)
app.command("check")(checking.check)
app.command("explain")(checking.explain)
app.command("compile")(authoring.compile_books)
app.command("test")(authoring.test_books)
app.command("diff")(comparing.diff)
app.command("eval")(evaluating.evaluate)
app.command("generate")(evaluating.generate)
app.command("questions")(questions.questions)
app.command("sample")(questions.sample)
app.command("train")(training.train)
app.command("qualify")(training.qualify)
app.command("books")(authoring.books)
app.command("schema")(authoring.schema)
app.add_typer(banks.app, name="bank")


def _version(wanted: bool) -> None:
    if wanted:
        say([f"openassert {VERSION}"])
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def _tune_memory() -> None:
    """Suit the allocators to one short run. This must come before polars is imported."""
    gc.set_threshold(100_000)
    # Plans make and drop many large columns. Reusing their memory spares the page faults.
    arenas = max(1, (os.cpu_count() or 1) // 2)
    os.environ.setdefault("_RJEM_MALLOC_CONF", f"dirty_decay_ms:10000,narenas:{arenas}")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A Windows code page lacks most characters.
    _tune_memory()
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # Finding them scans every package.
    # Ending like Ctrl-C lets a half-written run clear itself away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        app(prog_name="oa")
    except SystemExit as ending:
        if ending.code == _INTERRUPTED:
            complain("Interrupted. Earlier results are unchanged.")
        raise
    except BaseException as error:  # A panic in polars is no Exception.
        if os.environ.get("OA_DEBUG") and not isinstance(error, OpenassertError):
            raise
        complain(_worded(error))
        sys.exit(_FAULT)


def run() -> None:
    """Run as a program. Its files are closed by the end, so its frames need no taking apart."""
    try:
        main()
    except SystemExit as ending:
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(int(ending.code or 0))


def _worded(error: BaseException) -> str:
    if isinstance(error, OpenassertError):
        return str(error)
    if isinstance(error, MemoryError):
        return "There is not enough memory for this input."
    if isinstance(error, OSError):
        return f"{error.filename or 'A file'} cannot be used: {error.strerror or error}."
    # The error's own words may quote a sensitive cell.
    return (
        f"openassert failed through a fault of its own ({type(error).__name__}). "
        "Run it again with OA_DEBUG=1 for the details, and please report them."
    )
