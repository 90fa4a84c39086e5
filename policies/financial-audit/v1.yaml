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
                  withdrawn, reversed, failed, bounced, stopped]
  inactive_statuses: [inactive, blocked, disabled, suspended, closed, archived, deleted]
  approving_words: [approve, approved, accept, accepted, authorised, authorized, yes, y, true]
  refusing_words: [reject, rejected, declined, denied, returned, sent back, withdrawn, pending, no,
                   n, false]
  no_value:                   # a pattern for what is written in place of a number or an address
    ^(|0+|n ?a|no|n|false|none|null|nil|missing|lost|unknown|tb[acd]|non? (po|receipt)|not required)$
  attached_words: [yes, y, true, 1, x, attached, received, provided]

  claim_approver_roles: [claim approver, expense approver]
  invoice_approver_roles: [invoice approver, ap approver]
  releaser_roles: [payment releaser, payment approver]
  vendor_creator_roles: [vendor maintainer, vendor admin, supplier admin]

  receipt_above: 75.00        # a larger claim needs a receipt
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
     ground transportation: ground transport, stationery: office supplies,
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
    description: The period under audit, in one row. The params period_start and period_end override it.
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
        description: The whole account, with its bank or branch code. Spacing and case do not matter.
        aka: [IBAN, Bank account number, Bank account no, Bank account num]
    let:
      person: lower(employee_id)
      place: &place replace_words(normalize(address), address_words)
      doorstep: &doorstep extract(place, "^\S+(?:\s\S+){0,2}", "")
      # A masked account, or one that a spreadsheet has rounded, is not known.
      account: &plain_account >
        if matches(lower(bank_account), "[*•]|xxx|e\+|^[^1-9]*$") then blank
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
      user: lower(user_id)
      person: lower(employee_id)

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
      user: lower(user_id)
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
      person: lower(employee_id)
      manager: if manager_id is blank then blank else lower(manager_id)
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
      stands: &stands normalize(otherwise(first_supplied(status, ""), "")) not in void_statuses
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
        if in_policy_currency or value <= 0 then value else number(amount + in_currency(0, "?"))
      is_charge: &is_charge stands and value > 0

      id: upper(claim_id)
      person: lower(employee_id)
      seller: normalize(merchant)
      kind: >
        if normalize(category) in category_names then category_names[normalize(category)]
        else normalize(category)
      audit_from: first_supplied(period_start, min(p.first_day for p in audit_period))
      audit_to: first_supplied(period_end, max(p.last_day for p in audit_period))

      unit_limit: category_limits[kind]
      units: >
        if kind in per_head_categories
        then first_supplied(if attendees is blank then blank else max(1, attendees), blank)
        else if kind in per_night_categories
        then first_supplied(if nights is blank then blank else max(1, nights), blank) else 1
      is_within_limit: >
        if kind in category_limits
        then policy_value <= unit_limit or policy_value <= unit_limit * units
        else policy_value <= unlisted_limit or policy_value <= unit_limit
      has_exception: any(e in exceptions where e.claim = id and e.stands)
      merchant_code_fits: >
        merchant_code is blank or kind not in merchant_codes
        or any(start in merchant_codes[kind]
               where starts_with(extract(merchant_code, "\d{3,4}"), text(start)))
      account_code_fits: >
        kind not in account_codes
        or any(start in account_codes[kind] where starts_with(account_code, text(start)))

      has_receipt: not matches(normalize(otherwise(receipt_id, "")), no_value)
      # Empty unless the cell identifies a receipt.
      receipt: >
        first_supplied(if has_receipt and normalize(receipt_id) not in attached_words
                       then lower(receipt_id) else "", "")
      lacks_receipt: first_supplied(not has_receipt, false)
      report: otherwise(first_supplied(report_id, claim_id, ""), "")
      receipt_uses: count(o in claims where same(receipt) and o.is_charge)
      # One report may itemise a bill, and two tills may print the same short number.
      may_share_honestly: >
        (report != ""
         and count(o in claims where same(receipt, report, spent_on) and o.is_charge) = receipt_uses)
        or (matches(receipt, "^\d{1,6}$")
            and first_supplied(not any(o in other claims where same(receipt, seller) and o.is_charge),
                               false))

      refunds: >
        count(o in claims where same(person, seller, billed_in) and o.value = -value and o.stands
              and abs(o.spent_on - spent_on) <= refund_within)
      twins: >
        count(o in other claims where same(person, seller, billed_in, value, spent_on) and o.stands)
      twins_with_own_receipt: >
        if receipt = "" then 0
        else count(o in claims where same(person, seller, billed_in, value, spent_on) and o.stands
                   and o.receipt != "" and o.receipt != receipt)
      twins_said_attached: >
        if lacks_receipt then 0
        else count(o in other claims where same(person, seller, billed_in, value, spent_on)
                   and o.stands and first_supplied(o.has_receipt, false)
                   and (o.receipt = "" or receipt = ""))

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
      split_day: if kind in daily_categories then spent_on else 1900-01-01
      parts_total: >
        sum(o.value for o in claims
            where same(person, seller, kind, billed_in, split_day) and o.is_part
            and abs(o.spent_on - spent_on) <= split_within)
      parts_units: >
        max(o.units for o in claims
            where same(person, seller, kind, billed_in, split_day) and o.is_part
            and abs(o.spent_on - spent_on) <= split_within)

      stated_purpose: >
        otherwise(first_supplied(purpose, description), first_supplied(description, blank))
      approver: lower(approved_by)
      approving_person: first_supplied(max(u.person for u in users where u.user = approver), approver)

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
      user: lower(approved_by)
      person: &person first_supplied(login.person, user)
      approves: &approves >
        first_supplied(if normalize(decision) in approving_words then true
                       else if normalize(decision) in refusing_words then false else blank, true)
      has_role: >
        any(r in roles where same(user) and r.approves_claims
            and r.since <= approved_on and r.until >= approved_on)
      has_limit: >
        any(r in roles where same(user) and r.approves_claims
            and r.since <= approved_on and r.until >= approved_on and r.limit >= claim.policy_value)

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
      name: {type: text, required: true, aka: [Vendor name, Supplier name, Company name, Legal name]}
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
        description: A word such as inactive, or yes or no for whether it is active.
        aka: [Vendor status, Supplier status, Active, Is active, Enabled]
    links:
      login: *login
    let:
      id: upper(vendor_id)
      plain_name: normalize(name)
      user: lower(created_by)
      person: *person
      place: *place
      doorstep: *doorstep
      account: *plain_account
      said_inactive: normalize(status) in inactive_statuses or matches(normalize(status), no_value)
      lacks_tax_id: >
        "tax_id" in required_vendor_fields and matches(normalize(otherwise(tax_id, "")), no_value)
      lacks_address: >
        "address" in required_vendor_fields and matches(normalize(otherwise(address, "")), no_value)
      lacks_account: >
        "bank_account" in required_vendor_fields and bank_account is blank
      neighbour: >
        min(e.employee_id for e in employees
            where same(doorstep, place)
            and first_supplied(replace(upper(e.postcode), "\W", "") = replace(upper(postcode), "\W", ""),
                               true))

  bank_changes:
    description: >
      Every change to a vendor's bank account. With the vendor file, it gives the account on any date.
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
      vendor: upper(vendor_id)
      user: lower(changed_by)
      person: *person
      verifier: lower(verified_by)
      before: >
        if matches(lower(old_account), "[*•]|xxx|e\+|^[^1-9]*$") then blank
        else replace(upper(old_account), "^[\W0]+|[\W_]", "")
      after: >
        if matches(lower(new_account), "[*•]|xxx|e\+|^[^1-9]*$") then blank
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
      named: {to: vendors, by: plain_vendor, on: plain_name}
    let:
      written_vendor: upper(vendor_id)
      plain_vendor: normalize(vendor_id)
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
      value: *value
      in_usual_currency: 2 * count(o in invoices where same(billed_in)) > count(o in invoices)
      in_policy_currency: *in_policy_currency
      policy_value: *policy_value
      is_charge: *is_charge

      id: upper(first_supplied(invoice_id, invoice_number))
      written_vendor: upper(vendor_id)
      plain_vendor: normalize(vendor_id)
      vendor_key: *vendor_key
      user: lower(entered_by)
      person: *person
      approver: lower(approved_by)
      approving_person: first_supplied(max(u.person for u in users where u.user = approver), approver)
      order_key: >
        if matches(normalize(otherwise(po_number, "")), no_value) then ""
        else replace(upper(po_number), "^[\W0]+|[\W_]", "")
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

      # A placeholder is no number, nor is a long one that a spreadsheet has rounded.
      spaced_number: >
        if matches(normalize(invoice_number), no_value) or matches(invoice_number, "^[\d.,]+[eE]\+\d+$")
        then blank
        else normalize(replace(invoice_number, "0*(\d+)", " ${1} "))
      joined_number: >
        if spaced_number is blank then blank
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
      number_reversals: >
        count(o in invoices
              where same(vendor_key, joined_number) and o.is_charge = (not is_charge) and o.stands)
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
      same_day_copies: >
        count(o in invoices where same(vendor_key, billed_in, value, invoice_date) and o.stands
              and o.entry != entry)
      has_same_day_twin: >
        any(o in invoices where same(vendor_key, billed_in, value, invoice_date) and o.stands
            and o.joined_number != joined_number)
        and any(o in invoices where same(vendor_key, billed_in, value, invoice_date) and o.stands
                and o.spaced_number != spaced_number)
      is_in_batch: >
        any(o in invoices where same(vendor_key, billed_in, value, invoice_date, stem) and o.stands
            and abs(o.serial - serial) <= series_gap and o.entry != entry)
      is_told_apart: >
        not any(o in invoices where same(vendor_key, billed_in, value, invoice_date, wording, own_order)
                and o.stands and o.entry != entry)
      has_own_order: >
        own_order != ""
        and not any(o in invoices where same(vendor_key, billed_in, value, invoice_date) and o.stands
                    and o.own_order = "")
        and not any(o in invoices where same(vendor_key, billed_in, value, invoice_date, own_order)
                    and o.stands and o.entry != entry)

      times_billed: count(o in invoices where same(vendor_key, billed_in, value))
      is_frequent: >
        count(o in invoices where same(vendor_key, billed_in, value)
              and abs(o.invoice_date - invoice_date) <= typo_within) > 2
      is_searched: is_charge and times_billed > 1 and times_billed <= tariff_above and credits = 0
      typed_number: replace(normalize(invoice_number), " ", "")
      # One slip apart, and neither the same number nor the next.
      has_sure_slip: >
        any(o in other invoices
            where same(vendor_key, billed_in, value) and is_searched and o.is_searched
            and abs(o.invoice_date - invoice_date) <= typo_within
            and o.joined_number != joined_number and o.spaced_number != spaced_number
            and typo_distance(o.typed_number, typed_number) = 1
            and not (o.stem = stem and length(o.typed_number) = length(typed_number)
                     and (abs(o.serial - serial) = 1
                          or ((o.serial - serial) * days(o.invoice_date - invoice_date) >= 0
                              and (is_frequent or o.is_frequent or o.wording != wording
                                   or abs(o.serial - serial) <= series_gap)))))
      has_possible_slip: >
        any(o in other invoices
            where same(vendor_key, billed_in, value) and is_searched and o.is_searched
            and abs(o.invoice_date - invoice_date) <= typo_doubt_within
            and o.joined_number != joined_number and o.spaced_number != spaced_number
            and typo_distance(o.typed_number, typed_number) = 1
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
      user: lower(approved_by)
      person: *person
      approves: *approves
      has_role: >
        any(r in roles where same(user) and r.approves_invoices
            and r.since <= approved_on and r.until >= approved_on)
      has_limit: >
        any(r in roles where same(user) and r.approves_invoices
            and r.since <= approved_on and r.until >= approved_on and r.limit >= invoice.policy_value)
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
      written_vendor: upper(vendor_id)
      plain_vendor: normalize(vendor_id)
      vendor_key: *vendor_key
      cited: upper(invoice_id)
      cited_number: replace(replace(normalize(invoice_id), " ", ""), "0*(\d+)", "${1}")
      by_id: >
        first_supplied(max(i.entry for i in invoices where i.id = cited and same(vendor_key)),
                       if distinct(i.entry for i in invoices where i.id = cited) > 1 then "?"
                       else max(i.entry for i in invoices where i.id = cited))
      by_number: >
        first_supplied(max(i.entry for i in invoices
                           where i.joined_number = cited_number and same(vendor_key) and i.is_charge),
                       if distinct(i.entry for i in invoices where i.joined_number = cited_number) > 1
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
        then value else number(amount + in_currency(0, "?"))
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
      change: last(c in bank_changes where c.vendor = payee and c.changed_on <= paid_on order by c.changed_on)
      next_change: first(c in bank_changes where c.vendor = payee and c.changed_on >= paid_on order by c.changed_on)
      account_on_file: >
        first_supplied(if change is present then change.after
                       else if next_change is present then first_supplied(next_change.before, blank)
                       else first_supplied(vendor.account, blank),
                       vendor.account)

  releases:
    description: One row for each time that a user released a payment to the bank.
    key: release_id
    aka: [payment releases, payment approvals]
    columns:
      release_id: {type: text, aka: [Approval ID, ID]}
      payment_id: {type: text, required: true, aka: [Payment number, Payment reference, Payment]}
      released_by: {type: text, required: true, aka: [Releaser, Authorised by, Approved by, User ID]}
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
      user: lower(released_by)
      person: *person
      payment: first(p in payments where p.id = cited order by p.cited)
      payee: payment.payee
      total: >
        if payment is present then sum(p.policy_value for p in payments where p.id = cited) else blank
      has_role: >
        any(r in roles where same(user) and r.releases_payments
            and r.since <= released_on and r.until >= released_on)
      has_limit: >
        any(r in roles where same(user) and r.releases_payments
            and r.since <= released_on and r.until >= released_on and r.limit >= total)
      change: >
        last(c in bank_changes where c.vendor = payee and c.changed_on <= released_on
             order by c.changed_on)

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
    description: The claimant had not left by the day of the expense. A rehire's last day is ignored.
    when: is_charge
    assert: >
      employee.left_on is blank or spent_on <= employee.left_on
      or employee.left_on < employee.hired_on
    optional: true
    severity: high
    message: "{employee_id} spent {amount} on {spent_on}, but had left on {employee.left_on}"

  receipt_attached:
    for: claims
    description: A claim above receipt_above has a receipt.
    when: stands and policy_value > receipt_above
    assert: has_receipt
    optional: true
    message: "{amount} was claimed without a receipt, which is needed above {receipt_above}"

  receipt_used_once:
    for: claims
    description: >
      No other claim rests on the same receipt. It is uncertain for what may be the items of one
      bill in one report, and for a short till number from another merchant.
    when: is_charge and receipt_id is present and receipt != ""
    assert: receipt_uses = 1 or (if may_share_honestly then blank else false)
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
      first_supplied(merchant_code_fits, account_code_fits) and first_supplied(account_code_fits, true)
    optional: true
    message: >
      {category} does not allow {if first_supplied(merchant_code_fits, true)
                                 then concat("account ", account_code)
                                 else concat("merchant code ", merchant_code)}

  claim_not_duplicate:
    for: claims
    description: >
      No other claim has the same employee, merchant, date and amount, unless each has its own
      receipt or the repeat was refunded. Every copy is false.
    when: is_charge
    assert: >
      twins - twins_with_own_receipt <= refunds
      or (if twins - twins_with_own_receipt - twins_said_attached <= refunds then blank else false)
    optional: true
    severity: high
    message: "{employee_id} claimed {amount} at {merchant} on {spent_on} {twins + 1} times"
    at_stake: amount * twins / (twins + 1)

  claim_not_near_duplicate:
    for: claims
    description: >
      No other claim by the employee at the merchant is nearly the same in amount and date, unless
      receipts tell them apart. It is uncertain for small amounts, for a habit such as a daily fare,
      and where the export does not identify receipts.
    when: is_charge
    assert: like_claims <= refunds or (if is_surely_repeated then false else blank)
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
    when: is_part
    assert: >
      parts_total <= unit_limit or parts_total <= unit_limit * parts_units
      or (if kind in journey_categories then blank else false)
    optional: true
    severity: high
    message: >
      {employee_id}'s claims at {merchant} around {spent_on} come to {parts_total}, above the limit
      of {unit_limit * parts_units} for {category}

  approved_by_another:
    for: claims
    description: The approver that the export itself names is not the claimant.
    when: stands and approved_by is present
    assert: approving_person != person and (approver != person or approving_person != approver)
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
    message: 'The exception for claim {claim_id} gives no business reason: "{otherwise(rationale, "")}"'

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
      user != first_supplied(lower(claim.submitted_by), "")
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
    message: "Claim {claim_id} was approved from {approved_by}, an account of its claimant {claim.employee_id}"

  approver_not_subordinate:
    for: claim_approvals
    description: On that day the approver did not report to the claimant, directly or through others.
    when: approves
    assert: >
      claim.person not in chain(o.manager for o in reporting_lines
                                where same(person) and o.since <= approved_on and o.until >= approved_on)
    optional: true
    severity: high
    message: "{approved_by} approved claim {claim_id} while reporting to its claimant {claim.employee_id}"

  claim_approver_authorised:
    for: claim_approvals
    description: >
      On that day the approver had the role, and a limit that covers the claim. A lower limit will do
      where another approver's covers it.
    when: approves
    assert: >
      if any(r in roles where r.approves_claims)
      then has_limit
           or (has_role and any(o in other claim_approvals where same(cited) and o.approves and o.has_limit))
      else blank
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
      else blank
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
      neighbour is blank
      and (if any(e in employees where same(doorstep) and e.place != place
                  and (starts_with(e.place, place) or starts_with(place, e.place)))
           then blank else true)
    optional: true
    severity: high
    message: "{name} has the same address as an employee"

  vendor_account_not_employees:
    for: vendors
    description: No employee has the vendor's bank account, or one that it was ever changed to.
    assert: >
      (bank_account is blank or not any(e in employees where same(account)))
      and first_supplied(not any(c in bank_changes where c.vendor = id and c.to_employee), true)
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
    message: "One person changed {vendor_id}'s bank account as {changed_by} and verified it as {verified_by}"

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
      amount may be lines, and are uncertain.
    when: stands
    assert: number_copies <= max(credits, number_reversals) and (if may_be_lines then blank else true)
    severity: high
    message: "Invoice {invoice_number} from {vendor_id} was entered {number_copies + 1} times"
    at_stake: amount * number_copies / (number_copies + 1)

  invoice_not_rebilled:
    for: invoices
    description: >
      The vendor has no invoice for the same amount and date under another number, unless the repeat
      was credited. Numbers in a series pass if their descriptions or orders differ, and are
      uncertain otherwise. So are unrelated numbers for different orders.
    when: is_charge
    assert: >
      same_day_copies <= credits or not has_same_day_twin or (is_in_batch and is_told_apart)
      or (if is_in_batch or has_own_order then blank else false)
    severity: high
    message: >
      {vendor_id} billed {amount} on {invoice_date} as {invoice_number}, and again under another number
    at_stake: amount * same_day_copies / (same_day_copies + 1)

  invoice_number_not_mistyped:
    for: invoices
    description: >
      The vendor has no invoice for the same amount, close in time, whose number is one slip of the
      keyboard away and not simply the next in a series. It is uncertain where the number could be
      a later one of the series, or the dates are further apart.
    when: is_charge
    assert: not has_sure_slip and (if has_possible_slip then blank else true)
    severity: high
    message: >
      {vendor_id} has another invoice for {amount} around {invoice_date} whose number is one slip
      from {invoice_number}
    at_stake: amount / 2

  vendor_active:
    for: invoices
    description: >
      The vendor was active on the invoice's date. It is uncertain for a vendor that is inactive now,
      if the file does not say since when. Credit notes pass.
    when: is_charge
    assert: >
      if first_supplied(vendor.inactive_from is present, false) then invoice_date < vendor.inactive_from
      else if first_supplied(vendor.said_inactive, vendor.inactive_from is present) then blank else true
    optional: true
    severity: high
    message: "{vendor.name} billed {amount} on {invoice_date}, but was inactive from {vendor.inactive_from}"

  purchase_order_valid:
    for: invoices
    description: >
      An invoice above po_above cites an order that exists, is the same vendor's, stands, and was
      raised by the invoice's date.
    when: stands and policy_value > po_above
    assert: >
      order_key != ""
      and any(o in purchase_orders where same(order_key) and o.stands and o.ordered_on <= invoice_date
              and first_supplied(o.vendor_key = vendor_key, true))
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
    message: "One person entered invoice {invoice_number} as {entered_by} and approved it as {approved_by}"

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
    message: "One person entered invoice {invoice_id} as {invoice.entered_by} and approved it as {approved_by}"

  invoice_approver_authorised:
    for: invoice_approvals
    description: >
      On that day the approver had the role, and a limit that covers the invoice. A lower limit will
      do where another approver's covers it.
    when: approves
    assert: >
      if any(r in roles where r.approves_invoices)
      then has_limit
           or (has_role and any(o in other invoice_approvals where same(cited) and o.approves and o.has_limit))
      else blank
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
                  or any(i in invoices where i.joined_number = cited_number) then blank else false))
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
    assert: not is_repeat or first_supplied(is_within_balance, blank)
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
    message: "By {paid_on}, {paid_so_far} had been paid on invoice {invoice_id}, where {owed} was owed"
    at_stake: min(amount, paid_so_far - owed)

  paid_to_vendor_account:
    for: payments
    description: >
      The payment went to the vendor's account of that day; on the day of a change, to either.
      Another account is uncertain without the bank changes, or if it may be a short form of the same.
    when: is_charge and bank_account is present
    assert: >
      account = account_on_file
      or first_supplied(any(c in bank_changes where c.vendor = payee and c.changed_on = paid_on
                            and first_supplied(c.before, blank) = account), blank)
      or (if ends_with(account, account_on_file) or ends_with(account_on_file, account) then blank
          else false)
    optional: true
    severity: critical
    message: "{amount} for invoice {invoice_id} went to an account that was not {payee}'s on {paid_on}"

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
    when: is_charge and change is present and first_supplied(bank_account is present and account = change.after, true)
    assert: paid_on >= change.trusted_from
    optional: true
    severity: critical
    message: >
      {amount} went to {payee}'s new account on {paid_on}, while the change of {change.changed_on}
      was unverified

  releaser_authorised:
    for: releases
    description: >
      On that day the releaser had the role, and a limit that covers the whole payment. A lower limit
      will do where another releaser's covers it.
    assert: >
      if any(r in roles where r.releases_payments)
      then has_limit or (has_role and any(o in other releases where same(cited) and o.has_limit))
      else blank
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
    message: "Payment {payment_id} was made on {payment.paid_on}, and released only on {released_on}"

  releaser_did_not_approve:
    for: releases
    description: The releaser did not approve an invoice that the payment settles, under any account.
    assert: >
      not any(p in payments
              where p.id = cited
              and any(a in invoice_approvals where a.cited = p.invoice_key and a.approves
                      and (a.user = user or a.person = person)))
    optional: true
    severity: high
    message: "{released_by} released payment {payment_id} for an invoice that they had approved"

  releaser_did_not_create_vendor:
    for: releases
    description: The releaser did not create the vendor, under any account.
    assert: user != vendor.user and person != vendor.person
    optional: true
    severity: critical
    message: "{released_by} released payment {payment_id} to {vendor.name}, a vendor that they had created"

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
      and (units is blank or (exceptions_allowed and not first_supplied(has_exception or true, false)))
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
