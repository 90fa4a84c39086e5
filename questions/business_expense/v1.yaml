question: business_expense
version: 1
wording: Is this cost the employer's, rather than a personal one?

inputs:
  text:
    description: What the cost was for, as the spender or the system recorded it.

holds: >
  The text shows that it was bought for the employer's work: it names a work purpose, site,
  programme, client or asset, or goods that only an organisation buys.
fails: The text describes something bought for a person's private benefit.
cannot_be_told: The text does not show whom the cost served, as with a bare product name.

hypothesis: This is for work.
