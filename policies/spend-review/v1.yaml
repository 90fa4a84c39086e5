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

  limit_currency:             # by default, the currency of most payments
  charges_are_negative:       # asked for only where most amounts are below zero
  earliest_date: 1980-01-01   # systems write earlier dates where they have none
  duplicate_within: 25 days   # under a month, so that a monthly fee under one reference passes

  signal_from: 100.00         # no signal for less
  repeat_within: 7 days
  rare_price: 3               # a price that a supplier charges on more occasions is a tariff
  batch_above: 5              # and so is one that it charges more often than this, as for a fleet
  near_limit: 0.95
  split_share: 0.25           # the least share of the limit that counts as a part
  # Without transaction_limit, a day's total must pass the next of these by the margin.
  usual_limits: [1000, 1500, 2500, 3000, 5000, 10000]
  split_margin: 1.2
  round_limit: 500.00         # card limits are multiples of this
  outlier_from: 1000.00
  outlier_times: 5            # times what 90% of the account's other charges stay under
  outlier_peers: 20           # fewer payments than this say nothing of what is usual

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
        description: What was billed. Refunds have the opposite sign.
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
        description: The transaction's number. Split lines share one.
        aka: [Transaction ID, Batch transaction ID, Transaction number, Transaction no,
              Transaction reference, Transaction ref, Trans no, Txn ID, Reference number,
              Reference no, Ref, Journal reference, Payment reference, Payment ID, Payment number,
              Document number, Voucher number]
      invoice:
        type: text
        description: The supplier's own number for its bill.
        aka: [Invoice number, Invoice no, Invoice ref, Invoice reference, Invoice ID,
              Supplier invoice number, Purchase invoice number]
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
      # The columns that a file may lack, as text that is empty where it does.
      billed_in: otherwise(first_supplied(currency, ""), "")
      spender_name: otherwise(first_supplied(cardholder, cost_centre, department, ""), "")
      stated_purpose: normalize(otherwise(first_supplied(purpose, ""), ""))
      account_label: otherwise(first_supplied(account_name, account, "all payments"), "no account")
      spender: normalize(spender_name)
      holder: normalize(cardholder)
      by: if spender = "" then "" else " by "
      for_what: if stated_purpose = "" then "" else concat(' for "', left(purpose, 40), '"')

      spent: if first_supplied(charges_are_negative, false) then -amount else amount
      # These are false for a bad cell, so that one does not cloud the figures of its neighbours.
      has_amount: amount is not unreadable and amount is present
      has_date: date is not unreadable and date is present
      is_charge: has_amount and spent > 0
      mostly_negative: >
        count(o in payments where o.has_amount and o.amount < 0)
        > 2 * count(o in payments where o.has_amount and o.amount > 0)
      in_main_currency: 2 * count(o in payments where same(billed_in)) > count(o in payments)
      main_currency: >
        first_supplied(limit_currency, max(o.billed_in for o in payments where o.in_main_currency))

      supplier_name: if normalize(supplier) = "" then supplier else normalize(supplier)
      # Card networks add store and order numbers to a name, and Amazon has many trading names.
      # After a payment processor's name, though, such a word is the seller.
      payee: >
        if matches(supplier_name, "^(paypal|pp|sq|sp|sumup|zettle|iz) ") then supplier_name
        else replace(replace(supplier_name, " \S*\d\S*", ""),
                     "^(www )?(amazon|amzn|amz)\b.*", "amazon")

      # One charge's lines differ in their coding.
      coding: >
        concat(otherwise(first_supplied(line, ""), ""), "|",
               otherwise(first_supplied(cost_centre, ""), ""), "|",
               otherwise(first_supplied(department, ""), ""), "|",
               otherwise(first_supplied(account, ""), ""), "|",
               otherwise(first_supplied(account_name, ""), ""))
      written_reference: >
        otherwise(first_supplied(invoice, reference), first_supplied(reference, blank))
      is_placeholder: >
        matches(lower(written_reference),
                "^(n/?a|none|null|nil|tb[acd]|unknown|various|[\W0]+|[\d.,]+e\+\d+)$")
      document: >
        if is_placeholder
        then doubt("an equal payment is nearby, and the reference is a placeholder or rounded")
        else written_reference
      own_document: >
        if otherwise(first_supplied(written_reference, ""), "") = "" or is_placeholder then ""
        else written_reference
      own_transaction: >
        if own_document = "" then "" else otherwise(first_supplied(reference, invoice), "")

      # A reference that is paid on date after date is a standing order's.
      dates_paid: >
        distinct(o.date for o in payments
                 where same(own_document, supplier_name, spent, billed_in) and o.has_date)
      window: if dates_paid > 2 then 0 days else duplicate_within
      has_twin: >
        any(o in other payments
            where same(supplier_name, spent, billed_in, coding, spender, stated_purpose)
            and abs(o.date - date) <= window)
      copies: >
        count(o in other payments
              where same(document, own_transaction, supplier_name, spent, billed_in)
              and same(coding, spender, stated_purpose)
              and abs(o.date - date) <= window)
      reversals: >
        count(o in payments
              where same(document, supplier_name, billed_in, coding) and o.spent = -spent)
      times_referenced: >
        count(o in payments where same(own_document, supplier_name, spent, billed_in, coding))

      # A transaction is the lines that share its reference, supplier and date, each counted once.
      is_alone: own_transaction = "" or count(o in payments where same(own_transaction)) = 1
      is_whole_charge: >
        is_charge
        and (is_alone or count(o in payments where same(own_transaction, payee, date)) = 1)
      share: >
        spent / count(o in payments
                      where same(own_transaction, own_document, payee, date, spent, billed_in,
                                 coding, stated_purpose))
      transaction_total: >
        if is_alone then spent
        else round(sum(o.share for o in payments
                       where same(own_transaction, payee, date, billed_in)), 6)
      month_to_date: >
        sum(o.spent for o in payments
            where same(holder) and start_of_month(o.date) = start_of_month(date) and o.date <= date)

      occasions: >
        distinct(concat(o.spender, text(o.date)) for o in payments
                 where same(payee, spent, billed_in) and o.has_date)
      is_tariff: >
        occasions > rare_price
        or count(o in payments where same(payee, spent, billed_in)) > batch_above
      # Such as a licensing office, where even a rare price is a fee that falls due again.
      charges_by_tariff: >
        2 * count(o in payments where same(payee) and o.is_charge and o.is_tariff)
        > count(o in payments where same(payee) and o.is_charge)
      is_rare_price: not is_tariff and not charges_by_tariff
      times_charged: >
        count(o in payments
              where same(spender, payee, spent, billed_in) and o.is_whole_charge
              and abs(o.date - date) <= repeat_within)
      times_refunded: >
        count(o in payments
              where same(spender, payee, billed_in) and o.spent = -spent
              and o.date >= date - repeat_within)
      extra_charges: times_charged - times_refunded - 1
      stands: is_whole_charge and spent >= signal_from and extra_charges >= 0
      is_repeat: stands and is_rare_price and extra_charges > 0

      # A round amount that a spender reaches again and again, and never passes, is a card's limit.
      highest: >
        otherwise(max(o.spent for o in payments where same(spender, billed_in) and o.is_charge), 0)
      times_highest: count(o in payments where same(spender, billed_in) and o.spent = highest)
      known_limit: >
        first_supplied(
          transaction_limit,
          if highest >= min(l for l in usual_limits) and highest % round_limit = 0
             and times_highest > 1
          then highest else 0)
      may_be_part: stands and not is_repeat and (known_limit > 0 or is_rare_price)
      largest_part: >
        otherwise(max(o.spent for o in payments
                      where same(spender, payee, date, billed_in) and o.may_be_part), 0)
      split_limit: >
        if known_limit > 0 then known_limit
        else otherwise(min(l for l in usual_limits where l >= largest_part), 0)
      is_part: may_be_part and spent >= split_limit * split_share and spent <= split_limit
      parts: count(o in payments where same(spender, payee, date, billed_in) and o.is_part)
      parts_total: >
        sum(o.spent for o in payments where same(spender, payee, date, billed_in) and o.is_part)
      is_split: >
        is_part and parts > 1
        and parts_total > split_limit * (if known_limit > 0 then 1 else split_margin)
      split_days: >
        distinct(o.date for o in payments
                 where same(spender, payee, billed_in) and o.has_date and o.is_split)

      peers: count(o in other payments where same(account_label, billed_in) and o.is_charge)
      high: >
        percentile(o.spent for o in other payments
                   where same(account_label, billed_in) and o.is_charge, 90)
      others_as_large: >
        count(o in other payments
              where same(payee, billed_in) and o.is_charge and o.spent >= spent / 2)

