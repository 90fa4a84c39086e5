# yaml-language-server: $schema=../../grammars/book.schema.json
book: financial-audit
version: 1
title: Expense claims, payables and their approvals
description: >
  Tests expense claims, supplier invoices and payments, the vendor file behind them, and who
  approved what. An expense export or an invoice register is enough to start, and each further table
  adds checks. Set the limits and role names to your own policy first: the defaults are examples.
  Records whose status is one of void_statuses pass unchecked, and count against no other record.

params:
  period_start:               # by default, from the table audit_period
  period_end:
  policy_currency:            # of every limit; by default, that of most records in each table
  charges_are_negative:       # asked for only where most of a table's amounts are below zero
  tolerance: 0.00             # for sums that must agree, and for paying more than is owed

  # Words are compared in lower case, with a space in place of punctuation.
  void_statuses: [void, voided, cancelled, canceled, rejected, declined, denied, deleted, draft,
                  withdrawn, reversed, failed, bounced, stopped, sent back]
  active_statuses: [active, a, approved, enabled, open, live, current, yes, y, true, 1, x]
  approving_words: [approve, approved, accept, accepted, authorised, authorized, yes, y, true]
  refusing_words: [reject, rejected, declined, denied, returned, sent back, withdrawn, pending, no,
                   n, false]
  no_value:                   # a pattern for what is written in place of a number or an address
    ^(|0+|n ?a|no?|false|none|null|nil|missing|lost|unknown|tb[acd]|non? (po|receipt)|exempt)$
  no_receipt: ^(no|not|missing|lost|pending)\b\D*$   # a pattern for remarks that mean no receipt
  attached_words: [yes, y, true, x, attached, received, provided, uploaded, on file]
  common_receipt:             # a pattern for till numbers and file names that recur by chance
    ^(\d{1,6}|(img|image|photo|scan|receipt)[\W_]*\d{1,4}\)?\.\w+)$
  vendor_noise:               # a pattern for what to set aside in a vendor's id or name
    ^0+\B|( (ltd|limited|plc|llp|llc|inc|incorporated|corp|corporation|co|company|gmbh|pty))+$
  credit_types: [credit, credit note, credit memo, vendor credit, bill credit, supplier credit, cn]

  claim_approver_roles: [claim approver, expense approver]
  invoice_approver_roles: [invoice approver, ap approver]
  releaser_roles: [payment releaser, payment approver]
  vendor_creator_roles: [vendor maintainer, vendor admin, supplier admin]

  receipt_above: 75.00        # a larger claim needs a receipt
  allowance_categories: [mileage, per diem]   # paid at a rate: no receipt, and alike each day
  exceptions_allowed: true    # if false, a claim over its limit is false without the exceptions
  category_limits:            # for one claim
    meals: 75.00
    lodging: 300.00
    airfare: 1500.00
    ground transport: 250.00
    office supplies: 300.00
    equipment: 1000.00
    software: 600.00
    phone and internet: 150.00
    training: 2000.00
    shipping: 200.00
    gifts: 100.00
  unlisted_limit: 75.00       # a larger claim in any other category is uncertain
  per_head_categories: [meals, gifts]
  per_night_categories: [lodging]
  category_names:             # what else the categories are called
    {meal: meals, business meal: meals, business meals: meals, meals entertainment: meals,
     meals and entertainment: meals, breakfast: meals, lunch: meals, dinner: meals,
     hotel: lodging, hotels: lodging, accommodation: lodging, flight: airfare, flights: airfare,
     air travel: airfare, taxi: ground transport, train: ground transport, rail: ground transport,
     ground transportation: ground transport, parking: ground transport,
     personal car mileage: mileage, daily allowance: per diem, stationery: office supplies,
     phone: phone and internet, telephone: phone and internet, internet: phone and internet,
     phone internet: phone and internet, postage: shipping, courier: shipping, gift: gifts}
  merchant_codes:             # how the merchant category codes that a category allows begin
    meals: [35, 36, 37, 38, 39, 4112, 4511, 53, 54, 5541, 5811, 5812, 5813, 5814, 5921, 7011]
    lodging: [35, 36, 37, 38, 39, 4722, 6513, 7011, 7012, 7033]
    airfare: [30, 31, 32, 330, 4511, 4582, 4722]
    ground transport: [33, 34, 4011, 411, 4121, 4131, 4722, 4784, 4789, 554, 5552, 751, 7523]
    office supplies: [27, 5044, 5111, 52, 53, 5411, 5732, 5912, 594, 596, 5999, 7338]
    equipment: [4812, 50, 52, 53, 5712, 5722, 573, 594, 596, 5999, 7394]
    software: [4816, 5045, 5734, 5815, 5817, 5818, 5968, 737]
    phone and internet: [30, 31, 32, 35, 36, 37, 38, 39, 4511, 481, 4899, 7011]
    training: [2741, 5192, 5942, 7392, 7399, 82, 8398, 8641, 8699, 8999]
    shipping: [4214, 4215, 4225, 7338, 7399, 9402]
    gifts: [5193, 5199, 53, 54, 5812, 5814, 5921, 594, 596, 5992, 5999]
  account_codes:              # likewise for your ledger, as in {meals: [6410, 6411]}
  near_within: 3 days         # claims this close in time
  near_share: 0.02            # and in amount are nearly the same
  near_sure_from: 25.00       # smaller ones may well be two fares or two coffees
  habit_within: 30 days       # more than two such claims in this time are a habit
  split_within: 3 days        # parts of one purchase lie this close
  split_share: 0.10           # the least share of the limit that counts as a part
  daily_categories: [meals, lodging, ground transport]   # only one day's claims are related
  journey_categories: [airfare, ground transport, lodging]   # two claims may be two legs or nights
  refund_within: 90 days      # a refund or credit note this close cancels a repeat

  po_above: 5000.00           # a larger invoice needs a purchase order
  number_life: 300 days       # after this a vendor may have begun its numbers again
  typo_within: 20 days        # under a month, so that a monthly bill is no slip
  typo_doubt_within: 90 days  # a slip up to this far apart is uncertain
  series_gap: 8               # a number up to this much higher may be the vendor's next to us
  tariff_above: 200           # an amount that a vendor bills more often is not searched for slips
  required_vendor_fields: [tax_id, address]   # bank_account may be added
  address_words:              # spellings to set aside
    {street: st, road: rd, avenue: ave, av: ave, lane: ln, drive: dr, boulevard: blvd, court: ct,
     place: pl, square: sq, terrace: ter, crescent: cres, highway: hwy, parkway: pkwy, circle: cir,
     suite: ste, apartment: apt, flat: apt, unit: apt, floor: fl, north: n, south: s, east: e,
     west: w, saint: st}

  near_threshold: 0.95        # for signals: this share of a threshold is just under it
  fresh_change: 7 days        # and bank details this new are worth a call

