question: narrative_matches_peril
version: 1
wording: Does the narrative describe the declared peril?

inputs:
  narrative:
    description: The claimant's account of the loss.
  peril:
    description: The peril that the claim was filed under.

holds: The cause of loss in the narrative is the declared peril.
fails: The narrative describes another cause.
cannot_be_told: The narrative does not say what caused the loss.
