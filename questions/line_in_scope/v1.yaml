question: line_in_scope
version: 1
wording: Is the billed work within the contract's scope?

inputs:
  scope:
    description: The contract's scope of work.
  line:
    description: The description of the billed work.

holds: The work is of a kind that the scope covers.
fails: The scope excludes the work, or covers only other kinds.
cannot_be_told: The line or the scope is too vague to compare.