tables:
  audit_period:
    description: >
      The period under audit, in one row. The params period_start and period_end override it.
    aka: [period, periods]
    columns:
      first_day: {type: date, required: true, aka: [Period start]}
      last_day: {type: date, required: true, aka: [Period end]}

  employees:
    description: One row for each person, leavers included.
    key: employee_id
    aka: [staff, workers, employee list, employee master]
    columns:
      employee_id:
        type: text
        required: true
        aka: [Employee number, Employee no, Staff ID, Staff number, Personnel number, Worker ID, ID]
      name: {type: text, aka: [Employee name, Full name, Employee]}
      hired_on:
        type: date
        required: true
        description: The first day of employment.
        aka: [Hire date, Date of hire, Date hired, Hired, Start date, Joining date, Date joined]
      left_on:
        type: date
        description: The last day of employment. Blank for those who are still employed.
        aka: [Termination date, Terminated on, Leaving date, Date left, End date]
      address:
        type: text
        sensitive: true
        description: The home address, laid out like the vendors'.
        aka: [Home address, Street address, Address line 1, Address 1, Street]
      postcode: &postcode
        type: text
        sensitive: true
        description: Where the address leaves it out.
        aka: [Postal code, ZIP, ZIP code]
      bank_account: &account
        type: text
        sensitive: true
        description: >
          The whole account, with its bank or branch code. Spacing and case do not matter.
        aka: [IBAN, Bank account number, Bank account no, Bank account num]
    let:
      person: replace(lower(employee_id), "^0+\B", "")
      place: &place replace_words(normalize(address), address_words)
      district: &district replace(upper(postcode), "\W", "")
      doorstep: &doorstep extract(place, "^\S+(?:\s\S+){0,2}", "")
      account: &plain_account >
        if matches(lower(bank_account), "[*•]|xxx|e\+|^[^1-9]*$")
        then doubt("a bank account is masked, a placeholder or rounded by a spreadsheet")
        else replace(upper(bank_account), "^[\W0]+|[\W_]", "")

  users:
    description: >
      The accounts in the finance system. One employee may have several. Without this table, two
      different user ids count as two people.
    key: user_id
    aka: [user accounts, logins, user list]
    columns:
      user_id: {type: text, required: true, aka: [User name, Login, Login ID, User]}
      employee_id:
        type: text
        required: true
        description: Whose account it is. Give a system account an id of its own.
        aka: [Employee number, Employee no, Staff ID, Personnel number]
    let:
      user: replace(lower(user_id), "^0+\B", "")
      person: replace(lower(employee_id), "^0+\B", "")

  roles:
    description: Who held which role, when, and up to what amount. A changed limit is a new row.
    aka: [user roles, role assignments, delegations, delegation of authority, approval limits]
    columns:
      user_id:
        type: text
        required: true
        description: The user, as the approvals name them.
        aka: [User name, Login, Login ID, User, Approver ID, Approver, Employee ID]
      role:
        type: text
        required: true
        description: >
          One of the names in the role params. Where no row has any of a param's names, the checks
          of that role are uncertain.
        aka: [Role name, Responsibility, Authority]
      limit:
        type: number
        description: The most that may be approved at once. Blank is unknown, and not unlimited.
        aka: [Approval limit, Amount limit, Signing limit, Max amount]
      starts_on: &starts_on
        type: date
        description: The first day on which it held.
        aka: [Valid from, Effective from, Start date, From]
      ends_on: &ends_on
        type: date
        description: The last day on which it held. Blank if it still does.
        aka: [Valid to, Valid until, Effective to, End date, To]
    let:
      user: replace(lower(user_id), "^0+\B", "")
      since: &since first_supplied(starts_on, 1900-01-01)
      until: &until otherwise(first_supplied(ends_on, blank), 9999-12-31)
      approves_claims: normalize(role) in claim_approver_roles
      approves_invoices: normalize(role) in invoice_approver_roles
      releases_payments: normalize(role) in releaser_roles
      creates_vendors: normalize(role) in vendor_creator_roles

  reporting_lines:
    description: Who reported to whom, and when. Those at the top have a row with a blank manager.
    aka: [managers, org chart, hierarchy]
    columns:
      employee_id: {type: text, required: true, aka: [Employee number, Staff ID, Employee]}
      manager_id:
        type: text
        required: true
        aka: [Manager employee ID, Supervisor ID, Reports to, Line manager, Manager]
      starts_on: *starts_on
      ends_on: *ends_on
    let:
      person: replace(lower(employee_id), "^0+\B", "")
      manager: if manager_id is blank then blank else replace(lower(manager_id), "^0+\B", "")
      since: *since
      until: *until

  claims:
    description: One row for each expense that an employee claimed.
    key: claim_id
    aka: [expenses, expense claims, expense entries, expense lines, expense export, expense reports]
    columns:
      claim_id:
        type: text
        aka: [Expense ID, Entry ID, Claim number, Claim no, Transaction ID, ID]
      report_id:
        type: text
        description: The report that it was submitted in.
        aka: [Report number, Report key, Expense report]
      employee_id:
        type: text
        required: true
        description: The claimant. A name will do, unless the employees are supplied too.
        aka: [Employee number, Employee no, Staff ID, Claimant ID, Report owner ID, Claimant,
              Employee, Employee name, Employee email]
      submitted_by: {type: text, description: The user who entered the claim., aka: [Submitter]}
      approved_by:
        type: text
        description: The user who approved it, where the export says so. See also claim_approvals.
        aka: [Approver ID, Approver, Approver name]
      spent_on:
        type: date
        required: true
        aka: [Expense date, Date of expense, Transaction date, Date incurred, Purchase date, Date]
      paid_on:
        type: date
        description: When it was reimbursed. Blank if it has not been.
        aka: [Reimbursed on, Reimbursement date, Paid date, Payment date]
      merchant:
        type: text
        aka: [Merchant name, Vendor description, Vendor name, Vendor, Supplier, Payee]
      category:
        type: text
        required: true
        aka: [Expense category, Expense type name, Expense type, Category name]
      merchant_code:
        type: text
        description: The merchant category code. Blank where no card was used, and then not checked.
        aka: [MCC, MCC code, Merchant category code]
      account_code:
        type: text
        description: The ledger account.
        aka: [GL account, GL code, Nominal code, Expense account]
      amount:
        type: money
        currency: billed_in
        required: true
        description: What was claimed. Refunds have the opposite sign.
        aka: [Claim amount, Claimed amount, Amount claimed, Expense amount, Transaction amount,
              Gross amount, Total amount, Total]
      currency: {type: text, aka: [Currency code, Transaction currency code, Transaction currency]}
      attendees:
        type: integer
        description: How many people it was for, the claimant included.
        aka: [Attendee count, Number of attendees, Headcount, Covers]
      nights: {type: integer, aka: [Number of nights]}
      receipt_id:
        type: text
        description: >
          The receipt's id, file name or hash, or else yes or no. Blank if there is none.
        aka: [Receipt hash, Receipt image ID, Receipt number, Receipt no, Receipt ref, Receipt URL,
              Receipt, Receipt attached, Has receipt]
      description:
        type: text
        description: What was bought.
        aka: [Expense description, Details, Memo, Comment, Notes]
      purpose:
        type: text
        description: Why it was bought, where that is recorded apart from the description.
        aka: [Business purpose, Business reason]
      status: {type: text, aka: [Approval status, Claim status, Report status]}
    links:
      employee: {to: employees, by: person, on: person}
    let:
      billed_in: &billed_in upper(otherwise(first_supplied(currency, ""), ""))
      # A remark may follow the status, as in "Void - duplicate" or "Rejected by manager".
      stands: &stands >
        normalize(replace(otherwise(first_supplied(status, ""), ""), "(?i)[-:(].*| (by|to) .*", ""))
        not in void_statuses
      # This is false for a bad cell, so that one does not cloud the figures of its neighbours.
      has_amount: &has_amount amount is not unreadable and amount is present
      mostly_negative: >
        count(o in claims where o.has_amount and o.amount < 0)
        > 2 * count(o in claims where o.has_amount and o.amount > 0)
      value: &value >
        if first_supplied(charges_are_negative, false) and mostly_negative then -number(amount)
        else number(amount)
      in_usual_currency: 2 * count(o in claims where same(billed_in)) > count(o in claims)
      in_policy_currency: &in_policy_currency >
        if billed_in = "" then in_usual_currency
        else first_supplied(billed_in = upper(policy_currency), in_usual_currency)
      # What limits are compared with. The sum makes it unknown in any other currency.
      policy_value: &policy_value >
        if in_policy_currency or value <= 0 then value
        else number(in_currency(value, "its own") + in_currency(0, "another"))
      is_charge: &is_charge stands and value > 0

      id: upper(claim_id)
      person: replace(lower(employee_id), "^0+\B", "")
      names_merchant: first_supplied(merchant is present, false)
      seller: first_supplied(if names_merchant then normalize(merchant) else kind, kind)
      brand: extract(seller, "^(?:the )?(\S*)")
      kind: >
        if normalize(category) in category_names then category_names[normalize(category)]
        else normalize(category)
      is_allowance: kind in allowance_categories
      audit_from: first_supplied(period_start, min(p.first_day for p in audit_period))
      audit_to: first_supplied(period_end, max(p.last_day for p in audit_period))

      unit_limit: category_limits[kind]
      units: >
        if kind in per_head_categories
        then first_supplied(if attendees is blank then blank else max(1, attendees), blank)
        else if kind in per_night_categories
        then first_supplied(if nights is blank then blank else max(1, nights), blank) else 1
      known_units: otherwise(units, doubt("the limit is per head or night, and no number is given"))
      is_within_limit: >
        if kind in category_limits
        then policy_value <= unit_limit or policy_value <= unit_limit * known_units
        else policy_value <= unlisted_limit
             or doubt("the category has no limit in category_limits")
      has_exception: any(e in exceptions where e.claim = id and e.stands)
      lacks_exceptions: first_supplied(count(e in exceptions) < 0, true)
      merchant_code_fits: >
        merchant_code is blank or kind not in merchant_codes
        or any(start in merchant_codes[kind]
               where starts_with(extract(merchant_code, "\d{3,4}"), text(start)))
      account_code_fits: >
        kind not in account_codes
        or any(start in account_codes[kind] where starts_with(account_code, text(start)))

      receipt_note: normalize(otherwise(receipt_id, ""))
      lacks_receipt: >
        first_supplied(matches(receipt_note, no_value) or matches(receipt_note, no_receipt), false)
      has_receipt: >
        not lacks_receipt
        and (if receipt_note in attached_words or matches(receipt_id, "\d|\.\w") then true
             else doubt("the receipt's cell holds words that may mean yes or no"))
      # Empty unless the cell identifies a receipt, which words or a count of files do not.
      receipt: >
        first_supplied(if not lacks_receipt and matches(receipt_id, "\d.|.\d")
                       then lower(receipt_id) else "", "")
      report: otherwise(first_supplied(report_id, claim_id, ""), "")
      receipt_uses: count(o in claims where same(receipt) and o.is_charge)
      # One report may itemise a bill, and two tills may print the same short number.
      may_share_honestly: >
        (report != ""
         and receipt_uses
             = count(o in claims where same(receipt, report, spent_on) and o.is_charge))
        or (matches(receipt, common_receipt)
            and not any(o in other claims where same(receipt, seller) and o.is_charge))

      refunds: >
        count(o in claims where same(person, seller, billed_in) and o.value = -value and o.stands
              and abs(o.spent_on - spent_on) <= refund_within)
      # Claims that stand and are alike in all of this are twins.
      purchase: >
        if stands then join([person, seller, billed_in, text(value), text(spent_on)], "|") else ""
      twins: count(o in other claims where same(purchase))
      twins_with_own_receipt: >
        if receipt = "" then 0
        else count(o in claims where same(purchase) and o.receipt != "" and o.receipt != receipt)
      twins_said_attached: >
        if lacks_receipt then 0
        else count(o in other claims where same(purchase) and first_supplied(o.has_receipt, false)
                   and (o.receipt = "" or receipt = ""))
      # Two fares, or the miles there and back, cost the same.
      may_recur: >
        receipt = "" and (is_allowance or not names_merchant or policy_value < near_sure_from)
      has_twin_by_other_name: >
        any(o in claims where same(person, billed_in, value, spent_on) and o.stands
            and o.seller != seller and (o.receipt = "" or receipt = "")
            and (o.brand = brand or (o.kind = kind and not (names_merchant and o.names_merchant))))

      like_claims: >
        count(o in other claims
              where same(person, seller, billed_in) and o.is_charge
              and abs(o.spent_on - spent_on) <= near_within
              and abs(o.value - value) <= near_share * max(o.value, value)
              and (o.spent_on != spent_on or o.value != value)
              and (o.receipt = "" or receipt = "" or o.receipt = receipt))
      is_habit: >
        count(o in claims
              where same(person, seller, billed_in) and o.is_charge
              and abs(o.spent_on - spent_on) <= habit_within
              and abs(o.value - value) <= near_share * max(o.value, value)) > 2
      is_surely_repeated: >
        any(o in other claims
            where same(person, seller, billed_in) and o.is_charge
            and abs(o.spent_on - spent_on) <= near_within
            and abs(o.value - value) <= near_share * max(o.value, value)
            and (o.spent_on != spent_on or o.value != value)
            and ((receipt != "" and o.receipt = receipt)
                 or ((lacks_receipt or o.lacks_receipt) and not (is_habit or o.is_habit)
                     and policy_value >= near_sure_from)))

      is_part: >
        is_charge and kind in category_limits and policy_value >= split_share * unit_limit
        and is_within_limit and refunds = 0 and not first_supplied(has_exception, false)
      split_day: if kind in daily_categories then text(spent_on) else ""
      basket: join([person, seller, kind, billed_in, split_day], "|")
      has_neighbour: >
        any(o in other claims
            where same(basket) and o.is_part and abs(o.spent_on - spent_on) <= split_within)
      parts_total: >
        sum(o.value for o in claims
            where same(basket) and o.is_part and abs(o.spent_on - spent_on) <= split_within)
      parts_units: >
        max(o.known_units for o in claims
            where same(basket) and o.is_part and abs(o.spent_on - spent_on) <= split_within)

      stated_purpose: >
        otherwise(first_supplied(purpose, description), first_supplied(description, blank))
      approver: replace(lower(approved_by), "^0+\B", "")
      approving_person: >
        first_supplied(max(u.person for u in users where u.user = approver), approver)

  exceptions:
    description: Exceptions to policy that were granted, each for one claim.
    key: exception_id
    aka: [policy exceptions, overrides, waivers]
    columns:
      exception_id: {type: text, aka: [Exception number, ID]}
      claim_id: {type: text, required: true, aka: [Expense ID, Entry ID, Claim number, Claim]}
      rationale:
        type: text
        required: true
        description: The reason that was recorded.
        aka: [Justification, Exception reason, Reason, Explanation]
      status: text
    at_stake: max(c.amount for c in claims where c.id = claim)
    let:
      claim: upper(claim_id)
      stands: *stands

  claim_approvals:
    description: One row for each decision on a claim. A claim may go through several.
    key: approval_id
    aka: [expense approvals]
    columns:
      approval_id: {type: text, aka: [ID]}
      claim_id: {type: text, required: true, aka: [Expense ID, Entry ID, Claim number, Claim]}
      approved_by: &approved_by
        type: text
        required: true
        description: The user who decided.
        aka: [Approver ID, Approver user ID, Approver, User ID, User]
      approved_on: &approved_on
        type: date
        required: true
        aka: [Approval date, Approved date, Date approved, Approved at, Decision date, Action date]
      decision: &decision
        type: text
        description: Without this column, every row is an approval.
        aka: [Action, Outcome, Approval status, Status]
    links:
      claim: {to: claims, by: cited, on: id}
      login: &login {to: users, by: user, on: user}
    at_stake: claim.amount
    let:
      cited: upper(claim_id)
      user: replace(lower(approved_by), "^0+\B", "")
      person: &person first_supplied(login.person, user)
      approves: &approves >
        first_supplied(if normalize(decision) in approving_words then true
                       else if normalize(decision) in refusing_words then false
                       else doubt("a decision is in neither approving_words nor refusing_words"),
                       true)
      has_role: >
        any(r in roles where same(user) and r.approves_claims
            and r.since <= approved_on and r.until >= approved_on)
      has_limit: >
        any(r in roles where same(user) and r.approves_claims
            and r.since <= approved_on and r.until >= approved_on and r.limit >= claim.policy_value)
      reports_to_claimant: >
        claim.person in chain(o.manager for o in reporting_lines
                              where same(person)
                              and o.since <= approved_on and o.until >= approved_on)

  vendors:
    description: The vendor file as it is now, with one row for each vendor.
    key: vendor_id
    aka: [suppliers, vendor list, vendor master, supplier list, supplier master, creditors,
          ap_suppliers]
    columns:
      vendor_id:
        type: text
        required: true
        aka: [Supplier ID, Vendor number, Vendor no, Vendor num, Vendor code, Supplier number,
              Supplier no, Supplier code, Vendor, Supplier, ID]
      name:
        type: text
        required: true
        aka: [Vendor name, Supplier name, Company name, Legal name]
      tax_id:
        type: text
        sensitive: true
        aka: [Tax number, Taxpayer ID, TIN, EIN, VAT number, VAT registration number, VAT ID, ABN]
      address:
        type: text
        sensitive: true
        aka: [Vendor address, Supplier address, Street address, Address line 1, Address 1, Street]
      postcode: *postcode
      bank_account: *account
      created_by: {type: text, description: The user who set the vendor up., aka: [Entered by]}
      created_on: {type: date, aka: [Creation date, Created date, Date created, Created at]}
      inactive_from:
        type: date
        description: The first day on which the vendor was inactive. Blank if it is active.
        aka: [Inactive date, Inactive since, Deactivated on, Blocked on, End date active]
      status:
        type: text
        description: Any word but those in active_statuses means that it may not be used now.
        aka: [Vendor status, Supplier status, Active, Is active, Enabled]
    links:
      login: *login
    let:
      id: &written_vendor upper(replace(normalize(vendor_id), vendor_noise, ""))
      plain_name: upper(replace(normalize(name), vendor_noise, ""))
      user: replace(lower(created_by), "^0+\B", "")
      person: *person
      place: *place
      doorstep: *doorstep
      account: *plain_account
      said_inactive: normalize(status) not in active_statuses
      # What two records of one firm share.
      firm: >
        first_supplied(if matches(otherwise(tax_id, ""), "[1-9]")
                       then replace(upper(tax_id), "\W", "") else plain_name, plain_name)
      lacks_tax_id: >
        "tax_id" in required_vendor_fields and matches(normalize(otherwise(tax_id, "")), no_value)
      lacks_address: >
        "address" in required_vendor_fields and matches(normalize(otherwise(address, "")), no_value)
      lacks_account: >
        "bank_account" in required_vendor_fields and bank_account is blank
      district: *district
      is_employees_home: >
        any(e in employees where same(place) and first_supplied(e.district = district, true))
      had_employees_account: any(c in bank_changes where c.vendor = id and c.to_employee)

  bank_changes:
    description: >
      Every change to a vendor's bank account. With the vendor file, it gives the account on any
      date.
    key: change_id
    aka: [vendor bank changes, bank account changes, bank detail changes]
    columns:
      change_id: {type: text, aka: [Change number, ID]}
      vendor_id:
        type: text
        required: true
        aka: [Supplier ID, Vendor number, Vendor no, Supplier number, Vendor, Supplier]
      changed_on:
        type: date
        required: true
        description: The first day on which the new account could be paid.
        aka: [Change date, Date changed, Changed at, Effective date]
      old_account: {type: text, sensitive: true, aka: [Old bank account, Old IBAN, Old value]}
      new_account:
        type: text
        required: true
        sensitive: true
        aka: [New bank account, New IBAN, New value]
      changed_by: {type: text, description: The user who made the change., aka: [Entered by, User]}
      verified_by:
        type: text
        description: The user who confirmed it with the vendor.
        aka: [Verifier, Confirmed by, Approved by]
      verified_on:
        type: date
        description: Blank if it has not been verified.
        aka: [Verification date, Verified date, Date verified, Verified at, Confirmed on]
    links:
      login: *login
      verifier_login: {to: users, by: verifier, on: user}
    let:
      vendor: *written_vendor
      user: replace(lower(changed_by), "^0+\B", "")
      person: *person
      verifier: replace(lower(verified_by), "^0+\B", "")
      before: >
        if matches(lower(old_account), "[*•]|xxx|e\+|^[^1-9]*$")
        then doubt("a bank change's old account is masked, a placeholder or rounded")
        else replace(upper(old_account), "^[\W0]+|[\W_]", "")
      after: >
        if matches(lower(new_account), "[*•]|xxx|e\+|^[^1-9]*$")
        then doubt("a bank change's new account is masked, a placeholder or rounded")
        else replace(upper(new_account), "^[\W0]+|[\W_]", "")
      to_employee: any(e in employees where e.account = after)
      # A verifier without a date verified it at an unknown time.
      trusted_from: >
        if first_supplied(verified_by is present, false) then verified_on
        else otherwise(verified_on, 9999-12-31)

  purchase_orders:
    description: Every order that the invoices may cite, with one row for each order or line.
    aka: [pos, orders, po register]
    columns:
      po_number:
        type: text
        required: true
        aka: [PO no, PO ID, PO, Purchase order number, Purchase order, Order number]
      vendor_id: &vendor
        type: text
        description: The vendor's id or, failing that, its name.
        aka: [Supplier ID, Vendor number, Vendor no, Vendor num, Vendor code, Supplier number,
              Supplier no, Supplier code, Vendor, Supplier, Vendor name, Supplier name,
              Contact name, Payee]
      ordered_on: {type: date, required: true, aka: [PO date, Order date, Issued on, Issue date]}
      status: {type: text, aka: [PO status, Order status]}
    links: &vendor_links
      listed: {to: vendors, by: written_vendor, on: id}
      named: {to: vendors, by: written_vendor, on: plain_name}
    let:
      written_vendor: *written_vendor
      vendor_key: &vendor_key >
        first_supplied(if listed is blank and named is present then named.id else written_vendor,
                       written_vendor)
      order_key: replace(upper(po_number), "^[\W0]+|[\W_]", "")
      stands: *stands

  invoices:
    description: >
      The invoice register, with one row for each supplier invoice or credit note. Include earlier
      invoices that the payments settle.
    key: invoice_id
    aka: [bills, invoice register, supplier invoices, vendor invoices, ap invoices, ap_invoices_all,
          purchase invoices]
    columns:
      invoice_id:
        type: text
        description: Your own id for the entry.
        aka: [Bill ID, Voucher number, Voucher num, Voucher, Document number, Internal ID, ID]
      vendor_id: {<<: *vendor, required: true}
      invoice_number:
        type: text
        required: true
        description: The vendor's number for it.
        aka: [Invoice no, Invoice num, Supplier invoice number, Vendor invoice number, Invoice ref,
              Bill number, Bill no, Invoice, Reference]
      invoice_date: {type: date, required: true, aka: [Bill date, Document date, Issue date, Date]}
      line:
        type: text
        description: Where a file repeats the invoice for each of its lines, what tells them apart.
        aka: [Line number, Line no, Invoice line, Line amount]
      net: {type: money, aka: [Net amount, Subtotal, Amount before tax, Amount excl tax]}
      tax: {type: money, aka: [Tax total, Total tax amount, Total tax, Tax amount, VAT amount, VAT]}
      freight:
        type: money
        description: Charged on top of net and tax.
        aka: [Freight amount, Shipping]
      discount:
        type: money
        description: Taken off net and tax.
        aka: [Discount amount]
      amount:
        type: money
        currency: billed_in
        required: true
        description: The total with tax. Credit notes have the opposite sign.
        aka: [Total, Invoice amount, Invoice total, Gross amount, Total amount, Gross]
      currency: {type: text, aka: [Invoice currency code, Invoice currency, Currency code]}
      po_number:
        type: text
        aka: [PO no, PO ID, PO, Purchase order number, Purchase order, Order number]
      credited_invoice:
        type: text
        description: For a credit note, the id of the invoice that it reduces.
        aka: [Applies to, Original invoice]
      description: {type: text, aka: [Invoice description, Details, Memo, Narrative]}
      entered_by: {type: text, description: The user who entered it., aka: [Created by, Posted by]}
      approved_by:
        type: text
        description: The user who approved it, where the export says so. See also invoice_approvals.
        aka: [Approver ID, Approver]
      status: {type: text, aka: [Invoice status, Approval status]}
      document_type:
        type: text
        description: One of credit_types marks a credit note, whatever its sign.
        aka: [Invoice type, Transaction type, Invoice type lookup code, Type]
    links:
      <<: *vendor_links
      vendor: {to: vendors, by: vendor_key, on: id}
      login: *login
    let:
      billed_in: *billed_in
      stands: *stands
      has_amount: *has_amount
      mostly_negative: >
        count(o in invoices where o.has_amount and o.amount < 0)
        > 2 * count(o in invoices where o.has_amount and o.amount > 0)
      signed: *value
      value: >
        if normalize(otherwise(first_supplied(document_type, ""), "")) in credit_types
        then -abs(number(amount)) else signed
      in_usual_currency: 2 * count(o in invoices where same(billed_in)) > count(o in invoices)
      in_policy_currency: *in_policy_currency
      policy_value: *policy_value
      is_charge: *is_charge

      id: upper(first_supplied(invoice_id, invoice_number))
      written_vendor: *written_vendor
      vendor_key: *vendor_key
      user: replace(lower(entered_by), "^0+\B", "")
      person: *person
      approver: replace(lower(approved_by), "^0+\B", "")
      approving_person: >
        first_supplied(max(u.person for u in users where u.user = approver), approver)
      order_key: >
        if matches(normalize(otherwise(po_number, "")), no_value) then ""
        else replace(upper(po_number), "^[\W0]+|[\W_]", "")
      has_valid_order: >
        any(o in purchase_orders
            where same(order_key) and o.stands and o.ordered_on <= invoice_date
            and first_supplied(o.vendor_key = vendor_key, true))
      wording: normalize(otherwise(first_supplied(description, ""), ""))

      extras: >
        otherwise(first_supplied(freight, 0), 0)
        - abs(otherwise(first_supplied(discount, 0), 0)) * (if amount < 0 then -1 else 1)
      # A blank tax is no tax where the rest adds up.
      totals_agree: >
        abs(net + tax + extras - number(amount)) <= tolerance
        or abs(net + tax - number(amount)) <= tolerance
        or (tax is blank and abs(net + extras - number(amount)) <= tolerance)
      lines_total: sum(l.line_amount for l in invoice_lines where l.cited = id)
      lines_agree: >
        not any(l in invoice_lines where l.cited = id)
        or abs(lines_total - number(amount)) <= tolerance
        or abs(lines_total - first_supplied(net, number(amount) - tax - extras)) <= tolerance

      lacks_number: >
        matches(normalize(invoice_number), no_value)
        or matches(invoice_number, "^[\d.,]+[eE]\+\d+$")
      spaced_number: >
        if lacks_number then doubt("an invoice number is a placeholder or rounded by a spreadsheet")
        else normalize(replace(invoice_number, "0*(\d+)", " ${1} "))
      joined_number: >
        if lacks_number then doubt("an invoice number is a placeholder or rounded by a spreadsheet")
        else replace(replace(normalize(invoice_number), " ", ""), "0*(\d+)", "${1}")
      # The rows of one entry share this.
      entry: >
        concat(otherwise(first_supplied(invoice_id, ""), ""), "|", vendor_key, "|", invoice_number,
               "|", text(invoice_date))
      own_line: first_supplied(concat(otherwise(line, ""), "|", wording), "")
      credits: >
        count(o in invoices
              where same(vendor_key, billed_in) and o.value = -value and o.stands
              and abs(o.invoice_date - invoice_date) <= refund_within)
      number_copies: >
        count(o in other invoices where same(entry, value, own_line) and o.stands)
        + max(count(o in invoices where same(vendor_key, joined_number, is_charge)
                    and o.stands and o.entry != entry),
              count(o in invoices where same(vendor_key, spaced_number, is_charge)
                    and o.stands and o.entry != entry))
      is_reversed: >
        any(o in invoices where same(vendor_key, joined_number) and o.value = -value and o.stands)
      number_reversals: >
        count(o in invoices where same(vendor_key, joined_number) and o.is_charge = (not is_charge)
              and o.stands and o.is_reversed)
      old_copies: >
        count(o in invoices where same(vendor_key, spaced_number, is_charge) and o.stands)
        - count(o in invoices where same(vendor_key, spaced_number, is_charge) and o.stands
                and abs(o.invoice_date - invoice_date) <= number_life)
      may_be_lines: >
        own_line = "" and first_supplied(invoice_id is blank, true)
        and any(o in invoices where same(entry) and o.stands and o.value != value
                and o.is_charge = is_charge)

      # Numbers of one series have the same stem, and count up in their digits or a last letter.
      stem: replace(replace(spaced_number, "(\d) [a-z]$", "${1} *"), "\d+", "#")
      serial: >
        sum(number(n) for n in extract_all(invoice_number, "\d{1,18}"))
        + position("abcdefghijklmnopqrstuvwxyz", extract(spaced_number, "\d ([a-z])$", "?"))
      own_order: first_supplied(order_key, "")
      # Invoices that stand share these with others for one amount, and for one amount on one day.
      charge: if stands then join([vendor_key, billed_in, text(value)], "|") else ""
      day_charge: concat(charge, "|", text(invoice_date))
      same_day_copies: count(o in invoices where same(day_charge) and o.entry != entry)
      has_same_day_twin: >
        any(o in invoices where same(day_charge) and o.joined_number != joined_number)
        and any(o in invoices where same(day_charge) and o.spaced_number != spaced_number)
      is_in_batch: >
        any(o in invoices
            where same(day_charge, stem) and abs(o.serial - serial) <= series_gap
            and o.entry != entry)
      is_told_apart: >
        not any(o in invoices where same(day_charge, wording, own_order) and o.entry != entry)
      has_own_wording: >
        not any(o in invoices where same(day_charge) and o.wording = "")
        and not any(o in invoices where same(day_charge) and o.stem != stem)
        and not any(o in invoices where same(day_charge, wording) and o.entry != entry)
      has_own_order: >
        own_order != "" and not any(o in invoices where same(day_charge) and o.own_order = "")
        and not any(o in invoices where same(day_charge, own_order) and o.entry != entry)

      firm: vendor.firm
      has_twin_at_other_vendor: >
        any(o in invoices where same(joined_number, billed_in, value, invoice_date) and o.stands
            and o.vendor_key != vendor_key and o.credits = 0)
      has_twin_at_same_firm: >
        first_supplied(vendor is present
                       and any(o in invoices where same(firm, joined_number, billed_in, value)
                               and o.stands and o.vendor_key != vendor_key and o.credits = 0),
                       false)

      times_billed: count(o in invoices where same(charge))
      is_frequent: >
        count(o in invoices where same(charge)
              and abs(o.invoice_date - invoice_date) <= typo_within) > 2
      is_searched: is_charge and times_billed > 1 and times_billed <= tariff_above and credits = 0
      typed_number: replace(normalize(invoice_number), " ", "")
      digits: replace(joined_number, "\D", "")
      # One slip or an added word apart, and neither the same number nor the next.
      has_sure_slip: >
        any(o in other invoices
            where same(charge) and is_searched and o.is_searched
            and abs(o.invoice_date - invoice_date) <= typo_within
            and o.joined_number != joined_number and o.spaced_number != spaced_number
            and (typo_distance(o.typed_number, typed_number) = 1
                 or (o.digits = digits and (contains(o.joined_number, joined_number)
                                            or contains(joined_number, o.joined_number))))
            and not (o.stem = stem and length(o.typed_number) = length(typed_number)
                     and (abs(o.serial - serial) = 1
                          or ((o.serial - serial) * days(o.invoice_date - invoice_date) >= 0
                              and (is_frequent or o.is_frequent or o.wording != wording
                                   or abs(o.serial - serial) <= series_gap)))))
      has_possible_slip: >
        any(o in other invoices
            where same(charge) and is_searched and o.is_searched
            and abs(o.invoice_date - invoice_date) <= typo_doubt_within
            and o.joined_number != joined_number and o.spaced_number != spaced_number
            and (typo_distance(o.typed_number, typed_number) = 1
                 or (o.digits = digits and (contains(o.joined_number, joined_number)
                                            or contains(joined_number, o.joined_number))))
            and (o.wording = wording or abs(o.invoice_date - invoice_date) <= typo_within)
            and not (o.stem = stem and length(o.typed_number) = length(typed_number)
                     and (abs(o.serial - serial) = 1
                          or ((o.serial - serial) * days(o.invoice_date - invoice_date) >= 0
                              and (is_frequent or o.is_frequent
                                   or (times_billed > 2
                                       and abs(o.invoice_date - invoice_date) > typo_within))))))

  invoice_lines:
    description: The invoices' lines, to be added up.
    aka: [bill lines, ap_invoice_lines_all]
    columns:
      invoice_id: &invoice_id
        type: text
        required: true
        description: The invoice's id or, where the register has no ids, its number.
        aka: [Bill ID, Voucher number, Document number, Invoice number, Invoice no, Invoice]
      line_amount: {type: money, required: true, aka: [Line total, Line net, Extended amount]}
    let:
      cited: upper(invoice_id)

  invoice_approvals:
    description: One row for each decision on an invoice. An invoice may go through several.
    key: approval_id
    aka: [bill approvals, ap approvals]
    columns:
      approval_id: {type: text, aka: [ID]}
      invoice_id: *invoice_id
      approved_by: *approved_by
      approved_on: *approved_on
      decision: *decision
    links:
      invoice: {to: invoices, by: cited, on: id}
      login: *login
    at_stake: invoice.amount
    let:
      cited: upper(invoice_id)
      user: replace(lower(approved_by), "^0+\B", "")
      person: *person
      approves: *approves
      has_role: >
        any(r in roles where same(user) and r.approves_invoices
            and r.since <= approved_on and r.until >= approved_on)
      has_limit: >
        any(r in roles where same(user) and r.approves_invoices
            and r.since <= approved_on and r.until >= approved_on
            and r.limit >= invoice.policy_value)
      first_paid: min(p.paid_on for p in payments where p.invoice_key = cited and p.is_charge)

  payments:
    description: >
      Payments to vendors. One that settles several invoices has a row for each, under the same id.
    key: payment_id
    aka: [vendor payments, supplier payments, bill payments, payment register, disbursements]
    columns:
      payment_id:
        type: text
        required: true
        aka: [Payment number, Payment no, Payment reference, Check number, Cheque number, ID]
      invoice_id:
        type: text
        required: true
        description: The id or the number of the invoice that it settles.
        aka: [Bill ID, Voucher number, Invoice number, Invoice no, Invoice num, Invoice ref,
              Invoice reference, Bill number, Invoice]
      vendor_id: *vendor
      paid_on:
        type: date
        required: true
        aka: [Payment date, Paid date, Date paid, Check date, Value date, Date]
      amount:
        type: money
        currency: billed_in
        required: true
        description: What was paid towards that invoice. Refunds have the opposite sign.
        aka: [Payment amount, Amount paid, Paid amount, Amount applied]
      currency: {type: text, aka: [Payment currency code, Payment currency, Currency code]}
      bank_account:
        type: text
        sensitive: true
        description: The payee's account. Blank for a cheque, and then not checked.
        aka: [Payee account, Payee bank account, Beneficiary account, Paid to account, IBAN]
      status: {type: text, aka: [Payment status]}
    links:
      <<: *vendor_links
      vendor: {to: vendors, by: payee, on: id}
      invoice: {to: invoices, by: settles, on: entry}
    let:
      billed_in: *billed_in
      stands: *stands
      has_amount: *has_amount
      mostly_negative: >
        count(o in payments where o.has_amount and o.amount < 0)
        > 2 * count(o in payments where o.has_amount and o.amount > 0)
      value: *value
      in_usual_currency: 2 * count(o in payments where same(billed_in)) > count(o in payments)
      in_policy_currency: *in_policy_currency
      policy_value: *policy_value
      is_charge: *is_charge

      id: upper(payment_id)
      written_vendor: *written_vendor
      vendor_key: *vendor_key
      cited: upper(invoice_id)
      cited_number: replace(replace(normalize(invoice_id), " ", ""), "0*(\d+)", "${1}")
      vendors_invoice: max(i.entry for i in invoices where i.id = cited and same(vendor_key))
      by_id: >
        first_supplied(vendors_invoice,
                       if distinct(i.entry for i in invoices where i.id = cited) > 1 then "?"
                       else max(i.entry for i in invoices where i.id = cited))
      vendors_invoice_by_number: >
        max(i.entry for i in invoices
            where i.joined_number = cited_number and same(vendor_key) and i.is_charge)
      by_number: >
        first_supplied(vendors_invoice_by_number,
                       if distinct(i.entry for i in invoices
                                   where i.joined_number = cited_number) > 1
                       then "?"
                       else max(i.entry for i in invoices where i.joined_number = cited_number))
      settles: otherwise(by_id, by_number)
      invoice_key: invoice.id
      payee: first_supplied(vendor_key, invoice.vendor_key)

      # The value in the invoice's currency. The sum makes it unknown in any other.
      settled: >
        if billed_in = invoice.billed_in
           or ((billed_in = "" or invoice.billed_in = "")
               and in_policy_currency and invoice.in_policy_currency)
        then value else number(in_currency(value, "its own") + in_currency(0, "another"))
      paid_so_far: >
        sum(o.settled for o in payments where same(settles) and o.stands and o.paid_on <= paid_on)
      owed: >
        (if invoice.stands then invoice.value else 0)
        + first_supplied(sum(i.value for i in invoices
                             where upper(i.credited_invoice) = invoice_key and i.stands
                             and i.value < 0 and i.invoice_date <= paid_on), 0)
      is_within_balance: paid_so_far <= owed + tolerance
      paid_for: first_supplied(otherwise(settles, cited), cited)
      is_repeat: >
        any(o in other payments
            where same(paid_for, billed_in, value) and o.stands and o.paid_on <= paid_on
            and first_supplied(o.vendor_key = vendor_key, true))

      account: *plain_account
      change: >
        last(c in bank_changes where c.vendor = payee and c.changed_on <= paid_on
             order by c.changed_on)
      next_change: >
        first(c in bank_changes where c.vendor = payee and c.changed_on >= paid_on
              order by c.changed_on)
      account_on_file: >
        first_supplied(if change is present then change.after
                       else if next_change is present
                       then first_supplied(
                         next_change.before,
                         doubt("the vendor's account changed later, and the old one is not given"))
                       else first_supplied(
                         vendor.account,
                         doubt("neither a bank change nor the vendor file gives the account")),
                       vendor.account)

  releases:
    description: One row for each time that a user released a payment to the bank.
    key: release_id
    aka: [payment releases, payment approvals]
    columns:
      release_id: {type: text, aka: [Approval ID, ID]}
      payment_id: {type: text, required: true, aka: [Payment number, Payment reference, Payment]}
      released_by:
        type: text
        required: true
        aka: [Releaser, Authorised by, Approved by, User ID]
      released_on:
        type: date
        required: true
        aka: [Release date, Released at, Date released, Approved on, Approval date]
    links:
      login: *login
      vendor: {to: vendors, by: payee, on: id}
    at_stake: sum(p.amount for p in payments where p.id = cited)
    let:
      cited: upper(payment_id)
      user: replace(lower(released_by), "^0+\B", "")
      person: *person
      payment: first(p in payments where p.id = cited order by p.cited)
      payee: payment.payee
      amount_paid: sum(p.policy_value for p in payments where p.id = cited)
      total: >
        if payment is present then amount_paid
        else doubt("the payment that was released is not among the payments")
      has_role: >
        any(r in roles where same(user) and r.releases_payments
            and r.since <= released_on and r.until >= released_on)
      has_limit: >
        any(r in roles where same(user) and r.releases_payments
            and r.since <= released_on and r.until >= released_on and r.limit >= total)
      change: >
        last(c in bank_changes where c.vendor = payee and c.changed_on <= released_on
             order by c.changed_on)
      approved_its_invoice: >
        any(p in payments
            where p.id = cited
            and any(a in invoice_approvals where a.cited = p.invoice_key and a.approves
                    and (a.user = user or a.person = person)))