assertions:
  identified:
    for: payments
    description: The payment has a supplier, a real date and an amount.
    # Comparisons, not `is present`: a blank is a gap in the export, and so uncertain.
    assert: supplier != "" and date >= earliest_date and abs(amount) >= 0
    severity: low
    message: "The date {date} is a placeholder or a mistake"

  sign_understood:
    for: payments
    description: Where most amounts are negative, charges_are_negative says what that means.
    when: mostly_negative and amount < 0
    assert: charges_are_negative or not charges_are_negative

  not_duplicate:
    for: payments
    description: >
      No other payment nearby has the same reference, supplier, amount, coding, spender and
      purpose, unless it was reversed.
    when: amount != 0
    # A payment without a twin passes even where it has no reference.
    assert: not has_twin or copies <= reversals
    optional: true
    severity: high
    message: >
      {spent} to {supplier} stands {copies + 1} times under reference {document}, coded alike
    at_stake: amount * (copies - reversals) / (copies + 1)

  within_limit:
    for: payments
    description: The transaction, with all its lines, is within the limit.
    assert: transaction_total <= in_currency(transaction_limit, main_currency)
    optional: true
    severity: high
    message: "{transaction_total} to {supplier} is above the limit of {transaction_limit}"

  within_monthly_limit:
    for: payments
    description: At the end of that day, the cardholder's calendar month is within its limit.
    # A refund passes, but only where there is a limit to pass.
    assert: >
      month_to_date <= in_currency(monthly_limit, main_currency)
      or (spent <= 0 and monthly_limit >= 0)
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
    # As numbers, since exports write 0742 as 742, 742.0 or "0742 - Veterinary services".
    assert: >
      not any(code in blocked_codes where number(code) = number(extract(merchant_code, "\d+")))
    optional: true
    severity: high
    message: "{supplier} has the blocked merchant code {merchant_code}"

