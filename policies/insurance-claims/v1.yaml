# yaml-language-server: $schema=../../grammars/book.schema.json
book: insurance-claims
version: 1
title: Insurance claims
description: >
  Checks property claims against their policies, and payments against their claims. A claims
  register alone is enough, as in a loss run or a bordereau, and each further table or column adds
  checks. Ids match whatever their letter case, and those of policies and claims also without
  leading zeros or separators after a letter. Amounts are never converted between currencies, and a
  table without a currency column is taken to be in the currency of the others.

params:
  default_notice_days:          # for a policy that states no notice period
  end_date_is_covered: true     # false where policies end at 00:01 on their expiry date
  earliest_date: 1950-01-01     # systems write earlier dates where they have none
  duplicate_within: 7 days      # losses dated this close together may be one
  items_tolerance: 0.00         # by which the items may miss the claimed amount
  payment_tolerance: 0.00       # by which payments may pass what is payable
  id_noise: '^0+\B|(\pL)[\s./_-]+'   # dropped from ids; 100-1 and 1001 stay apart

  # Words are written in lower case, without punctuation.
  perils: [fire, theft, escape of water, storm, flood, vandalism, vehicle impact, accidental damage,
           lightning, subsidence, earthquake]   # known to be different from each other
  peril_names:                  # other names for them
    burglary: theft
    burst pipe: escape of water
    eow: escape of water
    flooding: flood
    impact by vehicle: vehicle impact
    malicious damage: vandalism
    malicious mischief: vandalism
    water damage: escape of water
    windstorm: storm
    all risk: all risks
    all perils: all risks
    all other perils: all risks
    open perils: all risks

  # Patterns that are looked for in a status, a kind, a method or an account.
  live_policy: ^(a|active|bound|current|expired|in ?force|issued|live|(non ?)?renewed|reinstated)?$
  voided_policy: void|rescind|rescission|ab initio|not taken|\bntu\b   # may never have had cover
  withdrawn_claim: withdrawn|void|cancel|in error|^(closed )?(as )?duplicate
  declined_claim: ^(claim |closed |cover |coverage )*(declined|denied|rejected|repudiated)
  void_payment: void|cancel|stop|reject|denied|fail|return|revers
  not_indemnity: \b(expenses?|fees?|legal|[au]?lae|recovery|salvage|subrogation)\b
  no_account_needed: \b(cheque|check|cash|voucher)\b
  unusable_account: '[*•]|xxx|\de\+\d|^[\D0]*$'   # masked, rounded by a spreadsheet, or a filler
  address_words: {street: st, road: rd, avenue: ave, lane: ln, drive: dr, court: ct, place: pl,
                  square: sq, boulevard: blvd, highway: hwy, terrace: ter, apartment: apt,
                  suite: ste, north: n, south: s, east: e, west: w}   # read as the same

  new_policy_within: 14 days    # a loss this soon after a policy began is a signal
  repeat_within: 30 days        # and so is a second loss from one peril
  slow_report_after: 90 days    # and a report this late, where no notice period is known
  repeat_payment_within: 7 days # and one amount paid twice in less time than this
  new_account_within: 30 days   # and a payment this soon after a change of account

