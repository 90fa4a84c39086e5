# yaml-language-server: $schema=../../grammars/book.schema.json
book: spend-review
version: 1
title: Card and supplier payments
description: >
  Reviews one table of payments, of which only the supplier, date and amount are needed. A false
  verdict is for what is surely wrong. What is merely suspicious is a signal, ranked by money.

params:
  # Your policy. A check is left out until its param is set.
  transaction_limit:
  monthly_limit:
  period_start:
  period_end:
  blocked_codes:

  earliest_date: 1980-01-01   # systems write earlier dates where they have none
  duplicate_within: 25 days   # under a month, so that a monthly fee under one reference passes

  signal_from: 100.00         # no signal for less
  repeat_within: 7 days
  rare_price: 3               # a price that a supplier charges more often is a tariff
  split_from: 1000.00         # stands in for the limit where none is set or shows in the data
  split_share: 0.25           # the least share of the limit that counts as a part
  round_limit: 500.00         # card limits are multiples of this
  outlier_from: 1000.00
  outlier_times: 3            # times what 95% of the account's other charges stay under
  outlier_peers: 20           # fewer payments than this say nothing of what is usual
  near_limit: 0.95

tables:
  payments:
    key: reference
    columns:
      supplier:
        type: text
        required: true
        aka: [Supplier name, Merchant name, Merchant, Vendor name, Vendor, Payee, Payee name,
              Creditor, Creditor name, Beneficiary, Beneficiary name, Counterparty, Paid to]
      date:
        type: date
        required: true
        description: When it was spent or paid.
        aka: [Transaction date, Trans date, Txn date, Purchase date, Date of transaction,
              Payment date, Date of payment, Paid date, Date paid, Paid on, Spent on, Date occurred,
              Posting date, Post date, Posted date, Journal date, Invoice date, Document date]
      amount:
        type: money
        currency: billed_in
        required: true
        description: What was billed. Refunds are negative.
        aka: [Billing amount, Billed amount, Billing gross amt, Settlement amount,
              Transaction amount, Transaction amt, Trans amount, Txn amount, Payment amount,
              Amount paid, Gross amount, Total amount, Amount in sterling, Amount GBP, Amount USD,
              Amount EUR, AP amount, Line amount, Line value, Invoice amount, Total, Net amount,
              Value]
      currency:
        type: text
        aka: [Billing currency, Billing cur code, Settlement currency, Transaction currency,
              Trx currency, Currency code]
      reference:
        type: text
        description: The transaction's or invoice's number. Split lines share one.
        aka: [Transaction ID, Batch transaction ID, Transaction number, Transaction no,
              Transaction reference, Transaction ref, Trans no, Txn ID, Reference number,
              Reference no, Ref, Journal reference, Payment reference, Payment ID, Document number,
              Voucher number, Invoice number, Invoice no]
      line:
        type: text
        description: The line's number within its reference.
        aka: [Line number, Line no, Invoice line]
      cardholder:
        type: text
        description: The card or the person.
        aka: [Cardholder name, Card holder ID, Card number, Card no, Card, Card member, Employee,
              Employee name, Employee ID]
      cost_centre:
        type: text
        aka: [Cost center, Cost centre code, Cost center code, Cost center / WBS element / order,
              Cost centre name, Cost center name, Expense area]
      department:
        type: text
        aka: [Service area, Division, Directorate, Business unit, Local authority department,
              Service]
      account:
        type: text
        description: The ledger account or kind of expense.
        aka: [GL account, GL code, Account code, Nominal code, Ledger account, Expense account,
              Expense code]
      account_name:
        type: text
        aka: [GL account description, Account description, Expense type, Expense category,
              Category]
      merchant_code:
        type: text
        description: The merchant category code.
        aka: [MCC, MCC code, Merchant category code, Merchant type]
      purpose:
        type: text
        aka: [Business purpose, Description, Purpose of spend, Purpose of expenditure,
              Summary of purpose of expenditure, Narrative, Memo, Details]

    let:
      billed_in: otherwise(first_supplied(currency, ""), "")
      spender: otherwise(first_supplied(cardholder, cost_centre, department, ""), "")
      by_whom: if spender = "" then "" else concat(" by ", spender)
      for_what: if stated_purpose = "" then "" else concat(' for "', left(purpose, 40), '"')
      account_label: otherwise(first_supplied(account_name, account, "all payments"), "no account")
      # False for a bad cell, so that one of them does not cloud the figures of its neighbours.
      is_charge: amount is not unreadable and amount is present and amount > 0

      supplier_name: normalize(supplier)
      # Card networks add store and order numbers to a name, and Amazon has many trading names.
      payee: >
        replace(replace(supplier_name, " \S*\d\S*", ""), "^(www )?(amazon|amzn|amz)\b.*", "amazon")

      # Lines that one charge was split into differ in one of these.
      coding: >
        concat(otherwise(first_supplied(line, ""), ""), "|",
               otherwise(first_supplied(cost_centre, ""), ""), "|",
               otherwise(first_supplied(department, ""), ""), "|",
               otherwise(first_supplied(account, ""), ""), "|",
               otherwise(first_supplied(account_name, ""), ""))
      stated_purpose: normalize(otherwise(first_supplied(purpose, ""), ""))
      has_twin: >
        any(o in other payments
            where same(supplier_name, amount, billed_in, coding, stated_purpose)
            and abs(o.date - date) <= duplicate_within)
      copies: >
        count(o in other payments
              where same(reference, supplier_name, amount, billed_in, coding, stated_purpose)
              and abs(o.date - date) <= duplicate_within)
      reversals: >
        count(o in payments
              where same(reference, supplier_name, billed_in, coding) and o.amount = -amount)

      # What a reference's lines add up to, and each line's share in one transaction.
      own_reference: otherwise(first_supplied(reference, ""), "")
      lines: >
        if own_reference = "" then 1
        else count(o in payments where same(own_reference, payee, date))
      is_whole_charge: is_charge and lines = 1

      times_priced: count(o in payments where same(payee, amount, billed_in))
      times_refunded: count(o in payments where same(payee, billed_in) and o.amount = -amount)
      times_charged: >
        count(o in payments
              where same(spender, payee, amount, billed_in) and o.is_whole_charge
              and abs(o.date - date) <= repeat_within)
      # Such as a licensing office, where even a rare price is a fee that falls due again.
      charges_by_tariff: >
        2 * count(o in payments where same(payee) and o.is_charge and o.times_priced > rare_price)
        > count(o in payments where same(payee) and o.is_charge)
      is_repeat: >
        is_whole_charge and amount >= signal_from and times_priced <= rare_price
        and not charges_by_tariff and times_charged - times_refunded > 1

      # A round amount that a spender reaches again and again, and never passes, is a card's limit.
      highest: >
        otherwise(max(o.amount for o in payments where same(spender, billed_in) and o.is_charge), 0)
      times_highest: count(o in payments where same(spender, billed_in) and o.amount = highest)
      known_limit: >
        first_supplied(
          transaction_limit,
          if highest >= split_from and highest % round_limit = 0 and times_highest > 1
          then highest else 0)
      split_limit: if known_limit > 0 then known_limit else split_from
      is_part: >
        is_whole_charge and not is_repeat and times_priced > times_refunded
        and amount >= max(signal_from, split_limit * split_share) and amount <= split_limit
        and (known_limit > 0 or (times_priced <= rare_price and not charges_by_tariff))
      parts: count(o in payments where same(spender, payee, date, billed_in) and o.is_part)
      parts_total: >
        sum(o.amount for o in payments where same(spender, payee, date, billed_in) and o.is_part)
      is_split: is_part and parts > 1 and parts_total > split_limit
      split_days: >
        distinct(o.date for o in payments where same(spender, payee, billed_in) and o.is_split)

      peers: count(o in other payments where same(account_label, billed_in) and o.is_charge)
      high: >
        percentile(o.amount for o in other payments
                   where same(account_label, billed_in) and o.is_charge, 95)
      next_largest: >
        otherwise(
          max(o.amount for o in other payments where same(payee, billed_in) and o.is_charge), 0)

