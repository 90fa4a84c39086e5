question: expense_category
version: 1
wording: Does this description belong to the category?

inputs:
  text:
    description: The description of the cost.
  category:
    description: The category that it was filed under.

holds: What was bought is of the kind that the category names.
fails: What was bought clearly belongs to another category.
cannot_be_told: The description does not say what was bought.