tables:
  claims:
    description: >
      One row a claim. The columns from `policyholder_id` on are for a register that carries its
      policies' terms; the `policies` and `coverages` tables take their place.
    aka: [claims register, claim register, loss run, loss runs, bordereau, claims bordereau, losses]
    key: claim_id
    at_stake: first_supplied(claimed, assessed, paid)
    columns:
      claim_id:
        type: text
        required: true
        aka: &claim_headers [Claim number, Claim no, Claim reference, Claim ref,
                             Claim reference / number, Claim]
      policy_id:
        type: text
        required: true
        placeholders: [TBA, TBC, TBD, N/A, Unknown, UNKNOWN, Various, VARIOUS]
        aka: &policy_headers [Policy number, Policy no, Policy reference, Policy ref,
                              Certificate reference, Certificate number, Policy]
      loss_on:
        type: date
        required: true
        description: The date of loss.
        aka: [Loss date, Date of loss, Date of loss (from), Claim loss date, DOL, Incident date,
              Date of incident, Accident date, Occurrence date, Date of occurrence]
      reported_on:
        type: date
        description: When the insurer was first told.
        aka: [Reported date, Date reported, Report date, Claim reported date, Notification date,
              Date notified, Notified on, FNOL date, Date claim first advised / date claim made,
              Date claim first advised, Date claim made]
      peril:
        type: text
        description: The cause of loss that the claim was filed under.
        aka: [Declared peril, Cause of loss, Loss cause, Cause]
      narrative:
        type: text
        description: The claimant's account of the loss.
        aka: [Loss description, Description of loss, Claim description, Incident description,
              Accident description, Circumstances, Description]
      claimed:
        type: money
        currency: claimed_in
        description: The loss as first claimed, before the deductible.
        aka: [Claimed amount, Amount claimed, Claim amount, Total claim amount, Total claimed]
      assessed:
        type: money
        currency: claimed_in
        description: The loss as the insurer assessed it, before the deductible and the limit.
        aka: [Assessed amount, Amount assessed, Assessed loss, Adjusted loss, Agreed loss]
      indemnity_paid:
        type: money
        currency: claimed_in
        description: Paid to date for the loss itself, without fees and expenses.
        aka: [Paid indemnity, Total paid indemnity, Loss paid, Paid loss]
      previously_paid:
        type: money
        currency: claimed_in
        description: Added to `paid_this_month` where there is no `indemnity_paid`.
        aka: [Previously paid - indemnity]
      paid_this_month: {type: money, currency: claimed_in, aka: [Paid this month - indemnity]}
      total_paid:
        type: money
        currency: claimed_in
        description: Used where those are missing. It may include fees, so too much is uncertain.
        aka: [Paid to date, Paid amount, Amount paid, Paid]
      currency: {type: text, aka: [Original currency, Claim currency, Currency code]}
      status:
        type: text
        description: Matched with `withdrawn_claim` and `declined_claim`. Any other is a live claim.
        aka: [Claim status]
      adjuster_id:
        type: text
        description: The party who handles the claim.
        aka: &adjuster_headers [Adjuster, Handling adjuster, Handler ID, Handler, Claim handler,
                                Claims handler, Examiner, Adjuster name, Claim assigned user name]
      provider_id:
        type: text
        description: The party who repairs or replaces. Blank where there is none.
        aka: [Provider, Repairer ID, Repairer, Contractor ID, Contractor, Vendor ID, Supplier ID]
      claimant:
        type: text
        description: Who claims, where one policy has several claimants.
        aka: [Claimant ID, Claimant name]
      location:
        type: text
        description: The premises or object, where one policy insures several.
        aka: [Location ID, Location number, Loss location, Location of loss address, Risk address]
      policyholder_id:
        type: text
        aka: &holder_headers [Holder ID, Insured ID, Customer ID, Policyholder, Insured,
                              Insured name, Named insured, Insured full name or company name]
      policy_starts_on:
        type: date
        aka: [Policy start date, Policy start, Policy effective date, Risk inception date,
              Policy inception date, Inception date, Effective date]
      policy_ends_on:
        type: date
        aka: [Policy end date, Policy end, Policy expiration date, Risk expiry date,
              Policy expiry date, Expiry date, Expiration date]
      policy_cancelled_on:
        type: date
        aka: [Policy cancellation date, Cancellation date, Cancelled on]
      policy_status: text
      notice_days:
        type: integer
        aka: &notice_headers [Notice period days, Notice period, Reporting window days]
      limit:
        type: money
        currency: claimed_in
        aka: &limit_headers [Coverage limit, Limit amount, Limit of indemnity, Policy limit,
                             Sum insured, Sums insured amount]
      deductible:
        type: money
        currency: claimed_in
        aka: &deductible_headers [Deductible amount, Policy deductible, Excess, Excess amount,
                                  Policy excess, Deductible or excess amount]
    links:
      term: {to: policies, by: [policy_code, term_starts_on], on: [policy_code, starts_on]}
      holder: {to: parties, by: holder_code, on: code}
      provider: {to: parties, by: provider_code, on: code}
      adjuster: {to: parties, by: adjuster_code, on: code}
    let:
      claim_code: replace(upper(claim_id), id_noise, "${1}")
      policy_code: replace(upper(policy_id), id_noise, "${1}")
      holder_code: upper(first_supplied(term.policyholder_id, policyholder_id, claimant))
      provider_code: upper(provider_id)
      adjuster_code: upper(adjuster_id)
      claimed_in: upper(first_supplied(currency, term.currency, ""))
      state: normalize(otherwise(first_supplied(status, ""), ""))
      is_withdrawn: matches(state, withdrawn_claim)

      # The term that had last begun by the date of loss, else the first.
      first_starts_on: min(p.starts_on for p in policies where same(policy_code))
      latest_starts_on: >
        max(p.starts_on for p in policies where same(policy_code) and p.starts_on <= loss_on)
      term_starts_on: otherwise(latest_starts_on, first_starts_on)
      stated_start: first_supplied(term.starts_on, policy_starts_on)
      stated_end: first_supplied(term.ends_on, policy_ends_on)
      period_start: >
        if stated_start < earliest_date
        then doubt("the policy's start date is too early to be real") else stated_start
      period_end: >
        if stated_end < earliest_date
        then doubt("the policy's end date is too early to be real") else stated_end
      # An earlier row that spans the loss may be the term, and the later one an endorsement.
      earlier_ends_on: >
        max(p.ends_on for p in policies where same(policy_code) and p.starts_on < term_starts_on)
      terms_overlap: otherwise(earlier_ends_on, loss_on) > loss_on
      in_period: >
        loss_on >= period_start
        and ((if end_date_is_covered then loss_on <= period_end else loss_on < period_end)
             or first_supplied(
               if not terms_overlap then false
               else doubt("an earlier row of the policy spans the loss, and may be its term"),
               false))

      cancellation: first_supplied(term.cancelled_on, policy_cancelled_on)
      is_cancelled: cancellation is present and cancellation >= earliest_date
      has_lapsed: term.lapsed_on is present and term.lapsed_on >= earliest_date
      reinstatement: first_supplied(term.reinstated_on, blank)
      was_cancelled: >
        is_cancelled and cancellation <= loss_on
        and not (reinstatement is present and reinstatement >= cancellation
                 and reinstatement <= loss_on)
      term_had_lapsed: >
        has_lapsed and term.lapsed_on <= loss_on
        and not (reinstatement is present and reinstatement >= term.lapsed_on
                 and reinstatement <= loss_on)
      lapse: >
        last(l in lapses where same(policy_code) and l.lapsed_on <= loss_on order by l.lapsed_on)
      in_listed_lapse: >
        lapse is present
        and (if lapse.restored_on is present then loss_on < lapse.restored_on
             else lapse.lapsed_on >= first_supplied(period_start, lapse.lapsed_on)
                  or doubt("a renewal may have ended the open lapse of an earlier term"))
      end_is_dated: >
        first_supplied(is_cancelled, false) or first_supplied(has_lapsed, false)
        or first_supplied(any(l in lapses where same(policy_code) and l.restored_on is blank),
                          false)
      standing: normalize(otherwise(first_supplied(term.status, policy_status), ""))
      may_have_ended: >
        if matches(standing, voided_policy)
        then doubt("the policy's status says that it was voided, perhaps from its start")
        else not (matches(standing, live_policy) or end_is_dated)
             and doubt("the policy's status is not a live one, and no date says when cover ended")
      out_of_force: >
        first_supplied(was_cancelled, term_had_lapsed, in_listed_lapse, may_have_ended)
        or first_supplied(term_had_lapsed, false) or first_supplied(in_listed_lapse, false)
        or first_supplied(may_have_ended, false)
      notice: >
        otherwise(first_supplied(term.notice_days, notice_days, default_notice_days),
                  first_supplied(default_notice_days, blank))

      cause: >
        if normalize(peril) in peril_names then peril_names[normalize(peril)] else normalize(peril)
      cover_name: >
        if any(c in coverages where same(policy_code, cause)) then cause else "all risks"
      cover: >
        last(c in coverages
             where same(policy_code) and c.cause = cover_name and c.first_day <= loss_on
             order by c.first_day)
      has_cover: cover is present and loss_on <= cover.last_day and not cover.is_excluded
      schedule_is_clear: >
        cover is present
        or (any(c in coverages where same(policy_code) and c.names_a_peril)
            and (cause in perils or any(c in coverages where same(cause)))
            and not any(c in coverages
                        where same(policy_code) and not c.names_a_peril
                        and contains(c.cause, cause)))
      is_covered: >
        if has_cover then true
        else not schedule_is_clear
             and doubt("the policy's coverages are missing, or may name this peril in other words")
      terms_in: upper(first_supplied(cover.currency, term.currency, claimed_in))
      stated_limit: >
        first_supplied(in_currency(number(first_supplied(cover.limit, term.limit)), terms_in),
                       limit)
      cover_limit: >
        if stated_limit = 0 then doubt("the limit is 0, which may mean that none was recorded")
        else stated_limit
      cover_deductible: >
        first_supplied(in_currency(number(first_supplied(cover.deductible, term.deductible)),
                                   terms_in), deductible)
      loss_value: first_supplied(assessed, claimed)
      is_assessed: first_supplied(assessed is present or true, false)

      loss_paid: >
        first_supplied(otherwise(indemnity_paid, 0),
                       otherwise(previously_paid, 0) + otherwise(paid_this_month, 0))
      paid: first_supplied(loss_paid, otherwise(total_paid, 0))
      may_be_fees: >
        first_supplied(loss_paid is present and false,
                       doubt("only a total paid is given, which may include fees"))
      net_loss: max(loss_value - first_supplied(cover_deductible, 0), 0)
      paid_within_loss: >
        paid - payment_tolerance <= loss_value and paid - payment_tolerance <= net_loss
        or (not is_assessed
            and doubt("no assessed loss is given, and more than was claimed may have been agreed"))
      most_payable: first_supplied(min(net_loss, cover_limit), cover_limit, net_loss)

      has_items: any(i in claim_items where same(claim_code))
      items_total: sum(i.line_total for i in claim_items where same(claim_code))
      item_list: >
        join(list(i.description for i in claim_items where same(claim_code)
                  order by first_supplied(i.line, 0), i.description), "; ")

      # Claims are taken in the order of their reports, and then of their ids.
      filing: concat(text(first_supplied(reported_on, loss_on)), upper(claim_id))
      kind_of_loss: first_supplied(cause, "")
      # Sorted, since a surname may come first or last.
      names: >
        unique(words(normalize(concat(otherwise(first_supplied(claimant, ""), ""), " ",
                                      otherwise(first_supplied(policyholder_id, ""), "")))))
      site: normalize(otherwise(first_supplied(location, ""), ""))
      subject: concat(join(names, " "), "/", site)
      gaps: concat(text(length(names) = 0), text(site = ""))
      size: number(otherwise(first_supplied(claimed, assessed, paid, 0), 0))
      first_that_day: >
        min(o.filing for o in claims
            where same(policy_code, kind_of_loss, subject, loss_on) and not o.is_withdrawn)
      first_at_amount: >
        min(o.filing for o in claims
            where same(policy_code, kind_of_loss, subject, claimed) and not o.is_withdrawn
            and abs(o.loss_on - loss_on) <= duplicate_within)
      first_nearby: >
        min(o.filing for o in claims
            where same(policy_code, kind_of_loss, subject) and not o.is_withdrawn
            and abs(o.loss_on - loss_on) <= duplicate_within)
      has_neighbour: >
        any(o in other claims
            where same(policy_code) and not o.is_withdrawn
            and abs(o.loss_on - loss_on) <= duplicate_within)
      repeats_day: kind_of_loss != "" and first_that_day < filing
      repeats_amount: >
        first_nearby < filing and first_supplied(claimed > 0 and first_at_amount < filing, false)
      may_repeat: >
        first_nearby < filing
        or any(o in other claims where same(claim_code, subject, kind_of_loss, size))
        or any(o in claims where same(policy_code, kind_of_loss, loss_on) and o.gaps != gaps)
        or (size > 0
            and any(o in claims where same(policy_code, site, loss_on, size)
                    and not o.is_withdrawn and o.filing < filing))
        or first_supplied(any(o in claims where same(policy_code, loss_on) and o.peril is blank),
                          false)
      is_duplicate: >
        has_neighbour
        and (repeats_day or repeats_amount
             or (if not may_repeat then false
                 else doubt("a claim on this policy, close in date, may be for the same loss")))

      # A detail that no adjuster has on file is not compared for them.
      shares_account: >
        provider.account_code = holder.account_code
        or first_supplied(provider.account_code = adjuster.account_code
                          and any(o in claims
                                  where o.adjuster is present and o.adjuster.account is present),
                          false)
      shares_phone: >
        ends_with(provider.dialled, holder.dialled) or ends_with(holder.dialled, provider.dialled)
        or first_supplied((ends_with(provider.dialled, adjuster.dialled)
                           or ends_with(adjuster.dialled, provider.dialled))
                          and any(o in claims
                                  where o.adjuster is present and o.adjuster.phone is present),
                          false)
      at_holders: >
        (contains(provider.place, holder.place) or contains(holder.place, provider.place))
        and first_supplied(provider.area = holder.area, true)
        and (if provider.place = holder.place then true
             else doubt("the provider's address may be the policyholder's, written another way"))
      at_adjusters: >
        (contains(provider.place, adjuster.place) or contains(adjuster.place, provider.place))
        and first_supplied(provider.area = adjuster.area, true)
        and (if provider.place = adjuster.place then true
             else doubt("the provider's address may be the adjuster's, written another way"))
        and any(o in claims where o.adjuster is present and o.adjuster.address is present)
      shares_address: at_holders or first_supplied(at_adjusters, false)

      is_refused: is_withdrawn or matches(state, declined_claim)

  payments:
    description: >
      One row a payment on a claim; several may settle one. Refunds and reversals are negative.
    aka: [claim payments, claims payments, settlements, disbursements, checks, cheques]
    key: payment_id
    columns:
      payment_id:
        type: text
        aka: [Payment number, Payment no, Payment reference, Payment ref, Transaction ID,
              Transaction number, Check number, Cheque number]
      claim_id: {type: text, required: true, aka: *claim_headers}
      paid_on:
        type: date
        required: true
        aka: [Payment date, Paid date, Date paid, Issue date, Check date, Cheque date,
              Transaction date, Transaction booking date]
      amount:
        type: money
        currency: paid_in
        required: true
        aka: [Payment amount, Paid amount, Amount paid, Check amount, Cheque amount,
              Transaction amount]
      currency: {type: text, aka: [Payment currency, Settlement currency, Currency code]}
      payee_id:
        type: text
        description: The party who was paid. A name can confirm the right payee, but no wrong one.
        aka: [Payee, Payee number, Paid to, Pay to, Payee name]
      account:
        type: text
        sensitive: true
        description: The bank account that was paid.
        aka: [Payee account, Payee IBAN, Paid to account, Bank account, Bank account number, IBAN,
              Account number]
      approver_id:
        type: text
        description: The party who approved the payment.
        aka: [Approved by, Approver, Authorised by, Authorized by, Approver name]
      adjuster_id:
        type: text
        description: Who handled the claim at the time. By default, the claim's adjuster.
        aka: *adjuster_headers
      kind:
        type: text
        description: >
          Those that match `not_indemnity`, such as fees and recoveries, do not count against the
          cover and may go to others. Any other is indemnity.
        aka: [Cost type, Payment type, Transaction type]
      method:
        type: text
        description: Those that match `no_account_needed` may leave the account blank.
        aka: [Payment method]
      status:
        type: text
        description: Those that match `void_payment` are not checked or counted.
        aka: [Payment status, Transaction status, Check status]
    links:
      claim: {to: claims, by: claim_code, on: claim_code}
      payee: {to: parties, by: payee_code, on: code}
      approver: {to: parties, by: approver_code, on: code}
      handler: {to: parties, by: handler_code, on: code}
    let:
      claim_code: replace(upper(claim_id), id_noise, "${1}")
      payee_code: upper(payee_id)
      recipient: first_supplied(payee_code, "")
      approver_code: upper(approver_id)
      handler_code: upper(first_supplied(adjuster_id, claim.adjuster_id))
      paid_in: upper(first_supplied(currency, claim.claimed_in, ""))
      is_void: matches(lower(otherwise(first_supplied(status, ""), "")), void_payment)
      is_indemnity: not matches(normalize(otherwise(first_supplied(kind, ""), "")), not_indemnity)
      goes_out: not is_void and number(amount) > 0
      settles: goes_out and is_indemnity

      # The entry that offsets a void payment gives nothing back.
      is_refund: >
        is_indemnity and number(amount) < 0
        and (not is_void or first_supplied(starts_with(lower(status), "revers"), false))
        and not any(o in payments
                    where same(claim_code) and number(o.amount) = -number(amount) and o.is_void)
      turn: concat(text(paid_on), otherwise(first_supplied(payment_id, ""), ""))
      paid_so_far: >
        sum(o.amount for o in payments where same(claim_code) and o.settles and o.turn <= turn)
        + sum(o.amount for o in payments where same(claim_code) and o.is_refund)
      claim_total: >
        sum(o.amount for o in payments where same(claim_code) and (o.settles or o.is_refund))
      counted: paid_so_far - payment_tolerance
      payable: min(max(claim.loss_value - claim.cover_deductible, 0), claim.cover_limit)
      may_be_agreed: >
        not claim.is_assessed
        and counted > claim.loss_value - first_supplied(claim.cover_deductible, 0)

      is_entitled: >
        payee_code = claim.holder_code
        or payee_code = first_supplied(upper(otherwise(claim.provider_id, "")),
                                       doubt("the payee may be a provider, as none is named"))
        or first_supplied(payee_code = upper(otherwise(claim.term.loss_payee_id, "")), false)
        or first_supplied(normalize(payee_id) = normalize(otherwise(claim.holder.name, "")), false)
      # Names are spelt in many ways, so only ids can show that two parties differ.
      parties_are_ids: >
        first_supplied(payee is present and claim.holder is present, false)
        or (matches(payee_code, "^\S*\d\S*$") and matches(claim.holder_code, "^\S*\d\S*$"))
      paid_to_claimant: first_supplied(payee_code = upper(otherwise(claim.claimant, "")), false)

      account_code: >
        if matches(lower(account), unusable_account)
        then doubt("the account that was paid is masked, rounded or a filler")
        else replace(upper(account), "[^A-Z0-9]", "")
      # Not as a match key, which would pass over a masked account.
      to_former_account: >
        first_supplied(not all(f.account_code != account_code for f in former_accounts
                               where f.code = payee_code and f.used_until >= paid_on), false)

      # A user name, an address and a full name may differ and still be one person's.
      staff_are_comparable: >
        first_supplied(approver is present and handler is present, false)
        or all(contains(approver_code, mark) = contains(handler_code, mark)
               for mark in [" ", "@", ","])
           and matches(approver_code, "\d") = matches(handler_code, "\d")
           and not may_be_one_name
      may_be_one_name: >
        matches(approver_code, "^\D+ \D+$")
        and any(w in extract_all(approver_code, "\pL{2,}")
                where w in extract_all(handler_code, "\pL{2,}"))

  policies:
    description: >
      One row a policy term. Renewals may share a policy's id, and a claim falls under the term
      that had last begun by its date of loss.
    aka: [policy register, policy list, policy terms, risk bordereau]
    columns:
      policy_id: {type: text, required: true, aka: *policy_headers}
      policyholder_id:
        type: text
        description: The insured party.
        aka: *holder_headers
      loss_payee_id:
        type: text
        description: A lender or other party that the policy names to be paid.
        aka: [Loss payee, Mortgagee ID, Mortgagee]
      starts_on:
        type: date
        required: true
        description: The first day of cover.
        aka: [Start date, Policy start date, Policy start, Period start, Effective date,
              Policy effective date, Effective from, Inception date, Risk inception date]
      ends_on:
        type: date
        required: true
        description: The last day of cover; see `end_date_is_covered`.
        aka: [End date, Policy end date, Policy end, Period end, Expiration date,
              Policy expiration date, Effective to, Expiry date, Risk expiry date]
      cancelled_on:
        type: date
        description: The first day without cover. Blank unless the policy was cancelled.
        aka: [Cancellation effective date, Cancellation date, Cancelled date, Canceled on,
              Cancel date, Termination date]
      lapsed_on:
        type: date
        description: The first day of a lapse. The `lapses` table can hold several.
        aka: &lapse_headers [Lapse date, Lapsed date, Lapsed from, Lapse start]
      reinstated_on:
        type: date
        description: The first day with cover again, after that lapse or cancellation.
        aka: &reinstatement_headers [Reinstatement date, Reinstated date]
      status:
        type: text
        description: >
          One that is not a `live_policy` needs the date on which cover ended, or its claims are
          uncertain. Those of a `voided_policy` are uncertain before that date too.
        aka: [Policy status]
      notice_days:
        type: integer
        description: The calendar days after a loss within which it must be reported.
        aka: *notice_headers
      limit:
        type: money
        description: With `deductible`, for every peril where `coverages` states none.
        aka: *limit_headers
      deductible: {type: money, aka: *deductible_headers}
      currency: {type: text, aka: [Policy currency, Original currency, Currency code]}
    let:
      policy_code: replace(upper(policy_id), id_noise, "${1}")

  lapses:
    description: One row for each time that a policy's cover stopped, as for an unpaid premium.
    aka: [policy lapses, lapse history]
    columns:
      policy_id: {type: text, required: true, aka: *policy_headers}
      lapsed_on:
        type: date
        required: true
        description: The first day without cover.
        aka: *lapse_headers
      reinstated_on:
        type: date
        description: The first day with cover again. Blank while the lapse lasts.
        aka: *reinstatement_headers
    let:
      policy_code: replace(upper(policy_id), id_noise, "${1}")
      restored_on: first_supplied(reinstated_on, blank)

  coverages:
    description: >
      One row for each peril that a policy covers, and another for each change to its terms. A row
      for `all risks` covers the perils that have no row of their own.
    aka: [coverage, covers, policy coverages, schedule]
    columns:
      policy_id: {type: text, required: true, aka: *policy_headers}
      peril:
        type: text
        required: true
        aka: [Covered peril, Cause of loss, Coverage, Coverage name, Coverage type, Cover]
      limit:
        type: money
        currency: stated_in
        description: The most that is paid for one loss, after the deductible.
        aka: *limit_headers
      deductible:
        type: money
        currency: stated_in
        description: The part of each loss that the policyholder bears. Write 0 for none.
        aka: *deductible_headers
      currency: {type: text, aka: [Currency code]}
      starts_on:
        type: date
        description: The first day of these terms. Blank for the start of the policy.
        aka: [Start date, Effective date, Effective from]
      ends_on:
        type: date
        description: Their last day. Blank if they last until the next row, or the policy's end.
        aka: [End date, Expiration date, Expiry date, Effective to]
      excluded:
        type: boolean
        description: True for a peril that is listed only to exclude it.
        aka: [Is excluded]
    let:
      policy_code: replace(upper(policy_id), id_noise, "${1}")
      stated_in: first_supplied(currency, "")
      cause: >
        if normalize(peril) in peril_names then peril_names[normalize(peril)] else normalize(peril)
      names_a_peril: cause in perils or any(o in claims where same(cause))
      first_day: otherwise(first_supplied(starts_on, blank), 0001-01-01)
      last_day: otherwise(first_supplied(ends_on, blank), 9999-12-31)
      is_excluded: otherwise(first_supplied(excluded, false), false)

  claim_items:
    description: One row for each thing or piece of work that is claimed, in the claim's currency.
    aka: [items, claim lines, claimed items, line items]
    columns:
      claim_id: {type: text, required: true, aka: *claim_headers}
      line:
        type: integer
        description: The item's place in its claim.
        aka: [Line number, Line no, Item number, Item no]
      description: {type: text, required: true, aka: [Item description, Item, Item name]}
      amount:
        type: money
        description: The line's total, with any tax. Without it, quantity times unit price is used.
        aka: [Line total, Line amount, Item amount, Claimed amount, Amount claimed, Total]
      quantity: {type: number, aka: [Qty]}
      unit_price: {type: money, aka: [Unit cost]}
    let:
      claim_code: replace(upper(claim_id), id_noise, "${1}")
      line_total: first_supplied(amount, quantity * unit_price)

  parties:
    description: >
      Policyholders, providers and adjusters, under ids that no two of them share. A detail that is
      blank, masked or a placeholder cannot be compared.
    aka: [contacts, people, payees]
    key: party_id
    columns:
      party_id: {type: text, required: true, aka: [Party number, Contact ID, Party]}
      name: {type: text, aka: [Party name, Full name, Contact name]}
      account:
        type: text
        sensitive: true
        description: The bank account on file now.
        aka: &account_headers [Bank account, Bank account number, IBAN, Account number]
      address: {type: text, sensitive: true, aka: [Street address, Address line 1, Street]}
      postcode: {type: text, sensitive: true, aka: [Postal code, ZIP, ZIP code]}
      phone: {type: text, sensitive: true, aka: [Phone number, Telephone, Tel, Mobile]}
    let:
      code: upper(party_id)
      account_code: >
        if matches(lower(account), unusable_account)
        then doubt("a party's account on file is masked, rounded or a filler")
        else replace(upper(account), "[^A-Z0-9]", "")
      # Spaces at both ends keep number 2 from being found in number 12.
      place: >
        if matches(normalize(address), "^(n a|not \w+|\w*)$")
        then doubt("a party's address is a single word or a filler")
        else concat(" ", replace_words(normalize(address), address_words), " ")
      area: replace(upper(postcode), "\s|-\d{4}$", "")
      # Without an extension or a trunk zero, a national number ends its international form.
      digits: replace(replace(lower(phone), "\(0\)|(x|ext)\D*\d+$|\D", ""), "^0+", "")
      dialled: >
        if length(digits) < 7 or matches(digits, "^9+$")
        then doubt("a party's phone number is too short or a filler") else digits

  former_accounts:
    description: Bank accounts that parties had on file before, so that older payments pass.
    aka: [account history, bank account history, previous accounts]
    columns:
      party_id: {type: text, required: true, aka: [Party number, Contact ID, Party]}
      account: {type: text, sensitive: true, required: true, aka: *account_headers}
      used_until:
        type: date
        required: true
        description: The last day on which it was on file.
        aka: [Valid to, Valid until, End date]
    let:
      code: upper(party_id)
      account_code: >
        if matches(lower(account), unusable_account)
        then doubt("a former account of the payee is masked, rounded or a filler")
        else replace(upper(account), "[^A-Z0-9]", "")

