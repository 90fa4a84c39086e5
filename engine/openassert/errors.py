"""The faults that a user can mend. Each carries a complete message and ends `oa` with status 2."""


class OpenassertError(Exception):
    """A fault in the call, the book or the input."""


class UsageError(OpenassertError):
    """The call is wrong: an option, a book's name, an output folder."""


class InputError(OpenassertError):
    """The data cannot be read, or cannot be read in only one way."""


class LimitError(OpenassertError):
    """The work would pass a stated limit."""
