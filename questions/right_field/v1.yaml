question: right_field
version: 1
wording: Does the value play that field's role in the text?

inputs:
  context:
    description: The text around the value.
  field:
    description: The field that the value was extracted as.
  value:
    description: The extracted value.

holds: In the text, the value is what the field names.
fails: The value stands in the text in another role.
cannot_be_told: The text does not show what role the value plays.
