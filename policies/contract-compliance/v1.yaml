# yaml-language-server: $schema=../../grammars/book.schema.json
book: contract-compliance
version: 1
title: Supplier invoices against their contracts
description: >
  Checks invoices for services against the contracts that they are billed under: term, cap,
  currency, rate card, service credits, scope and expense terms. Invoices and their lines get
  verdicts. Either table alone gives a run, and each further table adds its checks. Contract ids,
  roles, metrics and currency codes match in any letter case, and contract ids whatever their
  spaces and leading zeros. Amounts are never converted.

params:
  rounding: 0.005             # how far rounding may move an amount: half a cent, either way
  whole_rounding: 0.5         # the same, in these currencies
  whole_currencies: [JPY, KRW, VND, CLP, ISK, HUF, IDR]
  total_tolerance: 0.00       # between an invoice's total and its lines
  # Where no tax is given, a total that exceeds its lines by one of these percentages may hold tax.
  tax_rates: [5, 6, 7, 7.7, 8, 8.1, 9, 10, 12, 13, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 27]
  highest_tax: 27             # so may any excess up to this, where other invoices have one too
  duplicate_within: 25 days   # for equal invoices without periods; a monthly fee must pass
  credit_within: 62 days      # how much later a credit may still be meant for a period or invoice
  credit_base: [time, fee, discount]   # the lines that a percentage credit is taken on

  # The words that your systems use, in lower case and without punctuation.
  void_statuses: [void, voided, cancelled, canceled, rejected, deleted]
  credit_note_types: [credit, credit note, credit memo, creditnote, cn]
  time_kinds: [time, hours, hourly, labour, labor, time and materials, t m, f]
  fee_kinds: [fee, fees, fixed, fixed fee, fixed price, flat fee, recurring, retainer, milestone,
              subscription]
  expense_kinds: [expense, expenses, disbursement, travel, mileage, materials, freight, e]
  credit_kinds: [credit, service credit, sla credit, goodwill, goodwill credit]
  discount_kinds: [discount, rebate]
  tax_kinds: [tax, vat, gst]
  role_words: {sr: senior, snr: senior, jr: junior, jnr: junior, mgr: manager, asst: assistant}
  hour_units: [h, hr, hrs, hour, hours, hourly, per hour]
  day_units: [d, day, days, daily, per day]
  floor_words: [at least, min, minimum, higher, higher is better, above, gte]
  ceiling_words: [at most, max, maximum, lower, lower is better, below, lte]

  # Signals.
  cap_warning: 0.9            # the share of a cap from which it is nearly spent
  late_after: 120 days        # from the end of the work to the invoice
  long_day_hours: 14          # one person's hours on one day

