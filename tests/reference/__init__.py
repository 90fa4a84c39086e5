"""A slow, plain interpreter of policy books, which the engine is tested against.

It follows the manual, record by record, and shares only the parser with the engine. It assumes
that the book is well typed, and leaves out `extends`, messages and a book's own tests.
"""

from reference.audit import audit

__all__ = ["audit"]
