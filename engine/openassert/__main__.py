from openassert.cli import run

run()