tables:
  contracts:
    description: One row for each contract or statement of work, as last amended.
    aka: [agreements, contract register, statements of work, sows]
    key: contract_id
    columns:
      contract_id:
        type: text
        required: true
        aka: &contract [Contract number, Contract no, Contract ref, Contract reference, Contract,
                        Agreement ID, Agreement number, SOW ID, SOW number]
      supplier:
        type: text
        aka: &supplier [Supplier name, Vendor name, Vendor, Contact name, Contractor, Supplier ID,
                        Vendor ID]
      starts_on:
        type: date
        required: true
        description: The term's first day.
        aka: [Start date, Contract start date, Contract start, Term start, Commencement date,
              Effective date]
      ends_on:
        type: date
        description: The term's last day, with any extension. Blank if it is open-ended.
        aka: [End date, Contract end date, Contract end, Term end, Expiry date, Expiration date]
      terminated_on:
        type: date
        description: The last day, if the contract was ended early.
        aka: [Termination date]
      currency:
        type: text
        description: The code of the currency of the cap, the rates and all invoices.
        aka: [Contract currency, Currency code]
      cap:
        type: money
        currency: agreed_in
        description: The most that may be billed over the term, before tax. Blank if there is none.
        aka: [Contract cap, Cap amount, Spend cap, Not to exceed, NTE amount, Ceiling,
              Maximum value, Maximum amount, Amount limit]
      billed_before:
        type: money
        currency: agreed_in
        description: What was billed before the earliest invoice supplied. It counts to the cap.
        aka: [Opening balance, Previously billed]
      credit_cap_percent:
        type: number
        description: The most that percentage credits add up to in a period. Blank for no limit.
        aka: [Service credit cap, At risk percent]
      scope:
        type: text
        description: The scope of work, in a few sentences.
        aka: [Scope of work, Scope of services, Statement of work]
      expense_terms:
        type: text
        description: The clause that says which kinds of expense are reimbursed.
        aka: [Expenses clause, Expense clause, Expense policy, Reimbursable expenses]
    let:
      contract_ref: &contract_ref replace(upper(contract_id), "^0+(.)|\s", "${1}")
      agreed_in: &currency_code upper(otherwise(first_supplied(currency, ""), ""))
      payee: normalize(supplier)
      last_day: >
        min(otherwise(ends_on, 9999-12-31),
            otherwise(first_supplied(terminated_on, blank), 9999-12-31))

  rate_cards:
    description: >
      The agreed rates, one row for each contract, role and date from which a rate applies. Of the
      rows that cover a day, the one that starts last is in force.
    aka: [rate card, rates, price list]
    columns:
      contract_id:
        type: text
        description: It may be left out where all the lines are under one contract.
        aka: *contract
      role:
        type: text
        required: true
        aka: &role [Role name, Labor category, Labour category, Job title, Grade, Resource role,
                    Timekeeper classification]
      rate:
        type: number
        required: true
        description: The price of one unit, before tax, in the contract's currency.
        aka: [Agreed rate, Contract rate, Hourly rate, Day rate, Daily rate, Bill rate, Unit price]
      unit:
        type: text
        description: What the rate is for, such as an hour or a day.
        aka: &unit [Unit of measure, UOM, Rate unit]
      effective_from:
        type: date
        description: The rate's first day. Blank if it applied from the start.
        aka: [Effective date, Effective on, Valid from, Start date, Starts on, From]
      effective_to:
        type: date
        description: The rate's last day. Blank if it holds until it is replaced.
        aka: [Effective until, Valid to, Valid until, End date, Ends on, To]
    let:
      contract_ref: *contract_ref
      card: first_supplied(contract_ref, "")
      role_name: &role_name replace_words(normalize(role), role_words)
      written_unit: &written_unit normalize(otherwise(first_supplied(unit, ""), ""))
      per: &per >
        if written_unit in hour_units then "hour"
        else if written_unit in day_units then "day" else written_unit
      first_day: otherwise(first_supplied(effective_from, blank), 1900-01-01)
      last_day: otherwise(first_supplied(effective_to, blank), 9999-12-31)

  service_levels:
    description: >
      Each contract's service levels, and the credit for missing them. A metric may have several
      rows as tiers: the largest credit among the missed ones is owed.
    aka: [slas, sla, sla terms, service level agreements]
    columns:
      contract_id: {type: text, required: true, aka: *contract}
      metric:
        type: text
        required: true
        aka: &metric [Metric name, Service level, SLA, SLA name, KPI, Measure]
      target:
        type: number
        required: true
        description: The level to reach, without a unit or a percent sign. Equalling it meets it.
        aka: [Target value, SLA target, Threshold]
      direction:
        type: text
        description: >
          `at least` or `>=` where more is better, `at most` or `<=` where less is. It may be left
          out for a metric called availability or uptime.
        aka: [Operator, Comparison, Target type]
      credit_percent:
        type: number
        description: The credit as a percentage of the period's fees, such as 5.
        aka: [Credit pct, Credit percentage, Service credit percent, Penalty percent]
      credit_amount:
        type: number
        description: A fixed credit, in the contract's currency. With a percentage, both are owed.
        aka: [Fixed credit, Penalty amount]
    let:
      contract_ref: *contract_ref
      metric_name: normalize(metric)
      sense: otherwise(first_supplied(direction, ""), "")
      is_floor: >
        if sense in [">=", "≥"] or normalize(sense) in floor_words then true
        else if sense in ["<=", "≤"] or normalize(sense) in ceiling_words then false
        else if sense = "" and matches(metric_name, "^(\w+ )?(availability|uptime)$") then true
        else doubt("a service level does not say whether more or less is better")
      stated_percent: first_supplied(credit_percent, blank)
      stated_amount: first_supplied(credit_amount, blank)
      percent: >
        otherwise(stated_percent,
                  if stated_amount is present then 0
                  else doubt("a missed service level states no credit"))
      fixed: otherwise(stated_amount, 0)

  measurements:
    description: The level reached, one row for each contract, metric and period.
    aka: [sla measurements, sla results, sla performance, service reports]
    columns:
      contract_id: {type: text, required: true, aka: *contract}
      metric: {type: text, required: true, aka: *metric}
      period_start:
        type: date
        description: The first day measured. With only one of the two dates, its month is meant.
        aka: [Start date, From, Month, Period]
      period_end:
        type: date
        description: The last day measured.
        aka: [End date, To]
      measured:
        type: number
        required: true
        description: The level reached, in the target's unit.
        aka: [Measured value, Actual, Actual value, Achieved, Result, Value]
    let:
      contract_ref: *contract_ref
      metric_name: normalize(metric)
      first_day: >
        otherwise(first_supplied(period_start, blank),
                  start_of_month(first_supplied(period_end, period_start)))
      last_day: otherwise(first_supplied(period_end, blank), end_of_month(first_day))
      is_agreed: any(s in service_levels where same(contract_ref, metric_name))
      percent: >
        otherwise(max(s.percent for s in service_levels where same(contract_ref, metric_name)
                      and (if s.is_floor then measured < s.target else measured > s.target)), 0)
      fixed: >
        otherwise(max(s.fixed for s in service_levels where same(contract_ref, metric_name)
                      and (if s.is_floor then measured < s.target else measured > s.target)), 0)
      earns_credit: percent + fixed > 0

  invoices:
    description: >
      One row for each invoice or credit note. They count in the order of their dates, and within a
      day in the order of their ids. A credit note with an invoice's contract, period and amount
      cancels it.
    aka: [invoice register, invoice headers, bills, supplier invoices, ap invoices all]
    key: invoice_id
    at_stake: total
    columns:
      invoice_id:
        type: text
        required: true
        description: Your own id for the invoice, which its lines cite. Its number will do.
        aka: &invoice [Bill ID, Voucher number, Document number, Invoice number, Invoice no,
                       Invoice num, Bill number, Invoice]
      supplier_invoice_number:
        type: text
        description: The supplier's number for it, where that is not the id.
        # A shared header is no earlier here than in the id's list, so a lone one feeds the id.
        aka: [Vendor invoice number, Supplier invoice no, Vendor invoice no, Invoice number,
              Invoice no, Invoice num, Bill number]
      contract_id: {type: text, required: true, aka: *contract}
      supplier: {type: text, aka: *supplier}
      invoice_date:
        type: date
        aka: [Issued on, Issue date, Invoiced on, Bill date, Document date, Date]
      period_start:
        type: date
        description: The first day billed for. By default, the earliest date on its lines.
        aka: [Billing start date, Billing period start, Service period start, Service start,
              Period from]
      period_end:
        type: date
        description: The last day billed for. By default, the latest date on its lines.
        aka: [Billing end date, Billing period end, Service period end, Service end, Period to]
      currency:
        type: text
        description: The currency's code. Without this column, the contract's is assumed.
        aka: [Invoice currency, Invoice currency code, Currency code]
      total:
        type: money
        currency: billed_in
        required: true
        description: The amount billed, after credits and with any tax.
        aka: [Invoice total, Total amount, Invoice amount, Gross amount, Amount, Net amount]
      tax:
        type: money
        currency: billed_in
        description: The tax within the total. Without it, the whole total counts to the cap.
        aka: [Tax total, Total tax, Tax amount, Total tax amount, VAT, VAT amount, GST]
      document_type:
        type: text
        description: Needed only where credit notes have positive totals; see `credit_note_types`.
        aka: [Invoice type, Invoice type lookup code, Type]
      status:
        type: text
        description: An invoice with one of the `void_statuses` is not checked and does not count.
        aka: [Invoice status, Approval status]
    links:
      contract: {to: contracts, by: contract_ref, on: contract_ref}
    let:
      contract_ref: *contract_ref
      billed_in: *currency_code
      in_agreed_currency: first_supplied(upper(currency) = upper(contract.currency), true)
      stands: normalize(otherwise(first_supplied(status, ""), "")) not in void_statuses
      slack: if billed_in in whole_currencies then whole_rounding else rounding
      # The id's length comes first, so that 9 is before 10.
      place: >
        concat(first_supplied(text(invoice_date), text(period_end), ""),
               text(100 + length(invoice_id)), invoice_id)

      sign: >
        if normalize(otherwise(first_supplied(document_type, ""), "")) in credit_note_types
           and total > 0
        then -1 else 1
      gross: sign * number(total)
      stated_tax: first_supplied(tax, blank)
      tax_part: >
        if stated_tax is present then abs(number(stated_tax)) * (if gross < 0 then -1 else 1)
        else first_supplied(
          sum(l.value for l in lines where same(invoice_id) and l.class = "tax"), 0)
      net: gross - tax_part

      rows_with_id: count(o in invoices where same(invoice_id))
      # Lines cannot be told apart between invoices that share an id.
      has_lines: >
        if any(l in lines where same(invoice_id)) then rows_with_id = 1 else false
      lines_total: sum(l.value for l in lines where same(invoice_id) and l.class != "tax")
      adds_up: >
        abs(net - lines_total) <= total_tolerance or abs(gross - lines_total) <= total_tolerance
      is_over_lines: has_lines and abs(net) > abs(lines_total)
      excess_percent: round(100 * (gross - lines_total) / lines_total, 1)
      adds_up_untaxed: has_lines and gross = lines_total
      # Sales taxes follow no list, but they lift most invoices. As match keys, the comparisons
      # between rows pass over those with a bad cell.
      may_hold_tax: >
        stated_tax is blank and tax_part = 0 and is_over_lines
        and not any(o in invoices where same(contract_ref) and o.adds_up_untaxed = is_over_lines)
        and ((lines_total != 0 and excess_percent in tax_rates
              and abs(gross - lines_total * (100 + excess_percent) / 100) <= 2 * slack)
             or (abs(gross) * 100 <= abs(lines_total) * (100 + highest_tax)
                 and (count(o in invoices where same(contract_ref, is_over_lines)) > 1
                      or 2 * count(o in invoices where same(is_over_lines))
                         > count(o in invoices))))

      first_worked: min(l.worked_on for l in lines where same(invoice_id) and l.dates_work)
      last_worked: max(l.last_worked for l in lines where same(invoice_id) and l.dates_work)
      first_day: first_supplied(otherwise(period_start, first_worked), period_start, first_worked)
      last_day: first_supplied(otherwise(period_end, last_worked), period_end, last_worked)
      has_period: first_supplied(first_day is present and last_day is present, false)
      period: >
        first_supplied(
          if has_period then concat(text(first_day), " to ", text(last_day)) else "", "")
      period_is_inside: first_day >= contract.starts_on and last_day <= contract.last_day
      period_is_outside: last_day < contract.starts_on or first_day > contract.last_day
      period_in_term: >
        if period_is_outside then false
        else if period_is_inside then true
        else doubt("the invoice's period is only partly within the term")
      dated_in_term: invoice_date >= contract.starts_on and invoice_date <= contract.last_day
      charges: count(l in lines where same(invoice_id) and l.is_charge)
      lines_in_term: all(l.in_term for l in lines where same(invoice_id) and l.is_charge)

      # The nth credit note cancels the nth invoice of its period and amount.
      opposites: count(o in invoices where same(contract_ref, period) and o.net = -net and o.stands)
      equals_so_far: >
        count(o in invoices where same(contract_ref, period, net) and o.stands and o.place <= place)
      is_cancelled: period != "" and net != 0 and equals_so_far <= opposites
      counts: stands and not is_cancelled

      opening: number(otherwise(first_supplied(contract.billed_before, 0), 0))
      invoiced_to_date: >
        sum(o.net for o in invoices
            where same(contract_ref) and o.counts and o.in_agreed_currency and o.place <= place)
      billed_to_date: opening + invoiced_to_date
      # This needs no dates, so one that is missing seldom clouds the contract.
      invoiced_in_all: sum(max(o.net, 0) for o in invoices where same(contract_ref) and o.stands)
      billed_at_most: opening + invoiced_in_all
      doubtful_tax: >
        first_supplied(sum(o.net - o.lines_total for o in invoices
                           where same(contract_ref) and o.counts and o.may_hold_tax
                           and o.place <= place), 0)
      follows_foreign: >
        any(o in invoices
            where same(contract_ref) and o.counts and not o.in_agreed_currency and o.place <= place)

      payee: >
        normalize(otherwise(first_supplied(supplier, blank), contract_id))
      # Without punctuation and leading zeros. A placeholder such as N/A is no number.
      number_key: >
        replace(replace(upper(otherwise(first_supplied(supplier_invoice_number, blank),
                                        invoice_id)),
                        "(^|\D)0+(\d)", "${1}${2}"), "[\W_]|^(N/?A|NONE|TB[ACD])$", "")
      reuses_number: >
        number_key != ""
        and any(o in other invoices where same(payee, number_key) and o.counts and o.place <= place)
      is_copy: >
        reuses_number
        and any(o in other invoices
                where same(contract_ref, number_key, period, gross)
                and o.counts and o.place <= place)
      has_equal: >
        any(o in other invoices
            where same(contract_ref, period, gross) and o.counts and o.place <= place
            and (period != ""
                 or first_supplied(invoice_date - o.invoice_date <= duplicate_within, true)))
      repeated: sum(l.value for l in lines where same(invoice_id) and l.is_repeat)
      repeats_fee_or_time: >
        any(l in lines where same(invoice_id) and l.is_repeat and l.is_unique_work)
      repeats_every_charge: >
        all(l.is_repeat and l.wording != "" for l in lines where same(invoice_id) and l.is_charge)
      bills_work_again: >
        first_supplied(repeats_fee_or_time or (charges > 0 and repeats_every_charge), false)
      may_bill_work_again: >
        first_supplied(
          any(l in lines where same(invoice_id) and (l.is_repeat or l.may_repeat)), false)
      # A repeated row has no first, so its copies share the money.
      twins: count(o in invoices where same(place, gross) and o.counts)
      billed_again: if is_copy then net else first_supplied(repeated, net)
      # Credit notes that cancel no invoice outright may still have made way for this one.
      may_be_reissue: >
        first_supplied(
          -sum(o.net for o in invoices where same(contract_ref) and o.counts and o.net < 0
               and abs(o.invoice_date - invoice_date) <= credit_within),
          -sum(o.net for o in invoices where same(contract_ref) and o.counts and o.net < 0))
        >= billed_again

      levels: distinct(s.metric_name for s in service_levels where same(contract_ref))
      levels_measured: >
        distinct(m.metric_name for m in measurements
                 where same(contract_ref) and m.is_agreed
                 and m.first_day <= last_day and m.last_day >= first_day)
      misses: >
        count(m in measurements where same(contract_ref) and m.earns_credit
              and m.first_day <= last_day and m.last_day >= first_day)
      percent_owed: >
        min(sum(m.percent for m in measurements where same(contract_ref) and m.earns_credit
                and m.first_day <= last_day and m.last_day >= first_day),
            otherwise(first_supplied(contract.credit_cap_percent, blank), 100))
      fixed_owed: >
        sum(m.fixed for m in measurements where same(contract_ref) and m.earns_credit
            and m.first_day <= last_day and m.last_day >= first_day)
      fees: sum(l.value for l in lines where same(invoice_id) and l.class in credit_base)
      has_untyped: any(l in lines where same(invoice_id) and l.class = "other" and l.is_charge)
      # No share can be worked out of a level that was measured over other days, or twice.
      owed_is_exact: >
        in_agreed_currency and not has_untyped
        and misses = distinct(m.metric_name for m in measurements
                              where same(contract_ref) and m.earns_credit
                              and m.first_day <= first_day and m.last_day >= last_day
                              and (m.fixed = 0
                                   or (m.first_day >= first_day and m.last_day <= last_day)))
      # A credit is short only if it is short both on this invoice and over the whole period.
      own_owed: if has_period then fees * percent_owed / 100 + fixed_owed else 0
      own_credit: >
        -sum(l.value for l in lines where same(invoice_id) and l.is_placed and not l.is_backdated)
      period_owed: >
        fixed_owed + percent_owed / 100
        * sum(o.fees for o in invoices where same(contract_ref) and o.counts and o.has_period
              and o.last_day >= first_day and o.last_day <= last_day)
      period_credit: >
        -sum(l.value for l in lines where same(contract_ref) and l.is_placed and l.counts
             and l.credited_for >= first_day and l.credited_for <= last_day)
      shortfall: period_owed - period_credit
      # Reductions that do not say what they are for, and later credits beyond what was owed then.
      unplaced: >
        if has_lines then -sum(l.value for l in lines where same(invoice_id) and l.is_unplaced)
        else max(-net, 0)
      surplus: if own_credit > 0 then max(own_credit - own_owed, 0) else 0
      falls_on: >
        if has_period then last_day
        else first_supplied(invoice_date, doubt("a credit has neither a period nor a date"))
      spare_credit: >
        sum(o.unplaced for o in invoices where same(contract_ref) and o.counts and o.unplaced > 0
            and o.falls_on >= first_day and o.falls_on <= last_day + credit_within)
        + sum(o.surplus for o in invoices where same(contract_ref) and o.counts and o.surplus > 0
              and o.falls_on > last_day and o.falls_on <= last_day + credit_within)
      credit_settled: >
        if misses = 0 then true
        else if not owed_is_exact
        then (if period_credit + spare_credit > slack
              then doubt("a credit was given, but the amount owed cannot be worked out") else false)
        else if min(shortfall, own_owed - own_credit) <= slack * misses then true
        else if shortfall - spare_credit <= slack * misses
        then doubt("the service credit is short, but an unexplained credit would cover the rest")
        else false

  lines:
    description: One row for each line of an invoice or credit note, or each entry of a timesheet.
    aka: [invoice lines, line items, invoice items, bill lines, ap invoice lines all, timesheet,
          timesheets, time entries, time report]
    key: line_id
    columns:
      line_id:
        type: text
        description: An id that no other line has.
        aka: [Invoice line ID, Line item ID]
      invoice_id: {type: text, aka: *invoice}
      contract_id:
        type: text
        description: Read only where there is no table of invoices.
        aka: *contract
      kind:
        type: text
        description: >
          `time`, `fee`, `expense`, `credit`, `discount` or `tax`, or a synonym from the params.
          Without one, a line that names a role is time, and a negative line that says "credit" is a
          credit. A fee for a role is time too if it is by the hour or day, or if any such fee on
          the invoice has a quantity other than 1.
        aka: [Line type, Line kind, Charge type, Item type, Line type lookup code,
              EXP/FEE/INV_ADJ_TYPE, Type]
      description:
        type: text
        description: The work done or the expense incurred.
        aka: [Line description, Line item description, Item description, Narrative, Details, Notes]
      role:
        type: text
        description: For time, the role as the rate card names it.
        placeholders: [N/A, n/a, NA, None, "-"]
        aka: *role
      person:
        type: text
        description: Who did the work.
        aka: [Timekeeper name, Timekeeper ID, Resource name, Resource, Consultant, Worker,
              Timekeeper, Employee name, Employee, Staff member, User]
      worked_on:
        type: date
        description: >
          The day of the work or expense, or its first day. By default, the invoice's period. On a
          credit for an earlier period, any day of that period.
        aka: [Work date, Service date, Date of service, Date worked, Line item date, Service start,
              Period start, Entry date, Date]
      worked_until:
        type: date
        description: The last day, where the line covers several.
        aka: [Work end date, Service end date, Service end, Period end]
      quantity:
        type: number
        required: true
        description: Hours, days or other units. It may be blank, except for time.
        aka: [Qty, Billable hours, Hours, Hours worked, Units, Quantity invoiced,
              Line item number of units, Days]
      unit:
        type: text
        description: What the quantity counts. Without it, the rate card's unit is assumed.
        aka: *unit
      rate:
        type: money
        currency: billed_in
        description: The price of one unit. Without it, the amount divided by the quantity.
        aka: [Unit price, Unit amount, Unit cost, Line item unit cost, Hourly rate, Bill rate,
              Billed rate, Billable rate, Billing rate, Price]
      discount:
        type: number
        description: A reduction on this line, as a percentage or as an amount.
        aka: [Discount percent, Discount rate, Discount amount, Line item adjustment amount]
      amount:
        type: money
        currency: billed_in
        description: >
          Before tax. A credit or discount reduces the invoice, whatever its sign. Without this
          column, quantity times rate.
        aka: [Line amount, Line total, Line item total, Net amount, Extended amount,
              Billable amount, Billed amount]
      currency:
        type: text
        description: Read only where the invoices have no currency.
        aka: [Currency code]
    links:
      invoice: {to: invoices, by: invoice_id}
      contract: {to: contracts, by: contract_ref, on: contract_ref}
    let:
      contract_name: first_supplied(invoice.contract_id, contract_id, "the contract")
      contract_ref: >
        replace(upper(first_supplied(invoice.contract_id, contract_id)), "^0+(.)|\s", "${1}")
      billed_under: first_supplied(contract_ref, "")
      # A card that names no contract cannot serve several.
      card: >
        if first_supplied(any(r in rate_cards where r.contract_id is present), false)
           or distinct(o.billed_under for o in lines) > 1
        then billed_under else ""
      billed_in: >
        upper(otherwise(first_supplied(if invoice is present then invoice.currency else "",
                                       currency, ""), ""))
      in_agreed_currency: >
        first_supplied(upper(first_supplied(invoice.currency, currency)) = upper(contract.currency),
                       true)
      slack: if billed_in in whole_currencies then whole_rounding else rounding
      stands: first_supplied(invoice.stands, true)
      counts: first_supplied(any(i in invoices where same(invoice_id) and i.counts), true)
      place: invoice.place

      wording: normalize(otherwise(first_supplied(description, ""), ""))
      worker: normalize(otherwise(first_supplied(person, ""), ""))
      role_name: *role_name
      has_role: first_supplied(role is present, false)
      written_kind: normalize(otherwise(first_supplied(kind, ""), ""))
      stated_class: >
        if written_kind in time_kinds then "time"
        else if written_kind in fee_kinds then "fee"
        else if written_kind in expense_kinds then "expense"
        else if written_kind in credit_kinds then "credit"
        else if written_kind in discount_kinds then "discount"
        else if written_kind in tax_kinds then "tax" else "other"
      is_timed: per in ["hour", "day"] or (per = "" and otherwise(quantity, 1) != 1)
      is_timed_fee: has_role and stated_class = "fee" and quantity is present and is_timed
      # Law firms call their time fees, and some entries are for just one hour.
      class: >
        if has_role
           and (stated_class = "other" or is_timed_fee
                or (stated_class = "fee" and quantity is present
                    and first_supplied(any(o in lines where same(invoice_id) and o.is_timed_fee),
                                       false)))
        then "time"
        else if stated_class = "other" and contains(wording, "credit") and charged < 0 then "credit"
        else stated_class
      # Counted, not read through the link, whose reasons for doubt would burden every sum of lines.
      is_turned: >
        first_supplied(count(i in invoices where same(invoice_id) and i.sign < 0)
                       > count(i in invoices where same(invoice_id) and i.sign > 0), false)
      charged: >
        first_supplied(number(amount), if reduction = 0 then round(product, 2)
          else doubt("a line has no amount, and its discount may be money or percent"))
      value: >
        if class in ["credit", "discount"] then -abs(charged)
        else if is_turned then -charged else charged
      is_charge: class not in ["credit", "discount", "tax"] and value > 0

      stated_rate: first_supplied(rate, blank)
      reduction: abs(otherwise(first_supplied(discount, 0), 0))
      product: quantity * number(rate)
      # A refund's minus may stand on its amount alone.
      expected: if charged < 0 or value < 0 then abs(product) else product
      # Timesheets show 7 hours 20 minutes as 7.33, and price the minutes.
      minutes: round(quantity * 60)
      is_priced_by_minute: >
        class = "time" and per != "day" and reduction = 0 and round(minutes / 60, 2) = quantity
        and abs(number(amount) - minutes * number(rate) / 60) <= slack

      last_worked: otherwise(first_supplied(worked_until, blank), worked_on)
      dates_work: worked_on is present and class not in ["credit", "discount", "tax"]
      first_day: >
        first_supplied(otherwise(worked_on, invoice.period_start), worked_on, invoice.period_start)
      last_day: >
        first_supplied(if worked_on is present then last_worked else invoice.period_end,
                       last_worked, invoice.period_end)
      # Some systems stamp a line with its invoice's date, which says nothing of the work.
      is_stamped: >
        first_supplied(
          worked_on is present and worked_on = invoice.invoice_date and worked_on > billed_until,
          false)
      billed_until: otherwise(first_supplied(invoice.period_end, blank), 1900-01-01)
      in_term: >
        if last_day < contract.starts_on or first_day > contract.last_day
        then (if is_stamped and billed_until <= contract.last_day
              then doubt("a line's date may be the invoice's rather than the work's")
              else false)
        else if first_day >= contract.starts_on and last_day <= contract.last_day then true
        else doubt("a line's days are only partly within the term")

      # Hours without a role must not pass for want of one.
      is_time: stands and is_charge and (class = "time" or (class = "other" and is_timed))
      is_listed: any(r in rate_cards where same(card, role_name))
      written_unit: *written_unit
      per: *per
      is_comparable: >
        in_agreed_currency
        and (per = ""
             or all(r.per = "" or r.per = per
                    for r in rate_cards where same(card, role_name)))
      unit_rate: >
        if not is_comparable
        then (if in_agreed_currency then doubt("the line is billed in another unit than the card's")
              else doubt("the line is billed in another currency than the card's"))
        else if stated_rate is present and reduction = 0 then number(stated_rate)
        else round((value - slack) / quantity, 2)
      rated_from: >
        first_supplied(if is_stamped then otherwise(invoice.period_start, first_day) else first_day,
                       first_day)
      opening_rate: >
        last(r in rate_cards where same(card, role_name)
             and r.first_day <= rated_from and r.last_day >= rated_from order by r.first_day).rate
      closing_row: >
        last(r in rate_cards where same(card, role_name)
             and r.first_day <= last_day and r.last_day >= last_day order by r.first_day)
      closing_rate: closing_row.rate
      top_rate: max(r.rate for r in rate_cards where same(card, role_name))
      # Where the rate changed within the line's days, one between the two may be a fair blend.
      within_rate: >
        unit_rate <= top_rate
        and (unit_rate <= min(r.rate for r in rate_cards where same(card, role_name))
             or first_supplied(
               unit_rate <= min(opening_rate, closing_rate)
               or (if unit_rate <= max(opening_rate, closing_rate)
                   then doubt("the card's rate changed within the line's days") else false),
               doubt("the card has several rates for the role, and the work has no dates")))
      increase_on: >
        min(r.first_day for r in rate_cards
            where same(card, role_name) and r.rate = unit_rate and r.first_day > last_day)
      is_later_rate: unit_rate <= top_rate and first_supplied(increase_on is present, false)

      # The same work: time by its hours, whatever the rate, and anything else by its amount.
      is_dated: first_supplied(first_day is present and last_day is present, false)
      size: if class = "time" then otherwise(quantity, value) else value
      named_role: if has_role then first_supplied(role_name, "") else ""
      is_repeat: >
        is_charge and is_dated
        and first_supplied(
          any(o in lines where same(contract_ref, class, wording, named_role, worker, size)
              and same(first_day, last_day) and o.is_charge and o.counts
              and o.place < place), false)
      may_repeat: >
        is_charge
        and (if is_dated
             then any(o in lines where same(contract_ref, class, wording, named_role, worker, size)
                      and not o.is_dated and o.is_charge and o.counts and o.place < place)
             else first_supplied(first_day is blank or last_day is blank, false)
                  and any(o in lines
                          where same(contract_ref, class, wording, named_role, worker, size)
                          and o.is_charge and o.counts and o.place < place))
      # Two people may log the same hours, and two fares may be equal.
      is_unique_work: wording != "" and (class = "fee" or (class = "time" and worker != ""))

      # A credit is for its invoice's period, unless it is dated earlier.
      own_day: first_supplied(worked_on, blank)
      is_backdated: own_day is present and (not invoice.has_period or own_day < invoice.first_day)
      is_placed: class = "credit" and (is_backdated or invoice.has_period)
      is_unplaced: (class = "credit" and not is_placed) or (class = "other" and value < 0)
      credited_for: if is_backdated then own_day else invoice.last_day

      logs_hours: >
        class = "time" and counts and worker != "" and per in ["", "hour"] and value != 0
        and worked_on is present and last_worked = worked_on
      logged_on: otherwise(worked_on, 1900-01-01)
      day_hours: >
        sum(o.quantity for o in lines where same(billed_under, worker, logged_on) and o.logs_hours)
      equal_entries: >
        count(o in lines where same(billed_under, worker, logged_on, wording, quantity)
              and o.logs_hours)