signals:
  repeated_charge:
    for: payments
    description: >
      One spender paid a supplier the same rarely seen price again within days, net of refunds.
    flag: is_repeat and (own_document = "" or times_referenced != 2)
    score: spent * extra_charges / times_charged
    group_by: [spender, payee, spent]
    message: >
      Charged again by mistake? {supplier} was paid {spent} {times_charged} times{by}{spender_name}
      around {date}{for_what}

  reused_reference:
    for: payments
    description: >
      A reference was paid a second time with the same amount and coding, but much later, in another
      transaction, by someone else or for another stated purpose.
    flag: >
      own_document != "" and spent >= signal_from and times_referenced = 2 and copies = 0
      and reversals = 0
    score: spent / 2
    group_by: [supplier_name, own_document, spent]
    message: "Paid twice? {supplier} was paid {spent} twice under reference {document}"

  split_purchase:
    for: payments
    description: >
      One spender's sizeable charges at one supplier on one day are each within the limit, and
      together above it.
    flag: is_split
    group_by: [spender, payee]
    message: >
      One purchase, split? {supplier} was paid {parts_total} in {parts} charges{by}{spender_name} on
      {date}{for_what}{if split_days > 1
                       then concat(", one of ", text(split_days), " such days") else ""}

  outlier:
    for: payments
    description: >
      A charge is far above what is usual for its account, from a supplier that seldom charges as
      much.
    flag: >
      spent >= max(signal_from, outlier_from) and times_refunded = 0 and peers >= outlier_peers
      and spent >= outlier_times * high and others_as_large <= 1
    score: round(spent - high, 2)
    group_by: [payee, account_label]
    message: >
      Why so large? {spent} to {supplier} on {date}{for_what}; 90% of {account_label} is under
      {ceiling(high)}

  just_under_limit:
    for: payments
    description: A charge stops just short of the limit for one transaction.
    flag: stands and spent >= transaction_limit * near_limit and spent <= transaction_limit
    group_by: [spender, payee]
    message: >
      Priced to fit the limit? {supplier} was paid {spent}{by}{spender_name} on {date}, against a
      limit of {transaction_limit}

  personal_purchase:
    for: payments
    description: The purpose describes something bought for a person's private benefit.
    flag: 'purpose is present and not ask business_expense@1(text: purpose)'
    group_by: [spender, stated_purpose]
    message: "Personal? {supplier} was paid {amount}{by}{spender_name} on {date}{for_what}"

