question: statement_supported
version: 1
wording: Does the source support the statement?

inputs:
  source:
    description: The passage that is relied on.
  statement:
    description: The statement made from it.

holds: Everything that the statement asserts follows from the source.
fails: The source contradicts the statement, or does not establish part of it.
cannot_be_told: The statement asserts nothing that could be checked, or the source is unreadable.

premise: "{source}"
hypothesis: "{statement}"
