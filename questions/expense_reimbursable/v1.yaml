question: expense_reimbursable
version: 1
wording: Do the contract's terms cover this expense?

inputs:
  terms:
    description: The contract's terms on expenses.
  expense:
    description: The description of the billed expense.

holds: The terms reimburse this kind of expense.
fails: The terms exclude it, or reimburse only other kinds.
cannot_be_told: It turns on a fact that the description leaves out.