assertions:
  well_formed:
    for: invoices
    description: >
      The invoice's period does not end before it starts. It is uncertain without a total, or if its
      contract is not among those supplied.
    when: stands
    # Comparisons, not `is present`: a gap in the export is uncertain.
    assert: >
      abs(total) >= 0 and first_supplied(contract.contract_ref, contract_ref) != ""
      and first_supplied(not has_period or first_day <= last_day, true)
    severity: low
    message: "The period {period} ends before it starts"

  total_matches_lines:
    for: invoices
    description: >
      The total is the sum of the lines, with or without the stated tax. It is uncertain for an
      invoice without lines, and where no tax is given but the excess looks like tax.
    when: stands
    assert: >
      if has_lines
      then adds_up
           or (if may_hold_tax then doubt("the total exceeds the lines by what may be unstated tax")
               else false)
      else if rows_with_id > 1
      then doubt("several invoices have this id, so their lines cannot be told apart")
      else doubt("no lines were found for this invoice")
    optional: true
    severity: high
    message: "The total before tax is {net}, but the lines add up to {lines_total}"
    at_stake: in_currency(abs(net - lines_total), billed_in)

  contract_currency:
    for: invoices
    description: >
      The invoice is in the contract's currency. A sign such as $ is not taken for a code.
    when: stands
    assert: >
      upper(currency) = upper(contract.currency)
      or (if matches(concat(billed_in, " ", contract.agreed_in), "^[A-Z]{3} [A-Z]{3}$") then false
          else doubt("the invoice's or the contract's currency is not a three-letter code"))
    optional: true
    severity: high
    message: "Billed in {currency}, but contract {contract_id} is in {contract.currency}"

  billed_within_term:
    for: invoices
    description: >
      All the work billed was done within the term, by the lines' dates or else the invoice's
      period. The invoice's own date may be later. A period that crosses an end of the term is
      uncertain unless its lines are dated. With no dates of work at all, an invoice dated outside
      the term is uncertain, and the others are not checked.
    when: stands and (gross > 0 or first_supplied(charges > 0, false))
    assert: >
      first_supplied(
        if has_lines and charges > 0
        then lines_in_term
             and (if has_period and period_is_outside
                  then doubt("the invoice's period is outside the term, but its lines may not be")
                  else true)
        else period_in_term,
        period_in_term,
        if dated_in_term then period_in_term
        else doubt("the invoice is dated outside the term, and gives no dates of work"))
    optional: true
    severity: high
    message: >
      The invoice for {period} bills work outside the term of {contract_id}, which runs from
      {contract.starts_on}{if contract.last_day < 9999-12-31
                           then concat(" to ", text(contract.last_day)) else ""}
    # Where there are lines, their findings carry the money.
    at_stake: in_currency(if first_supplied(has_lines, false) then 0 else net, billed_in)

  within_cap:
    for: invoices
    description: >
      With this invoice, billing under the contract is at most its cap, before tax and net of
      credits. It is uncertain from an invoice in another currency on, unless the rest pass the cap.
    when: counts and net > 0 and contract.cap is present
    assert: >
      (billed_at_most <= number(contract.cap) or billed_to_date <= number(contract.cap)
       or (if billed_to_date - doubtful_tax <= number(contract.cap)
           then doubt("billing passes the cap only by what may be unstated tax") else false))
      and (if follows_foreign
           then doubt("this or an earlier invoice is not in the currency of the cap") else true)
    optional: true
    severity: critical
    message: >
      This takes billing under {contract_id} to {billed_to_date}, above its cap of {contract.cap}
    at_stake: in_currency(min(net, billed_to_date - number(contract.cap)), billed_in)

  not_duplicate:
    for: invoices
    description: >
      No earlier invoice under the contract has the same number, period and total, or bills the same
      work for the same days: all of this one's charges, a fee, or a named person's time. It is
      uncertain where only the number, the period and total, or some other line recurs, and where
      a credit note nearby may have made way for it.
    when: counts and gross > 0
    assert: >
      if is_copy or bills_work_again
      then (if may_be_reissue
            then doubt("this repeats earlier billing, but a credit note may have made way for it")
            else false)
      else (if reuses_number
            then doubt("an earlier invoice has this number, but another contract, period or total")
            else true)
           and (if has_equal
                then doubt("an earlier invoice has the same total, and no period tells them apart")
                else true)
           and (if may_bill_work_again
                then doubt("a line is like one on an earlier invoice, and may be the same work")
                else true)
    severity: critical
    message: >
      {if twins > 1 then "The invoice is listed more than once"
       else if is_copy then "An earlier invoice has the same number and total"
       else "An earlier invoice bills the same work for the same days"}: {billed_again} is billed
      again under {contract_id}
    at_stake: in_currency(round(billed_again * max(twins - 1, 1) / twins, 2), billed_in)

  service_credit_given:
    for: invoices
    description: >
      Where a service level was missed in the invoice's period, the credit is given in full: on this
      invoice, on another for the period, or on a later one with a date in the period. It is
      uncertain where a level was not measured, and where an unexplained credit soon after would
      cover the shortfall.
    when: counts and levels > 0 and (fees > 0 or has_untyped)
    assert: >
      credit_settled
      and (if levels_measured = levels then true
           else doubt("a service level was not measured in the invoice's period"))
    optional: true
    severity: high
    message: >
      A service level was missed in {period}:
      {if owed_is_exact then concat(text(round(period_owed, 2)), " is") else "a credit is"} owed,
      and {period_credit} was given
    at_stake: in_currency(round(min(shortfall, own_owed - own_credit), 2), billed_in)

  amount_computed:
    for: lines
    description: >
      The amount is quantity times rate, less any discount, rounded either way. A line other than
      time may leave quantity or rate blank, hours may be priced by the minute, and work at no
      charge is not checked.
    when: stands and charged != 0
    assert: >
      if class = "time" or (quantity is present and rate is present)
      then min(abs(abs(number(amount)) - expected + reduction),
               abs(abs(number(amount)) - expected * (100 - reduction) / 100)) <= slack
           or is_priced_by_minute
      else amount != 0
    optional: true
    severity: high
    message: "{quantity} at {rate} comes to {round(product, 2)}, but {amount} was billed"
    at_stake: in_currency(abs(abs(number(amount)) - round(expected, 2)), billed_in)

  worked_within_term:
    for: lines
    description: The line's days are within the term. It is uncertain where only some of them are.
    when: stands and is_charge
    assert: in_term
    optional: true
    severity: high
    message: >
      {if last_day < contract.starts_on
       then concat("Work up to ", text(last_day), " is before the term, which starts on ",
                   text(contract.starts_on))
       else concat("Work from ", text(first_day), " is after the term, which ended on ",
                   text(contract.last_day))}

  role_on_card:
    for: lines
    description: >
      Time is billed for a role on the rate card. It is uncertain if the contract has none, and for
      a charge of no known kind that looks like hours but names no role.
    when: is_time
    # Reading the contract makes a run without that column ask for it.
    assert: >
      is_listed
      or (if any(r in rate_cards where same(card)) then false
          else contract_ref != "" and doubt("the contract has no rate card"))
    optional: true
    severity: high
    message: "{role} is not on the rate card of {contract_name}"

  rate_within_card:
    for: lines
    description: >
      The rate is at most the card's for the role on the days worked. A later agreed rate is left to
      `increase_in_effect`. It is uncertain in another currency or unit than the card's.
    when: is_time and is_listed and not is_later_rate
    assert: within_rate
    optional: true
    severity: high
    message: >
      {role} was billed at {unit_rate}, above the card's
      {if is_dated and closing_row is present
       then concat("rate of ", text(closing_rate), " on ", text(last_day))
       else concat("highest rate of ", text(top_rate))}
    at_stake: >
      in_currency(
        round(quantity * (unit_rate - (if is_dated and closing_row is present then closing_rate
                                       else top_rate)), 2),
        billed_in)

  increase_in_effect:
    for: lines
    description: An agreed higher rate is not billed for work done before it takes effect.
    when: is_time and is_listed and is_later_rate
    assert: within_rate
    optional: true
    severity: high
    message: >
      {role} was billed at {unit_rate} for {last_day}, but that rate starts on {increase_on}; until
      then it is {closing_rate}
    at_stake: in_currency(round(quantity * (unit_rate - closing_rate), 2), billed_in)

  work_in_scope:
    for: lines
    description: >
      Work billed by time or fee is within the contract's scope. A charge of no known kind is
      uncertain, since it may be an expense.
    when: stands and is_charge and class != "expense"
    assert: >
      ask line_in_scope@1(scope: contract.scope,
                          line: if class = "other"
                                then doubt("a charge of no known kind may be work or an expense")
                                else description)
    optional: true
    severity: high
    message: '"{description}" is outside the scope of {contract_name}'

  expense_allowed:
    for: lines
    description: The expense is of a kind that the contract reimburses.
    when: stands and is_charge and class = "expense"
    assert: "ask expense_reimbursable@1(terms: contract.expense_terms, expense: description)"
    optional: true
    message: '"{description}" is not reimbursed under {contract_name}'

