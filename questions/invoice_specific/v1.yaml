question: invoice_specific
version: 1
wording: Does this invoice line say what was delivered?

inputs:
  text:
    description: The description on the invoice line.

holds: It names goods or work that someone could confirm were received.
fails: It is so general that it could bill for anything.
cannot_be_told: It is only a code or a reference to another document.
