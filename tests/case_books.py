"""Writes out the book that a case in `cases/` stands for."""


def body_of(case):
    body = case.get("book", "")
    if "assert" in case:
        columns = ", ".join(f"{name}: {kind}" for name, kind in case["columns"].items())
        body += (
            f"tables:\n  t:\n    columns: {{{columns}}}\n"
            f"assertions:\n  rule:\n    for: t\n    assert: >\n      {case['assert']}\n"
        )
    return body