assertions:
  identified:
    for: payments
    description: The payment has a supplier, a real date and an amount.
    # Comparisons, not `is present`: a blank is a gap in the export, and so uncertain.
    assert: supplier != "" and date >= earliest_date and abs(amount) >= 0
    severity: low
    message: "The date {date} is a placeholder or a mistake"

  not_duplicate:
    for: payments
    description: >
      No other payment nearby has the same reference, supplier, amount, coding and purpose, unless
      it was reversed.
    when: amount != 0
    # A payment without a twin passes even where it has no reference.
    assert: not has_twin or copies <= reversals
    optional: true
    severity: high
    message: >
      {amount} to {supplier} stands {copies + 1} times under reference {reference}, coded alike
    at_stake: amount * (copies - reversals) / (copies + 1)

  within_limit:
    for: payments
    description: The payment is within the limit for one transaction.
    assert: amount <= transaction_limit
    optional: true
    severity: high
    message: "{amount} to {supplier} is above the limit of {transaction_limit}"

  within_monthly_limit:
    for: payments
    description: At the end of that day, the cardholder's calendar month is within its limit.
    # A refund passes, but only where there is a limit to pass.
    assert: >
      sum(o.amount for o in payments
          where same(cardholder) and start_of_month(o.date) = start_of_month(date)
          and o.date <= date) <= monthly_limit
      or (amount <= 0 and monthly_limit >= 0)
    optional: true
    message: "By {date}, {cardholder} had spent more than the monthly limit of {monthly_limit}"

  not_before_period:
    for: payments
    description: The payment is not dated before the period under review.
    assert: date >= period_start
    optional: true
    message: "{date} is before the period, which starts on {period_start}"

  not_after_period:
    for: payments
    description: The payment is not dated after the period under review.
    assert: date <= period_end
    optional: true
    message: "{date} is after the period, which ends on {period_end}"

  allowed_merchant:
    for: payments
    description: The merchant's category code is not blocked.
    assert: merchant_code not in blocked_codes
    optional: true
    severity: high
    message: "{supplier} has the blocked merchant code {merchant_code}"

