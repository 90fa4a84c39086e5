question: items_consistent
version: 1
wording: Do the claimed items fit the described loss?

inputs:
  narrative:
    description: The claimant's account of the loss.
  items:
    description: The items or work claimed for.

holds: The loss as described could account for every item.
fails: At least one item could not follow from that loss.
cannot_be_told: The narrative or the items are too vague to compare.