assertions:
  dates_possible:
    for: claims
    description: The date of loss is a real one, and is not after the report.
    assert: loss_on >= earliest_date and first_supplied(reported_on >= loss_on, true)
    message: >
      The date of loss, {loss_on}, is {if loss_on < earliest_date then "a placeholder or a mistake"
                                       else concat("after the report of ", text(reported_on))}

  loss_in_period:
    for: claims
    description: The loss falls within a term of the policy, first and last days included.
    assert: in_period
    optional: true
    severity: high
    message: >
      The loss of {loss_on} is outside policy {policy_id}, which runs from {period_start} to
      {period_end}

  policy_in_force:
    for: claims
    description: On the date of loss the policy was not cancelled or lapsed.
    assert: not out_of_force
    optional: true
    severity: high
    message: "Policy {policy_id} was cancelled or had lapsed on the date of loss, {loss_on}"

  peril_covered:
    for: claims
    description: >
      The policy covered the declared peril on the date of loss. It is uncertain for a policy
      without coverages, and where they and the claim seem to name perils differently.
    assert: is_covered
    optional: true
    severity: high
    message: "Policy {policy_id} did not cover {peril} on {loss_on}"

  within_limit:
    for: claims
    description: The claimed amount, less the deductible, is within the limit.
    assert: >
      claimed <= cover_limit
      or claimed - first_supplied(cover_deductible,
                                  doubt("the claim is above the limit, and no deductible is given"))
         <= cover_limit
    optional: true
    message: >
      {claimed} less the deductible of {cover_deductible} is above the limit of {cover_limit}
    at_stake: claimed - cover_deductible - cover_limit

  reported_in_time:
    for: claims
    description: The loss was reported by the last day of the notice period.
    assert: days(reported_on - loss_on) <= notice
    optional: true
    message: >
      The loss of {loss_on} was reported after {days(reported_on - loss_on)} days; the policy
      allows {notice}

  not_duplicate:
    for: claims
    description: >
      No claim reported earlier has the same policy, peril, insured, claimant and location, with the
      same date of loss or with the same amount and a date close by. A close date alone is
      uncertain, as are the same day and amount under another peril or name, and a row that is
      listed twice. Withdrawn claims do not count.
    when: not is_withdrawn
    assert: not is_duplicate
    severity: high
    message: >
      The loss of {loss_on} on policy {policy_id} was already claimed as
      {replace(if repeats_day then first_that_day else first_at_amount, "^.{10}", "")}

  items_add_up:
    for: claims
    description: The items sum to the claimed amount. It is uncertain for a claim without items.
    assert: >
      if has_items then abs(claimed - items_total) <= items_tolerance
      else doubt("no items are listed for the claim")
    optional: true
    message: "{claimed} is claimed, but the items come to {items_total}"
    at_stake: abs(claimed - items_total)

  provider_independent:
    for: claims
    description: >
      The provider shares no bank account, address or phone with the policyholder or the adjuster.
    when: provider_id is present
    assert: >
      not (first_supplied(shares_account, shares_address, shares_phone)
           or first_supplied(shares_address, false) or first_supplied(shares_phone, false))
    optional: true
    severity: critical
    message: >
      Provider {provider_id} shares a bank account, address or phone with the policyholder or the
      adjuster

  indemnity_within_cover:
    for: claims
    description: >
      What the register shows as paid is within the limit, and within the assessed loss less the
      deductible. Without an `assessed` column, more than the claimed amount less the deductible is
      uncertain. So is a negative total.
    when: paid != 0
    assert: >
      (if paid > 0 then true
       else doubt("the total paid is negative, which may be a recovery or a wrong sign"))
      and (first_supplied(paid - payment_tolerance <= cover_limit, paid_within_loss)
           and first_supplied(paid_within_loss, true) or may_be_fees)
    optional: true
    severity: high
    message: "{paid} has been paid on claim {claim_id}, above the {most_payable} that is payable"
    at_stake: max(paid - most_payable, 0)

  refused_claim_unpaid:
    for: claims
    description: The register shows no indemnity paid on a claim that was declined or withdrawn.
    # Without a status column, the rule is left out instead of passed.
    when: if status is blank then false else is_refused
    assert: >
      paid = 0 or may_be_fees
      or (if paid >= 0 then false
          else doubt("the total paid is negative, which may be a recovery or a wrong sign"))
    optional: true
    severity: high
    message: "{paid} has been paid on claim {claim_id}, whose status is {status}"
    at_stake: paid

  narrative_matches_peril:
    for: claims
    description: The narrative describes the declared peril.
    assert: "ask narrative_matches_peril@1(narrative: narrative, peril: peril)"
    optional: true
    severity: high
    message: 'The claim is filed under {peril}, but says "{narrative}"'

  items_fit_loss:
    for: claims
    description: The loss as described could account for every item.
    assert: >
      ask items_consistent@1(narrative: narrative,
                             items: if has_items then item_list
                                    else doubt("no items are listed for the claim"))
    optional: true
    message: 'Not all of "{item_list}" could follow from "{narrative}"'

  within_payable:
    for: payments
    description: >
      With the claim's earlier payments, and net of its refunds, the payment is within the assessed
      loss less the deductible, and within the limit. Without an `assessed` column, payments within
      the claimed amount pass, and those above it are uncertain. So is a refund of more than was
      paid, since the file may begin later or write payments as negative.
    when: settles or is_refund
    # Each bound stands alone, so that it decides where another is unknown.
    assert: >
      if is_refund
      then if claim_total >= 0 then true
           else doubt("refunds exceed payments, which may be missing or written as negative")
      else if may_be_agreed
      then first_supplied(counted <= claim.cover_limit, true)
           and doubt("no assessed loss is given, and more than was claimed may have been agreed")
      else counted <= claim.cover_limit and counted <= claim.loss_value
           and counted <= max(claim.loss_value - claim.cover_deductible, 0)
    optional: true
    severity: high
    message: >
      This brings claim {claim_id} to {paid_so_far}, above the
      {first_supplied(payable, claim.cover_limit, claim.loss_value)} that is payable
    at_stake: >
      min(amount, paid_so_far - first_supplied(payable, claim.cover_limit, claim.loss_value))

  claim_payable:
    for: payments
    description: >
      The claim that is paid was covered, is no duplicate, and was not declined or withdrawn.
    when: settles
    assert: >
      not claim.is_refused and not claim.is_duplicate and first_supplied(claim.in_period, true)
      and first_supplied(not claim.out_of_force, true) and first_supplied(claim.is_covered, true)
    optional: true
    severity: high
    message: >
      {amount} was paid on claim {claim_id}, which
      {if claim.is_refused then concat("is ", claim.state) else "has no cover or is a duplicate"}

  payee_entitled:
    for: payments
    description: >
      The payee is the policyholder, the claim's provider or the policy's loss payee. Another
      claimant is uncertain.
    when: settles
    assert: >
      if is_entitled then true
      else if paid_to_claimant then doubt("the payee is the claimant, but not the policyholder")
      else not parties_are_ids
           and doubt("the payee or the policyholder is given by name, and may be spelt differently")
    optional: true
    severity: critical
    message: >
      {amount} went to {payee_id}, who is neither the policyholder ({claim.holder_code}) nor the
      provider on claim {claim_id}

  account_on_file:
    for: payments
    description: >
      The account is the payee's on file, or was so on the day, whatever its spacing and case. One
      that only ends like it, as a national number ends an IBAN, is uncertain.
    when: >
      goes_out
      and not (account is blank
               and first_supplied(matches(lower(method), no_account_needed), false))
    assert: >
      if account_code = payee.account_code or to_former_account then true
      else (ends_with(account_code, payee.account_code)
            or ends_with(payee.account_code, account_code))
           and doubt("the account only ends like the one on file, and may be another form of it")
    optional: true
    severity: critical
    message: "{amount} went to an account that is not on file for {payee_id}"

  approved_by_another:
    for: payments
    description: >
      The approver is not the adjuster who handles the claim. Names that share a word, or are
      written in different forms, are uncertain.
    when: goes_out
    assert: >
      normalize(approver_code) != normalize(handler_code)
      and (if staff_are_comparable then true
           else doubt("the approver and the adjuster may be one person, written in two ways"))
    optional: true
    severity: high
    message: "{approver_id} approved {amount} on claim {claim_id}, and also handles it"