signals:
  repeated_charge:
    for: payments
    description: >
      One spender paid a supplier the same rarely seen price again within days, net of refunds.
    flag: is_repeat
    score: round(amount * (times_charged - times_refunded - 1) / times_charged, 2)
    group_by: [spender, payee, amount]
    message: >
      Charged again by mistake? {supplier} was paid {amount} {times_charged} times{by_whom}
      around {date}{for_what}

  reused_reference:
    for: payments
    description: >
      A reference was paid again with the same amount and coding, but much later or for another
      stated purpose.
    flag: >
      own_reference != "" and amount >= signal_from and times_priced <= rare_price and copies = 0
      and count(o in other payments
                where same(own_reference, supplier_name, amount, billed_in, coding)) > reversals
    score: round(amount / 2, 2)
    group_by: [supplier_name, own_reference, amount]
    message: "Paid twice? {supplier} was paid {amount} more than once under reference {reference}"

  split_purchase:
    for: payments
    description: >
      One spender's sizeable charges at one supplier on one day are each within the limit, and
      together above it.
    flag: is_split
    group_by: [spender, payee]
    message: >
      One purchase, split? {supplier} was paid {parts_total} in {parts} charges{by_whom} on
      {date}{for_what}{if split_days > 1
                       then concat(", one of ", text(split_days), " such days") else ""}

  outlier:
    for: payments
    description: >
      A charge is far above what is usual for its account, and at least twice any other from its
      supplier.
    flag: >
      amount >= max(signal_from, outlier_from) and times_refunded = 0 and peers >= outlier_peers
      and amount >= outlier_times * high and amount >= 2 * next_largest
    score: round(amount - high, 2)
    message: >
      Why so large? {amount} to {supplier} on {date}{for_what}; 95% of {account_label} is under
      {ceiling(high)}

  just_under_limit:
    for: payments
    description: A charge stops just short of the limit for one transaction.
    flag: >
      amount >= signal_from and amount >= transaction_limit * near_limit
      and amount <= transaction_limit and times_priced > times_refunded
    group_by: [spender, payee]
    message: >
      Priced to fit the limit? {supplier} was paid {amount}{by_whom} on {date}, against a limit of
      {transaction_limit}

