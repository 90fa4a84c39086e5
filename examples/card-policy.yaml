# yaml-language-server: $schema=../grammars/book.schema.json
book: card-policy
version: 1
title: Purchasing cards at an invented company
extends: spend-review@1

params:
  transaction_limit: 1500.00
  period_start: 2026-03-01
  period_end: 2026-03-31
  blocked_codes: [5921, 7995]   # liquor stores, betting
  receipt_from: 75.00
  outlier_peers: 5

tables:
  payments:
    columns:
      receipt: {type: text, aka: [Receipt no]}

assertions:
  receipt_attached:
    for: payments
    when: amount >= receipt_from
    assert: receipt is present
    message: "{amount} to {supplier} has no receipt"

tests:
  a receipt is needed from 75.00:
    rows:
      payments:
        - {amount: 74.99, receipt: }
        - {amount: 75.00, receipt: }
        - {amount: 75.00, receipt: R-1}
    expect:
      receipt_attached: [not_applicable, false, true]
