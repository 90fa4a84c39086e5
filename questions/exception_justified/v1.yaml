question: exception_justified
version: 1
wording: Does this rationale give a real business reason for the exception?

inputs:
  text:
    description: The recorded rationale for an exception to policy.

holds: It names a circumstance of the work that made the exception necessary.
fails: It gives no reason, restates the exception, or gives only a personal preference.
cannot_be_told: It points to a reason that is recorded somewhere else.
