question: business_expense
version: 1
wording: Is this cost the employer's, rather than a personal one?

inputs:
  text:
    description: What the cost was for, as the spender or the system recorded it.
  organisation:
    description: What kind of organisation paid.
    optional: true
  department:
    description: The part of the organisation that paid.
    optional: true

holds: The text describes something bought for the employer's work.
fails: The text describes something bought for a person's private benefit.
cannot_be_told: The text does not show whom the cost served, as with a bare product name.