signals:
  loss_on_new_policy:
    for: claims
    description: The loss came within days of the policy's first start.
    flag: >
      loss_on >= first_supplied(first_starts_on, policy_starts_on)
      and loss_on <= first_supplied(first_starts_on, policy_starts_on) + new_policy_within
    group_by: [policy_id]
    message: >
      Older than the cover? The loss of {loss_on} came
      {days(loss_on - first_supplied(first_starts_on, policy_starts_on))} days into policy
      {policy_id}

  repeat_loss:
    for: claims
    description: The policy had another loss from that peril shortly before.
    flag: >
      any(o in claims
          where same(policy_code, cause) and not o.is_withdrawn
          and o.loss_on < loss_on - duplicate_within and o.loss_on >= loss_on - repeat_within)
    group_by: [policy_id]
    message: >
      One loss or two? Policy {policy_id} had another {peril} claim shortly before {loss_on}

  slow_report:
    for: claims
    description: The report came months after the loss, and no notice period is known.
    flag: first_supplied(notice is blank, true) and reported_on - loss_on > slow_report_after
    message: "Why so late? The loss of {loss_on} was reported on {reported_on}"

  repeat_payment:
    for: payments
    description: The claim had another payment of that amount to that payee within days.
    flag: >
      goes_out
      and any(o in other payments
              where same(claim_code, amount, recipient) and o.goes_out
              and o.paid_on <= paid_on and o.paid_on > paid_on - repeat_payment_within)
    group_by: [claim_id]
    message: "Paid twice? Claim {claim_id} had another payment of {amount} by {paid_on}"

  new_account:
    for: payments
    description: The payee's account was changed shortly before the payment.
    flag: >
      goes_out
      and any(f in former_accounts
              where f.code = payee_code and f.used_until < paid_on
              and f.used_until >= paid_on - new_account_within)
    group_by: [payee_id]
    message: >
      Was the change confirmed? {payee_id} was paid {amount} just after a change of account