tests:
  a gap is uncertain, and a placeholder date is false:
    rows:
      payments:
        - {supplier: Alder, date: 2026-03-02, amount: 10.00}
        - {supplier: , date: 2026-03-02, amount: 11.00}
        - {supplier: Birch, date: soon, amount: 12.00}
        - {supplier: Cedar, date: 2026-03-02, amount: }
        - {supplier: Damson, date: 1900-01-01, amount: 14.00}
    verdicts:
      payments: [true, uncertain, uncertain, uncertain, false]

  a duplicate has the same reference, supplier, amount and coding:
    rows:
      payments:
        - &first {reference: A1, supplier: Alder Ltd, date: 2026-03-02, amount: 80.00, account: "610"}
        - {<<: *first, supplier: ALDER LTD., date: 2026-03-27}
        - {<<: *first, account: "620"}
        - {<<: *first, amount: 20.00}
        - {<<: *first, reference: A2}
        - {<<: *first, supplier: Birch}
    expect:
      not_duplicate: [false, false, true, true, true, true]

  lines with their own number or purpose are no duplicates:
    rows:
      payments:
        - {<<: *first, line: 1, purpose: Room 4}
        - {<<: *first, line: 2, purpose: Room 4}
        - {<<: *first, line: 1, purpose: Room 5}
    expect:
      not_duplicate: [true, true, true]

  a charge that was reversed and made again is no duplicate:
    rows:
      payments: [*first, {<<: *first, amount: -80.00}, *first]
    expect:
      not_duplicate: [true, true, true]

  a twin without a reference cannot be told:
    rows:
      payments:
        - {<<: *first, reference: }
        - {<<: *first, reference: }
        - {<<: *first, reference: , amount: 5.00}
    expect:
      not_duplicate: [uncertain (blank), uncertain (blank), true]

  a reference paid again a month later is a question, and a monthly fee is none:
    rows:
      payments:
        - {reference: B7, supplier: Birch, date: 2026-01-05, amount: 900.00}
        - {reference: B7, supplier: Birch, date: 2026-02-05, amount: 900.00}
        - &rent {reference: Lease, supplier: Cedar, date: 2026-01-01, amount: 700.00}
        - {<<: *rent, date: 2026-02-01}
        - {<<: *rent, date: 2026-03-01}
        - {<<: *rent, date: 2026-04-01}
    expect:
      not_duplicate: [true, true, true, true, true, true]
      reused_reference: [true, true, false, false, false, false]

  policy checks wait for their params:
    rows:
      payments: [{<<: *first, cardholder: K1, merchant_code: 7995}]
    expect:
      within_limit: [not_run]
      within_monthly_limit: [not_run]
      not_before_period: [not_run]
      not_after_period: [not_run]
      allowed_merchant: [not_run]

  limits, the period and blocked codes hold to their edges:
    params:
      transaction_limit: 500.00
      monthly_limit: 1000.00
      period_start: 2026-03-01
      period_end: 2026-03-31
      blocked_codes: [7995, 0742]
    rows:
      payments:
        - &card {cardholder: K1, supplier: Alder, date: 2026-02-28, amount: 500.01, merchant_code: 742}
        - {<<: *card, date: 2026-03-01, amount: 500.00, merchant_code: 0742}
        - {<<: *card, date: 2026-03-20, amount: 500.00, merchant_code: 7995}
        - {<<: *card, date: 2026-03-31, amount: 0.01, merchant_code: }
        - {<<: *card, date: 2026-04-01, amount: 474.99}
    expect:
      within_limit: [false, true, true, true, true]
      within_monthly_limit: [true, true, true, false, true]
      not_before_period: [false, true, true, true, true]
      not_after_period: [true, true, true, true, false]
      allowed_merchant: [true, false, false, uncertain, true]
      just_under_limit: [false, true, true, false, false]

  a repeat is one spender's, near in time, above the floor and not refunded:
    rows:
      payments:
        - &chair {cardholder: K1, supplier: AMZN Mktp 2Y7QB, date: 2026-03-02, amount: 240.00}
        - {<<: *chair, supplier: Amazon.co.uk*9K4, date: 2026-03-09}
        - {<<: *chair, cardholder: K2}
        - &desk {cardholder: K1, supplier: Birch, date: 2026-03-02, amount: 310.00}
        - {<<: *desk, date: 2026-03-03}
        - {<<: *desk, date: 2026-03-20, amount: -310.00}
        - {<<: *desk, amount: 99.99}
        - {<<: *desk, amount: 99.99}
        - {<<: *desk, amount: 150.00}
        - {<<: *desk, amount: 150.00, date: 2026-03-10}
    expect:
      repeated_charge: [true, true, false, false, false, false, false, false, false, false]

  a supplier that charges by tariff raises no repeat:
    rows:
      payments:
        - &fee {supplier: Licensing Office, date: 2026-03-02, amount: 230.00}
        - *fee
        - *fee
        - *fee
        - {<<: *fee, amount: 650.00}
        - {<<: *fee, amount: 650.00}
    expect:
      repeated_charge: [false, false, false, false, false, false]

  a split purchase is several charges, not one charge's lines:
    params: {transaction_limit: 1500.00}
    rows:
      payments:
        - &part {reference: C1, supplier: Cedar, date: 2026-03-02, amount: 900.00, account: "610"}
        - {<<: *part, reference: C2, amount: 700.00}
        - {<<: *part, reference: C3, amount: 12.00}
        - {<<: *part, reference: D1, supplier: Damson}
        - {<<: *part, reference: D1, supplier: Damson, amount: 700.00, account: "620"}
    expect:
      split_purchase: [true, true, false, false, false]

  a round ceiling shows a card's limit:
    rows:
      payments:
        - &full {cardholder: K1, supplier: Elm, date: 2026-03-02, amount: 5000.00}
        - *full
        - {<<: *full, date: 2026-03-16}
        - {<<: *full, date: 2026-03-30}
    expect:
      split_purchase: [true, true, false, false]

  an outlier stands out in its account and at its supplier:
    params: {outlier_peers: 3}
    rows:
      payments:
        - &pens {supplier: Alder, date: 2026-03-02, amount: 40.00, account_name: Stationery}
        - {<<: *pens, amount: 55.00}
        - {<<: *pens, amount: 62.00}
        - {<<: *pens, amount: n/a}
        - {<<: *pens, supplier: Birch, amount: 1900.00}
        - {<<: *pens, supplier: Cedar, amount: 9000.00, account_name: Rent}
    expect:
      outlier: [false, false, false, uncertain, true, false]