assertions:
  claim_identified:
    for: claims
    description: >
      The claim has a claimant, a date and an amount, or else is uncertain. So is a negative one
      where most are, until charges_are_negative says what that means.
    when: stands
    assert: >
      employee_id != "" and year(spent_on) > 1900 and abs(amount) >= 0
      and (amount >= 0 or not mostly_negative or charges_are_negative or not charges_are_negative)
    severity: low
    message: "The date {spent_on} is a placeholder or a mistake"

  claim_in_period:
    for: claims
    description: The expense is dated within the period under audit.
    when: stands
    assert: spent_on >= audit_from and spent_on <= audit_to
    optional: true
    message: "{spent_on} is outside the period under audit"

  spent_after_hire:
    for: claims
    description: The claimant had been hired by the day of the expense.
    when: is_charge
    assert: spent_on >= employee.hired_on
    optional: true
    severity: high
    message: "{employee_id} spent {amount} on {spent_on}, but was hired only on {employee.hired_on}"

  spent_before_leaving:
    for: claims
    description: >
      The claimant had not left by the day of the expense. A rehire's last day is ignored.
    when: is_charge
    assert: >
      employee.left_on is blank or spent_on <= employee.left_on
      or employee.left_on < employee.hired_on
    optional: true
    severity: high
    message: "{employee_id} spent {amount} on {spent_on}, but had left on {employee.left_on}"

  receipt_attached:
    for: claims
    description: A claim above receipt_above has a receipt, unless it is an allowance.
    when: stands and not is_allowance and policy_value > receipt_above
    assert: has_receipt
    optional: true
    message: >
      {employee_id} claimed {amount} on {spent_on} without a receipt, which is needed above
      {receipt_above}

  receipt_used_once:
    for: claims
    description: >
      No other claim rests on the same receipt. It is uncertain for what may be the items of one
      bill in one report, and for a till number or common file name at another merchant.
    when: is_charge and receipt_id is present and receipt != ""
    assert: >
      receipt_uses = 1
      or (if may_share_honestly
          then doubt("claims share this receipt, but may itemise one bill or match by chance")
          else false)
    optional: true
    severity: high
    message: "Receipt {receipt_id} backs {receipt_uses} claims"
    at_stake: amount * (receipt_uses - 1) / receipt_uses

  within_category_limit:
    for: claims
    description: >
      The claim is within its category's limit, per head or night where that applies, or an
      exception is recorded. A larger claim is uncertain if the heads, nights or exceptions are not
      known. So is one in an unlisted category, unless it is within unlisted_limit.
    when: stands
    assert: is_within_limit or (exceptions_allowed and has_exception)
    message: >
      {amount} is above the limit of {unit_limit * units} for {category}, and no exception covers it
    at_stake: value - unit_limit * units

  code_fits_category:
    for: claims
    description: The merchant's code and the ledger account are ones that the category allows.
    when: stands
    assert: >
      first_supplied(merchant_code_fits, account_code_fits)
      and first_supplied(account_code_fits, true)
    optional: true
    message: >
      {category} does not allow {if first_supplied(merchant_code_fits, true)
                                 then concat("account ", account_code)
                                 else concat("merchant code ", merchant_code)}

  claim_not_duplicate:
    for: claims
    description: >
      No other claim has the same employee, merchant, date and amount, unless each has its own
      receipt or the repeat was refunded. Every copy is false. It is uncertain for small amounts and
      allowances, and where the merchant is blank or only begins the same.
    when: is_charge
    assert: >
      (twins - twins_with_own_receipt <= refunds
       or (if twins - twins_with_own_receipt - twins_said_attached <= refunds or may_recur
           then doubt("an equal claim on the same day may be a copy or a second purchase")
           else false))
      and (if has_twin_by_other_name and refunds = 0
           then doubt("an equal claim on the same day has a similar merchant, or one has none")
           else true)
    optional: true
    severity: high
    message: >
      {employee_id} claimed {amount} for {if names_merchant then merchant else category} on
      {spent_on} {twins + 1} times
    at_stake: amount * twins / (twins + 1)

  claim_not_near_duplicate:
    for: claims
    description: >
      No other claim by the employee at the merchant is nearly the same in amount and date, unless
      receipts tell them apart. It is uncertain for small amounts, for a habit such as a daily fare,
      and where the export does not identify receipts. Allowances pass.
    when: is_charge and not is_allowance
    assert: >
      like_claims <= refunds
      or (if is_surely_repeated and merchant is present then false
          else doubt("a claim of nearly the same amount and date may be a separate purchase"))
    optional: true
    message: >
      {employee_id} claimed nearly the same as this {amount} at {merchant} within
      {days(near_within)} days of {spent_on}, and no receipt tells them apart
    at_stake: amount * like_claims / (like_claims + 1)

  claim_not_split:
    for: claims
    description: >
      An employee's claims at one merchant and in one category, each within the limit and close in
      time, are within it together. It is uncertain for fares and nights, which may be separate.
    when: is_part and has_neighbour
    assert: >
      parts_total <= unit_limit or parts_total <= unit_limit * parts_units
      or (if kind in journey_categories
          then doubt("claims that pass the limit together may be separate fares or nights")
          else if merchant is blank
          then doubt("claims that pass the limit together name no merchant, and may be unrelated")
          else false)
    optional: true
    severity: high
    message: >
      {employee_id}'s claims at {merchant} around {spent_on} come to {parts_total}, above the limit
      of {unit_limit * parts_units} for {category}

  approved_by_another:
    for: claims
    description: >
      The approver that the export itself names is not the claimant, surname first or last.
    when: stands and approved_by is present
    assert: >
      replace(approving_person, "(.+), *(.+)", "${2} ${1}")
      != replace(person, "(.+), *(.+)", "${2} ${1}")
    optional: true
    severity: critical
    message: "{employee_id} approved their own claim of {amount}, as {approved_by}"

  business_cost:
    for: claims
    description: The purpose, or else the description, is of a cost of the business.
    when: is_charge
    assert: "ask business_expense@1(text: stated_purpose)"
    optional: true
    severity: high
    message: '"{stated_purpose}" reads as a personal cost'

  category_fits_description:
    for: claims
    description: What was bought belongs to the category that it was filed under.
    when: is_charge
    assert: "ask expense_category@1(text: description, category: category)"
    optional: true
    severity: low
    message: '"{description}" does not belong under {category}'

  exception_has_reason:
    for: exceptions
    description: The rationale gives a real business reason. A blank one gives none.
    when: stands
    assert: "rationale is present and ask exception_justified@1(text: rationale)"
    message: >
      The exception for claim {claim_id} gives no business reason: "{otherwise(rationale, "")}"

  approved_claim_is_sound:
    for: claim_approvals
    description: The claim that was approved passes its own checks.
    when: approves
    assert: verdict(claim)
    message: "{approved_by} approved claim {claim_id}, which fails its own checks"

  not_self_approved:
    for: claim_approvals
    description: The approver is not the claimant, nor the user who submitted the claim.
    when: approves
    # A user id may equal the employee id of somebody else.
    assert: >
      user != first_supplied(replace(lower(claim.submitted_by), "^0+\B", ""), "")
      and (user != claim.person or first_supplied(login is present and person != user, false))
    optional: true
    severity: critical
    message: "{approved_by} approved claim {claim_id}, which they claimed or submitted"

  approver_account_not_claimants:
    for: claim_approvals
    description: The approving account does not belong to the claimant.
    when: approves
    assert: login.person != claim.person
    optional: true
    severity: critical
    message: >
      Claim {claim_id} was approved from {approved_by}, an account of its claimant
      {claim.employee_id}

  approver_not_subordinate:
    for: claim_approvals
    description: >
      On that day the approver did not report to the claimant, directly or through others.
    when: approves
    assert: not reports_to_claimant
    optional: true
    severity: high
    message: >
      {approved_by} approved claim {claim_id} while reporting to its claimant {claim.employee_id}

  claim_approver_authorised:
    for: claim_approvals
    description: >
      On that day the approver had the role, and a limit that covers the claim. A lower limit will
      do where another approver's covers it.
    when: approves
    assert: >
      if any(r in roles where r.approves_claims)
      then has_limit
           or (has_role and any(o in other claim_approvals
                                where same(cited) and o.approves and o.has_limit))
      else doubt("nobody in the roles has one of claim_approver_roles")
    optional: true
    severity: high
    message: >
      On {approved_on}, {approved_by} had {if has_role then "too low a limit" else "no role"} to
      approve claim {claim_id}

  claim_approved_before_payment:
    for: claim_approvals
    description: The approval is not dated after the reimbursement.
    when: approves
    assert: claim.paid_on is blank or approved_on <= claim.paid_on
    optional: true
    message: "Claim {claim_id} was paid on {claim.paid_on}, and approved only on {approved_on}"

  vendor_complete:
    for: vendors
    description: The vendor has a name and each of required_vendor_fields.
    assert: name is present and not (lacks_tax_id or lacks_address or lacks_account)
    optional: true
    severity: low
    message: >
      Vendor {vendor_id} has no {if name is blank then "name"
                                 else if first_supplied(lacks_tax_id, false) then "tax id"
                                 else if first_supplied(lacks_address, false) then "address"
                                 else "bank account"}

  vendor_creator_authorised:
    for: vendors
    description: The user who created the vendor had the role on that day.
    assert: >
      if any(r in roles where r.creates_vendors)
      then any(r in roles where same(user) and r.creates_vendors
               and r.since <= created_on and r.until >= created_on)
      else doubt("nobody in the roles has one of vendor_creator_roles")
    optional: true
    severity: high
    message: "{created_by} created {name} without the role to do so"

  vendor_address_not_employees:
    for: vendors
    description: >
      No employee lives at the vendor's address, however it is spelt. It is uncertain where one
      address only begins like the other.
    when: not matches(normalize(otherwise(address, "")), no_value)
    assert: >
      not is_employees_home
      and (if any(e in employees where same(doorstep) and e.place != place
                  and (starts_with(e.place, place) or starts_with(place, e.place)))
           then doubt("the address begins like an employee's, and one of the two says more")
           else true)
    optional: true
    severity: high
    message: "{name} has the same address as an employee"

  vendor_account_not_employees:
    for: vendors
    description: No employee has the vendor's bank account, or one that it was ever changed to.
    assert: >
      (bank_account is blank or not any(e in employees where same(account)))
      and first_supplied(not had_employees_account, true)
    optional: true
    severity: critical
    message: "{name} has, or once had, the same bank account as an employee"

  bank_change_verified:
    for: bank_changes
    description: The change has a verifier or a date of verification.
    assert: >
      first_supplied(verified_on is present, verified_by is present)
      or first_supplied(verified_by is present, false)
    optional: true
    severity: high
    message: "The change to {vendor_id}'s bank account on {changed_on} was never verified"

  bank_change_verified_by_another:
    for: bank_changes
    description: The verifier is not the person who made the change, under any account.
    when: verified_by is present or first_supplied(verified_on is present, false)
    assert: verifier != user and first_supplied(verifier_login.person, verifier) != person
    optional: true
    severity: critical
    message: >
      One person changed {vendor_id}'s bank account as {changed_by} and verified it as {verified_by}

  invoice_identified:
    for: invoices
    description: >
      The invoice has a vendor, a date and an amount, or else is uncertain. So is a negative one
      where most are, until charges_are_negative says what that means.
    when: stands
    assert: >
      vendor_id != "" and year(invoice_date) > 1900 and abs(amount) >= 0
      and (amount >= 0 or not mostly_negative or charges_are_negative or not charges_are_negative)
    severity: low
    message: "The date {invoice_date} is a placeholder or a mistake"

  invoice_adds_up:
    for: invoices
    description: >
      Net and tax, with or without freight and discount, make the total. The lines, if it has any,
      make the net or the total.
    when: stands
    assert: first_supplied(totals_agree, lines_agree) and first_supplied(lines_agree, true)
    optional: true
    message: >
      Invoice {invoice_number} is for {amount}, but {if first_supplied(totals_agree, true)
      then concat("its lines come to ", text(lines_total), " before tax")
      else concat("its parts come to ", text(net + tax + extras))}

  invoice_number_unique:
    for: invoices
    description: >
      The vendor has no other invoice with this number, once case, punctuation and leading zeros are
      set aside, unless the repeat was credited. Every copy is false. Rows that differ only in
      amount may be lines, and are uncertain. So is a number that returns after number_life.
    when: stands
    assert: >
      (number_copies <= max(credits, number_reversals)
       or (if number_copies = old_copies
           then doubt("the number recurs far apart in time, so the vendor may have begun again")
           else false))
      and (if may_be_lines
           then doubt("rows with this number and date differ in amount, and may be its lines")
           else true)
    severity: high
    message: "Invoice {invoice_number} from {vendor_id} was entered {number_copies + 1} times"
    at_stake: amount * number_copies / (number_copies + 1)

  invoice_not_rebilled:
    for: invoices
    description: >
      The vendor has no invoice for the same amount and date under another number, unless the repeat
      was credited. Numbers in a series pass if their descriptions or orders differ, and are
      uncertain otherwise. So are unrelated numbers for different orders, and distant numbers of
      one form with different descriptions.
    when: is_charge
    assert: >
      same_day_copies <= credits or not has_same_day_twin or (is_in_batch and is_told_apart)
      or (if is_in_batch or has_own_order or has_own_wording
          then doubt("an invoice of the same amount and date may be for a separate delivery")
          else false)
    severity: high
    message: >
      {vendor_id} billed {amount} on {invoice_date} as {invoice_number}, and again under another
      number
    at_stake: amount * same_day_copies / (same_day_copies + 1)

  invoice_number_not_mistyped:
    for: invoices
    description: >
      The vendor has no invoice for the same amount, close in time, whose number is one slip of the
      keyboard away and not simply the next in a series, or only adds letters such as INV or COPY.
      It is uncertain where the number could be a later one of the series, or the dates are further
      apart.
    when: is_charge
    assert: >
      not has_sure_slip
      and (if has_possible_slip
           then doubt("an invoice for the same amount has a similar number, which may be a slip")
           else true)
    severity: high
    message: >
      {vendor_id} has another invoice for {amount} around {invoice_date} whose number is nearly
      the same as {invoice_number}
    at_stake: amount / 2

  invoice_under_one_vendor:
    for: invoices
    description: >
      The number and amount were not also entered under another record of the same firm, going by
      its tax id or else its name. Under any other vendor on the same date, it is uncertain.
    when: is_charge and credits = 0
    assert: >
      not has_twin_at_same_firm
      and (if has_twin_at_other_vendor
           then doubt("another vendor has an invoice with the same number, amount and date")
           else true)
    severity: high
    message: >
      Invoice {invoice_number} for {amount} was entered under {vendor_id}, and under another record
      of {vendor.name}
    at_stake: amount / 2

  vendor_listed:
    for: invoices
    description: >
      The vendor is in the vendor file, by id or name. Case, punctuation, leading zeros and legal
      forms such as Ltd do not matter.
    when: is_charge
    assert: vendor is present
    optional: true
    message: "{vendor_id} billed {amount} as {invoice_number}, but is not in the vendor file"

  vendor_active:
    for: invoices
    description: >
      The vendor was active on the invoice's date. It is uncertain for a vendor that is inactive
      now, if the file does not say since when. Credit notes pass.
    when: is_charge and vendor is present
    assert: >
      if first_supplied(vendor.inactive_from is present, false)
      then invoice_date < vendor.inactive_from
      else if first_supplied(vendor.said_inactive, vendor.inactive_from is present)
      then doubt("the vendor is inactive now, and the vendor file does not say since when")
      else true
    optional: true
    severity: high
    message: >
      {vendor.name} billed {amount} on {invoice_date}, but was inactive from {vendor.inactive_from}

  purchase_order_valid:
    for: invoices
    description: >
      An invoice above po_above cites an order that exists, is the same vendor's, stands, and was
      raised by the invoice's date.
    when: stands and policy_value > po_above
    assert: order_key != "" and has_valid_order
    optional: true
    message: >
      Invoice {invoice_number} for {amount} {if order_key = "" then "cites no purchase order"
      else concat("cites ", po_number, ", which is unknown, void, later or another vendor's")}

  entered_and_approved_apart:
    for: invoices
    description: The approver that the register itself names did not enter the invoice.
    when: stands and approved_by is present
    assert: approver != user and approving_person != person
    optional: true
    severity: high
    message: >
      One person entered invoice {invoice_number} as {entered_by} and approved it as {approved_by}

  invoice_is_specific:
    for: invoices
    description: The description says what was delivered.
    when: is_charge
    assert: "ask invoice_specific@1(text: description)"
    optional: true
    message: '"{description}" does not say what {vendor_id} delivered for {amount}'

  approved_invoice_is_sound:
    for: invoice_approvals
    description: The invoice that was approved passes its own checks.
    when: approves
    assert: verdict(invoice)
    message: "{approved_by} approved invoice {invoice_id}, which fails its own checks"

  approver_did_not_enter:
    for: invoice_approvals
    description: The approver is not the person who entered the invoice, under any account.
    when: approves
    assert: user != invoice.user and person != invoice.person
    optional: true
    severity: high
    message: >
      One person entered invoice {invoice_id} as {invoice.entered_by} and approved it as
      {approved_by}

  invoice_approver_authorised:
    for: invoice_approvals
    description: >
      On that day the approver had the role, and a limit that covers the invoice. A lower limit will
      do where another approver's covers it.
    when: approves
    assert: >
      if any(r in roles where r.approves_invoices)
      then has_limit
           or (has_role and any(o in other invoice_approvals
                                where same(cited) and o.approves and o.has_limit))
      else doubt("nobody in the roles has one of invoice_approver_roles")
    optional: true
    severity: high
    message: >
      On {approved_on}, {approved_by} had {if has_role then "too low a limit" else "no role"} to
      approve invoice {invoice_id}

  approved_before_payment:
    for: invoice_approvals
    description: The approval is not dated after the invoice's first payment.
    when: approves
    assert: first_paid is blank or approved_on <= first_paid
    optional: true
    severity: high
    message: "Invoice {invoice_id} was paid on {first_paid}, and approved only on {approved_on}"

  payment_identified:
    for: payments
    description: >
      The payment has a date and an amount, or else is uncertain. So is a negative one where most
      are, until charges_are_negative says what that means.
    when: stands
    assert: >
      year(paid_on) > 1900 and abs(amount) >= 0
      and (amount >= 0 or not mostly_negative or charges_are_negative or not charges_are_negative)
    severity: low
    message: "The date {paid_on} is a placeholder or a mistake"

  payment_matches_invoice:
    for: payments
    description: >
      The payment cites an invoice in the register. It is uncertain if only another vendor has such
      an invoice.
    when: is_charge
    assert: >
      invoice_id is present
      and (settles is present
           or (if any(i in invoices where i.id = cited)
                  or any(i in invoices where i.joined_number = cited_number)
               then doubt("an invoice has this id or number, but is not a bill from this vendor")
               else false))
    optional: true
    severity: high
    message: >
      {amount} was paid on {paid_on} for {if invoice_id is blank then "no invoice"
      else concat("invoice ", invoice_id, ", which is not in the register")}

  paid_after_invoice:
    for: payments
    description: The payment is not dated before its invoice.
    when: is_charge
    assert: paid_on >= invoice.invoice_date
    optional: true
    message: "Invoice {invoice_id} was paid on {paid_on}, before its date of {invoice.invoice_date}"

  payment_not_repeated:
    for: payments
    description: >
      The payment does not repeat an earlier one for the same invoice and amount, except as an
      instalment within the balance. Without the invoices, a repeat is uncertain.
    when: is_charge
    assert: >
      not is_repeat
      or first_supplied(is_within_balance,
                        doubt("without the invoices, a second equal payment may be an instalment"))
    severity: critical
    message: "{amount} was paid again for invoice {invoice_id} on {paid_on}"

  within_open_balance:
    for: payments
    description: >
      By the end of that day, payments net of refunds do not exceed the invoice net of its credit
      notes. Nothing is owed on a void invoice.
    when: is_charge
    assert: is_within_balance
    optional: true
    severity: high
    message: >
      By {paid_on}, {paid_so_far} had been paid on invoice {invoice_id}, where {owed} was owed
    at_stake: min(amount, paid_so_far - owed)

  paid_to_vendor_account:
    for: payments
    description: >
      The payment went to the vendor's account of that day; on the day of a change, to either.
      Another account is uncertain without the bank changes, or if it may be a short form of the
      same.
    when: is_charge and bank_account is present
    assert: >
      account = account_on_file
      or first_supplied(any(c in bank_changes where c.vendor = payee and c.changed_on = paid_on
                            and first_supplied(c.before, blank) = account),
                        doubt("without the bank changes, the account may be an earlier one"))
      or (if ends_with(account, account_on_file) or ends_with(account_on_file, account)
          then doubt("the account paid and the vendor's may be long and short forms of one")
          else false)
    optional: true
    severity: critical
    message: >
      {amount} for invoice {invoice_id} went to an account that was not {payee}'s on {paid_on}

  not_paid_to_employee:
    for: payments
    description: The payment did not go to an employee's account.
    when: is_charge and bank_account is present
    assert: not any(e in employees where same(account))
    optional: true
    severity: critical
    message: "{amount} for invoice {invoice_id} went to an employee's bank account"

  paid_after_verification:
    for: payments
    description: A payment to changed bank details is not dated before the change was verified.
    when: >
      is_charge and change is present
      and first_supplied(bank_account is present and account = change.after, true)
    assert: paid_on >= change.trusted_from
    optional: true
    severity: critical
    message: >
      {amount} went to {payee}'s new account on {paid_on}, while the change of {change.changed_on}
      was unverified

  releaser_authorised:
    for: releases
    description: >
      On that day the releaser had the role, and a limit that covers the whole payment. A lower
      limit will do where another releaser's covers it.
    assert: >
      if any(r in roles where r.releases_payments)
      then has_limit or (has_role and any(o in other releases where same(cited) and o.has_limit))
      else doubt("nobody in the roles has one of releaser_roles")
    optional: true
    severity: high
    message: >
      On {released_on}, {released_by} had {if has_role then "too low a limit" else "no role"} to
      release payment {payment_id}

  released_before_payment:
    for: releases
    description: The release is not dated after the payment.
    assert: released_on <= payment.paid_on
    optional: true
    message: >
      Payment {payment_id} was made on {payment.paid_on}, and released only on {released_on}

  releaser_did_not_approve:
    for: releases
    description: >
      The releaser did not approve an invoice that the payment settles, under any account.
    assert: not approved_its_invoice
    optional: true
    severity: high
    message: "{released_by} released payment {payment_id} for an invoice that they had approved"

  releaser_did_not_create_vendor:
    for: releases
    description: The releaser did not create the vendor, under any account.
    assert: user != vendor.user and person != vendor.person
    optional: true
    severity: critical
    message: >
      {released_by} released payment {payment_id} to {vendor.name}, a vendor that they had created

  no_bank_change_pending:
    for: releases
    description: The vendor's latest bank change had been verified by the day of the release.
    assert: change is blank or released_on >= change.trusted_from
    optional: true
    severity: critical
    message: >
      {released_by} released payment {payment_id} on {released_on}, while {payee}'s bank change of
      {change.changed_on} was unverified