tests:
  a purpose waits for a judgment:
    rows:
      payments: [{amount: 5.00, purpose: Gift for my niece}, {amount: 5.00, purpose: }]
    expect:
      personal_purchase: [uncertain (no_model), false]

  a gap is uncertain, and a placeholder date is false:
    rows:
      payments:
        - {supplier: Alder, date: 2026-03-02, amount: 10.00}
        - {supplier: , date: 2026-03-02, amount: 11.00}
        - {supplier: Birch, date: soon, amount: 12.00}
        - {supplier: Cedar, date: 2026-03-02, amount: }
        - {supplier: Damson, date: 1900-01-01, amount: 14.00}
    expect:
      identified: [true, uncertain (blank), uncertain (unreadable), uncertain (blank), false]
    verdicts:
      payments: [true, uncertain, uncertain, uncertain, false]

  a duplicate has the same reference, supplier, amount and coding:
    rows:
      payments:
        - &first {reference: A1, supplier: Alder Ltd, date: 2026-03-02, amount: 80, account: "610"}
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

  a placeholder is no reference, and a weekly order's is no duplicate:
    rows:
      payments:
        - &fare {<<: *first, reference: N/A}
        - *fare
        - &weekly {<<: *first, reference: Cleaning, amount: 60.00}
        - {<<: *weekly, date: 2026-03-09}
        - {<<: *weekly, date: 2026-03-16}
        - {<<: *weekly, date: 2026-03-23}
        - {<<: *weekly, date: 2026-03-23}
    expect:
      not_duplicate: [uncertain (doubted), uncertain (doubted), true, true, true, false, false]

  an invoice met by two payments may be instalments, and is a question:
    rows:
      payments:
        - &bill {<<: *first, invoice: INV-1, amount: 5000.00}
        - {<<: *bill, reference: A2, date: 2026-03-20}
        - {<<: *bill, invoice: INV-2, amount: 90.00}
        - {<<: *bill, invoice: INV-3, amount: 90.00}
        - {<<: *bill, invoice: INV-3, amount: 90.00}
    expect:
      not_duplicate: [true, true, true, false, false]
      reused_reference: [true, true, false, false, false]

  two cardholders with one reference are a question:
    rows:
      payments:
        - {<<: *first, amount: 180.00, cardholder: K1}
        - {<<: *first, amount: 180.00, cardholder: K2}
    expect:
      not_duplicate: [true, true]
      reused_reference: [true, true]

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
        - &card {cardholder: K1, supplier: Alder, date: 2026-02-28, amount: 500.01,
                 merchant_code: 7420}
        - {<<: *card, date: 2026-03-01, amount: 500.00, merchant_code: 742}
        - {<<: *card, date: 2026-03-20, amount: 500.00, merchant_code: 7995 - Betting}
        - {<<: *card, date: 2026-03-31, amount: 0.01, merchant_code: n/a, cardholder: k1}
        - {<<: *card, date: 2026-04-01, amount: 474.99}
    expect:
      within_limit: [false, true, true, true, true]
      within_monthly_limit: [true, true, true, false, true]
      not_before_period: [false, true, true, true, true]
      not_after_period: [true, true, true, true, false]
      allowed_merchant: [true, false, false, uncertain, true]
      just_under_limit: [false, true, true, false, false]

  a bad cell leaves the month and the period open, but a refund passes the month:
    params: {monthly_limit: 1000.00, period_start: 2026-02-01, period_end: 2026-03-31}
    rows:
      payments:
        - {<<: *card, date: soon}
        - {<<: *card, cardholder: K2, amount: n/a}
        - {<<: *card, cardholder: K2}
        - {<<: *card, cardholder: K2, amount: -5.00}
        - {<<: *card, cardholder: K2, amount: 0}
        - {<<: *card, cardholder: }
    expect:
      within_monthly_limit: [uncertain (unreadable), uncertain, uncertain (unreadable), true, true,
                             uncertain (blank)]
      not_before_period: [uncertain (unreadable), true, true, true, true, true]
      not_after_period: [uncertain (unreadable), true, true, true, true, true]

  the limit is for a whole transaction, in the main currency:
    params: {transaction_limit: 1000.00}
    rows:
      payments:
        - &pounds {<<: *first, amount: 900.00, currency: GBP}
        - {<<: *pounds, amount: 800.00, account: "620"}
        - &twice {<<: *pounds, reference: A2}
        - *twice
        - {<<: *pounds, reference: A3, amount: 1800, currency: JPY}
    expect:
      within_limit: [false, false, true, true, uncertain (currency_mismatch)]

  mostly negative amounts are not passed as refunds:
    params: {transaction_limit: 1000.00}
    rows:
      payments: &negative
        - {supplier: Alder, date: 2026-03-02, amount: -4999.00}
        - {supplier: Birch, date: 2026-03-02, amount: -20.00}
    expect:
      sign_understood: [uncertain (missing_input), uncertain (missing_input)]
    verdicts:
      payments: [uncertain (missing_input), uncertain (missing_input)]

  negative charges are checked once that is said:
    params: {transaction_limit: 1000.00, charges_are_negative: true}
    rows:
      payments: *negative
    expect:
      sign_understood: [true, true]
    verdicts:
      payments: [false, true]

  many equal charges on one occasion are no tariff:
    rows:
      payments: [&again {supplier: Alder, date: 2026-03-02, amount: 742.18}, *again, *again, *again]
    expect:
      repeated_charge: [true, true, true, true]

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
        - {<<: *fee, date: 2026-03-03}
        - {<<: *fee, date: 2026-03-04}
        - {<<: *fee, date: 2026-03-05}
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
        - {<<: *full, date: 2026-03-23}
        - {<<: *full, date: 2026-03-30}
    expect:
      split_purchase: [true, true, false, false, false]

  without a limit, a day's total must clearly pass a usual one:
    rows:
      payments:
        - &large {supplier: Cedar, date: 2026-03-02, amount: 2450.00}
        - {<<: *large, amount: 2400.00}
        - {<<: *large, supplier: Damson, amount: 600.00}
        - {<<: *large, supplier: Damson, amount: 450.00}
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

  the earliest date and a nil amount pass, and nil is never a duplicate:
    rows:
      payments: [&nil {<<: *first, date: 1980-01-01, amount: 0}, *nil]
    expect:
      identified: [true, true]
      not_duplicate: [not_applicable, not_applicable]

  mostly negative means more than two to one:
    rows:
      payments:
        - &minus {supplier: Alder, date: 2026-03-02, amount: -10.00}
        - {<<: *minus, amount: -20.00}
        - {<<: *minus, amount: 5.00}
        - {<<: *minus, amount: 0}
    expect:
      sign_understood: [not_applicable, not_applicable, not_applicable, not_applicable]

  nil and bad amounts count for neither sign:
    rows:
      payments: &mixed
        - *minus
        - {<<: *minus, amount: -20.00}
        - {<<: *minus, amount: -30.00}
        - {<<: *minus, amount: 5.00}
        - {<<: *minus, amount: 0}
        - {<<: *minus, amount: n/a}
        - {<<: *minus, amount: }
    expect:
      sign_understood: [uncertain (missing_input), uncertain (missing_input),
                        uncertain (missing_input), not_applicable, not_applicable, uncertain,
                        uncertain]

  negative amounts may be declared refunds:
    params: {charges_are_negative: false}
    rows:
      payments: *mixed
    expect:
      sign_understood: [true, true, true, not_applicable, not_applicable, true, true]

  blank cells and letter case hide no duplicate:
    rows:
      payments:
        - &bare {<<: *first, invoice: , currency: , cardholder: , purpose: , line: , cost_centre: ,
                 department: , account: , account_name: }
        - *bare
        - &unnumbered {<<: *bare, reference: , invoice: INV-1, supplier: Birch}
        - *unnumbered
        - {<<: *bare, supplier: Cedar, cardholder: K1, purpose: Room 4}
        - {<<: *bare, supplier: Cedar, cardholder: k1, purpose: ROOM 4.}
    expect:
      not_duplicate: [false, false, false, false, false, false]

  names of signs alone, and the sellers behind a processor, stay apart:
    rows:
      payments:
        - {<<: *first, supplier: "***"}
        - {<<: *first, supplier: "???"}
        - {<<: *first, reference: A2, supplier: PAYPAL *SHOP24, amount: 240.00}
        - {<<: *first, reference: A3, supplier: PAYPAL *TOYS4U, amount: 240.00}
    expect:
      not_duplicate: [true, true, true, true]
      repeated_charge: [false, false, false, false]

  without a reference, a payment that differs in any way has no twin:
    rows:
      payments:
        - &loose {reference: , supplier: Alder, date: 2026-03-02, amount: 180.00, currency: GBP,
                  account: "610", cardholder: K1, purpose: Pens}
        - {<<: *loose, supplier: Birch}
        - {<<: *loose, currency: EUR}
        - {<<: *loose, account: "620"}
        - {<<: *loose, cardholder: K2}
        - {<<: *loose, purpose: Ink}
        - {<<: *loose, date: 2026-03-28}
    expect:
      not_duplicate: [true, true, true, true, true, true, true]

  a twin under another reference makes no copy of a payment that differs:
    rows:
      payments:
        - &paid {<<: *loose, reference: A1}
        - {<<: *paid, reference: A2}
        - {<<: *paid, supplier: Birch}
        - {<<: *paid, currency: EUR}
        - {<<: *paid, account: "620"}
        - {<<: *paid, amount: 190.00}
        - {<<: *paid, purpose: Ink}
    expect:
      not_duplicate: [true, true, true, true, true, true, true]
      reused_reference: [true, false, false, false, false, false, true]

  only its own reversal excuses a duplicate:
    rows:
      payments:
        - *paid
        - *paid
        - {<<: *paid, amount: -180.00, reference: A2}
        - {<<: *paid, amount: -180.00, supplier: Birch}
        - {<<: *paid, amount: -180.00, currency: EUR}
        - {<<: *paid, amount: -180.00, account: "620"}
    expect:
      not_duplicate: [false, false, true, true, true, true]
      reused_reference: [false, false, false, false, false, false]

  other payments and bad dates make no standing order:
    rows:
      payments:
        - *paid
        - {<<: *paid, date: 2026-03-09}
        - {<<: *paid, date: 2026-03-16, reference: A2}
        - {<<: *paid, date: 2026-03-16, supplier: Birch}
        - {<<: *paid, date: 2026-03-16, amount: 190.00}
        - {<<: *paid, date: 2026-03-16, currency: EUR}
        - {<<: *paid, date: , account: "620"}
        - {<<: *paid, date: soon, account: "630"}
    expect:
      not_duplicate: [false, false, true, true, true, true, true, true]

  a reused reference is a question from the floor up, unless it was reversed:
    rows:
      payments:
        - {<<: *paid, amount: 100.00}
        - {<<: *paid, amount: 100.00, date: 2026-05-04}
        - {<<: *paid, amount: 99.99}
        - {<<: *paid, amount: 99.99, date: 2026-05-04}
        - *paid
        - {<<: *paid, date: 2026-05-04}
        - {<<: *paid, date: 2026-05-05, amount: -180.00}
    expect:
      reused_reference: [true, true, false, false, false, false, false]

  a pair is a repeat without a reference, and a reused reference with one:
    rows:
      payments:
        - *loose
        - *loose
        - &unknown {<<: *loose, supplier: Birch, reference: N/A}
        - *unknown
        - {<<: *paid, supplier: Cedar}
        - {<<: *paid, supplier: Cedar, date: 2026-03-03, purpose: Ink}
    expect:
      repeated_charge: [true, true, true, true, false, false]
      reused_reference: [false, false, false, false, true, true]

  a transaction's lines all count, however little they differ:
    params: {transaction_limit: 1000.00}
    rows:
      payments:
        - &item {<<: *paid, invoice: INV-1, amount: 200.00}
        - {<<: *item, invoice: INV-2}
        - {<<: *item, amount: 200.01}
        - {<<: *item, account: "620"}
        - {<<: *item, purpose: Ink}
        - {<<: *item, reference: A2}
        - {<<: *item, supplier: Birch}
        - {<<: *item, date: 2026-03-03}
        - {<<: *item, currency: EUR}
    expect:
      within_limit: [false, false, false, false, false, true, true, true,
                     uncertain (currency_mismatch)]

  three copies at the limit are within it, and a lone charge needs no date:
    params: {transaction_limit: 500.00}
    rows:
      payments:
        - &copy {<<: *first, amount: 500.00}
        - *copy
        - *copy
        - {<<: *copy, reference: A2, date: }
    expect:
      within_limit: [true, true, true, true]

  two currencies in equal numbers leave the limit's currency open:
    params: {transaction_limit: 500.00}
    rows:
      payments: [*paid, {<<: *paid, reference: A2, currency: EUR}]
    expect:
      within_limit: [uncertain, uncertain]

  a refund waits for the monthly limit too:
    rows:
      payments: [*paid, {<<: *paid, amount: -5.00}]
    expect:
      within_monthly_limit: [not_run, not_run]

  a refund passes a monthly limit of nil:
    params: {monthly_limit: 0}
    rows:
      payments: [*paid, {<<: *paid, amount: -5.00}]
    expect:
      within_monthly_limit: [false, true]

  only a whole charge that was not refunded is just under the limit:
    params: {transaction_limit: 500.00}
    rows:
      payments:
        - &near {reference: R1, supplier: Alder, date: 2026-03-02, amount: 490.00}
        - {<<: *near, supplier: Birch}
        - {<<: *near, date: 2026-03-20, amount: 475.00}
        - {<<: *near, reference: R2, amount: 20.00}
        - {<<: *near, reference: R3, supplier: Cedar}
        - {<<: *near, reference: R3, supplier: Cedar, amount: 5.00}
        - {<<: *near, reference: R4, supplier: Cedar}
        - {<<: *near, reference: R5, supplier: Damson}
        - {<<: *near, reference: R6, supplier: Damson, amount: -490.00}
        - {<<: *near, reference: R7, supplier: Elm, amount: n/a}
    expect:
      just_under_limit: [true, true, true, false, false, false, true, false, false, false]
      repeated_charge: [false, false, false, false, false, false, false, false, false, false]

  a price is rare up to three occasions and five charges:
    rows:
      payments:
        - &buy {cardholder: K1, supplier: Alder, date: 2026-03-02, amount: 200.00, currency: GBP}
        - *buy
        - {<<: *buy, date: 2026-03-03}
        - {<<: *buy, date: 2026-04-01}
        - {<<: *buy, date: , cardholder: K2}
        - {<<: *buy, date: 2026-05-01, supplier: Birch}
        - {<<: *buy, date: 2026-05-01, amount: 210.00}
        - {<<: *buy, date: 2026-05-01, currency: EUR}
    expect:
      repeated_charge: [true, true, true, false, uncertain, false, false, false]

  a batch is a tariff, and a supplier charges by tariff if most of its charges are:
    params: {batch_above: 2}
    rows:
      payments:
        - &batch {<<: *buy, amount: 150.00}
        - *batch
        - *batch
        - *buy
        - *buy
        - {<<: *buy, amount: 30.00}
        - &back {<<: *buy, amount: -10.00}
        - *back
        - *back
        - &stamp {<<: *buy, supplier: Birch, amount: 40.00}
        - *stamp
        - *stamp
        - {<<: *stamp, amount: 210.00}
        - {<<: *stamp, amount: 210.00}
        - {<<: *stamp, amount: 0}
    expect:
      repeated_charge: [false, false, false, true, true, false, false, false, false, false, false,
                        false, false, false, false]

  one price at another supplier or in another currency is no repeat:
    rows:
      payments: [*buy, {<<: *buy, supplier: Birch}, {<<: *buy, currency: EUR}]
    expect:
      repeated_charge: [false, false, false]

  only the spender's own refund, from a week before on, excuses a repeat:
    rows:
      payments:
        - &lamp {<<: *buy, date: 2026-03-10, amount: 100.00}
        - *lamp
        - {<<: *lamp, amount: -100.00, cardholder: K2}
        - {<<: *lamp, amount: -100.00, supplier: Birch}
        - {<<: *lamp, amount: -100.00, currency: EUR}
        - {<<: *lamp, amount: -100.00, date: 2026-03-02}
        - {<<: *lamp, supplier: Cedar}
        - {<<: *lamp, supplier: Cedar}
        - {<<: *lamp, supplier: Cedar, amount: -100.00, date: 2026-03-03}
    expect:
      repeated_charge: [true, true, false, false, false, false, false, false, false]

  a ceiling is a spender's own, round, large enough and reached twice:
    rows:
      payments:
        - {<<: *buy, amount: 600.00}
        - {<<: *buy, amount: 450.00}
        - &top {<<: *buy, supplier: Elm, date: 2026-01-05, amount: 1000.00}
        - {<<: *top, date: 2026-02-05}
        - {<<: *top, amount: 7000.50, currency: EUR}
        - {<<: *top, amount: n/a}
        - {<<: *buy, cardholder: K2, amount: 600.00}
        - {<<: *buy, cardholder: K2, amount: 450.00}
        - {<<: *top, cardholder: K2}
        - {<<: *top, cardholder: K2, currency: EUR}
        - {<<: *buy, cardholder: K3, amount: 700.00}
        - {<<: *buy, cardholder: K3, amount: 500.00}
        - {<<: *top, cardholder: K3, amount: 1100.00}
        - {<<: *top, cardholder: K3, amount: 1100.00, date: 2026-02-05}
        - {<<: *buy, cardholder: K4, amount: 300.00}
        - {<<: *buy, cardholder: K4, amount: 250.00}
        - {<<: *top, cardholder: K4, amount: 500.00}
        - {<<: *top, cardholder: K4, amount: 500.00, date: 2026-02-05}
    expect:
      split_purchase: [true, true, false, false, false, false, false, false, false, false, false,
                       false, false, false, false, false, false, false]

  parts are sizeable, within the limit, no repeats, and one spender's on one day:
    params: {transaction_limit: 2000.00}
    rows:
      payments:
        - {<<: *buy, amount: 1600.00}
        - {<<: *buy, amount: 500.00}
        - {<<: *buy, supplier: Birch, amount: 1900.00}
        - {<<: *buy, supplier: Birch, amount: 499.99}
        - {<<: *buy, supplier: Cedar, amount: 2000.01}
        - {<<: *buy, supplier: Cedar, amount: 600.00}
        - &half {<<: *buy, supplier: Damson, amount: 1200.00}
        - *half
        - &rest {<<: *buy, supplier: Elm, amount: 700.00}
        - {<<: *rest, amount: 1300.00}
        - {<<: *rest, amount: 300.00}
        - {<<: *rest, cardholder: K2}
        - {<<: *rest, date: 2026-03-20}
        - {<<: *rest, currency: EUR}
    expect:
      split_purchase: [true, true, false, false, false, false, false, false, false, false, false,
                       false, false, false]

  the usual limit is the next from the day's largest part, and tariffs are no parts:
    rows:
      payments:
        - {<<: *buy, amount: 1000.00}
        - {<<: *buy, amount: 400.00}
        - &big {<<: *buy, amount: 4100.00}
        - {<<: *big, amount: -4100.00}
        - {<<: *big, amount: 4200.00, cardholder: K2}
        - {<<: *big, amount: 4300.00, supplier: Birch}
        - {<<: *big, amount: 4400.00, date: 2026-03-20}
        - {<<: *big, amount: 4600.00, currency: EUR}
        - {<<: *buy, supplier: Cedar, amount: 12001.00}
        - {<<: *buy, supplier: Cedar, amount: 11000.00}
        - &permit {<<: *buy, supplier: Damson, amount: 900.00}
        - {<<: *permit, amount: 800.00}
        - {<<: *permit, date: 2026-04-02}
        - {<<: *permit, date: 2026-05-02}
        - {<<: *permit, date: 2026-06-02}
    expect:
      split_purchase: [true, true, false, false, false, false, false, false, false, false, false,
                       false, false, false, false]

  an outlier holds to its edges, among charges in its currency:
    params: {outlier_peers: 2}
    rows:
      payments:
        - &peer {supplier: Alder, date: 2026-03-02, amount: 200.00, currency: GBP, account_name: }
        - *peer
        - {<<: *peer, supplier: Birch, amount: 1000.00}
        - {<<: *peer, supplier: Birch, amount: 900.00, currency: EUR}
        - {<<: *peer, supplier: Birch, amount: 500.00, account_name: Rent}
        - {<<: *peer, supplier: Birch, amount: 499.99, account_name: Rent}
        - {<<: *peer, supplier: Birch, amount: n/a, account_name: Rent}
        - {<<: *peer, supplier: Cedar, amount: 800.00, account_name: Fuel}
    expect:
      outlier: [false, false, true, false, false, false, uncertain, false]

  a small, modest or refunded charge is no outlier:
    params: {outlier_peers: 2}
    rows:
      payments:
        - &ink {<<: *peer, amount: 10.00, account_name: Ink}
        - *ink
        - {<<: *ink, supplier: Birch, amount: 999.99}
        - &fuel {<<: *peer, amount: 300.00, account_name: Fuel}
        - *fuel
        - {<<: *fuel, supplier: Cedar, amount: 1499.99}
        - &post {<<: *ink, account_name: Post}
        - *post
        - {<<: *post, supplier: Damson, amount: 2000.00}
        - {<<: *post, supplier: Damson, amount: -2000.00}
    expect:
      outlier: [false, false, false, false, false, false, false, false, false, false]

  a charge with too few peers, or like its supplier's others, is no outlier:
    params: {outlier_peers: 2}
    rows:
      payments:
        - *ink
        - {<<: *ink, amount: -5.00}
        - {<<: *ink, currency: EUR}
        - {<<: *ink, supplier: Birch, amount: 2000.00}
        - *post
        - *post
        - {<<: *post, supplier: Cedar, amount: 2000.00}
        - &lease {<<: *peer, supplier: Cedar, amount: 1000.00, account_name: Rent}
        - *lease
    expect:
      outlier: [false, false, false, false, false, false, false, false, false]