signals:
  cap_nearly_spent:
    for: invoices
    description: This invoice takes billing into the last part of the cap.
    flag: >
      counts and contract.cap is present and billed_to_date <= number(contract.cap)
      and billed_to_date >= cap_warning * number(contract.cap)
      and billed_to_date - net < cap_warning * number(contract.cap)
      and last_day < contract.last_day
    group_by: [contract_ref]
    message: "Will the cap last? {contract_id} has reached {billed_to_date} of {contract.cap}"

  billed_late:
    for: invoices
    description: The invoice came long after the work, when it is hard to verify.
    flag: counts and gross > 0 and has_period and invoice_date - last_day > late_after
    group_by: [contract_ref]
    message: "Why so late? Work up to {last_day} under {contract_id} was invoiced on {invoice_date}"

  other_supplier:
    for: invoices
    description: The supplier's name does not start as that of the contract's supplier does.
    flag: counts and words(normalize(supplier))[1] != words(contract.payee)[1]
    group_by: [contract_ref, payee]
    message: "The right contract? {supplier} bills {contract_id}, which is with {contract.supplier}"

  long_day:
    for: lines
    description: One person is billed for more hours on one day than is plausible.
    flag: logs_hours and day_hours > long_day_hours
    group_by: [billed_under, worker, worked_on]
    message: "Really worked? {person} is billed for {day_hours} hours on {worked_on}"

  repeated_entry:
    for: lines
    description: The same person, day, hours and wording are billed more than once.
    flag: logs_hours and equal_entries > 1
    group_by: [billed_under, worker, worked_on]
    message: >
      Entered twice? {person} has {equal_entries} equal entries of {quantity} hours on {worked_on}