signals:
  large_for_category:
    for: claims
    description: >
      A claim is above its category's limit, and the heads, nights or exceptions that might explain
      it were not supplied.
    flag: >
      stands and policy_value > unit_limit * otherwise(units, 1)
      and (units is blank or (exceptions_allowed and lacks_exceptions))
    score: value - unit_limit
    group_by: [person, kind]
    message: >
      Was this allowed? {employee_id} claimed {amount} for {category} on {spent_on}, against a limit
      of {unit_limit}

  just_under_order_threshold:
    for: invoices
    description: An invoice without a purchase order stops just short of needing one.
    flag: >
      stands and order_key = "" and policy_value >= near_threshold * po_above
      and policy_value <= po_above
    group_by: [vendor_key]
    message: >
      Priced to avoid an order? {vendor_id} billed {amount} on {invoice_date}, and one is needed
      above {po_above}

  paid_to_fresh_account:
    for: payments
    description: A payment follows closely on a change of the vendor's bank account.
    flag: is_charge and change is present and paid_on - change.changed_on <= fresh_change
    group_by: [payee]
    message: >
      Did the vendor ask for this? {payee} was paid {amount} on {paid_on}, after a change of account
      on {change.changed_on}

tests:
  a claim needs a claimant, a date and an amount, within the period and the employment:
    rows:
      audit_period: [{first_day: 2026-01-01, last_day: 2026-12-31}]
      employees:
        - {employee_id: E1, hired_on: 2020-01-01}
        - {employee_id: E2, hired_on: 2026-03-02, left_on: 2026-06-30}
        - {employee_id: E3, hired_on: 2026-03-02, left_on: 2024-06-30}
        - {employee_id: E4, hired_on: 2026-03-02, left_on: 2026-03-02}
      claims:
        - &claim {employee_id: E1, spent_on: 2026-03-02, category: Meals, amount: 40.00}
        - {<<: *claim, spent_on: 2025-12-31}
        - {<<: *claim, spent_on: 2026-01-01}
        - {<<: *claim, spent_on: 2026-12-31}
        - {<<: *claim, spent_on: 2027-01-01}
        - {<<: *claim, employee_id: e2}
        - {<<: *claim, employee_id: E2, spent_on: 2026-03-01}
        - {<<: *claim, employee_id: E2, spent_on: 2026-06-30}
        - {<<: *claim, employee_id: E2, spent_on: 2026-07-01}
        - {<<: *claim, employee_id: E2, spent_on: 2026-07-01, amount: 0}
        - {<<: *claim, employee_id: E3, amount: -5}
        - {<<: *claim, employee_id: E3}
        - {<<: *claim, employee_id: E4, spent_on: 2026-03-03}
        - {<<: *claim, employee_id: }
        - {<<: *claim, spent_on: }
        - {<<: *claim, amount: n/a}
        - {<<: *claim, spent_on: 1900-01-01}
        - {<<: *claim, spent_on: 1900-01-01, status: Rejected}
    expect:
      claim_identified: [true, true, true, true, true, true, true, true, true, true, true, true,
                         true, uncertain, uncertain, uncertain, false, not_applicable]
      claim_in_period: [true, false, true, true, false, true, true, true, true, true, true, true,
                        true, true, uncertain, true, false, not_applicable]
      spent_after_hire: [true, true, true, true, true, true, false, true, true, not_applicable,
                         true, true, true, uncertain, uncertain, true, false, not_applicable]
      spent_before_leaving: [true, true, true, true, true, true, true, true, false, not_applicable,
                             true, true, false, uncertain, true, true, true, not_applicable]

  mostly negative amounts are not passed as refunds:
    rows: &negative
      claims:
        - {<<: *claim, amount: -90.00, receipt_id: }
        - {<<: *claim, amount: -20.00}
        - {<<: *claim, amount: -30.00}
        - {<<: *claim, amount: 0}
        - {<<: *claim, amount: 5.00}
        - {<<: *claim, amount: n/a}
      invoices:
        - &debt {vendor_id: V1, invoice_number: A1, invoice_date: 2026-03-02, amount: -9000.00,
                 po_number: }
        - {<<: *debt, amount: -20.00}
        - {<<: *debt, amount: -30.00}
        - {<<: *debt, amount: 0}
        - {<<: *debt, amount: 5.00}
        - {<<: *debt, amount: n/a}
      payments:
        - &outflow {payment_id: P1, invoice_id: , paid_on: 2026-03-02, amount: -90.00}
        - {<<: *outflow, amount: -20.00}
        - {<<: *outflow, amount: -30.00}
        - {<<: *outflow, amount: 0}
        - {<<: *outflow, amount: 5.00}
        - {<<: *outflow, amount: n/a}
    expect:
      claim_identified: &unsigned [uncertain, uncertain, uncertain, true, true, uncertain]
      invoice_identified: *unsigned
      payment_identified: *unsigned

  negative charges are checked once that is said:
    params: {charges_are_negative: true, period_start: 2026-03-03, period_end: 2026-12-31}
    rows: *negative
    expect:
      claim_identified: &signed [true, true, true, true, true, uncertain]
      invoice_identified: *signed
      payment_identified: *signed
      claim_in_period: [false, false, false, false, false, false]
      receipt_attached: &first_fails [false, true, true, true, true, uncertain]
      purchase_order_valid: *first_fails
      payment_matches_invoice: [false, false, false, true, true, uncertain]

  two refunds to a charge are still refunds:
    params: {charges_are_negative: true}
    rows:
      claims: [{<<: *claim, amount: -90, receipt_id: }, {<<: *claim, amount: -80}, *claim,
               {<<: *claim, amount: 0}]
      invoices: [*debt, *debt, {<<: *debt, amount: 5}, {<<: *debt, amount: 0}]
      payments: [*outflow, *outflow, {<<: *outflow, amount: 5}, {<<: *outflow, amount: 0}]
    expect:
      receipt_attached: [true, true, true, true]
      purchase_order_valid: [true, true, true, true]
      payment_matches_invoice: [true, true, false, true]

  limits are per head or night, in one currency, and lifted by an exception:
    rows:
      claims:
        - &meal {<<: *claim, claim_id: C1, amount: 75.00, attendees: 1, currency: USD, receipt_id: }
        - {<<: *meal, amount: 75.01, receipt_id: "No"}
        - {<<: *meal, amount: 300.00, attendees: 4, receipt_id: "Yes"}
        - {<<: *meal, amount: 300.01, attendees: 4, receipt_id: R1}
        - {<<: *meal, amount: 80.00, attendees: }
        - {<<: *meal, attendees: }
        - {<<: *meal, category: Hotel, amount: 600.00, nights: 2}
        - {<<: *meal, category: Hotel, amount: 600.00}
        - {<<: *meal, category: Software, amount: 600.01, attendees: 3}
        - {<<: *meal, category: Flowers}
        - {<<: *meal, category: Flowers, amount: 75.01}
        - {<<: *meal, amount: 9000, currency: JPY}
        - {<<: *meal, amount: 0, currency: JPY}
        - {<<: *meal, amount: 90.00, claim_id: C2}
        - {<<: *meal, amount: 90.00, claim_id: C3}
        - {<<: *meal, amount: 90.00, status: Void}
      exceptions:
        - {claim_id: c2, rationale: The only place open after the night shift}
        - {claim_id: C3, rationale: , status: Denied}
        - {claim_id: C9, rationale: }
    expect:
      within_category_limit: [true, false, true, false, uncertain (doubted), true, true, uncertain,
                              false, true, uncertain (doubted), uncertain (currency_mismatch),
                              true, true, false, not_applicable]
      receipt_attached: [true, false, true, true, false, true, false, false, false, true, false,
                         uncertain, true, false, false, true]
      large_for_category: [false, false, false, false, true, false, false, true, false, false,
                           false, false, false, false, false, false]
      exception_has_reason: [uncertain (no_model), not_applicable, false]

  without the exceptions, a claim over its limit is a question:
    params: {policy_currency: eur}
    rows:
      claims:
        - &euros {<<: *meal, amount: 75.01, currency: EUR}
        - {<<: *euros, amount: 75.00}
        - {<<: *euros, status: Void}
        - *meal
        - *meal
        - {<<: *meal, currency: }
    expect:
      within_category_limit: [uncertain (missing_input), true, true, uncertain, uncertain,
                              uncertain]
      large_for_category: [true, false, false, uncertain, uncertain, uncertain]

  where no exception is allowed it is false, and codes must fit the category:
    params: {exceptions_allowed: false, account_codes: {meals: [641]}}
    rows:
      claims:
        - &coded {<<: *meal, merchant_code: 5812 - Restaurants, account_code: 6410}
        - {<<: *coded, merchant_code: 7995, amount: 75.01}
        - {<<: *coded, account_code: 7641}
        - {<<: *coded, merchant_code: }
        - {<<: *coded, merchant_code: n/a}
        - {<<: *coded, category: Flowers, account_code: 1}
        - {<<: *coded, merchant_code: 7995, status: Void}
    expect:
      within_category_limit: [true, false, true, true, true, true, true]
      large_for_category: [false, false, false, false, false, false, false]
      code_fits_category: [true, false, false, true, uncertain, true, not_applicable]

  descriptions are judged, and an export's own approver is checked:
    rows:
      claims:
        - {<<: *claim, description: Lunch with a client, approved_by: E2}
        - {<<: *claim, purpose: Contract talks, approved_by: e1}
        - {<<: *claim, amount: -40.00}
        - {<<: *claim, employee_id: , approved_by: E2}
        - {<<: *claim, approved_by: E1, status: Void}
      invoices:
        - &invoice {vendor_id: V1, invoice_number: A1, invoice_date: 2026-03-02, amount: 100.00}
        - {<<: *invoice, description: Ten desks, entered_by: ann, approved_by: bob}
        - {<<: *invoice, amount: -100.00, entered_by: ann, approved_by: ANN}
        - {<<: *invoice, approved_by: bob, invoice_date: 1900-01-01}
        - {<<: *invoice, vendor_id: }
        - {<<: *invoice, entered_by: ann, approved_by: ann, status: Void, vendor_id: }
    expect:
      business_cost: [uncertain (no_model), uncertain (no_model), true, uncertain (blank), true]
      category_fits_description: [uncertain (no_model), uncertain (blank), true, uncertain, true]
      approved_by_another: [true, false, not_applicable, uncertain, not_applicable]
      invoice_is_specific: [uncertain (blank), uncertain (no_model), true, uncertain, uncertain,
                            true]
      entered_and_approved_apart: [not_applicable, true, false, uncertain, true, not_applicable]
      invoice_identified: [true, true, true, false, uncertain, not_applicable]

  words and counts do not identify a receipt, and an allowance needs none:
    rows:
      claims:
        - &noted {<<: *claim, amount: 90.00, merchant: Alder, receipt_id: Not attached}
        - *noted
        - {<<: *noted, receipt_id: Missing receipt affidavit}
        - {<<: *noted, receipt_id: Required}
        - {<<: *noted, receipt_id: No. 4471}
        - &filed {<<: *noted, receipt_id: receipt.pdf}
        - *filed
        - &counted {<<: *noted, receipt_id: 2}
        - *counted
        - {<<: *noted, receipt_id: IMG_0001.jpg}
        - {<<: *noted, receipt_id: IMG_0001.jpg, merchant: Birch}
        - {<<: *noted, category: Per Diem}
        - {<<: *noted, status: Sent Back to Employee}
        - {<<: *noted, status: Void - duplicate}
        - {<<: *noted, status: Not rejected}
    expect:
      receipt_attached: [false, false, false, uncertain, true, true, true, true, true, true, true,
                         not_applicable, not_applicable, not_applicable, false]
      receipt_used_once: [true, true, true, true, true, true, true, true, true, uncertain,
                          uncertain, true, true, true, true]

  fares, allowances and unnamed merchants may recur, and a lone claim is no split:
    rows:
      claims:
        - &ride {<<: *claim, category: Taxi, merchant: Metro, amount: 24.99, receipt_id: }
        - *ride
        - &dear {<<: *ride, merchant: Cabs, amount: 25.00}
        - *dear
        - &stub {<<: *ride, merchant: Tram, amount: 3.00, receipt_id: R1}
        - *stub
        - &miles {<<: *claim, category: Mileage, merchant: Own car}
        - *miles
        - {<<: *miles, spent_on: 2026-03-03}
        - &unnamed {<<: *claim, employee_id: E2, category: Software, amount: 400.00}
        - *unnamed
        - {<<: *unnamed, spent_on: 2026-03-03}
        - {<<: *unnamed, employee_id: E3}
        - {<<: *unnamed, employee_id: E3, merchant: Alder}
        - {<<: *unnamed, employee_id: E3, category: Hotel}
        - &flight {<<: *claim, category: Flight, merchant: Delta, amount: 600.00}
        - {<<: *flight, merchant: Delta Air Lines, receipt_id: R2}
        - {<<: *flight, merchant: DELTA 006, employee_id: E4, receipt_id: R3}
        - {<<: *flight, employee_id: E4, receipt_id: R4}
        - {<<: *flight, employee_id: E4, merchant: Delta Air, status: Void}
    expect:
      claim_not_duplicate: [uncertain, uncertain, false, false, false, false, uncertain, uncertain,
                            true, uncertain, uncertain, true, uncertain, uncertain, true, uncertain,
                            uncertain, true, true, true]
      claim_not_near_duplicate: [true, true, true, true, true, true, true, true, true, uncertain,
                                 uncertain, uncertain, true, true, true, true, true, true, true,
                                 true]
      claim_not_split: [true, true, true, true, true, true, true, true, true, uncertain, uncertain,
                        uncertain, true, true, true, true, true, true, true, true]

  a person is the same without leading zeros, or with the surname first:
    rows:
      claims:
        - {<<: *claim, employee_id: "00123", approved_by: 123}
        - {<<: *claim, employee_id: Dee Orr, approved_by: "Orr, Dee"}
        - {<<: *claim, employee_id: "Orr, Dee", approved_by: Dee Orr}
        - {<<: *claim, employee_id: 1023, approved_by: 123}
    expect:
      approved_by_another: [false, false, false, true]

  a receipt backs one claim:
    rows:
      claims:
        - &slip {<<: *claim, merchant: Alder, receipt_id: R1, report_id: }
        - {<<: *slip, receipt_id: r1, employee_id: E2, merchant: Birch}
        - {<<: *slip, receipt_id: R2}
        - {<<: *slip, receipt_id: R2, amount: -40.00}
        - {<<: *slip, receipt_id: R2, status: Rejected}
        - &item {<<: *slip, receipt_id: R3, report_id: T1}
        - *item
        - {<<: *item, receipt_id: R3, amount: -5.00}
        - {<<: *item, receipt_id: R4}
        - {<<: *item, receipt_id: R4, report_id: T2}
        - {<<: *item, receipt_id: R5}
        - {<<: *item, receipt_id: R5, spent_on: 2026-03-09}
        - {<<: *slip, receipt_id: 1042}
        - {<<: *slip, receipt_id: 1042, merchant: Birch}
        - {<<: *slip, receipt_id: 1042, amount: -5.00}
        - &till {<<: *slip, receipt_id: 77}
        - *till
        - &ticked {<<: *slip, receipt_id: "Yes"}
        - *ticked
    expect:
      receipt_used_once: [false, false, true, true, true, uncertain, uncertain, true, false, false,
                          false, false, uncertain, uncertain, true, false, false, true, true]

  a duplicate claim has no receipt of its own and no refund:
    rows:
      claims:
        - &fare {<<: *claim, merchant: Alder Rail, receipt_id: , currency: USD}
        - {<<: *fare, merchant: ALDER RAIL., receipt_id: R1}
        - {<<: *fare, employee_id: E2, receipt_id: R2}
        - {<<: *fare, merchant: Birch, receipt_id: R3}
        - {<<: *fare, spent_on: 2026-03-03, receipt_id: R4}
        - {<<: *fare, amount: 40.01, receipt_id: R5}
        - {<<: *fare, currency: EUR, receipt_id: R6}
        - {<<: *fare, status: Rejected, receipt_id: R7}
        - {<<: *fare, amount: -40.00, spent_on: 2026-06-01}
        - {<<: *fare, amount: -40.00, status: Rejected}
        - {<<: *fare, amount: -40.00, employee_id: E9}
        - {<<: *fare, amount: -40.00, merchant: Yew}
        - {<<: *fare, amount: -40.00, currency: GBP}
        - {<<: *fare, merchant: Cedar, receipt_id: R8}
        - {<<: *fare, merchant: Cedar, receipt_id: R9}
        - &vouched {<<: *fare, merchant: Damson, receipt_id: "Yes"}
        - {<<: *vouched, receipt_id: R10}
        - &repaid {<<: *fare, merchant: Elm}
        - *repaid
        - {<<: *repaid, amount: -40.00, spent_on: 2026-05-31}
        - &copied {<<: *fare, merchant: Fir, receipt_id: R11}
        - *copied
    expect:
      claim_not_duplicate: [false, false, true, true, true, true, true, true, true, true, true,
                            true, true, true, true, uncertain, uncertain, true, true, true, false,
                            false]

  a near duplicate is close in amount and date, and no receipt tells it apart:
    rows:
      claims:
        - &near {<<: *fare, amount: 50.00}
        - {<<: *near, amount: 49.00, spent_on: 2026-03-05, receipt_id: R1}
        - {<<: *near, amount: 48.01}
        - {<<: *near, spent_on: 2026-06-02}
        - {<<: *near, spent_on: 2026-06-06}
        - {<<: *near, spent_on: 2026-03-03, employee_id: E2}
        - {<<: *near, spent_on: 2026-03-03, currency: EUR}
        - {<<: *near, spent_on: 2026-03-03, status: Void}
        - {<<: *near, merchant: Birch, receipt_id: R2}
        - {<<: *near, merchant: Birch, receipt_id: R3, amount: 50.10}
        - {<<: *near, merchant: Cedar, receipt_id: R4, amount: 10.00}
        - {<<: *near, merchant: Cedar, receipt_id: R4, amount: 10.10}
        - {<<: *near, merchant: Damson, amount: 24.99}
        - {<<: *near, merchant: Damson, amount: 25.00}
        - {<<: *near, merchant: Elm}
        - {<<: *near, merchant: Elm, spent_on: 2026-03-03}
        - {<<: *near, merchant: Elm, spent_on: 2026-04-02, amount: 49.00}
        - {<<: *near, merchant: Fir, receipt_id: "Yes"}
        - {<<: *near, merchant: Fir, receipt_id: "Yes", amount: 50.10}
        - &twin {<<: *near, merchant: Gum}
        - *twin
    expect:
      claim_not_near_duplicate: [false, false, true, true, true, true, true, true, true, true,
                                 false, false, uncertain, false, uncertain, uncertain, true,
                                 uncertain, uncertain, true, true]

  a split is one purchase in parts that are each within the limit:
    rows:
      claims:
        - &part {<<: *fare, claim_id: C1, category: Equipment, amount: 900.01, attendees: 1}
        - {<<: *part, amount: 100.00, spent_on: 2026-03-05}
        - {<<: *part, amount: 99.99}
        - {<<: *part, amount: 1000.01}
        - {<<: *part, spent_on: 2026-02-26}
        - {<<: *part, employee_id: E2}
        - {<<: *part, category: Training, amount: 1500.00}
        - {<<: *part, claim_id: C2}
        - {<<: *part, merchant: Birch, amount: 600.00}
        - {<<: *part, merchant: Birch, amount: 400.00}
        - {<<: *part, merchant: Birch, amount: 700.00}
        - {<<: *part, merchant: Birch, amount: -700.00}
        - {<<: *part, merchant: Birch, amount: 500.00, status: Void}
        - &dinner {<<: *part, category: Meals, amount: 75.00, attendees: 2}
        - *dinner
        - {<<: *dinner, spent_on: 2026-03-03, attendees: 1}
        - {<<: *dinner, spent_on: 2026-03-03, attendees: 1, amount: 10.00}
        - {<<: *dinner, spent_on: 2026-03-04, attendees: }
        - &leg {<<: *part, category: Flight}
        - *leg
      exceptions: [{claim_id: C2, rationale: Replaced a stolen one}]
    expect:
      claim_not_split: [false, false, true, true, true, true, true, true, true, true, true, true,
                        true, true, true, false, false, true, uncertain, uncertain]

  a claim is approved by someone else, who does not report to the claimant:
    rows:
      users:
        - {user_id: ann, employee_id: E1}
        - {user_id: ann2, employee_id: e1}
        - {user_id: bob, employee_id: E2}
        - {user_id: cy, employee_id: E3}
        - {user_id: dee, employee_id: E4}
        - {user_id: E1, employee_id: E2}
      reporting_lines:
        - {employee_id: E2, manager_id: , starts_on: 2020-01-01}
        - {employee_id: E1, manager_id: E2, starts_on: 2020-01-01}
        - {employee_id: E3, manager_id: E1, starts_on: 2020-01-01}
        - {employee_id: E4, manager_id: E2, starts_on: 2020-01-01, ends_on: 2026-03-09}
        - {employee_id: E4, manager_id: E3, starts_on: 2026-03-10, ends_on: 2026-03-10}
        - {employee_id: E4, manager_id: E2, starts_on: 2026-03-11}
      claims:
        - {<<: *claim, claim_id: C1, submitted_by: ann, paid_on: 2026-03-10, approved_by: bob}
        - {<<: *claim, claim_id: C2, submitted_by: ann, approved_by: ann2, amount: 9.00}
      claim_approvals:
        - &ok {claim_id: c1, approved_by: bob, approved_on: 2026-03-10, decision: Approved}
        - {<<: *ok, approved_by: ANN}
        - {<<: *ok, approved_by: ann2}
        - {<<: *ok, approved_by: E1}
        - {<<: *ok, approved_by: dee}
        - {<<: *ok, approved_by: dee, approved_on: 2026-03-09}
        - {<<: *ok, approved_by: dee, approved_on: 2026-03-11}
        - {<<: *ok, claim_id: C2}
        - {<<: *ok, claim_id: C9}
        - {<<: *ok, claim_id: C2, approved_by: ann, decision: Rejected}
        - {<<: *ok, approved_by: ann, decision: Seen}
    expect:
      approved_by_another: [true, false]
      not_self_approved: [true, false, true, true, true, true, true, true, uncertain,
                          not_applicable, uncertain]
      approver_account_not_claimants: [true, false, false, true, true, true, true, true, uncertain,
                                       not_applicable, uncertain]
      approver_not_subordinate: [true, true, true, true, false, true, true, true, uncertain,
                                 not_applicable, true]
      claim_approved_before_payment: [true, true, true, true, true, true, false, true, uncertain,
                                      not_applicable, true]
      approved_claim_is_sound: [true, true, true, true, true, true, true, false, uncertain,
                                not_applicable, true]

  authority is a role on the day, and a limit that someone in the approval has:
    rows:
      roles:
        - &brief {user_id: ann, role: Claim approver, limit: 100, starts_on: 2026-03-10,
                  ends_on: 2026-03-10}
        - {<<: *brief, role: Invoice approver}
        - {<<: *brief, role: Payment releaser}
        - {<<: *brief, role: Vendor maintainer}
        - &senior {user_id: bob, role: Claim approver, limit: 900, starts_on: 2020-01-01}
        - {<<: *senior, role: Invoice approver}
        - {<<: *senior, role: Payment releaser}
        - {<<: *senior, user_id: cy, role: Clerk}
      claims:
        - {<<: *claim, claim_id: D1, amount: 100.00}
        - {<<: *claim, claim_id: D2, amount: 100.01}
        - {<<: *claim, claim_id: D3, amount: 500.00}
      invoices:
        - {<<: *invoice, invoice_id: D1}
        - {<<: *invoice, invoice_id: D2, amount: 100.01}
        - {<<: *invoice, invoice_id: D3, amount: 500.00}
      payments:
        - &payment {payment_id: D1, invoice_id: D1, paid_on: 2026-03-10, amount: 100.00}
        - {<<: *payment, payment_id: D2, amount: 60.00}
        - {<<: *payment, payment_id: D2, invoice_id: D2, amount: 40.01}
        - {<<: *payment, payment_id: D3, amount: 500.00}
      claim_approvals:
        - &signs {claim_id: D1, approved_by: Ann, approved_on: 2026-03-10, decision: Approved}
        - {<<: *signs, approved_on: 2026-03-09}
        - {<<: *signs, approved_on: 2026-03-11}
        - {<<: *signs, approved_by: cy}
        - {<<: *signs, claim_id: D2}
        - {<<: *signs, claim_id: D3}
        - {<<: *signs, claim_id: D3, approved_by: bob}
        - {<<: *signs, claim_id: D9}
        - {<<: *signs, claim_id: D2, approved_by: bob, decision: Rejected}
      invoice_approvals:
        - &passes {invoice_id: D1, approved_by: Ann, approved_on: 2026-03-10, decision: Approved}
        - {<<: *passes, approved_on: 2026-03-09}
        - {<<: *passes, approved_on: 2026-03-11}
        - {<<: *passes, approved_by: cy}
        - {<<: *passes, invoice_id: D2}
        - {<<: *passes, invoice_id: D3}
        - {<<: *passes, invoice_id: D3, approved_by: bob}
        - {<<: *passes, invoice_id: D9}
        - {<<: *passes, invoice_id: D2, approved_by: bob, decision: Rejected}
      releases:
        - &release {payment_id: D1, released_by: Ann, released_on: 2026-03-10}
        - {<<: *release, released_on: 2026-03-09}
        - {<<: *release, released_on: 2026-03-11}
        - {<<: *release, released_by: cy}
        - {<<: *release, payment_id: D2}
        - {<<: *release, payment_id: D3}
        - {<<: *release, payment_id: D3, released_by: bob}
        - {<<: *release, payment_id: D9}
      vendors:
        - &vendor {vendor_id: V1, name: Alder Ltd, created_by: Ann, created_on: 2026-03-10}
        - {<<: *vendor, vendor_id: V2, created_on: 2026-03-09}
        - {<<: *vendor, vendor_id: V3, created_on: 2026-03-11}
        - {<<: *vendor, vendor_id: V4, created_by: bob}
        - {<<: *vendor, vendor_id: V5, created_by: }
    expect:
      claim_approver_authorised: &authority [true, false, false, false, false, true, true,
                                             uncertain, not_applicable]
      invoice_approver_authorised: *authority
      releaser_authorised: [true, false, false, false, false, true, true, uncertain]
      released_before_payment: [true, true, false, true, true, true, true, uncertain]
      vendor_creator_authorised: [true, false, false, false, uncertain]

  roles under other names accuse nobody, and without users an id is a person:
    rows:
      roles: [{user_id: ann, role: Manager, limit: 900}]
      claims: [{<<: *claim, claim_id: D1, employee_id: ann}]
      invoices: [{<<: *invoice, invoice_id: D1}]
      payments: [*payment]
      claim_approvals: [*signs, {<<: *signs, approved_by: bob}]
      invoice_approvals: [*passes]
      releases: [*release]
      vendors: [*vendor]
    expect:
      claim_approver_authorised: [uncertain, uncertain]
      invoice_approver_authorised: [uncertain]
      releaser_authorised: [uncertain]
      vendor_creator_authorised: [uncertain]
      not_self_approved: [false, true]
      approver_account_not_claimants: [not_run, not_run]

  a vendor is complete, and is not an employee:
    rows:
      employees:
        - {employee_id: E1, address: "4 Mill Street, Ashby", postcode: AB1 2CD,
           bank_account: 0012-3456 78}
      bank_changes:
        - {vendor_id: V8, changed_on: 2026-03-02, new_account: "12345678"}
        - {vendor_id: V1, changed_on: 2026-03-02, new_account: "555"}
      vendors:
        - &firm {vendor_id: V1, name: Alder, tax_id: T1, address: "4 Mill Street, Belby",
                 postcode: ab12cd, bank_account: "555"}
        - {<<: *firm, vendor_id: V2, address: 4 MILL ST. ASHBY, tax_id: }
        - {<<: *firm, vendor_id: V3, address: 4 Mill St Ashby, postcode: ZZ9, bank_account: }
        - {<<: *firm, vendor_id: V4, address: 4 Mill St, bank_account: 1234 5678}
        - {<<: *firm, vendor_id: V5, address: 4 Mill St Ashby Kent, bank_account: "****5678"}
        - {<<: *firm, vendor_id: V6, address: N/A}
        - {<<: *firm, vendor_id: V7, name: }
        - {<<: *firm, vendor_id: V8}
    expect:
      vendor_complete: [true, false, true, true, true, false, false, true]
      vendor_address_not_employees: [true, false, true, uncertain, uncertain, not_applicable, true,
                                     true]
      vendor_account_not_employees: [true, true, true, false, uncertain, true, true, false]

  the required fields are the policy's:
    params: {required_vendor_fields: [bank_account]}
    rows:
      vendors:
        - {<<: *firm, tax_id: , address: }
        - {<<: *firm, vendor_id: V2, bank_account: }
        - {<<: *firm, vendor_id: V3, bank_account: [unreadable]}
    expect:
      vendor_complete: [true, false, uncertain]

  an invoice adds up:
    rows:
      invoices:
        - &sum {<<: *invoice, invoice_id: I1, net: 80.00, tax: 20.00}
        - {<<: *sum, invoice_id: I2, tax: 20.01}
        - {<<: *sum, invoice_id: I3}
        - {<<: *sum, invoice_id: I4}
        - {<<: *sum, invoice_id: I5, amount: 107.00, freight: 10.00, discount: 3.00}
        - {<<: *sum, invoice_id: I6, freight: 10.00}
        - {<<: *sum, invoice_id: I7, net: 90.00, tax: , freight: 10.00}
        - {<<: *sum, invoice_id: I8, tax: }
        - {<<: *sum, invoice_id: I9, net: -80.00, tax: -20.00, amount: -97.00, discount: 3.00}
        - {<<: *sum, invoice_id: I10, net: 100.00, freight: 0}
        - {<<: *sum, invoice_id: I11, tax: 1, status: Void}
      invoice_lines:
        - {invoice_id: i1, line_amount: 50.00}
        - {invoice_id: I1, line_amount: 30.00}
        - {invoice_id: I3, line_amount: 80.01}
        - {invoice_id: I4, line_amount: 100.00}
    expect:
      invoice_adds_up: [true, false, false, true, true, true, true, uncertain, true, false,
                        not_applicable]

  a vendor uses a number once:
    rows:
      invoices:
        - &bill {<<: *invoice, invoice_number: INV-0012}
        - {<<: *bill, invoice_number: inv 12, invoice_date: 2026-04-20, amount: 90.00}
        - {<<: *bill, vendor_id: V2}
        - {<<: *bill, vendor_id: V2, status: Void}
        - {<<: *bill, vendor_id: V2, status: Void, amount: -100.00}
        - {<<: *bill, vendor_id: V3, invoice_number: 2026-007}
        - {<<: *bill, vendor_id: V3, invoice_number: 2026/7}
        - {<<: *bill, vendor_id: V4, invoice_number: 2026-007}
        - {<<: *bill, vendor_id: V4, invoice_number: "2026007"}
        - &entered {<<: *bill, vendor_id: V5}
        - *entered
        - {<<: *entered, invoice_number: CN1, amount: -100.00, invoice_date: 2026-06-01}
        - {<<: *entered, invoice_number: CN2, amount: -100.00, status: Void}
        - &credited {<<: *bill, vendor_id: V6}
        - *credited
        - {<<: *credited, invoice_number: CN1, amount: -100.00, invoice_date: 2026-05-31}
        - {<<: *bill, vendor_id: V7}
        - {<<: *bill, vendor_id: V7, amount: -100.00}
        - {<<: *bill, vendor_id: V7, amount: 90.00, invoice_date: 2026-03-09}
        - {<<: *bill, vendor_id: V8}
        - {<<: *bill, vendor_id: V8, amount: 30.00}
        - {<<: *bill, vendor_id: V9, invoice_number: N/A}
        - {<<: *bill, vendor_id: V9, invoice_number: 1.2E+15, amount: 5.00}
    expect:
      invoice_number_unique: [false, false, true, true, true, false, false, false, false, false,
                              false, true, true, true, true, true, true, true, true, uncertain,
                              uncertain, uncertain, uncertain]

  a repeat is found under another spelling, and only a full credit cancels it:
    rows:
      invoices:
        - {<<: *bill, vendor_id: Acme Ltd}
        - {<<: *bill, vendor_id: ACME LIMITED.}
        - {<<: *bill, vendor_id: "000417"}
        - {<<: *bill, vendor_id: 417}
        - *bill
        - {<<: *bill, invoice_date: 2026-03-09}
        - {<<: *bill, amount: -10.00}
        - {<<: *bill, vendor_id: V2}
        - {<<: *bill, vendor_id: V2, invoice_date: 2026-03-09, document_type: Credit Note}
        - {<<: *bill, vendor_id: V3}
        - {<<: *bill, vendor_id: V3, invoice_date: 2026-12-27}
        - {<<: *bill, vendor_id: V4}
        - {<<: *bill, vendor_id: V4, invoice_date: 2026-12-28}
    expect:
      invoice_number_unique: [false, false, false, false, false, false, true, true, true, false,
                              false, uncertain, uncertain]

  a word added to a number is a slip:
    rows:
      invoices:
        - {<<: *bill, invoice_number: INV-55012}
        - {<<: *bill, invoice_number: 55012, invoice_date: 2026-03-09}
        - {<<: *bill, invoice_number: 88120}
        - {<<: *bill, invoice_number: 88120-COPY, invoice_date: 2026-04-09}
        - {<<: *bill, invoice_number: 7301-FEB}
        - {<<: *bill, invoice_number: 7301-MAR, invoice_date: 2026-03-09}
        - {<<: *bill, invoice_number: 7301-FEB-22, invoice_date: 2026-03-09}
    expect:
      invoice_number_not_mistyped: [false, false, uncertain, uncertain, true, true, true]

  an invoice is entered under one vendor, which is in the file:
    rows:
      vendors:
        - {vendor_id: "0001", name: Alder Ltd, tax_id: GB 111, status: Active}
        - {vendor_id: "0002", name: Alder Trading, tax_id: gb111, status: On hold}
        - {vendor_id: "0003", name: Birch Ltd, tax_id: , status: "Y"}
        - {vendor_id: "0004", name: BIRCH LIMITED, tax_id: N/A, status: Active}
        - {vendor_id: "0005", name: Cedar Inc., tax_id: , status: Active}
      invoices:
        - {<<: *bill, vendor_id: 1}
        - {<<: *bill, vendor_id: 2, invoice_date: 2026-03-09}
        - {<<: *bill, vendor_id: 3, amount: 50.00}
        - {<<: *bill, vendor_id: 4, amount: 50.00}
        - {<<: *bill, vendor_id: Cedar}
        - {<<: *bill, vendor_id: 9, amount: 60.00}
        - {<<: *bill, vendor_id: 9, amount: -5.00}
        - {<<: *bill, vendor_id: , amount: 61.00}
        - {<<: *bill, vendor_id: 3, amount: 70.00}
        - {<<: *bill, vendor_id: 4, amount: 70.00}
        - {<<: *bill, vendor_id: 4, amount: -70.00}
        - {<<: *bill, vendor_id: 3, amount: 80.00}
        - {<<: *bill, vendor_id: 4, amount: 80.00, status: Void}
        - {<<: *bill, vendor_id: 4, amount: 80.00, invoice_number: B7}
    expect:
      invoice_under_one_vendor: [false, false, false, false, uncertain, true, true, uncertain, true,
                                 true, true, true, true, true]
      vendor_listed: [true, true, true, true, true, false, not_applicable, uncertain, true, true,
                      true, true, true, true]
      vendor_active: [true, uncertain, true, true, true, not_applicable, true, uncertain, true,
                      true, true, true, true, true]

  the lines of one invoice are no duplicates:
    rows:
      invoices:
        - {<<: *bill, line: 1}
        - {<<: *bill, line: 2}
        - {<<: *bill, line: 3, amount: 5.00}
    expect:
      invoice_number_unique: [true, true, true]
      invoice_not_rebilled: [true, true, true]

  one amount on one day is billed once:
    rows:
      invoices:
        - &rent {<<: *invoice, invoice_number: A-1000, description: Rent, po_number: ,
                 currency: USD}
        - {<<: *rent, invoice_number: A-1009, po_number: P1}
        - {<<: *rent, invoice_number: A-1001, amount: 100.01}
        - {<<: *rent, invoice_number: A-1002, invoice_date: 2026-03-03}
        - {<<: *rent, invoice_number: A-1003, currency: EUR}
        - {<<: *rent, invoice_number: A-1004, status: Void}
        - {<<: *rent, vendor_id: V2}
        - {<<: *rent, vendor_id: V2, invoice_number: A-1008, description: Rent of the depot}
        - {<<: *rent, vendor_id: V3}
        - {<<: *rent, vendor_id: V3, invoice_number: A-1001}
        - {<<: *rent, vendor_id: V4, po_number: P1}
        - {<<: *rent, vendor_id: V4, invoice_number: B-1001, po_number: P2}
        - {<<: *rent, vendor_id: V5, po_number: P1}
        - {<<: *rent, vendor_id: V5, invoice_number: B-1001, po_number: P1}
        - {<<: *rent, vendor_id: V6}
        - {<<: *rent, vendor_id: V6, invoice_number: B-77}
        - {<<: *rent, vendor_id: V6, invoice_number: CN-1, amount: -100.00}
        - {<<: *rent, vendor_id: V7}
        - {<<: *rent, vendor_id: V7, invoice_number: a1000}
    expect:
      invoice_not_rebilled: [false, false, true, true, true, true, true, true, uncertain, uncertain,
                             uncertain, uncertain, false, false, true, true, true, true, true]

  a slip in a number is not the next in a series:
    rows:
      invoices:
        - &typed {<<: *rent, invoice_number: A-4817}
        - {<<: *typed, invoice_number: A-4871, invoice_date: 2026-03-22}
        - {<<: *typed, vendor_id: V2}
        - {<<: *typed, vendor_id: V2, invoice_number: A-4871, invoice_date: 2026-03-23}
        - {<<: *typed, vendor_id: V3}
        - {<<: *typed, vendor_id: V3, invoice_number: A-4817R, description: Again}
        - {<<: *typed, vendor_id: V4}
        - {<<: *typed, vendor_id: V4, invoice_number: A-4816, invoice_date: 2026-03-03}
        - {<<: *typed, vendor_id: V5, invoice_number: 4817A}
        - {<<: *typed, vendor_id: V5, invoice_number: 4817B}
        - {<<: *typed, vendor_id: V6, invoice_number: A-4811}
        - {<<: *typed, vendor_id: V6, invoice_number: A-4819}
        - {<<: *typed, vendor_id: V7}
        - {<<: *typed, vendor_id: V7, invoice_number: A-4812, invoice_date: 2026-03-03}
        - {<<: *typed, vendor_id: V8}
        - {<<: *typed, vendor_id: V8, invoice_number: A-4827, invoice_date: 2026-03-22,
           description: Rent for April}
        - {<<: *typed, vendor_id: V9}
        - {<<: *typed, vendor_id: V9, invoice_number: A-48177, description: Again}
    expect:
      invoice_number_not_mistyped: [false, false, uncertain, uncertain, false, false, true, true,
                                    true, true, uncertain, uncertain, false, false, uncertain,
                                    uncertain, false, false]

  regular bills, other bills and credited ones are no slips:
    params: {tariff_above: 3}
    rows:
      invoices:
        - *typed
        - {<<: *typed, invoice_number: A-4827, invoice_date: 2026-03-22}
        - {<<: *typed, invoice_number: A-4837, invoice_date: 2026-04-11}
        - {<<: *typed, vendor_id: V2}
        - {<<: *typed, vendor_id: V2, invoice_number: A-4827, invoice_date: 2026-04-02}
        - {<<: *typed, vendor_id: V2, invoice_number: A-4837, invoice_date: 2026-05-02}
        - {<<: *typed, vendor_id: V3}
        - {<<: *typed, vendor_id: V3, invoice_number: A-4871, invoice_date: 2026-04-02,
           description: Rent for April}
        - {<<: *typed, vendor_id: V4}
        - {<<: *typed, vendor_id: V4, invoice_number: A-4871, amount: 100.01}
        - {<<: *typed, vendor_id: V4, invoice_number: A-4187, currency: EUR}
        - {<<: *typed, vendor_id: V4, invoice_number: A-481, status: Void}
        - {<<: *typed, vendor_id: V4, invoice_number: A-4928}
        - {<<: *typed, vendor_id: V5}
        - {<<: *typed, vendor_id: V5, invoice_number: A-4871}
        - {<<: *typed, vendor_id: V5, invoice_number: CN-1, amount: -100.00}
        - {<<: *typed, vendor_id: V6}
        - {<<: *typed, vendor_id: V6, invoice_number: A-04817}
        - {<<: *typed, vendor_id: V7}
        - {<<: *typed, vendor_id: V7, invoice_number: A-481, invoice_date: 2026-05-31}
        - {<<: *typed, vendor_id: V7, invoice_number: A-817, invoice_date: 2026-06-01}
    expect:
      invoice_number_not_mistyped: [true, true, true, true, true, true, true, true, true, true,
                                    true, true, true, true, true, true, true, true, uncertain,
                                    uncertain,
                                    true]

  an invoice is from an active vendor, and a large one has a valid order:
    rows:
      vendors:
        - {vendor_id: V1, name: Alder Ltd, status: Active}
        - {vendor_id: V2, name: Birch Ltd, status: Inactive, inactive_from: 2026-03-02}
        - {vendor_id: V3, name: Cedar Ltd, status: Blocked}
        - {vendor_id: V4, name: V1, status: "No"}
      purchase_orders:
        - {po_number: PO-1, vendor_id: Alder Ltd, ordered_on: 2026-03-02}
        - {po_number: PO-2, vendor_id: V1, ordered_on: 2026-03-03}
        - {po_number: PO-3, vendor_id: V1, ordered_on: 2026-03-01, status: Cancelled}
      invoices:
        - &large {<<: *invoice, amount: 5000.01, po_number: po 1}
        - {<<: *large, po_number: N/A}
        - {<<: *large, po_number: , amount: 5000.00}
        - {<<: *large, po_number: PO-2}
        - {<<: *large, po_number: PO-3}
        - {<<: *large, vendor_id: BIRCH LTD.}
        - {<<: *large, vendor_id: V2, invoice_date: 2026-03-01, po_number: , amount: 4750.00}
        - {<<: *large, vendor_id: V2, amount: -6000.00}
        - {<<: *large, vendor_id: V3, po_number: , amount: 4749.99}
        - {<<: *large, vendor_id: V4, amount: 5000.00}
        - {<<: *large, invoice_date: }
        - {<<: *large, po_number: , status: Void}
        - {<<: *large, po_number: , status: Void, amount: 5000.00}
    expect:
      vendor_active: [true, true, true, true, true, false, true, not_applicable, uncertain,
                      uncertain, true, true, true]
      purchase_order_valid: [true, false, true, false, false, false, true, true, true, true,
                             uncertain, true, true]
      just_under_order_threshold: [false, false, true, false, false, false, true, false, false,
                                   false, false, false, false]

  entering, approving, releasing and keeping vendors are separate duties:
    rows:
      users:
        - {user_id: ann, employee_id: E1}
        - {user_id: ann2, employee_id: E1}
        - {user_id: bob, employee_id: E2}
        - {user_id: bob2, employee_id: E2}
        - {user_id: cy, employee_id: E3}
      vendors: [{vendor_id: V1, name: Alder, created_by: ann}, {vendor_id: V2, created_by: temp}]
      invoices:
        - {<<: *invoice, invoice_id: D1, entered_by: ann, approved_by: bob}
        - {<<: *invoice, invoice_id: D2, vendor_id: V2, entered_by: temp, approved_by: temp,
           invoice_number: C9}
        - {<<: *invoice, invoice_id: D3, invoice_number: B7, amount: 5, entered_by: ann,
           approved_by: ann2}
      invoice_approvals:
        - {<<: *passes, approved_by: bob}
        - {<<: *passes, invoice_id: D3, approved_by: ann2}
        - {<<: *passes, invoice_id: D2, approved_by: temp, approved_on: 2026-03-11}
        - {<<: *passes, invoice_id: D9, approved_by: bob}
        - {<<: *passes, approved_by: bob, approved_on: }
        - {<<: *passes, approved_by: cy, approved_on: 2026-03-11, decision: Rejected}
      payments:
        - *payment
        - {<<: *payment, payment_id: D2, invoice_id: D2}
        - {<<: *payment, payment_id: D3, paid_on: 2026-03-03, status: Void}
      releases:
        - {<<: *release, released_by: cy}
        - {<<: *release, released_by: bob2}
        - {<<: *release, released_by: ann2}
        - {<<: *release, released_by: temp, payment_id: D2}
        - {<<: *release, released_by: temp}
      bank_changes:
        - &change {vendor_id: V1, changed_on: 2026-03-02, new_account: "222", changed_by: ann,
                   verified_by: bob, verified_on: 2026-03-04}
        - {<<: *change, verified_by: ann2}
        - {<<: *change, changed_by: temp, verified_by: TEMP}
        - {<<: *change, verified_by: , verified_on: }
        - {<<: *change, verified_by: }
        - {<<: *change, verified_on: }
        - {<<: *change, verified_by: , verified_on: soon}
    expect:
      entered_and_approved_apart: [true, false, false]
      approved_invoice_is_sound: [true, false, false, uncertain, true, not_applicable]
      approver_did_not_enter: [true, false, false, uncertain, true, not_applicable]
      approved_before_payment: [true, true, false, true, uncertain, not_applicable]
      releaser_did_not_approve: [true, false, true, false, uncertain]
      releaser_did_not_create_vendor: [true, true, false, false, uncertain]
      bank_change_verified: [true, true, true, false, true, true, uncertain]
      bank_change_verified_by_another: [true, false, false, not_applicable, uncertain, true,
                                        uncertain]

  a payment settles a known invoice, once and no more than is owed:
    rows:
      invoices:
        - {<<: *invoice, invoice_id: I1, invoice_number: A-001, currency: USD}
        - &owing {<<: *invoice, invoice_id: I2, invoice_number: A2, currency: USD}
        - {<<: *owing, invoice_id: I3, invoice_number: A3}
        - &note {<<: *owing, invoice_id: N1, invoice_number: A3, amount: -30.00,
                 credited_invoice: I3, invoice_date: 2026-03-10}
        - {<<: *note, invoice_id: N2, invoice_date: 2026-03-12}
        - {<<: *note, invoice_id: N3, status: Void}
        - {<<: *owing, invoice_id: I4, invoice_number: A4, status: Void}
        - {<<: *owing, invoice_id: I5, invoice_number: A5}
        - {<<: *owing, invoice_id: I6, invoice_number: A6}
      payments:
        - &pays {<<: *payment, invoice_id: I1, vendor_id: V1, paid_on: 2026-03-02, currency: USD}
        - {<<: *pays, invoice_id: a1, paid_on: 2026-03-09}
        - {<<: *pays, status: Bounced}
        - &half {<<: *pays, invoice_id: I2, amount: 50.00}
        - {<<: *half, paid_on: 2026-04-02}
        - {<<: *half, paid_on: 2026-04-03, amount: 0.01}
        - {<<: *pays, invoice_id: A3, paid_on: 2026-03-10, amount: 70.00}
        - {<<: *pays, invoice_id: I3, paid_on: 2026-03-11, amount: 0.01}
        - {<<: *pays, invoice_id: I4, paid_on: 2026-03-01}
        - {<<: *pays, invoice_id: I5, currency: EUR}
        - &both {<<: *pays, invoice_id: I6}
        - *both
        - {<<: *pays, invoice_id: I9}
        - {<<: *pays, invoice_id: }
        - {<<: *pays, invoice_id: I1, vendor_id: V2}
        - {<<: *pays, invoice_id: A2, vendor_id: V2}
    expect:
      payment_matches_invoice: [true, true, true, true, true, true, true, true, true, true, true,
                                true, false, false, uncertain, uncertain]
      paid_after_invoice: [true, true, not_applicable, true, true, true, true, true, false, true,
                           true, true, uncertain, uncertain, uncertain, uncertain]
      within_open_balance: [true, false, true, true, true, false, true, false, false,
                            uncertain (currency_mismatch), false, false, uncertain, uncertain,
                            uncertain, uncertain]
      payment_not_repeated: [true, false, true, true, true, true, true, true, true, true, false,
                             false, true, uncertain, true, true]

  a number that two vendors use does not say which was paid:
    rows:
      invoices: [*invoice, {<<: *invoice, vendor_id: V2}, {<<: *invoice, invoice_number: B-02}]
      payments:
        - {<<: *payment, invoice_id: A1, currency: USD}
        - {<<: *payment, invoice_id: a-01, currency: USD}
        - {<<: *payment, invoice_id: B2, currency: USD}
    expect:
      within_open_balance: [uncertain, uncertain, true]

  without the invoices and bank changes, a repeat or another account cannot be told:
    rows:
      vendors: [{vendor_id: V1, name: Alder, bank_account: "111"}]
      payments:
        - {<<: *pays, bank_account: "111"}
        - {<<: *pays, bank_account: "222", paid_on: 2026-03-09, vendor_id: Alder}
        - {<<: *pays, invoice_id: I2, paid_on: 1900-01-01}
        - {<<: *pays, paid_on: 1900-01-01, status: Void}
    expect:
      payment_not_repeated: [true, uncertain, true, true]
      paid_to_vendor_account: [true, uncertain, not_applicable, not_applicable]
      payment_identified: [true, true, false, not_applicable]

  a payment goes to the vendor's verified account of that day:
    rows:
      employees: [{employee_id: E1, bank_account: "999"}]
      vendors:
        - {vendor_id: V1, name: Alder, bank_account: "333"}
        - {vendor_id: V2, name: Birch, bank_account: GB29 NWBK 4444}
      bank_changes:
        - {<<: *change, old_account: "111"}
        - {<<: *change, changed_on: 2026-06-01, old_account: "222", new_account: "333",
           verified_by: , verified_on: }
        - {<<: *change, vendor_id: V3, verified_on: }
      payments:
        - &sent {<<: *pays, payment_id: P1, paid_on: 2026-03-01, bank_account: 1-1-1}
        - {<<: *sent, payment_id: P2, paid_on: 2026-03-02}
        - {<<: *sent, paid_on: 2026-03-03, payment_id: P0}
        - &moved {<<: *sent, payment_id: P0, bank_account: "222"}
        - {<<: *moved, paid_on: 2026-03-02}
        - {<<: *moved, paid_on: 2026-03-04}
        - {<<: *moved, paid_on: 2026-03-09}
        - {<<: *moved, paid_on: 2026-03-10, bank_account: "999"}
        - {<<: *moved, paid_on: 2026-07-01, bank_account: "333"}
        - {<<: *moved, paid_on: 2026-03-03, bank_account: }
        - {<<: *moved, paid_on: 2026-03-03, bank_account: "999", status: Void}
        - {<<: *moved, paid_on: 2026-03-03, amount: -5.00}
        - {<<: *moved, vendor_id: V2, bank_account: gb29nwbk4444}
        - {<<: *moved, vendor_id: V2, bank_account: "4444"}
        - {<<: *moved, vendor_id: V2, bank_account: XX GB29NWBK4444}
        - {<<: *moved, vendor_id: V2, bank_account: "**44"}
        - {<<: *moved, vendor_id: V3, paid_on: 2026-04-01, payment_id: P3}
      releases:
        - {<<: *release, payment_id: P1, released_on: 2026-03-01}
        - {<<: *release, payment_id: P2, released_on: 2026-03-02}
        - {<<: *release, payment_id: P2, released_on: 2026-03-04}
        - {<<: *release, payment_id: P2, released_on: 2026-07-01}
        - {<<: *release, payment_id: P3}
    expect:
      paid_to_vendor_account: [true, true, false, false, true, true, true, false, true, true, true,
                               true, true, uncertain, uncertain, uncertain, true]
      not_paid_to_employee: [true, true, true, true, true, true, true, false, true, true, true,
                             true, true, true, true, uncertain, true]
      paid_after_verification: [true, true, true, true, false, true, true, true, false, true, true,
                                true, true, true, true, true, uncertain]
      paid_to_fresh_account: [false, true, true, false, true, true, true, false, false, true, false,
                              false, false, false, false, false, false]
      no_bank_change_pending: [true, false, true, false, uncertain]

  case and blanks do not matter in ids, accounts and currencies:
    params: {policy_currency: usd}
    rows:
      employees: [{employee_id: E1, address: 4 Mill St, postcode: ab1 2cd, bank_account: gb11}]
      roles: [{user_id: ANN, role: Invoice approver, limit: 900}]
      claims:
        - {<<: *claim, claim_id: c1, currency: usd, submitted_by: CY, approved_by: E1}
      claim_approvals: [{<<: *signs, claim_id: C1, approved_by: cy}]
      vendors:
        - {vendor_id: v1, name: Alder, tax_id: N/A, address: 4 Mill St, postcode: AB12CD,
           bank_account: GB11}
        - {vendor_id: v2, name: Birch, tax_id: T2, address: , bank_account: XXXX1234}
        - {vendor_id: v3, name: Cedar, tax_id: T3, address: 9 Elm Rd, bank_account: gb33}
        - {vendor_id: v4, name: Damson, tax_id: T4, address: 4 Mill, bank_account: gb44}
      bank_changes:
        - {<<: *change, vendor_id: v3, old_account: gb30, new_account: gb33, changed_by: BOB}
        - {<<: *change, vendor_id: v4, old_account: XXXX40, new_account: XXXX44, verified_on: }
      purchase_orders: [{po_number: po-1, vendor_id: V3, ordered_on: 2026-03-01}]
      invoices:
        - &cased {<<: *invoice, invoice_id: i1, vendor_id: V3, currency: usd, entered_by: ANN}
        - {<<: *cased, invoice_id: i2, amount: 6000.00, po_number: PO-1}
        - {<<: *cased, invoice_id: i3, amount: 6001.00, currency: EUR}
        - {<<: *cased, invoice_id: i4, amount: 0, currency: EUR}
        - {<<: *cased, invoice_id: n1, amount: -1.00, credited_invoice: i1}
      invoice_approvals:
        - {<<: *passes, invoice_id: i1}
        - {<<: *passes, invoice_id: i2, approved_on: 2026-03-02}
        - {<<: *passes, invoice_id: i1, decision: Seen}
      payments:
        - &wired {<<: *pays, payment_id: p1, invoice_id: i1, vendor_id: v3, currency: usd,
                  bank_account: GB33}
        - {<<: *wired, payment_id: p2, invoice_id: i2, paid_on: 2026-03-01, bank_account: GB30}
        - {<<: *wired, payment_id: p3, invoice_id: i9, vendor_id: v4, paid_on: 2026-03-01}
        - {<<: *wired, payment_id: p4, invoice_id: i8, vendor_id: v4}
        - {<<: *wired, payment_id: p5, invoice_id: i2, bank_account: GB99}
      releases: [{<<: *release, payment_id: p1}]
    expect:
      within_category_limit: [true]
      approved_by_another: [false]
      not_self_approved: [false]
      vendor_complete: [false, false, true, true]
      vendor_address_not_employees: [false, not_applicable, true, true]
      vendor_account_not_employees: [false, uncertain, true, uncertain]
      bank_change_verified_by_another: [false, true]
      purchase_order_valid: [true, true, uncertain, true, true]
      approver_did_not_enter: [false, false, uncertain]
      invoice_approver_authorised: [true, false, true]
      approved_before_payment: [false, false, uncertain]
      within_open_balance: [false, true, uncertain, uncertain, true]
      paid_to_vendor_account: [true, true, uncertain, uncertain, false]
      released_before_payment: [false]

  two approvers below the limit do not make one above it:
    rows:
      roles:
        - {user_id: ann, role: Claim approver, limit: 10}
        - {user_id: ann, role: Invoice approver, limit: 10}
        - {user_id: ann, role: Payment releaser, limit: 10}
      claims: [{<<: *claim, claim_id: D1}]
      invoices: [{<<: *invoice, invoice_id: D1}]
      payments: [*payment]
      claim_approvals: [*signs, *signs]
      invoice_approvals: [*passes, *passes]
      releases: [*release, *release]
    expect:
      claim_approver_authorised: [false, false]
      invoice_approver_authorised: [false, false]
      releaser_authorised: [false, false]

  sums may be short as well as over, and lines need no net:
    rows:
      invoices:
        - {<<: *invoice, invoice_id: I1, tax: 15.00, freight: 10.00, discount: -5.00}
        - {<<: *invoice, invoice_id: I2, tax: 15.00}
      invoice_lines: [{invoice_id: I1, line_amount: 80.00}, {invoice_id: I2, line_amount: 80.00}]
    expect:
      invoice_adds_up: [true, false]

  what is void, long past or in another currency cancels no repeat and makes none:
    rows:
      claims:
        - *fare
        - *fare
        - {<<: *fare, amount: -40.00, spent_on: 2025-12-01}
        - {<<: *fare, employee_id: E2}
        - {<<: *fare, employee_id: E2, status: Void}
        - {<<: *fare, employee_id: E2, amount: 30.00, spent_on: 2026-03-03}
      invoices:
        - &twice {<<: *bill, currency: USD}
        - *twice
        - {<<: *twice, amount: -100.00, status: Void}
        - {<<: *twice, invoice_number: CN1, amount: -100.00, currency: EUR}
        - {<<: *twice, invoice_number: CN2, amount: -100.00, invoice_date: 2025-12-01}
        - {<<: *twice, vendor_id: V2}
        - {<<: *twice, vendor_id: V2, invoice_date: 2026-03-09, status: Void}
        - {<<: *twice, vendor_id: V2, amount: 5.00, status: Void}
        - {<<: *twice, vendor_id: V3, amount: 10.00, net: 8.00, tax: 1.00}
    expect:
      claim_not_duplicate: [false, false, true, true, true, true]
      claim_not_near_duplicate: [true, true, true, true, true, true]
      invoice_number_unique: [false, false, not_applicable, true, true, true, true, true, true]
      invoice_adds_up: [uncertain, uncertain, true, uncertain, uncertain, uncertain, true, true,
                        false]

  distant numbers on one day may be for different things:
    rows:
      invoices:
        - *rent
        - {<<: *rent, invoice_number: A-1230, description: Service charge}
        - {<<: *rent, vendor_id: V2, invoice_number: A-2000}
        - {<<: *rent, vendor_id: V2, invoice_number: A-2230, description: }
        - {<<: *rent, vendor_id: V3, invoice_number: A-3000}
        - {<<: *rent, vendor_id: V3, invoice_number: STMT-77, description: Statement}
    expect:
      invoice_not_rebilled: [uncertain, uncertain, false, false, false, false]

  only the parts near a claim count towards its total and its heads:
    rows:
      claims:
        - &piece {<<: *claim, merchant: Alder, category: Gifts, amount: 40.00, attendees: 1}
        - {<<: *piece, amount: 50.00, spent_on: 2026-03-03}
        - {<<: *piece, amount: 90.00, spent_on: 2026-02-20}
        - &box {<<: *piece, merchant: Birch, amount: 70.00}
        - {<<: *box, spent_on: 2026-03-03}
        - {<<: *box, spent_on: 2026-02-20, attendees: 5}
        - {<<: *box, attendees: 5, status: Void}
        - {<<: *box, merchant: Cedar}
        - {<<: *box, merchant: Cedar, spent_on: 2026-03-05, attendees: 2}
    expect:
      claim_not_split: [true, true, not_applicable, false, false, not_applicable, not_applicable,
                        true, true]

  a like merchant makes no twin of another amount or day, or once refunded:
    rows:
      claims:
        - {<<: *flight, currency: USD}
        - &airline {<<: *flight, merchant: Delta Air, currency: USD, spent_on: 2026-04-02}
        - {<<: *airline, spent_on: 2026-03-02, amount: 500.00}
        - {<<: *airline, spent_on: 2026-03-02, currency: EUR}
        - {<<: *airline, employee_id: E2}
        - {<<: *airline, employee_id: E2, merchant: Delta}
        - {<<: *airline, employee_id: E2, amount: -600.00}
    expect:
      claim_not_duplicate: [true, true, true, true, true, uncertain, true]

  a number is cancelled only by the reversal of that vendor's own invoice:
    rows:
      invoices:
        - *twice
        - {<<: *twice, invoice_date: 2026-03-09}
        - {<<: *twice, amount: -10.00}
        - {<<: *twice, amount: 10.00, status: Void}
        - {<<: *twice, amount: 10.00, invoice_number: B5}
        - {<<: *twice, amount: 10.00, vendor_id: V2, invoice_date: 2026-03-20}
        - {<<: *twice, amount: 20.00, invoice_number: B6}
        - {<<: *twice, amount: -20.00, invoice_number: B6}
        - {<<: *twice, vendor_id: V3, currency: EUR}
        - {<<: *twice, vendor_id: V4, invoice_date: 2026-03-20}
        - {<<: *twice, vendor_id: V4, invoice_date: 2025-03-20}
        - {<<: *twice, vendor_id: V4, invoice_date: 2026-03-20, status: Void}
        - {<<: *twice, vendor_id: V4, invoice_date: 2026-03-20, amount: -5.00}
        - {<<: *twice, vendor_id: V4, invoice_date: 2026-03-21, invoice_number: B7}
    expect:
      invoice_number_unique: [false, false, true, true, true, true, true, true, true, uncertain,
                              uncertain, true, true, true]
      invoice_under_one_vendor: [true, true, true, true, true, true, true, true, true, true, true,
                                 true, true, true]

  one number in two spellings is not a second invoice of that day:
    rows:
      invoices:
        - {<<: *bill, invoice_number: 2026-007}
        - {<<: *bill, invoice_number: 2026/7}
        - {<<: *bill, vendor_id: V2, invoice_number: 2026-008}
        - {<<: *bill, vendor_id: V2, invoice_number: "2026008"}
    expect:
      invoice_not_rebilled: [true, true, true, true]