tests:
  a register alone is checked against the terms that it carries:
    rows:
      claims:
        - &entry {claim_id: C1, policy_id: P1, loss_on: 2026-01-01, reported_on: 2026-01-31,
                  policy_starts_on: 2026-01-01, policy_ends_on: 2026-12-31, policy_cancelled_on: ,
                  policy_status: Active, notice_days: 30, claimed: 1100, limit: 1000,
                  deductible: 100,
                  indemnity_paid: 1000}
        - {<<: *entry, policy_id: P2, loss_on: 2025-12-31, claimed: 1100.01,
           indemnity_paid: 1000.01}
        - {<<: *entry, policy_id: P3, loss_on: 2026-12-31, reported_on: 2026-12-31, deductible: ,
           claimed: 1000, policy_cancelled_on: 2026-12-31, indemnity_paid: }
        - {<<: *entry, policy_id: P4, loss_on: 2027-01-01, policy_status: Lapsed, deductible: ,
           notice_days: , limit: 1050}
        - {<<: *entry, policy_id: P5, policy_ends_on: , policy_cancelled_on: 2026-01-02,
           policy_status: Cancelled, limit: }
    expect:
      dates_possible: [true, true, true, false, true]
      loss_in_period: [true, false, true, false, uncertain]
      policy_in_force: [true, true, false, uncertain, true]
      reported_in_time: [true, false, true, uncertain (blank), true]
      within_limit: [true, false, true, uncertain, uncertain]
      indemnity_within_cover: [true, false, not_applicable, uncertain, uncertain]
      peril_covered: [not_run, not_run, not_run, not_run, not_run]
      loss_on_new_policy: [true, false, false, false, true]

  three columns are enough, and a placeholder is no date:
    rows:
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 1950-01-01}
        - {claim_id: C2, policy_id: P2, loss_on: 1949-12-31}
        - {claim_id: C3, policy_id: P3, loss_on: }
    verdicts:
      claims: [true, false, uncertain]
    expect:
      dates_possible: [true, false, uncertain]
      policy_in_force: [not_run, not_run, not_run]

  params stand in for what a register lacks:
    params: {default_notice_days: 10, end_date_is_covered: false}
    rows:
      claims:
        - &short {claim_id: C1, policy_id: P1, loss_on: 2026-12-30, reported_on: 2027-01-09,
                  policy_starts_on: 2026-12-16, policy_ends_on: 2026-12-31, claimed: 1000.01,
                  limit: 1000, notice_days: }
        - {<<: *short, policy_id: P2, loss_on: 2026-12-31, reported_on: 2027-01-11, claimed: 1000}
    expect:
      loss_in_period: [true, false]
      reported_in_time: [true, false]
      within_limit: [uncertain (doubted), true]
      loss_on_new_policy: [true, false]

  a slow report is a signal where no notice period is known:
    rows:
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 2026-01-01, reported_on: 2026-04-01}
        - {claim_id: C2, policy_id: P2, loss_on: 2026-01-01, reported_on: 2026-04-02}
        - {claim_id: C3, policy_id: P3, loss_on: 2026-01-01, reported_on: 2026-04-02,
           notice_days: 99}
    expect:
      slow_report: [false, true, false]

  a register's indemnity is within the assessed loss less the deductible:
    params: {payment_tolerance: 1.00}
    rows:
      claims:
        - &settled {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, assessed: 600, limit: 1000,
                    deductible: 100, indemnity_paid: 501}
        - {<<: *settled, indemnity_paid: 501.01}
        - {<<: *settled, indemnity_paid: 1001, assessed: 5000}
        - {<<: *settled, indemnity_paid: 0, assessed: }
        - {<<: *settled, indemnity_paid: 1, assessed: 50}
        - {<<: *settled, indemnity_paid: 1.01, assessed: 50}
        - {<<: *settled, indemnity_paid: 601, deductible: 0}
    expect:
      indemnity_within_cover: [true, false, true, true, true, false, true]

  a bordereau pays nothing on a refused claim, and adds this month to the earlier ones:
    rows:
      claims:
        - &line {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, status: Closed, limit: 1000,
                 previously_paid: 1000, paid_this_month: }
        - {<<: *line, paid_this_month: 0.01}
        - {<<: *line, status: Claim denied}
        - {<<: *line, status: Closed - Duplicate, previously_paid: , paid_this_month: 0.01}
        - {<<: *line, status: Declined, paid_this_month: -1000}
        - {<<: *line, status: Declined, previously_paid: -0.01}
        - {<<: *line, status: Partly declined, limit: 0}
    expect:
      indemnity_within_cover: [true, false, true, true, not_applicable, uncertain, uncertain]
      refused_claim_unpaid: [not_applicable, not_applicable, false, false, true, uncertain,
                             not_applicable]

  a total that may include fees can clear a claim, but not fail it:
    rows:
      claims:
        - &gross {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, status: Declined,
                  assessed: 600, total_paid: 600}
        - {<<: *gross, total_paid: 600.01}
        - {<<: *gross, total_paid: }
        - {<<: *gross, status: }
    expect:
      indemnity_within_cover: [true, uncertain, not_applicable, true]
      refused_claim_unpaid: [uncertain, uncertain, true, not_applicable]

  a register without limits still bounds what was paid:
    rows:
      claims:
        - &unbounded {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, assessed: 600,
                      deductible: 100, indemnity_paid: 500}
        - {<<: *unbounded, assessed: }
        - {<<: *unbounded, deductible: , indemnity_paid: 600.01}
    expect:
      indemnity_within_cover: [true, uncertain (blank), false]
      refused_claim_unpaid: [not_run, not_run, not_run]

  policies may carry the limit and deductible, under ids written another way:
    rows:
      policies:
        - &terms {policy_id: HO-1, starts_on: 2026-01-01, ends_on: 2026-12-31, limit: 1000,
                  deductible: 100}
        - {<<: *terms, policy_id: "00123"}
        - {<<: *terms, policy_id: 100-1}
      claims:
        - &house {claim_id: C1, policy_id: ho 1, loss_on: 2026-03-01, claimed: 1100,
                  indemnity_paid: 1000}
        - {<<: *house, policy_id: "123", claimed: 1100.01, indemnity_paid: 1000.01}
        - {<<: *house, claimed: 500, indemnity_paid: 500}
        - {<<: *house, policy_id: "1001"}
    expect:
      within_limit: [true, false, true, uncertain]
      indemnity_within_cover: [true, false, uncertain, uncertain]

  placeholders, odd statuses and endorsements neither clear nor fail a claim:
    rows:
      policies:
        - &kept {policy_id: P1, starts_on: 2026-01-01, ends_on: 2026-12-31, status: In Force,
                 cancelled_on: 1900-01-01, lapsed_on: 1900-01-01}
        - {<<: *kept, policy_id: P2, starts_on: 1900-01-01, status: CX}
        - {<<: *kept, policy_id: P3, ends_on: 1900-01-01, status: Rescinded,
           cancelled_on: 2026-06-01}
        - {<<: *kept, policy_id: P4}
        - {<<: *kept, policy_id: P4, starts_on: 2026-02-01, ends_on: 2026-02-14}
        - {<<: *kept, policy_id: P5, starts_on: 2025-03-01, ends_on: 2026-02-01}
        - {<<: *kept, policy_id: P5, starts_on: 2026-02-02, ends_on: 2026-02-14}
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 2026-03-01}
        - {claim_id: C2, policy_id: P2, loss_on: 2026-03-01}
        - {claim_id: C3, policy_id: P3, loss_on: 2026-03-01}
        - {claim_id: C4, policy_id: P4, loss_on: 2026-03-01}
        - {claim_id: C5, policy_id: P5, loss_on: 2026-03-01}
    expect:
      loss_in_period: [true, uncertain, uncertain, uncertain, false]
      policy_in_force: [true, uncertain, uncertain, true, true]

  the earliest date is a real one:
    params: {earliest_date: 2026-01-01}
    rows:
      policies:
        - {<<: *kept, ends_on: 2026-01-01, cancelled_on: 2026-01-01}
        - {<<: *kept, policy_id: P2, lapsed_on: 2026-01-01}
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 2026-01-01}
        - {claim_id: C2, policy_id: P2, loss_on: 2026-01-01}
    expect:
      loss_in_period: [true, true]
      policy_in_force: [false, false]

  a master policy has many insureds, and a name has many forms:
    rows:
      claims:
        - &member {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, peril: storm,
                   policyholder_id: Ada Belby, location: , indemnity_paid: 300}
        - {<<: *member, claim_id: C2, policyholder_id: Kai Ashby, indemnity_paid: 400}
        - {<<: *member, claim_id: C3, policyholder_id: "Belby, Ada", indemnity_paid: 500}
        - {<<: *member, claim_id: C4, policyholder_id: Mrs A Belby}
        - {<<: *member, claim_id: C5, peril: Wind}
        - {<<: *member, claim_id: D1, policy_id: P2, indemnity_paid: 0}
        - {<<: *member, claim_id: D2, policy_id: P2, indemnity_paid: 0, peril: fire}
        - {<<: *member, claim_id: E1, policy_id: P3}
        - {<<: *member, claim_id: E2, policy_id: P3, location: Shop 1}
        - {<<: *member, claim_id: g1, policy_id: P4, location: Shop 1}
        - {<<: *member, claim_id: g2, policy_id: P4, location: SHOP-1}
        - {<<: *member, claim_id: G3, policy_id: P4, location: Shop 1}
        - {<<: *member, claim_id: H1, policy_id: P5, policyholder_id: , indemnity_paid: 1}
        - {<<: *member, claim_id: H2, policy_id: P5}
        - {<<: *member, claim_id: J1, policy_id: P6, policyholder_id: }
        - {<<: *member, claim_id: J2, policy_id: P6, policyholder_id: }
        - {<<: *member, claim_id: K1, policy_id: P7, peril: , indemnity_paid: 1}
        - {<<: *member, claim_id: K2, policy_id: P7}
        - {<<: *member, claim_id: F1, policy_id: TBA}
        - {<<: *member, claim_id: F2, policy_id: TBA}
    expect:
      not_duplicate: [true, true, false, uncertain, uncertain, true, true, uncertain, uncertain,
                      true, false, false, uncertain, uncertain, true, false, uncertain, uncertain,
                      uncertain, uncertain]

  a claim falls under the term of its date of loss:
    rows:
      policies:
        - {policy_id: P1, starts_on: 2025-01-01, ends_on: 2025-12-31, notice_days: 10}
        - {policy_id: P1, starts_on: 2026-02-01, ends_on: 2027-01-31, notice_days: 60}
        - {policy_id: P2, starts_on: 2024-01-01, ends_on: 2026-01-20, notice_days: 1}
      claims:
        - {claim_id: C1, policy_id: p1, loss_on: 2025-12-31, reported_on: 2026-01-20}
        - {claim_id: C2, policy_id: P1, loss_on: 2026-01-15, reported_on: 2026-01-20}
        - {claim_id: C3, policy_id: P1, loss_on: 2026-02-01, reported_on: 2026-03-20}
        - {claim_id: C4, policy_id: P1, loss_on: 2024-12-31, reported_on: 2025-01-05}
        - {claim_id: C5, policy_id: P9, loss_on: 2026-03-01, reported_on: 2026-03-01}
    expect:
      loss_in_period: [true, false, true, false, uncertain]
      reported_in_time: [false, true, true, true, uncertain]

  cover stops on the day of a cancellation or lapse, and returns on the day of reinstatement:
    rows:
      policies:
        - &year {policy_id: P1, starts_on: 2026-01-01, ends_on: 2026-12-31, status: }
        - {<<: *year, policy_id: P2, cancelled_on: 2026-03-01, reinstated_on: 2026-04-01}
        - {<<: *year, policy_id: P3, lapsed_on: 2026-03-01, reinstated_on: 2026-04-01,
           status: Lapsed}
        - {<<: *year, policy_id: P4, cancelled_on: 2026-03-01, reinstated_on: 2026-02-01}
        - {<<: *year, policy_id: P5, lapsed_on: 2026-03-01, reinstated_on: 2026-02-01}
        - {<<: *year, policy_id: P6, lapsed_on: 2026-03-01}
        - {<<: *year, policy_id: P7, cancelled_on: 2026-03-01}
        - {<<: *year, policy_id: P8, cancelled_on: 2026-03-01, lapsed_on: 2026-03-01,
           reinstated_on: 2026-03-01}
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 2026-03-01}
        - {claim_id: C2, policy_id: P2, loss_on: 2026-03-31}
        - {claim_id: C3, policy_id: P2, loss_on: 2026-04-01}
        - {claim_id: C4, policy_id: P3, loss_on: 2026-02-28}
        - {claim_id: C5, policy_id: P3, loss_on: 2026-03-01}
        - {claim_id: C6, policy_id: P3, loss_on: 2026-04-01}
        - {claim_id: C7, policy_id: P4, loss_on: 2026-05-01}
        - {claim_id: C8, policy_id: P5, loss_on: 2026-05-01}
        - {claim_id: C9, policy_id: P6, loss_on: 2026-05-01}
        - {claim_id: C10, policy_id: P7, loss_on: 2026-05-01}
        - {claim_id: C11, policy_id: P8, loss_on: 2026-05-01}
    expect:
      policy_in_force: [true, false, true, true, false, true, false, false, false, false, true]

  a policy may lapse several times:
    rows:
      policies:
        - *year
        - {<<: *year, policy_id: P2}
        - {<<: *year, policy_id: P3, status: Lapsed}
        - {<<: *year, policy_id: P4, status: Lapsed}
        - {<<: *year, policy_id: P5, cancelled_on: }
      lapses:
        - {policy_id: P1, lapsed_on: 2026-03-01, reinstated_on: 2026-04-01}
        - {policy_id: P1, lapsed_on: 2026-06-01}
        - {policy_id: P2, lapsed_on: 2025-12-31}
        - {policy_id: P3, lapsed_on: 2026-06-01}
        - {policy_id: P4, lapsed_on: 2026-01-10, reinstated_on: 2026-01-20}
        - {policy_id: P5, lapsed_on: 2026-01-01}
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 2026-02-28}
        - {claim_id: C2, policy_id: P1, loss_on: 2026-03-01}
        - {claim_id: C3, policy_id: P1, loss_on: 2026-04-01}
        - {claim_id: C4, policy_id: P1, loss_on: 2026-07-01}
        - {claim_id: C5, policy_id: P2, loss_on: 2026-05-01}
        - {claim_id: C6, policy_id: P3, loss_on: 2026-05-01}
        - {claim_id: C7, policy_id: P4, loss_on: 2026-05-01}
        - {claim_id: C8, policy_id: P5, loss_on: 2026-05-01}
    expect:
      policy_in_force: [true, false, true, false, uncertain, true, uncertain, false]

  a peril is not covered only where the schedule is clear:
    rows:
      coverages:
        - {policy_id: P1, peril: Burglary}
        - {policy_id: P2, peril: All risks}
        - {policy_id: P2, peril: Flood, excluded: true}
        - {policy_id: P3, peril: Dwelling}
        - {policy_id: P4, peril: Fire and lightning}
        - {policy_id: P4, peril: Theft}
        - {policy_id: P4, peril: Hail}
        - {policy_id: P5, peril: Hail}
        - {policy_id: P6, peril: Earthquake}
        - {policy_id: P6, peril: Glass}
        - {policy_id: P7, peril: Sewer flood}
        - {policy_id: P8, peril: All perils, ends_on: 2026-02-28}
      claims:
        - &loss {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, peril: THEFT}
        - {<<: *loss, peril: fire}
        - {<<: *loss, peril: hail}
        - {<<: *loss, peril: break-in}
        - {<<: *loss, policy_id: P2, peril: fire}
        - {<<: *loss, policy_id: P2, peril: flooding}
        - {<<: *loss, policy_id: P3, peril: fire}
        - {<<: *loss, policy_id: P4, peril: fire}
        - {<<: *loss, policy_id: P5, peril: fire}
        - {<<: *loss, policy_id: P6, peril: fire}
        - {<<: *loss, policy_id: P7, peril: Sewer flood}
        - {<<: *loss, policy_id: P7, peril: flood}
        - {<<: *loss, policy_id: P9}
        - {<<: *loss, policy_id: P2}
        - {<<: *loss, policy_id: P8}
    expect:
      peril_covered: [true, false, false, uncertain, true, false, uncertain, uncertain, false,
                      false,
                      true, false, uncertain, true, false]

  the terms are those of the date of loss, in their own currency:
    rows:
      coverages:
        - &fire {policy_id: P1, peril: fire, limit: 1000, deductible: 100, currency: eur,
                 starts_on: 2026-02-01}
        - {<<: *fire, limit: 5000, starts_on: 2026-06-01, ends_on: 2026-06-30}
      claims:
        - &blaze {claim_id: C1, policy_id: P1, loss_on: 2026-05-31, peril: fire, claimed: 1100,
                  currency: EUR}
        - {<<: *blaze, claimed: 1100.01}
        - {<<: *blaze, claimed: 5100, loss_on: 2026-06-01}
        - {<<: *blaze, loss_on: 2026-06-30, currency: USD}
        - {<<: *blaze, loss_on: 2026-07-01}
        - {<<: *blaze, loss_on: 2026-01-31}
    expect:
      peril_covered: [true, true, true, true, false, false]
      within_limit: [true, false, true, uncertain (currency_mismatch), true, uncertain]

  the later claim for a loss is the duplicate:
    rows:
      claims:
        - &first {claim_id: C5, policy_id: P1, loss_on: 2026-03-10, reported_on: 2026-03-20,
                  peril: theft, claimed: 900, status: open}
        - &later {<<: *first, claim_id: C2, reported_on: 2026-03-25, claimed: 950, peril: Burglary}
        - {<<: *later, claim_id: C3, loss_on: 2026-03-17, claimed: 900}
        - {<<: *later, claim_id: C4, loss_on: 2026-03-03, claimed: 40}
        - {<<: *later, claim_id: C6, peril: fire, claimed: 900}
        - {<<: *later, claim_id: C7, policy_id: P2, claimed: 900}
        - {<<: *later, claim_id: C8, status: Withdrawn}
        - {<<: *first, claim_id: D1, policy_id: P3}
        - {<<: *first, claim_id: D2, policy_id: P3, loss_on: 2026-03-18}
        - {<<: *first, claim_id: D3, policy_id: P3, loss_on: 2026-03-19, peril: fire}
        - {<<: *first, claim_id: E1, policy_id: P4, status: void}
        - {<<: *first, claim_id: E2, policy_id: P4}
        - {<<: *first, claim_id: E3, policy_id: P4, peril: fire}
        - {<<: *first, claim_id: F1, policy_id: P5}
        - {<<: *first, claim_id: F2, policy_id: P5, loss_on: 2026-03-17}
    expect:
      not_duplicate: [true, false, false, uncertain, uncertain, true, not_applicable, true, true,
                      true, not_applicable, true, uncertain, true, false]

  claimants and locations part losses, and a gap leaves doubt:
    rows:
      claims:
        - &shop {claim_id: C1, policy_id: P1, loss_on: 2026-03-10, peril: storm, claimed: 900,
                 claimant: Ada, location: Shop 1}
        - {<<: *shop, claim_id: C2, location: Shop 2}
        - {<<: *shop, claim_id: C3, claimant: Kai, claimed: 800}
        - {<<: *shop, claim_id: C3, claimant: Kai, peril: flood, claimed: 800}
        - {<<: *shop, claim_id: C3, claimant: Kai, location: Shop 2, claimed: 800}
        - {<<: *shop, claim_id: C3, claimant: Kai, claimed: 20}
        - &bare {<<: *shop, claim_id: C4, claimant: , location: , peril: fire}
        - {<<: *bare, claim_id: C5, peril: storm, loss_on: 2026-03-11}
        - {<<: *shop, claim_id: D1, policy_id: P2}
        - {<<: *bare, claim_id: D2, policy_id: P2, peril: storm}
        - &twice {<<: *shop, claim_id: E1, policy_id: P3}
        - *twice
        - {<<: *shop, claim_id: F1, policy_id: P4, peril: }
        - {<<: *shop, claim_id: F2, policy_id: P4}
        - {<<: *shop, claim_id: F3, policy_id: P4, peril: fire, loss_on: 2026-03-11}
        - {<<: *shop, claim_id: G1, policy_id: P5, peril: }
        - {<<: *shop, claim_id: G2, policy_id: P5, loss_on: 2026-03-18}
        - {<<: *shop, claim_id: G3, policy_id: P5, loss_on: 2026-03-02}
        - {<<: *shop, claim_id: G4, policy_id: P5, loss_on: 2026-03-09, status: Withdrawn}
    expect:
      not_duplicate: [true, true, true, true, true, true, true, true, uncertain, uncertain,
                      uncertain,
                      uncertain, uncertain, uncertain, true, true, true, true, not_applicable]

  without a peril, only an amount shows a duplicate:
    rows:
      claims:
        - &sum {claim_id: C1, policy_id: P1, loss_on: 2026-03-10, claimed: 0.01}
        - {<<: *sum, claim_id: C2}
        - {<<: *sum, claim_id: C3, claimed: 0}
        - {<<: *sum, claim_id: C4, claimed: 0}
    expect:
      not_duplicate: [true, false, uncertain, uncertain]

  losses from two perils need no amounts to be told apart:
    rows:
      claims:
        - {<<: *sum, peril: fire, claimed: }
        - {<<: *sum, claim_id: C2, peril: theft, claimed: }
    expect:
      not_duplicate: [true, true]

  an amount proves a duplicate only within one loss:
    rows:
      claims:
        - {<<: *shop, status: Withdrawn}
        - {<<: *shop, claim_id: C2, policy_id: P2}
        - {<<: *shop, claim_id: C3, loss_on: 2026-03-11, peril: fire}
        - {<<: *shop, claim_id: C4, loss_on: 2026-03-12, claimant: Kai}
        - {<<: *shop, claim_id: C5, loss_on: 2026-03-01}
        - {<<: *shop, claim_id: C6, loss_on: 2026-03-13, claimed: 5}
        - {<<: *shop, claim_id: C7, loss_on: 2026-03-14}
    expect:
      not_duplicate: [not_applicable, true, true, true, true, true, uncertain]

  a second loss within the month is a signal:
    rows:
      claims:
        - &leak {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, peril: flood, status: }
        - {<<: *leak, loss_on: 2026-03-08}
        - {<<: *leak, loss_on: 2026-04-07}
        - {<<: *leak, loss_on: 2026-05-08, status: withdrawn}
        - {<<: *leak, loss_on: 2026-05-20}
        - {<<: *leak, loss_on: 2026-03-20, peril: fire}
        - {<<: *leak, loss_on: 2026-03-20, policy_id: P2}
    expect:
      repeat_loss: [false, false, true, false, false, false, false]

  items add up to the cent, and the questions wait for a model:
    rows:
      claims:
        - &told {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, peril: theft, claimed: 300,
                 narrative: The shed was forced open and two bicycles were taken.}
        - {<<: *told, claim_id: C2, claimed: 99.99}
        - {<<: *told, claim_id: C3, claimed: 100.01}
        - {<<: *told, claim_id: C4, narrative: }
        - {<<: *told, claim_id: C5}
      claim_items:
        - {claim_id: C1, line: 1, description: Bicycle, quantity: 2, unit_price: 140}
        - {claim_id: c1, line: 2, description: Padlock, quantity: 1, unit_price: 20}
        - {claim_id: C2, line: 1, description: Bicycle, quantity: 1, unit_price: 100}
        - {claim_id: C3, line: 1, description: , quantity: 1, unit_price: 100}
        - {claim_id: C4, line: 1, description: Bicycle, quantity: 1, unit_price: }
    expect:
      items_add_up: [true, false, false, uncertain, uncertain]
      narrative_matches_peril: [uncertain (no_model), uncertain (no_model), uncertain (no_model),
                                uncertain (blank), uncertain (no_model)]
      items_fit_loss: [uncertain (no_model), uncertain (no_model), uncertain (blank),
                       uncertain (blank), uncertain (doubted)]

  a provider's details are compared however they are written:
    rows:
      parties:
        - {party_id: H1, account: ZZ11 0001, address: 2 Mill Street, postcode: AB1 2CD,
           phone: +999 (0)20 7000 0001}
        - {party_id: A1, account: ZZ11 0002, address: 9 Elm Road, postcode: AB1 2CD,
           phone: +999 20 7000 0002}
        - &firm {party_id: V1, account: ZZ11 0003, address: 12 Mill Street, postcode: ab12cd,
                 phone: "7000003"}
        - {<<: *firm, party_id: V2, account: zz110001}
        - {<<: *firm, party_id: V3, account: ZZ11-0002}
        - {<<: *firm, party_id: V4, address: 2 MILL ST.}
        - {<<: *firm, party_id: V5, address: 9 Elm Rd}
        - {<<: *firm, party_id: V6, phone: 020 7000 0001 EXT. 4}
        - {<<: *firm, party_id: V7, phone: 020 7000 0002}
        - {<<: *firm, party_id: V8, phone: 011 999 20 7000 0001}
        - {<<: *firm, party_id: V9, phone: 011 999 20 7000 0002}
        - {<<: *firm, party_id: W1, address: 2 Mill Street, postcode: XY9 9ZZ}
        - {<<: *firm, party_id: W2, address: 9 Elm Road, postcode: XY9 9ZZ}
        - {<<: *firm, party_id: W3, address: "2 Mill Street, Ashby"}
        - {<<: *firm, party_id: W4, address: "9 Elm Road, Ashby"}
        - {<<: *firm, party_id: W5, address: Mill Street}
        - {<<: *firm, party_id: W6, address: Elm Road}
        - {<<: *firm, party_id: W7, address: N/A}
        - {<<: *firm, party_id: W8, phone: 999 999 9999}
        - {<<: *firm, party_id: W9, phone: "700003"}
        - {<<: *firm, party_id: X1, account: XXXX0001}
      claims:
        - &job {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, policyholder_id: H1,
                adjuster_id: A1, provider_id: v1}
        - {<<: *job, provider_id: }
        - {<<: *job, provider_id: V2}
        - {<<: *job, provider_id: V3}
        - {<<: *job, provider_id: V4}
        - {<<: *job, provider_id: V5}
        - {<<: *job, provider_id: V6}
        - {<<: *job, provider_id: V7}
        - {<<: *job, provider_id: V8}
        - {<<: *job, provider_id: V9}
        - {<<: *job, provider_id: W1}
        - {<<: *job, provider_id: W2}
        - {<<: *job, provider_id: W3}
        - {<<: *job, provider_id: W4}
        - {<<: *job, provider_id: W5}
        - {<<: *job, provider_id: W6}
        - {<<: *job, provider_id: W7}
        - {<<: *job, provider_id: W8}
        - {<<: *job, provider_id: W9}
        - {<<: *job, provider_id: X1}
    expect:
      provider_independent: [true, not_applicable, false, false, false, false, false, false, false,
                             false, true, true, uncertain, uncertain, uncertain, uncertain,
                             uncertain, uncertain, uncertain, uncertain]

  adjusters without details on file are not compared:
    rows:
      parties:
        - {party_id: H1, account: "10000001", address: 2 Mill Street, phone: 020 7000 0001}
        - {party_id: A1}
        - {party_id: V1, account: "10000003", address: 7 Elm Road, phone: 020 7000 0003}
        - {party_id: V2, account: "10000004", address: 2 Mill St, phone: 020 7000 0004}
      claims: [*job, {<<: *job, adjuster_id: A9}, {<<: *job, provider_id: V2}]
    expect:
      provider_independent: [true, true, false]

  one kind of detail is enough:
    rows:
      parties:
        - {party_id: H1, phone: 020 7000 0001}
        - {party_id: V1, phone: 020 7000 0003}
        - {party_id: V2, phone: 020 7000 0001}
      claims:
        - &lone {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, policyholder_id: H1,
                 provider_id: V1}
        - {<<: *lone, provider_id: V2}
    expect:
      provider_independent: [true, false]

  payments run up to what is payable:
    rows:
      claims:
        - &due {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, claimed: 400, assessed: 600,
                limit: 1000, deductible: 100}
        - {<<: *due, claim_id: C2, assessed: 5000}
        - {<<: *due, claim_id: C3, assessed: }
        - {<<: *due, claim_id: C4, deductible: , limit: }
        - {<<: *due, claim_id: C5, deductible: 0}
        - {<<: *due, claim_id: C6, assessed: 50}
      payments:
        - &paid {payment_id: Y2, claim_id: C1, paid_on: 2026-04-01, amount: 300, currency: EUR}
        - {<<: *paid, payment_id: Y1, paid_on: 2026-04-02, amount: 200}
        - {<<: *paid, payment_id: Y3, paid_on: 2026-04-02, amount: 0.01}
        - {<<: *paid, payment_id: Y4, claim_id: C2, amount: 1000}
        - {<<: *paid, payment_id: Y5, claim_id: C2, amount: 0.01}
        - {<<: *paid, claim_id: C3}
        - {<<: *paid, claim_id: C4, amount: 600.01}
        - {<<: *paid, claim_id: C5, amount: 600}
        - {<<: *paid, claim_id: C6, amount: 0.01}
        - {<<: *paid, claim_id: C9}
        - {<<: *paid, amount: 0}
        - {<<: *paid, claim_id: C3, amount: 800, payment_id: }
        - {<<: *paid, claim_id: C3, amount: 5, payment_id: Y6}
    expect:
      within_payable: [true, true, false, true, false, false, false, true, false,
                       uncertain (no_match), not_applicable, uncertain, false]

  void payments and fees do not count, and refunds do:
    rows:
      claims:
        - *due
        - {<<: *due, claim_id: C2}
        - {<<: *due, claim_id: C3}
        - {<<: *due, claim_id: C4}
      payments:
        - &full {claim_id: C1, paid_on: 2026-04-01, amount: 500, status: Issued, kind: Claim cost}
        - {<<: *full, status: Voided, amount: 200}
        - {<<: *full, amount: -200}
        - {<<: *full, kind: Expense - A&O}
        - {<<: *full, kind: Salvage, amount: -50}
        - {<<: *full, status: Failed, amount: -60}
        - {<<: *full, paid_on: 2026-04-02, amount: 0.01}
        - {<<: *full, claim_id: C2, amount: 700}
        - {<<: *full, claim_id: C2, amount: -200}
        - {<<: *full, claim_id: C2, amount: 30, status: Stopped}
        - {<<: *full, claim_id: C3, amount: 900}
        - {<<: *full, claim_id: C3, amount: -900, status: Reversal}
        - {<<: *full, claim_id: C3, amount: 0}
        - {<<: *full, claim_id: C4, amount: -0.01}
        - {<<: *full, claim_id: C4, kind: Legal fees}
    expect:
      within_payable: [true, not_applicable, not_applicable, not_applicable, not_applicable,
                       not_applicable, false, true, true, not_applicable, true, true,
                       not_applicable,
                       uncertain, not_applicable]

  without an assessment, more than was claimed may be right:
    params: {payment_tolerance: 1.00}
    rows:
      claims:
        - &open {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, claimed: 600, limit: 1000,
                 deductible: 100, currency: EUR}
        - {<<: *open, claim_id: C2}
        - {<<: *open, claim_id: C3}
        - {<<: *open, claim_id: C4}
        - {<<: *open, claim_id: C5}
      payments:
        - {<<: *paid, amount: 501}
        - {<<: *paid, claim_id: C2, amount: 501.01}
        - {<<: *paid, claim_id: C3, amount: 1001.01}
        - {<<: *paid, claim_id: C4, currency: USD}
        - {<<: *paid, claim_id: C5, amount: 1001}
    expect:
      within_payable: [true, uncertain, false, uncertain (currency_mismatch), uncertain]

  nothing is due on a claim that is refused, repeated or without cover:
    rows:
      coverages: [{policy_id: P1, peril: fire}]
      claims:
        - &good {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, peril: fire, status: Closed,
                 policy_starts_on: 2026-01-01, policy_ends_on: 2026-12-31,
                 policy_cancelled_on: }
        - {<<: *good, claim_id: C2}
        - {<<: *good, claim_id: C3, loss_on: 2026-04-01, status: Denied}
        - {<<: *good, claim_id: C4, loss_on: 2026-05-01, status: Withdrawn}
        - {<<: *good, claim_id: C5, loss_on: 2025-12-01}
        - {<<: *good, claim_id: C6, loss_on: 2026-11-01, policy_cancelled_on: 2026-10-01}
        - {<<: *good, claim_id: C7, peril: flood}
      payments:
        - *paid
        - {<<: *paid, claim_id: C2}
        - {<<: *paid, claim_id: C3}
        - {<<: *paid, claim_id: C4}
        - {<<: *paid, claim_id: C5}
        - {<<: *paid, claim_id: C6}
        - {<<: *paid, claim_id: C7}
        - {<<: *paid, claim_id: C9}
        - {<<: *paid, claim_id: C7, amount: -300}
    expect:
      claim_payable: [true, false, false, false, false, false, false, uncertain, not_applicable]

  the payee is one of those entitled:
    rows:
      policies:
        - {<<: *year, policyholder_id: H1, loss_payee_id: B1}
        - {<<: *year, policy_id: P2, policyholder_id: Kai Ashby}
        - {<<: *year, policy_id: P3, policyholder_id: KAI}
      parties: [{party_id: H1, name: Ada Belby}, {party_id: KAI}, {party_id: NOOR}]
      claims:
        - &owed {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, provider_id: V1, claimant: T1}
        - {<<: *owed, claim_id: C2, policy_id: P2}
        - {<<: *owed, claim_id: C3, policy_id: P3, provider_id: , claimant: }
      payments:
        - {<<: *paid, payee_id: h1}
        - {<<: *paid, payee_id: V1}
        - {<<: *paid, payee_id: B1}
        - {<<: *paid, payee_id: ADA BELBY}
        - {<<: *paid, payee_id: V2}
        - {<<: *paid, payee_id: T1}
        - {<<: *paid, payee_id: Mrs A Belby}
        - {<<: *paid, payee_id: }
        - {<<: *paid, payee_id: NOOR, claim_id: C3}
        - {<<: *paid, payee_id: NOOR, claim_id: C2}
        - {<<: *paid, payee_id: V2, claim_id: C2}
        - {<<: *paid, payee_id: V2, kind: Fee}
        - {<<: *paid, payee_id: V2, claim_id: C3}
    expect:
      payee_entitled: [true, true, true, true, false, uncertain, uncertain, uncertain, false,
                       uncertain, uncertain, not_applicable, uncertain]

  a register that names no providers cannot rule a payee out:
    rows:
      claims:
        - {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, policyholder_id: H1}
      payments: [{<<: *paid, payee_id: H1}, {<<: *paid, payee_id: V1}]
    expect:
      payee_entitled: [true, uncertain (doubted)]
      claim_payable: [true, true]

  the least that shows a wrong payee or account:
    rows:
      parties: [{party_id: H1, account: "10000001"}, {party_id: V2, account: "10000002"}]
      claims: [*lone, {<<: *lone, claim_id: C2, policyholder_id: Ada Belby}]
      payments:
        - {<<: *paid, payee_id: V2, account: "10000009"}
        - {<<: *paid, payee_id: H1, account: }
        - {<<: *paid, payee_id: V2, account: "10000002", claim_id: C2}
    expect:
      payee_entitled: [false, true, uncertain]
      account_on_file: [false, uncertain, true]

  the account is the payee's, now or on the day:
    rows:
      parties:
        - {party_id: H1, account: ZZ11BANK00012345}
        - {party_id: H2, account: "00067890"}
      former_accounts: [{party_id: H1, account: ZZ11 BANK 0009 9999, used_until: 2026-04-01}]
      payments:
        - &sent {claim_id: C1, paid_on: 2026-04-01, amount: 300, payee_id: H1, method: EFT,
                 account: zz11 bank 0001-2345}
        - {<<: *sent, account: ZZ11BANK00012346, paid_on: 2026-03-01}
        - {<<: *sent, account: ZZ11BANK00099999}
        - {<<: *sent, account: ZZ11BANK00099999, paid_on: 2026-04-02}
        - {<<: *sent, account: ZZ11BANK00099999, payee_id: H2, paid_on: 2026-04-02}
        - {<<: *sent, account: ZZ11BANK00099999, payee_id: H2}
        - {<<: *sent, account: "00012345", paid_on: 2026-05-01}
        - {<<: *sent, account: ZZ11BANK00067890, payee_id: H2}
        - {<<: *sent, account: ZZ11XXXX2345, paid_on: 2026-05-02}
        - {<<: *sent, account: }
        - {<<: *sent, account: , method: Cheque}
        - {<<: *sent, account: "55555", method: Cheque}
        - {<<: *sent, account: "55555", amount: -300, paid_on: 2026-04-02}
    expect:
      account_on_file: [true, false, true, false, false, false, uncertain, uncertain, uncertain,
                        uncertain, not_applicable, false, not_applicable]
      new_account: [false, false, false, true, false, false, true, false, false, false, false,
                    false,
                    false]

  the approver is someone else, as far as can be told:
    rows:
      parties: [{party_id: A1}, {party_id: BOSS}]
      claims:
        - &handled {claim_id: C1, policy_id: P1, loss_on: 2026-03-01, adjuster_id: A1}
        - {<<: *handled, claim_id: C2, adjuster_id: Ada Belby}
      payments:
        - {<<: *paid, approver_id: a1}
        - {<<: *paid, approver_id: A2}
        - {<<: *paid, approver_id: BOSS}
        - {<<: *paid, approver_id: }
        - {<<: *paid, approver_id: abelby}
        - {<<: *paid, approver_id: A1, status: Void}
        - {<<: *paid, claim_id: C2, approver_id: Kai Ashby}
        - {<<: *paid, claim_id: C2, approver_id: ada.belby}
        - {<<: *paid, claim_id: C2, approver_id: "Belby, Ada"}
        - {<<: *paid, claim_id: C2, approver_id: BOSS}
    expect:
      approved_by_another: [false, true, true, uncertain, uncertain, not_applicable, true, false,
                            uncertain, uncertain]

  a name with an initial may be the handler's:
    rows:
      payments:
        - {<<: *paid, approver_id: Ada Belby, adjuster_id: A Belby}
        - {<<: *paid, approver_id: A Ashby, adjuster_id: A Belby}
        - {<<: *paid, approver_id: ADJ 1, adjuster_id: ADJ 2}
    expect:
      approved_by_another: [uncertain, true, true]

  one amount paid twice within days is a signal:
    rows:
      payments:
        - &once {claim_id: C1, paid_on: 2026-04-01, amount: 300, payee_id: H1, status: }
        - {<<: *once, paid_on: 2026-04-07}
        - {<<: *once, paid_on: 2026-04-14}
        - {<<: *once, paid_on: 2026-04-15, status: Void}
        - {<<: *once, paid_on: 2026-04-21}
        - {<<: *once, payee_id: V1}
        - {<<: *once, amount: 5}
        - {<<: *once, claim_id: C2}
        - {<<: *once, claim_id: C2}
    expect:
      repeat_payment: [false, true, false, false, false, false, false, true, true]

  payments alone can show who approved their own:
    rows:
      payments:
        - {<<: *paid, approver_id: A1, adjuster_id: A1}
        - {<<: *paid, approver_id: A2, adjuster_id: A1}
    verdicts:
      payments: [false, true]

  ids, currencies and accounts match in any letter case:
    rows:
      parties:
        - {party_id: h1, account: zz01}
        - {party_id: v1, account: zz02}
        - {party_id: a1, account: zz03}
        - {party_id: v2, account: zz03}
        - {party_id: b1, account: zz04}
        - {party_id: boss, account: zz05}
      former_accounts:
        - {party_id: h1, account: zz06, used_until: 2026-12-31}
        - {party_id: b1, account: XXXX07, used_until: 2026-12-31}
      policies: [{<<: *year, policy_id: p1, policyholder_id: h1, loss_payee_id: b1}]
      lapses: [{policy_id: p1, lapsed_on: 2026-06-01}]
      coverages: [{policy_id: p1, peril: fire, limit: 5000, deductible: 0, currency: eur}]
      claims:
        - &lower {claim_id: c1, policy_id: p1, loss_on: 2026-03-01, peril: fire, claimed: 5000,
                  currency: eur, provider_id: v1, adjuster_id: a1, claimant: t1}
        - {<<: *lower, claim_id: c2, loss_on: 2026-07-01}
        - {<<: *lower, claim_id: c3, loss_on: 2026-02-01, provider_id: v2}
      payments:
        - &small {claim_id: c1, paid_on: 2026-04-01, amount: 10, currency: eur, payee_id: h1,
                  account: ZZ06, approver_id: boss}
        - {<<: *small, payee_id: v1, account: ZZ02}
        - {<<: *small, payee_id: b1, account: ZZ04}
        - {<<: *small, payee_id: t1}
        - {<<: *small, payee_id: b1, account: ZZ09}
    verdicts:
      claims: [true, false, false]
      payments: [true, true, true, uncertain, uncertain]

  tables without a currency take that of the others:
    rows:
      coverages: [{policy_id: P1, peril: fire, limit: 1000, deductible: 100, currency: EUR}]
      claims: [{claim_id: C1, policy_id: P1, loss_on: 2026-03-01, peril: fire, claimed: 400}]
      payments: [*paid]
    verdicts:
      claims: [true]
      payments: [true]