tests:
  an invoice needs a total, a contract on file and a period that runs forwards:
    rows:
      contracts: &one_contract
        - &c1 {contract_id: C1, starts_on: 2026-01-01, ends_on: 2026-12-31}
      invoices:
        - &march {invoice_id: A, contract_id: C1, invoice_date: 2026-04-02, total: 1000.00,
                  period_start: 2026-03-01, period_end: 2026-03-31}
        - {<<: *march, invoice_id: B, contract_id: c1, period_start: 2026-03-31}
        - {<<: *march, invoice_id: C, period_start: 2026-04-01}
        - {<<: *march, invoice_id: D, period_start: }
        - {<<: *march, invoice_id: E, total: }
        - {<<: *march, invoice_id: F, contract_id: C9}
        - {<<: *march, invoice_id: G, total: 0}
        - {<<: *march, invoice_id: H, total: , status: VOID}
    expect:
      well_formed: [true, true, false, true, uncertain, uncertain (no_match), true, not_applicable]

  the total is the sum of the lines, with tax and signs understood:
    rows:
      invoices:
        - &bill {invoice_id: A, contract_id: C1, total: 100.00}
        - {<<: *bill, invoice_id: B, total: 100.01}
        - {<<: *bill, invoice_id: C, total: 99.99}
        - {<<: *bill, invoice_id: D, total: 120.00, tax: 20.00}
        - {<<: *bill, invoice_id: E, tax: 16.67}
        - {<<: *bill, invoice_id: F, total: 120.00}
        - {<<: *bill, invoice_id: G, total: 120.00, tax: 20.00, document_type: Credit note}
        - {<<: *bill, invoice_id: H, total: -120.00, tax: 20.00, document_type: Credit note}
        - {<<: *bill, invoice_id: I, total: 70.00}
        - {<<: *bill, invoice_id: J}
        - {<<: *bill, invoice_id: K}
        - {<<: *bill, invoice_id: K}
        - {<<: *bill, invoice_id: L, status: Rejected}
      lines:
        - &hundred {invoice_id: A, kind: fee, quantity: , amount: 100.00}
        - {<<: *hundred, invoice_id: B}
        - {<<: *hundred, invoice_id: C}
        - {<<: *hundred, invoice_id: D}
        - {<<: *hundred, invoice_id: E}
        - {<<: *hundred, invoice_id: F}
        - {<<: *hundred, invoice_id: F, kind: VAT, amount: 20.00}
        - {<<: *hundred, invoice_id: G}
        - {<<: *hundred, invoice_id: H, amount: -100.00}
        - {<<: *hundred, invoice_id: I}
        - {<<: *hundred, invoice_id: I, kind: credit, amount: 10.00}
        - {<<: *hundred, invoice_id: I, kind: discount, amount: -20.00}
        - {<<: *hundred, invoice_id: K}
        - {<<: *hundred, invoice_id: K}
    expect:
      total_matches_lines: [true, false, false, true, true, true, true, true, true, uncertain,
                            uncertain, uncertain, not_applicable]

  an excess may be tax that the export leaves out:
    rows:
      invoices:
        - {<<: *bill, total: 120.01}
        - {<<: *bill, invoice_id: B, contract_id: C2, total: 120.02}
        - {<<: *bill, invoice_id: C, contract_id: C3, total: 120.00}
        - {<<: *bill, invoice_id: D, contract_id: C3}
        - {<<: *bill, invoice_id: E, contract_id: C4, total: 127.00, tax: 0}
        - {<<: *bill, invoice_id: F, contract_id: C5, total: 108.25}
        - {<<: *bill, invoice_id: G, contract_id: C5, total: 127.02}
        - {<<: *bill, invoice_id: H, contract_id: C5, total: 99.00}
        - {<<: *bill, invoice_id: I, contract_id: C6, total: 120.00}
        - {<<: *bill, invoice_id: J}
        - {<<: *bill, invoice_id: K}
        - {<<: *bill, invoice_id: L}
        - {<<: *bill, invoice_id: M}
        - {<<: *bill, invoice_id: N}
      lines:
        - *hundred
        - {<<: *hundred, invoice_id: B}
        - {<<: *hundred, invoice_id: C}
        - {<<: *hundred, invoice_id: D}
        - {<<: *hundred, invoice_id: E}
        - {<<: *hundred, invoice_id: F}
        - {<<: *hundred, invoice_id: G}
        - {<<: *hundred, invoice_id: H}
        - {<<: *hundred, invoice_id: I}
        - {<<: *hundred, invoice_id: I, kind: tax, amount: 5.00}
    expect:
      total_matches_lines: [uncertain, false, false, true, false, uncertain, false, false, false,
                            uncertain, uncertain, uncertain, uncertain, uncertain]

  so may any modest excess where most invoices have one:
    rows:
      invoices: [{<<: *bill, total: 108.25}]
      lines: [*hundred]
    expect:
      total_matches_lines: [uncertain]

  currencies are compared as codes:
    rows:
      contracts: [{<<: *c1, currency: usd}]
      invoices:
        - {<<: *bill, currency: Usd}
        - {<<: *bill, invoice_id: B, currency: eur}
        - {<<: *bill, invoice_id: C, currency: $}
        - {<<: *bill, invoice_id: D, currency: }
        - {<<: *bill, invoice_id: E, currency: EUR, status: Cancelled}
    expect:
      contract_currency: [true, false, uncertain (doubted), uncertain (blank), not_applicable]

  without lines, the period is held to the term:
    rows:
      contracts:
        - {<<: *c1, starts_on: 2026-03-01, ends_on: 2026-03-31}
        - {<<: *c1, contract_id: C2, ends_on: }
        - {<<: *c1, contract_id: C3, terminated_on: 2026-02-28}
      invoices:
        - *march
        - {<<: *march, period_start: 2026-02-01, period_end: 2026-02-28}
        - {<<: *march, period_start: 2026-02-01, period_end: 2026-03-01}
        - {<<: *march, period_start: 2026-03-31, period_end: 2026-04-30}
        - {<<: *march, period_start: 2026-04-01, period_end: 2026-04-30}
        - {<<: *march, contract_id: C2}
        - {<<: *march, contract_id: C3}
        - {<<: *march, contract_id: C3, total: -5.00}
        - {<<: *march, contract_id: C3, total: 0}
        - {<<: *march, contract_id: C3, status: Void}
    expect:
      billed_within_term: [true, false, uncertain, uncertain, false, true, false, not_applicable,
                           not_applicable, not_applicable]

  with lines, their days are held to the term:
    rows:
      contracts: [{<<: *c1, starts_on: 2026-03-02, ends_on: 2026-03-30}]
      invoices:
        - *march
        - {<<: *march, invoice_id: B, total: 0}
        - {<<: *march, invoice_id: C}
        - {<<: *march, invoice_id: D, period_start: 2026-04-01, period_end: 2026-04-30}
        - {<<: *march, invoice_id: E, period_end: 2026-03-30}
        - {<<: *march, invoice_id: F, period_start: , period_end: }
        - {<<: *march, invoice_id: G, status: Void}
        - {<<: *march, invoice_id: H, period_end: 2026-03-30}
        - {<<: *march, invoice_id: I, period_start: 2026-04-01, period_end: 2026-04-30}
      lines:
        - {<<: *hundred, worked_on: 2026-03-02}
        - {<<: *hundred, worked_on: 2026-03-30}
        - {<<: *hundred, worked_on: 2026-04-01, kind: tax}
        - {<<: *hundred, worked_on: 2026-04-01, amount: 0}
        - {<<: *hundred, invoice_id: B, worked_on: 2026-03-01}
        - {<<: *hundred, invoice_id: B, worked_on: 2026-04-02}
        - {<<: *hundred, invoice_id: C}
        - {<<: *hundred, invoice_id: C, worked_on: 2026-03-30, worked_until: 2026-03-31}
        - {<<: *hundred, invoice_id: C, worked_on: 2026-03-01, worked_until: 2026-03-02}
        - {<<: *hundred, invoice_id: D, worked_on: 2026-03-10}
        - {<<: *hundred, invoice_id: E, worked_on: 2026-04-02}
        - {<<: *hundred, invoice_id: F, worked_on: 2026-03-10}
        - {<<: *hundred, invoice_id: G, worked_on: 2026-04-01}
        - {<<: *hundred, invoice_id: H, worked_on: 2026-03-31}
        - {<<: *hundred, invoice_id: I}
    expect:
      billed_within_term: [true, false, uncertain, uncertain, uncertain, true, not_applicable,
                           false, false]
      worked_within_term: [true, true, not_applicable, not_applicable, false, false, uncertain,
                           uncertain, uncertain, true, uncertain, true, not_applicable,
                           false, false]

  billing runs up to the cap, before tax and net of credits:
    rows:
      contracts:
        - {<<: *c1, cap: 1000.00, billed_before: 100.00}
        - {<<: *c1, contract_id: C2, cap: }
      invoices:
        - &dated {invoice_id: "1", contract_id: C1, invoice_date: 2026-02-01, total: 600.00,
                  tax: 100.00}
        - {<<: *dated, invoice_id: "2", invoice_date: 2026-02-02, status: Void}
        - {<<: *dated, invoice_id: "10", invoice_date: 2026-03-01, total: 0.01, tax: }
        - {<<: *dated, invoice_id: "9", invoice_date: 2026-03-01, total: 500.00}
        - {<<: *dated, invoice_id: "3", invoice_date: 2026-04-01, total: -50.01, tax: }
        - {<<: *dated, invoice_id: "4", invoice_date: 2026-05-01, total: 50.00, tax: }
        - {<<: *dated, invoice_id: "5", invoice_date: 2026-06-01, total: 0, tax: }
        - {<<: *dated, invoice_id: "6", contract_id: C2}
    expect:
      within_cap: [true, not_applicable, false, true, not_applicable, true, not_applicable,
                   not_applicable]

  an unknown date or another currency clouds the cap only where it matters:
    rows:
      contracts:
        - {<<: *c1, cap: 1000.00, currency: USD}
        - {<<: *c1, contract_id: C2, cap: 1000.00, currency: USD}
        - {<<: *c1, contract_id: C3, cap: 1000.00, currency: USD}
      invoices:
        - &dollars {<<: *dated, currency: USD}
        - {<<: *dollars, invoice_id: B, invoice_date: }
        - {<<: *dollars, invoice_id: C, status: Void}
        - {<<: *dollars, invoice_id: D, contract_id: C2, total: 600.01}
        - {<<: *dollars, invoice_id: E, contract_id: C2, invoice_date: }
        - {<<: *dollars, invoice_id: F, contract_id: C3, currency: JPY, status: Void}
        - {<<: *dollars, invoice_id: G, contract_id: C3}
        - {<<: *dollars, invoice_id: H, contract_id: C3, currency: JPY, total: 9000}
        - {<<: *dollars, invoice_id: I, contract_id: C3}
        - {<<: *dollars, invoice_id: J, contract_id: C3}
    expect:
      within_cap: [true, true, not_applicable, uncertain, uncertain, not_applicable, true,
                   uncertain,
                   uncertain, false]

  tax that the export leaves out does not break the cap:
    rows:
      contracts: [{<<: *c1, cap: 200.00}]
      invoices:
        - {<<: *bill, total: 120.00}
        - {<<: *bill, invoice_id: B, total: 120.00}
        - {<<: *bill, invoice_id: C, total: 120.00, status: Void}
        - {<<: *bill, invoice_id: D, total: 1.00, tax: 0.50}
        - {<<: *bill, invoice_id: E, total: 120.00}
      lines:
        - *hundred
        - {<<: *hundred, invoice_id: B}
        - {<<: *hundred, invoice_id: C}
        - {<<: *hundred, invoice_id: E}
    expect:
      within_cap: [true, uncertain, not_applicable, false, false]

  a copy has an earlier invoice's number, period and total:
    rows:
      invoices:
        - {<<: *march, invoice_id: V, supplier_invoice_number: INV-007, invoice_date: 2026-04-01,
           status: Void}
        - &seven {<<: *march, supplier_invoice_number: INV-007, supplier: Alder}
        - {<<: *seven, invoice_id: B, supplier_invoice_number: inv 7}
        - {<<: *seven, invoice_id: C, total: 900.00}
        - {<<: *seven, invoice_id: D, period_start: 2026-04-01, period_end: 2026-04-30}
        - {<<: *seven, invoice_id: E, supplier_invoice_number: INV-70}
        - {<<: *seven, invoice_id: F, supplier_invoice_number: INV-71, total: 800.00}
        - {<<: *seven, invoice_id: G, supplier_invoice_number: INV-72, period_start: 2026-03-02}
        - {<<: *seven, invoice_id: H, contract_id: C2}
        - {<<: *seven, invoice_id: I, contract_id: C3, supplier: Birch}
        - {<<: *seven, invoice_id: J, supplier_invoice_number: N/A, total: 1.00}
        - {<<: *seven, invoice_id: K, supplier_invoice_number: N/A, total: 2.00}
        - {<<: *seven, invoice_id: L, total: 0}
        - {<<: *seven, invoice_id: M, contract_id: C4, supplier: Cedar, status: Void}
        - {<<: *seven, invoice_id: N, contract_id: C4, supplier: Cedar}
        - {<<: *seven, invoice_id: O, invoice_date: 2026-09-01, supplier_invoice_number: INV-73}
    expect:
      not_duplicate: [not_applicable, true, false, uncertain, uncertain, uncertain, true, true,
                      uncertain, true, true, true, not_applicable, not_applicable, true, uncertain]

  without periods, equal invoices are in doubt only if they are close:
    rows:
      invoices:
        - *dated
        - {<<: *dated, invoice_id: B, invoice_date: 2026-02-26}
        - {<<: *dated, invoice_id: C, invoice_date: 2026-03-24}
        - {<<: *dated, invoice_id: D, invoice_date: 2026-09-01, total: -600.00}
    expect:
      not_duplicate: [true, uncertain, true, not_applicable]

  a credit note makes way for a reissue:
    rows:
      invoices:
        - *seven
        - {<<: *seven, invoice_id: B, total: -1000.00}
        - {<<: *seven, invoice_id: C}
        - {<<: *seven, invoice_id: D}
        - {<<: *seven, invoice_id: E, total: -1000.00, status: Void}
        - &birch {<<: *seven, invoice_id: F, contract_id: C2, supplier: Birch}
        - {<<: *birch, invoice_id: G}
        - {<<: *birch, invoice_id: H, total: -1000.00, period_start: , invoice_date: 2026-06-03}
        - &cedar {<<: *seven, invoice_id: I, contract_id: C3, supplier: Cedar}
        - {<<: *cedar, invoice_id: J}
        - {<<: *cedar, invoice_id: K, total: -1000.00, period_start: , invoice_date: 2026-06-04}
        - {<<: *cedar, invoice_id: L, total: -999.99}
    expect:
      not_duplicate: [not_applicable, not_applicable, true, false, not_applicable, true, uncertain,
                      not_applicable, true, false, not_applicable, not_applicable]

  the same work for the same days is billed once:
    rows:
      invoices:
        - *march
        - {<<: *march, invoice_id: B, total: 2}
        - {<<: *march, invoice_id: C, total: 3}
        - {<<: *march, invoice_id: D, total: 4}
        - {<<: *march, invoice_id: E, total: 5}
        - {<<: *march, invoice_id: F, total: 6}
        - {<<: *march, invoice_id: G, period_start: 2026-04-01, period_end: 2026-04-30}
        - {<<: *march, invoice_id: H, total: 7}
        - {<<: *march, invoice_id: I, total: 8, period_start: , period_end: }
        - {<<: *march, invoice_id: J, total: 9}
        - {<<: *march, invoice_id: K, total: 10, status: Void}
        - {<<: *march, invoice_id: L, total: 11}
        - {<<: *march, invoice_id: M, contract_id: C2}
      lines:
        - &audit {invoice_id: A, kind: time, description: Site audit, role: Engineer, quantity: 8,
                  amount: 800.00, worked_on: 2026-03-10}
        - &named {<<: *audit, person: Ada}
        - &support {<<: *hundred, description: Support}
        - {<<: *hundred, amount: 55.00}
        - {<<: *audit, invoice_id: B, description: SITE AUDIT., amount: 880.00}
        - {<<: *hundred, invoice_id: B, kind: tax}
        - {<<: *audit, invoice_id: C}
        - {<<: *audit, invoice_id: C, quantity: 1}
        - {<<: *named, invoice_id: D}
        - {<<: *named, invoice_id: D, quantity: 2}
        - {<<: *support, invoice_id: E}
        - {<<: *support, invoice_id: E, description: Training}
        - {<<: *audit, invoice_id: F, role: Analyst}
        - {<<: *audit, invoice_id: F, person: Omar}
        - {<<: *audit, invoice_id: F, description: Report}
        - {<<: *audit, invoice_id: F, worked_until: 2026-03-11}
        - {<<: *audit, invoice_id: F, worked_on: 2026-03-09, worked_until: 2026-03-10}
        - {<<: *support, invoice_id: F, kind: expense}
        - {<<: *support, invoice_id: F, amount: 101.00}
        - {<<: *support, invoice_id: G}
        - {<<: *hundred, invoice_id: H, amount: 55.00}
        - {<<: *support, invoice_id: I}
        - {<<: *support, invoice_id: I, description: Hosting}
        - {<<: *support, invoice_id: J, description: Hosting}
        - {<<: *support, invoice_id: K, description: Backup}
        - {<<: *support, invoice_id: L, description: Backup}
        - {<<: *support, invoice_id: M}
    expect:
      not_duplicate: [true, false, uncertain, false, false, true, true, uncertain, uncertain,
                      uncertain, not_applicable, true, true]

  a missed level is credited in full:
    rows:
      contracts: [{<<: *c1, credit_cap_percent: 12}]
      service_levels:
        - &uptime {contract_id: C1, metric: Uptime, target: 99.5, credit_percent: 5}
        - {<<: *uptime, target: 99, direction: ">=", credit_percent: 10}
        - {<<: *uptime, metric: Response, target: 4, direction: At most, credit_percent: 3}
      measurements:
        - &up {contract_id: C1, metric: uptime, period_start: 2026-01-01, measured: 99.5}
        - {<<: *up, period_start: 2026-02-01, measured: 99.49}
        - {<<: *up, period_start: 2026-03-01, measured: 99}
        - {<<: *up, period_start: 2026-04-01, measured: 98.99}
        - {<<: *up, period_start: 2026-05-01, measured: 98}
        - {<<: *up, period_start: 2026-06-01}
        - {<<: *up, period_start: 2026-07-01}
        - &quick {<<: *up, metric: Response, measured: 4}
        - {<<: *quick, period_start: 2026-02-01}
        - {<<: *quick, period_start: 2026-03-01}
        - {<<: *quick, period_start: 2026-04-01}
        - {<<: *quick, period_start: 2026-05-01, measured: 5}
        - {<<: *quick, period_start: 2026-06-01, measured: 4.01}
        - {<<: *quick, period_start: 2026-07-01, metric: Satisfaction}
      invoices:
        - &january {<<: *march, invoice_id: Jan, period_start: 2026-01-01, period_end: 2026-01-31}
        - &february {<<: *march, invoice_id: Feb, period_start: 2026-02-01, period_end: 2026-02-28}
        - {<<: *march, invoice_id: Mar}
        - &april {<<: *march, invoice_id: Apr, period_start: 2026-04-01, period_end: 2026-04-30}
        - {<<: *march, invoice_id: May, period_start: 2026-05-01, period_end: 2026-05-31}
        - {<<: *march, invoice_id: Jun, period_start: 2026-06-01, period_end: 2026-06-30}
        - {<<: *march, invoice_id: Jul, period_start: 2026-07-01, period_end: 2026-07-31}
        - {<<: *march, invoice_id: X, contract_id: C2}
        - {<<: *march, invoice_id: Y}
      lines:
        - {<<: *hundred, invoice_id: Jan}
        - {<<: *hundred, invoice_id: Feb, amount: 100.10}
        - {<<: *hundred, invoice_id: Feb, kind: expense}
        - &credit {invoice_id: Feb, kind: credit, quantity: , amount: -5.00}
        - {<<: *hundred, invoice_id: Mar}
        - {<<: *credit, invoice_id: Mar, amount: -4.99}
        - {<<: *hundred, invoice_id: Apr}
        - {<<: *credit, invoice_id: Apr}
        - {<<: *hundred, invoice_id: May}
        - {<<: *credit, invoice_id: May, kind: , description: SLA credit, amount: -12.00}
        - {<<: *hundred, invoice_id: Jun}
        - {<<: *hundred, invoice_id: Jul}
        - {<<: *hundred, invoice_id: X}
        - {<<: *hundred, invoice_id: Y, kind: expense}
    expect:
      service_credit_given: [true, true, false, false, true, false, uncertain, not_applicable,
                             not_applicable]

  a credit may come on another invoice:
    rows:
      service_levels:
        - *uptime
        - {<<: *uptime, contract_id: C2}
        - {<<: *uptime, contract_id: C3}
        - {<<: *uptime, contract_id: C4}
        - {<<: *uptime, contract_id: C5}
        - {<<: *uptime, contract_id: C6}
      measurements:
        - &down {<<: *up, period_start: 2026-03-01, period_end: 2026-03-31, measured: 90}
        - {<<: *down, contract_id: C2}
        - {<<: *down, contract_id: C3}
        - {<<: *down, contract_id: C4}
        - {<<: *down, contract_id: C5}
        - {<<: *down, contract_id: C6}
      invoices:
        - *march
        - {<<: *april, invoice_id: B}
        - {<<: *march, invoice_id: B2, status: Void}
        - {<<: *march, invoice_id: C, contract_id: C2}
        - {<<: *april, invoice_id: D, contract_id: C2, period_end: 2026-06-01}
        - {<<: *march, invoice_id: E, contract_id: C3}
        - {<<: *april, invoice_id: F, contract_id: C3, period_end: 2026-06-02}
        - {<<: *march, invoice_id: G, contract_id: C3, status: Void}
        - {<<: *february, invoice_id: H, contract_id: C3}
        - {<<: *march, invoice_id: I, contract_id: C4}
        - {<<: *march, invoice_id: J, contract_id: C4}
        - {<<: *march, invoice_id: K, contract_id: C5}
        - &note {invoice_id: L, contract_id: C5, invoice_date: 2026-06-01, total: -2.00}
        - {<<: *note, invoice_id: M, invoice_date: 2026-03-01}
        - {<<: *march, invoice_id: N, contract_id: C6}
        - {<<: *note, invoice_id: O, contract_id: C6}
      lines:
        - *hundred
        - {<<: *credit, invoice_id: B, worked_on: 2026-03-01}
        - {<<: *hundred, invoice_id: B2}
        - {<<: *hundred, invoice_id: C}
        - {<<: *credit, invoice_id: D, worked_on: 2026-04-01}
        - {<<: *hundred, invoice_id: E}
        - {<<: *credit, invoice_id: F}
        - {<<: *credit, invoice_id: F, kind: Adjustment}
        - {<<: *credit, invoice_id: G}
        - {<<: *credit, invoice_id: G, kind: Adjustment}
        - {<<: *credit, invoice_id: H}
        - {<<: *credit, invoice_id: H, kind: Adjustment}
        - {<<: *hundred, invoice_id: I}
        - {<<: *credit, invoice_id: I, worked_on: 2026-04-02}
        - {<<: *hundred, invoice_id: J}
        - {<<: *hundred, invoice_id: K}
        - {<<: *credit, invoice_id: K, kind: Adjustment, amount: -1.00}
        - {<<: *credit, invoice_id: L, amount: -2.00}
        - {<<: *hundred, invoice_id: N}
        - {<<: *credit, invoice_id: O, worked_on: 2026-03-31}
    expect:
      service_credit_given: [true, not_applicable, not_applicable, uncertain, not_applicable, false,
                             not_applicable, not_applicable, not_applicable, true, false, uncertain,
                             not_applicable, not_applicable, true, not_applicable]

  a credit that cannot be worked out is uncertain, unless there is none:
    rows:
      service_levels:
        - {<<: *uptime, credit_percent: , credit_amount: 5.00}
        - {<<: *uptime, contract_id: C2}
        - {<<: *uptime, contract_id: C3, metric: Quality}
        - {<<: *uptime, contract_id: C4, credit_percent: }
      measurements:
        - {<<: *down, period_start: , period_end: 2026-01-31}
        - {<<: *down, period_start: , period_end: 2026-02-28}
        - *down
        - {<<: *down, contract_id: C2}
        - {<<: *down, contract_id: C3, metric: Quality}
        - {<<: *down, contract_id: C4}
      invoices:
        - *january
        - {<<: *february, period_start: 2026-02-02}
        - {<<: *march, period_end: 2026-03-30}
        - {<<: *march, invoice_id: B, contract_id: C2, period_start: 2026-03-31,
           period_end: 2026-04-30}
        - {<<: *march, invoice_id: C, contract_id: C2, period_start: 2026-02-01,
           period_end: 2026-03-01}
        - {<<: *march, invoice_id: D, contract_id: C2, period_start: 2026-03-02,
           period_end: 2026-03-10}
        - {<<: *march, invoice_id: E, contract_id: C2, period_start: 2026-03-11,
           period_end: 2026-03-20}
        - {<<: *march, invoice_id: F, contract_id: C3}
        - {<<: *march, invoice_id: G, contract_id: C4}
      lines:
        - {<<: *hundred, invoice_id: Jan}
        - {<<: *credit, invoice_id: Jan}
        - {<<: *hundred, invoice_id: Feb}
        - {<<: *credit, invoice_id: Feb}
        - *hundred
        - {<<: *credit, invoice_id: A}
        - {<<: *hundred, invoice_id: B}
        - {<<: *hundred, invoice_id: C}
        - {<<: *hundred, invoice_id: D}
        - {<<: *credit, invoice_id: D}
        - {<<: *hundred, invoice_id: E, kind: }
        - {<<: *credit, invoice_id: E, amount: -0.01}
        - {<<: *hundred, invoice_id: F}
        - {<<: *hundred, invoice_id: G}
    expect:
      service_credit_given: [true, uncertain, uncertain, false, uncertain, true, uncertain,
                             uncertain, uncertain]

  an amount is quantity times rate, rounded either way:
    rows:
      lines:
        - &hours {invoice_id: A, kind: time, quantity: 1.5, rate: 100.01, amount: 150.02}
        - {<<: *hours, amount: 150.01}
        - {<<: *hours, rate: 100.00, amount: 150.01}
        - {<<: *hours, rate: 100.00, amount: 149.99}
        - {<<: *hours, amount: -150.02}
        - {<<: *hours, quantity: -1.5, amount: -150.02}
        - {<<: *hours, quantity: -1.5}
        - {<<: *hours, kind: credit, quantity: -1.5}
        - {<<: *hours, discount: 10, amount: 135.01}
        - {<<: *hours, discount: -10, amount: 140.01}
        - {<<: *hours, discount: 10}
        - {<<: *hours, rate: 101, amount: 152, currency: JPY}
        - {<<: *hours, quantity: }
        - {<<: *hours, kind: expense, quantity: }
        - {<<: *hours, kind: expense, rate: }
        - {<<: *hours, kind: expense, amount: 1.00}
        - {<<: *hours, kind: expense, rate: , amount: }
        - {<<: *hours, amount: 0}
        - &third {<<: *hours, quantity: 7.33, rate: 100.00, amount: 733.33}
        - {<<: *third, amount: 733.32}
        - {<<: *third, quantity: 7.34}
        - {<<: *third, unit: Days}
        - {<<: *third, kind: expense}
        - {<<: *hours, discount: 10, amount: -135.01}
        - {<<: *hours, discount: 10, amount: -140.01}
    expect:
      amount_computed: [true, true, false, false, true, true, false, true, true, true, false, true,
                        uncertain, true, true, false, uncertain, not_applicable, true, false, false,
                        false, false, true, true]

  a rate is held to the card in force:
    rows:
      rate_cards: &card
        - &senior {contract_id: C1, role: Senior Engineer, rate: 100.00, unit: hour}
        - {<<: *senior, rate: 110.00, effective_from: 2026-03-16}
        - {<<: *senior, rate: 120.00, effective_from: 2026-06-01, effective_to: 2026-06-30}
        - {<<: *senior, role: Analyst, rate: 60.00, effective_from: 2026-03-01, unit: }
        - {<<: *senior, role: Analyst, rate: 50.00, effective_from: 2026-04-01, unit: }
        - {<<: *senior, contract_id: C2, role: Architect, rate: 105.00, unit: day,
           effective_from: 2026-09-01}
      lines:
        - &day {invoice_id: A, contract_id: c1, kind: time, role: Sr. engineer, unit: hrs,
                quantity: 2, rate: 100.00, amount: 200.00, worked_on: 2026-03-15}
        - {<<: *day, rate: 100.01}
        - {<<: *day, rate: 105.00}
        - {<<: *day, rate: 110.00}
        - {<<: *day, rate: 110.00, worked_on: 2026-03-16}
        - {<<: *day, rate: 110.00, worked_until: 2026-03-16}
        - {<<: *day, rate: 120.00}
        - {<<: *day, rate: 120.00, worked_on: 2026-06-30}
        - {<<: *day, rate: 120.00, worked_on: 2026-07-01}
        - {<<: *day, worked_on: }
        - {<<: *day, rate: 120.01, worked_on: }
        - {<<: *day, rate: , amount: 200.04}
        - {<<: *day, rate: 125.00, discount: 20}
        - {<<: *day, rate: 800.00, unit: days}
        - {<<: *day, rate: 800.00, unit: }
        - {<<: *day, role: Analyst, rate: 60.00, worked_on: 2026-04-01}
        - {<<: *day, role: Analyst, rate: 60.00, worked_on: 2026-02-28}
        - {<<: *day, role: Analyst, rate: 50.00}
    expect:
      rate_within_card: [true, false, false, true, true, uncertain, true, true, false, true, false,
                         false, true, uncertain, false, false, true, true]
      increase_in_effect: [true, true, true, false, true, true, false, true, true, true, true, true,
                           true, uncertain, true, true, uncertain, true]

  time is billed for a role on the contract's card:
    rows:
      contracts: [{<<: *c1, currency: USD}, {<<: *c1, contract_id: C3, currency: USD}]
      rate_cards: *card
      invoices:
        - {<<: *march, currency: USD}
        - {<<: *march, invoice_id: B, currency: EUR}
        - {<<: *march, invoice_id: C, currency: USD, contract_id: C3}
        - {<<: *march, invoice_id: D, currency: USD, status: Void}
      lines:
        - *day
        - &architect {<<: *day, role: Architect}
        - {<<: *architect, kind: }
        - {<<: *architect, kind: fee}
        - {<<: *architect, kind: fee, quantity: }
        - {<<: *architect, kind: expense}
        - {<<: *architect, amount: -200.00}
        - {<<: *architect, invoice_id: D, amount: 1.00}
        - {<<: *day, role: }
        - {<<: *day, invoice_id: B}
        - {<<: *day, invoice_id: C}
    expect:
      role_on_card: [true, false, false, false, not_applicable, not_applicable, not_applicable,
                     not_applicable, uncertain, true, uncertain]
      rate_within_card: [true, true, true, true, true, true, true, true, uncertain, uncertain, true]
      amount_computed: [true, true, true, true, true, true, true, not_applicable, true, true, true]

  work and expenses are each asked their question:
    rows:
      contracts: [{<<: *c1, scope: Auditing of sites., expense_terms: Rail fares are reimbursed.}]
      invoices: [*march, {<<: *march, invoice_id: B, status: Void}]
      lines:
        - *audit
        - *support
        - &fare {<<: *support, kind: Expense, description: Train to the site}
        - {<<: *support, kind: Item, description: Credit check}
        - {<<: *support, kind: credit}
        - {<<: *fare, amount: -100.00}
        - {<<: *support, invoice_id: B}
        - {<<: *fare, invoice_id: B}
    expect:
      work_in_scope: [uncertain (no_model), uncertain (no_model), true, uncertain (doubted), true,
                      true, true, true]
      expense_allowed: [true, true, uncertain (no_model), true, true, true, true, true]

  checks wait for their tables:
    rows:
      invoices: [*march]
      lines: [*day]
    expect:
      contract_currency: [not_run]
      billed_within_term: [not_run]
      within_cap: [not_run]
      service_credit_given: [not_run]
      worked_within_term: [not_run]
      role_on_card: [not_run]
      rate_within_card: [not_run]
      work_in_scope: [not_run]

  a cap that is nearly spent and a late invoice are questions:
    rows:
      contracts:
        - {<<: *c1, cap: 1000.00}
        - {<<: *c1, contract_id: C2, cap: 1000.00}
        - {<<: *c1, contract_id: C3, cap: 999.99}
        - {<<: *c1, contract_id: C4, cap: 1000.00, ends_on: 2026-03-31}
      invoices:
        - {<<: *march, total: 899.99}
        - {<<: *march, invoice_id: B, total: 0.01, invoice_date: 2026-07-29}
        - {<<: *march, invoice_id: C, total: 50.00, invoice_date: 2026-07-30}
        - {<<: *march, invoice_id: D, contract_id: C2}
        - {<<: *march, invoice_id: E, contract_id: C2, invoice_date: 2026-07-30, status: Void}
        - {<<: *march, invoice_id: F, contract_id: C3}
        - {<<: *march, invoice_id: G, contract_id: C3, invoice_date: 2026-07-30, total: 0}
        - {<<: *march, invoice_id: H, contract_id: C4}
    expect:
      cap_nearly_spent: [false, true, false, true, false, false, false, false]
      billed_late: [false, false, true, false, false, false, false, false]

  a long day is a question:
    rows:
      invoices: [*march, {<<: *february, status: Void}]
      lines:
        - *named
        - {<<: *named, quantity: 6.25}
        - {<<: *named, worked_until: 2026-03-31}
        - {<<: *named, kind: expense}
        - {<<: *named, invoice_id: Feb}
        - {<<: *named, worked_on: 2026-03-11, quantity: 14, amount: 1400.00}
        - {<<: *named, worked_on: 2026-03-11, unit: days}
        - {<<: *named, person: Omar}
        - {<<: *audit, quantity: 15}
    expect:
      long_day: [true, true, false, false, false, false, false, false, false]

  a contract's id matches whatever its case, spaces and leading zeros:
    rows:
      contracts: [{<<: *c1, contract_id: "00456"}, {<<: *c1, contract_id: sow 7}]
      rate_cards: [{<<: *senior, contract_id: Sow 7}]
      service_levels: [{<<: *uptime, contract_id: Sow7}]
      measurements: [{<<: *down, contract_id: soW 7}]
      invoices:
        - {<<: *march, contract_id: SOW7}
        - {<<: *march, invoice_id: B, contract_id: "456"}
        - {<<: *march, invoice_id: C, contract_id: SOW 70}
      lines: [*day]
    expect:
      well_formed: [true, true, uncertain]
      role_on_card: [true]
      service_credit_given: [false, not_applicable, not_applicable]

  a register without dates of work raises doubt only outside the term:
    rows:
      contracts: [{<<: *c1, supplier: Alder Ltd}]
      invoices:
        - &entered {<<: *bill, invoice_date: 2026-01-01, supplier: ALDER LIMITED}
        - *entered
        - {<<: *entered, invoice_id: B, invoice_date: 2025-12-31}
        - {<<: *entered, invoice_id: C, invoice_date: 2026-12-31, supplier: Birch Ltd}
        - {<<: *entered, invoice_id: D, invoice_date: 2027-01-01}
        - {<<: *entered, invoice_id: E, supplier: Birch Ltd, status: Void}
    expect:
      billed_within_term: [not_run, not_run, uncertain, not_run, uncertain, not_applicable]
      total_matches_lines: [not_run, not_run, not_run, not_run, not_run, not_applicable]
      not_duplicate: [false, false, true, true, uncertain, not_applicable]
      other_supplier: [false, false, false, true, false, false]

  without a period, an invoice takes its days from its charges:
    rows:
      contracts: [{<<: *c1, ends_on: 2026-03-31}]
      invoices:
        - {<<: *bill, invoice_date: 2026-08-01, period_start: , period_end: }
        - {<<: *bill, invoice_id: B, invoice_date: 2026-08-01}
        - {<<: *bill, invoice_id: C, invoice_date: 2026-08-01}
        - {<<: *march, invoice_id: D}
        - {<<: *march, invoice_id: E, period_start: 2026-04-01, period_end: 2026-04-30}
      lines:
        - {<<: *hundred, worked_on: 2026-03-10}
        - {<<: *hundred, kind: tax, worked_on: 2026-08-01}
        - {<<: *hundred, invoice_id: B, worked_on: 2026-08-01}
        - {<<: *hundred, invoice_id: C, worked_on: 2026-07-31}
        - {<<: *hundred, invoice_id: E, kind: tax}
    expect:
      billed_late: [true, false, false, false, false]
      billed_within_term: [true, uncertain, false, true, false]

  a timesheet needs no invoice, contract or amount:
    rows:
      rate_cards: &lone_card [{role: Engineer, rate: 100.00}]
      lines:
        - &entry {role: Engineer, person: Ada Ng, worked_on: 2026-03-10, description: Audit,
                  quantity: 8, rate: 100.00}
        - {<<: *entry, person: ADA NG}
        - {<<: *entry, description: Report, rate: 100.01}
        - {<<: *entry, quantity: 1}
        - {<<: *entry, person: Omar, role: Partner}
        - {<<: *entry, worked_on: 2026-03-11}
        - {<<: *entry, worked_on: 2026-03-11, rate: 0}
    expect:
      amount_computed: [not_run, not_run, not_run, not_run, not_run, not_run, not_applicable]
      role_on_card: [true, true, true, true, false, true, not_applicable]
      rate_within_card: [true, true, false, true, true, true, true]
      long_day: [true, true, true, true, false, false, false]
      repeated_entry: [true, true, false, false, false, false, false]

  a card that names no contract serves one:
    rows:
      rate_cards: *lone_card
      lines: [{<<: *entry, contract_id: C1}]
    expect:
      role_on_card: [true]

  but it does not serve several:
    rows:
      rate_cards: *lone_card
      lines: [{<<: *entry, contract_id: C1}, {<<: *entry, contract_id: C2}]
    expect:
      role_on_card: [uncertain, uncertain]
      long_day: [false, false]
      repeated_entry: [false, false]

  hours are held to the card whatever they are called:
    rows:
      rate_cards: *lone_card
      lines:
        - &unnamed {invoice_id: A, role: , quantity: 10, amount: 5000.00}
        - {<<: *unnamed, quantity: 1, unit: Hours}
        - {<<: *unnamed, quantity: 1, role: N/A}
        - {<<: *unnamed, quantity: }
        - {<<: *unnamed, unit: miles}
        - {<<: *unnamed, kind: Fee}
        - &partner {<<: *unnamed, role: Partner, kind: Fee, quantity: 1}
        - {<<: *partner, invoice_id: B, unit: hr}
        - {<<: *partner, invoice_id: B}
        - {<<: *partner, invoice_id: B, quantity: }
        - {<<: *partner, invoice_id: B, kind: Expense}
        - {<<: *partner, invoice_id: C, quantity: 3, unit: months}
    expect:
      role_on_card: [uncertain, uncertain, not_applicable, not_applicable, not_applicable,
                     not_applicable, not_applicable, false, false, not_applicable, not_applicable,
                     not_applicable]

  each contract and role has its own rates:
    rows:
      rate_cards:
        - {<<: *senior, unit: Hrs}
        - {<<: *senior, rate: 110.00, effective_from: 2026-06-01}
        - {<<: *senior, contract_id: C2, rate: 90.00, unit: Daily, effective_from: 2026-02-01}
        - {<<: *senior, contract_id: C2, rate: 105.00, unit: day, effective_from: 2026-09-01}
        - {<<: *senior, role: Analyst, rate: 80.00, unit: day, effective_from: 2026-02-01}
        - {<<: *senior, role: Analyst, rate: 105.00, unit: day, effective_from: 2026-09-01}
      lines:
        - {<<: *day, rate: 110.00, worked_on: 2026-09-01}
        - {<<: *day, rate: 105.00}
        - {<<: *day, worked_on: }
        - {<<: *day, contract_id: C2, unit: days, rate: 106.00, worked_on: }
        - {<<: *day, role: Analyst, unit: days, rate: 106.00, worked_on: }
        - {<<: *day, rate: , quantity: 0.5, amount: 50.005}
        - {<<: *day, rate: 110.00, kind: expense}
        - {<<: *day, rate: 105.00, kind: expense}
    expect:
      rate_within_card: [true, false, true, false, false, true, not_applicable, not_applicable]
      increase_in_effect: [true, true, true, true, true, true, not_applicable, not_applicable]

  a credit note with a positive total lowers billing, and cancels one invoice:
    rows:
      contracts: [{<<: *c1, cap: 2500.00, currency: usd, billed_before: }]
      invoices:
        - {<<: *january, currency: Usd}
        - {<<: *march, contract_id: C2, currency: USD}
        - &usd {<<: *march, invoice_id: B, currency: Usd, total: 500.00}
        - {<<: *usd, invoice_id: C, total: 1000.00, status: Void}
        - {<<: *usd, invoice_id: D, total: 1000.00, invoice_date: 2026-04-03}
        - {<<: *usd, invoice_id: E, total: 1100.00, tax: -100.00, document_type: Credit Memo}
        - {<<: *usd, invoice_id: F, total: 1000.01, invoice_date: 2026-04-04}
        - {<<: *usd, invoice_id: G, total: -1.00, invoice_date: 2026-04-05, document_type: CN}
    expect:
      within_cap: [true, uncertain, true, not_applicable, not_applicable, not_applicable, false,
                   not_applicable]

  an undated line may repeat only the same charge on an earlier invoice:
    rows:
      invoices:
        - {<<: *march, period_start: , period_end: }
        - {<<: *march, invoice_id: B, total: 2, period_start: , period_end: }
        - {<<: *march, invoice_id: C, total: 3}
        - {<<: *march, invoice_id: D, contract_id: C2, period_start: , period_end: }
        - {<<: *march, invoice_id: "0", period_start: , period_end: , status: Void}
      lines:
        - {<<: *named, invoice_id: "0", worked_on: , quantity: 6}
        - {<<: *named, invoice_id: "0", worked_on: , quantity: 7}
        - &undated {<<: *named, worked_on: }
        - {<<: *hundred, kind: tax}
        - {<<: *undated, invoice_id: B, kind: expense, amount: 8.00}
        - {<<: *undated, invoice_id: B, description: Report}
        - {<<: *undated, invoice_id: B, role: Analyst}
        - {<<: *undated, invoice_id: B, person: Omar}
        - {<<: *undated, invoice_id: B, quantity: 7}
        - {<<: *hundred, invoice_id: B, kind: tax}
        - {<<: *undated, invoice_id: C, kind: fee, quantity: , amount: 8.00}
        - {<<: *undated, invoice_id: C, role: Manager}
        - {<<: *undated, invoice_id: C, person: Lin}
        - {<<: *undated, invoice_id: C, quantity: 6}
        - {<<: *undated, invoice_id: D}
    expect:
      not_duplicate: [true, true, true, true, not_applicable]

  a fixed credit is owed for each miss in the period:
    rows:
      service_levels:
        - &fixed {<<: *uptime, credit_percent: , credit_amount: 5.00, direction: Minimum}
        - {<<: *fixed, metric: Response, target: 4, direction: "<=", credit_amount: 7.00}
      measurements:
        - {<<: *up, measured: 99}
        - *quick
        - {<<: *up, period_start: 2026-02-01}
        - {<<: *quick, period_start: 2026-02-01, measured: 5}
        - {<<: *up, period_start: 2026-03-01}
        - {<<: *quick, period_start: 2026-03-01, measured: 5}
      invoices: [{<<: *january, period_start: 2025-12-01, period_end: 2025-12-31, invoice_id: Dec},
                 *january, *february, *march]
      lines:
        - {<<: *hundred, invoice_id: Dec}
        - {<<: *hundred, invoice_id: Jan}
        - {<<: *credit, invoice_id: Jan}
        - {<<: *hundred, invoice_id: Feb}
        - {<<: *credit, amount: -7.00}
        - *hundred
        - {<<: *credit, invoice_id: A}
    expect:
      service_credit_given: [uncertain, true, true, false]

  a card by contract waits for the lines' contract:
    rows:
      rate_cards: *card
      lines: [*entry]
    expect:
      role_on_card: [not_run]

  a line stamped with its invoice's date does not earn that day's rate:
    rows:
      rate_cards: *card
      invoices: [*march, {<<: *march, invoice_id: B, period_end: 2026-04-02}]
      lines:
        - {<<: *day, rate: 110.00, worked_on: 2026-04-02}
        - {<<: *day, rate: 110.00, worked_on: 2026-04-02, invoice_id: B}
    expect:
      rate_within_card: [uncertain, true]

  without an amount, a discount leaves the charge unknown:
    rows:
      rate_cards: *lone_card
      lines: [{<<: *entry, rate: 125.00, discount: 20}]
    expect:
      rate_within_card: [uncertain]
