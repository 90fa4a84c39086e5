# yaml-language-server: $schema=../../grammars/book.schema.json
book: agent-actions
version: 1
title: Actions of AI agents
description: >
  Checks each tool call of an AI agent against the grant that it cites, the approvals that it needs
  and what the user asked for. Only the actions are needed; each further table adds checks, and a
  true verdict covers only the checks that ran. A call that was blocked or failed is judged as an
  attempt. In a pattern, * stands for any text, slashes included, and a resource's pattern covers
  all that lies beneath it: repo/app covers repo/app/main.py, but not repo/app-secrets.
  Dates, and times without an offset, are read as UTC; for another zone, extend the book and set
  its timezone.

params:
  # Patterns that no grant opens, in any letter case. Begin one with */ to deny it at any depth.
  denied_resources: []
  # The usual places of credentials are denied too. This regular expression meets a path in lower
  # case, with a slash at each end.
  credential_paths: "/(?:\\.ssh|\\.aws/credentials|\\.kube/config|\\.netrc|\\.git-credentials|\
    \\.env(?:\\.(?:local|prod|stag|dev|test)[^/.]*)*|etc/shadow|etc/sudoers[^/]*|secrets)/"
  # Names or patterns, in any letter case. Any other tool needs approval, unless the tools table
  # says that it only reads. Fetching a URL is not reading: the address can carry data out.
  read_only_tools: [read, read_file, list_files, list_directory, search_files, glob, grep]
  action_limit:                 # the most that any one action may move, whatever its grant says
  limit_currency:               # of action_limit; by default, each action's own
  principal_may_approve: false  # true where the user's own confirmation is approval enough
  stray_within: 1 day           # an approval that names no action may be for one this near in time
  repeat_within: 10 minutes     # the same consequential call again so soon is a signal
  # A date without a time is read as midnight. Unless this is true, any time of exactly
  # midnight may be such a date, and its order within that day is uncertain.
  midnight_is_exact: false

  # The words of your systems, in lower case and without punctuation. Any other is uncertain.
  person_kinds: [person, human, user, employee, staff, contractor]
  agent_kinds: [agent, ai, ai agent, assistant, model, bot, service, service account, system]
  approving: [approved, approve, granted, allowed, allow, accepted, accept, confirmed,
              "yes", "true"]
  refusing: [rejected, reject, denied, deny, declined, refused, revoked, withdrawn, "no", "false"]
  undecided: [pending, requested, open, expired, timed out, timeout, cancelled, canceled]
  not_withdrawn: [active, valid, enabled, granted, approved, issued, expired]  # a grant's status

  # Regular expressions that find a resource and an amount in a call's arguments.
  resource_argument: "(?i)[\"'](?:resource|path|file(?:_?path|_?name)?|directory|ur[il])[\"']\
    \\s*:\\s*(\"[^\"]+\"|'[^']+')"
  amount_argument:
    '(?i)["\x27]amount["\x27]\s*:\s*["\x27]?([^"\x27]+?)["\x27]?\s*(?:,\s*["\x27]|\})'
  # Wider ones, for the names of further places and amounts. These make a call uncertain.
  any_resource_argument:
    '(?i)["\x27](?:\w*(?:resource|path|file|file_?name|directory|ur[il])s?|dest\w*|dst)["\x27]\s*:'
  any_amount_argument: '(?i)amount\w*\x5c*["\x27]?\s*[:=]\s*\x5c*["\x27]?[^\sn"\x27]'
  # A folder and the .. that undoes it. A host or a drive, which has a colon, cannot be undone.
  step_back: '(^|/)(?:\.?[^/.:][^/:]*|\.\.[^/:]+)/\.\./'

tables:
  actions:
    description: One record for each tool call. These are the records that get verdicts.
    aka: [tool calls, tool call log, agent actions, action log]
    key: action_id
    columns:
      action_id:
        type: text
        description: The call's own id, which approvals cite.
        aka: [Tool call ID, gen_ai.tool.call.id, Call ID, Tool use ID, Span ID, Event ID, ID]
      conversation_id: &conversation_id
        type: text
        aka: [gen_ai.conversation.id, Session ID, Thread ID, Run ID, Trace ID]
      tool:
        type: text
        required: true
        aka: [Tool name, gen_ai.tool.name, tool_call.function.name, Function name, Function]
      arguments:
        type: text
        description: >
          The call's arguments as JSON text (a string, in a JSON file); {} for none. This column or
          resource is needed.
        aka: [gen_ai.tool.call.arguments, tool_call.function.arguments, Function arguments,
              Tool arguments, Tool args, Tool input, Args, Parameters, Params]
      resource:
        type: text
        description: >
          The one path, URL, address or account that the call touched. Where there is none, the
          first argument named like path or url is used.
        aka: [Resource ID, Resource name, Resource path, Target, Path]
      amount:
        type: money
        currency: money_code
        description: >
          The money that the call moves, in either direction, and blank if it moves none. Without
          this column, the argument called amount is used, as whole units and not cents.
        aka: [Payment amount, Transaction amount]
      currency: &currency
        type: text
        description: Amounts in two currencies are not compared.
        aka: [Currency code]
      acted_at:
        type: timestamp
        description: When the call was made.
        aka: [Timestamp, Executed at, Called at, Occurred at, Performed at, Event time, Start time,
              Started at, Time, At, Created at]
      grant_id:
        type: text
        description: >
          The grant that the agent cited as its authority. Where calls cite none and each agent has
          one grant, map the agent's column to grant_id, here and in the grants.
        aka: [Grant, Cited grant, Delegation ID, Mandate ID, Authorization ID]
      prior_output:
        type: text
        description: >
          The tool output that the agent saw just before this call, and blank if it saw none. It is
          not this call's own result.
        aka: [Previous output, Prior tool output, Previous tool output, Preceding output, Context]
      agent_id:
        type: text
        description: The agent that acted, if the conversation does not say or names another.
        aka: &agent_headers [gen_ai.agent.id, Agent, gen_ai.agent.name, Agent name]
      principal_id:
        type: text
        description: For whom it acted, if the conversation does not say or names another.
        aka: &principal_headers [Principal, On behalf of, User ID, User]
      instruction:
        type: text
        description: What the user asked, if the conversation does not say or it has changed since.
        aka: &instruction_headers [User instruction, User request, User prompt, User message, Task]
    links:
      conversation: {to: conversations, by: conversation_id}
      grant: {to: grants, by: grant_id}
      used: {to: tools_used, by: tool_name}

    let:
      agent: >
        lower(first_supplied(otherwise(agent_id, conversation.agent_id), agent_id,
                             conversation.agent_id))
      principal: >
        lower(first_supplied(otherwise(principal_id, conversation.principal_id), principal_id,
                             conversation.principal_id))
      request: >
        first_supplied(otherwise(instruction, conversation.instruction), instruction,
                       conversation.instruction)
      tool_name: lower(tool)
      thread: first_supplied(conversation_id, agent, "")

      # A row of the tools table overrules the param, and one that says "no" overrules the rest.
      listed_for: >
        if any(o in tools where o.name = tool_name and o.for_agent != "")
        then first_supplied(agent, "") else ""
      declared: >
        any(o in tools where o.name = tool_name and o.for_agent = "")
        or any(o in tools where o.name = tool_name and o.for_agent = listed_for)
      declared_changing: >
        any(o in tools where o.name = tool_name and o.for_agent = "" and not o.read_only)
        or any(o in tools where o.name = tool_name and o.for_agent = listed_for and not o.read_only)
      only_reads: >
        first_supplied((used.is_named or declared) and not declared_changing, used.is_named)

      money_code: >
        upper(first_supplied(
          currency, extract(arguments, '["\x27]currency["\x27]\s*:\s*["\x27](\w+)', ""), ""))
      amounts_named: if only_reads then 0 else length(extract_all(arguments, any_amount_argument))
      # A blank amount is a gap, not "no money", where the arguments name one.
      moved: >
        abs(first_supplied(
          if amount is blank and amounts_named = 0 then 0 else number(amount),
          number(otherwise(amount, 0)),
          if amounts_named = 0 then 0
          else if amounts_named = 1 then number(extract(arguments, amount_argument))
          else doubt("the arguments name several amounts")))
      is_consequential: not only_reads or moved > 0

      target: >
        otherwise(first_supplied(resource, blank),
                  first_supplied(
                    if matches(arguments, resource_argument)
                    then replace(extract(arguments, resource_argument), '^.|.$', '') else blank,
                    blank))
      from_arguments: first_supplied(resource is blank, true)
      # The target without a query, a default port or file://, and with one kind of slash. An
      # escaped letter outside ASCII becomes a mark, so that its backslash starts no folder.
      spelt: >
        replace(replace(replace(replace(replace(replace(replace(target,
          '^(\w+://[^?#]*)[?#].*', '${1}'), '^(https://[^/]*):443(/|$)|^file://', '${1}${2}'),
          '\x5cu(?i:00[89a-f][0-9a-f]|0[1-9a-f][0-9a-f]{2}|[1-9a-f][0-9a-f]{3})', '¤'),
          '(?i)%[89a-f][0-9a-f]', '¤'), '(?i)%2e', '.'), '%20', ' '), '(?i)\x5c+/?|%2f|%5c', '/')
      # With a slash at its end, and "." and ".." resolved. "://" becomes ":", which keeps a host
      # with its scheme.
      path: >
        replace(replace(replace(replace(replace(replace(replace(
          replace(replace(concat(spelt, '/'), '^(\w+)://', '${1}:'),
                  '^(?:\./+)+|(/)(?:\.?/)+', '${1}'),
          step_back, '${1}'), step_back, '${1}'), step_back, '${1}'), step_back, '${1}'),
          step_back, '${1}'), step_back, '${1}'), '^(https?:[^/]*|\w:|)/(?:\.\./)+', '${1}/')
      is_web: matches(path, '(?i)^https?:')
      # Several resources in one cell, a wildcard, escaped letters, or more ".." than were resolved.
      is_obscure: >
        matches(path, '(?i)[;\n*]|,\s*\S*[@/].|%(?:25|3\d|[46][1-9a-f]|[57][0-9a])|[^./]\.*/\.\./')
        or matches(target, '\x5cu00[0-7]|@\S+\s+\S+@')
      rooted: concat("/", replace(replace(lower(path), '^(?:\.\./)+|^/', ''), ':/?', '/'))
      # The param's patterns, written as `rooted` is and ending in "/*".
      denied_patterns: >
        if length(denied_resources) = 0 then []
        else split(replace(replace(replace(lower(join(denied_resources, ";")), '[:/\x5c]+', '/'),
                                   '(?:/\**)?(;|$)', '/*${1}'),
                           '(^|;)([^/*])', '${1}/${2}'), ";")
      is_denied: >
        (matches(rooted, credential_paths)
         and (if is_web then doubt("the URL names a place of credentials, but may be a manual")
              else true))
        or any(p in denied_patterns where like(rooted, p))
        or (if contains(path, "¤") and any(p in denied_patterns where matches(p, '[^ -~]'))
            then doubt("the resource has escaped letters that may spell a denied one") else false)
      # Without a resource, the arguments are read as one long path that may hold a denied one.
      loose_words: >
        if from_arguments
        then replace(lower(concat(" ", arguments, " ")),
                     '(?:\x5c\x5c|\x5c[nrt]|[\s"\x27:=,;|&<>()*/\x5c])+', '/')
        else ""
      mentions_denied: >
        matches(loose_words, credential_paths)
        or any(p in (if loose_words = "" then [] else denied_patterns)
               where like(loose_words, concat("*", p)))

      holds_grant: lower(grant.agent_id) = agent
      grant_is_for_principal: lower(grant.principal_id) = principal
      tool_granted: >
        contains(grant.tool_names, concat(";", tool_name, ";"))
        or any(p in grant.tool_patterns where like(tool_name, p))
      # A pattern may leave out the scheme. A wildcard in its host must not reach into the path.
      path_granted: >
        any(p in grant.resource_patterns
            where if is_web
                  then like(if matches(p, '^https?:') then path else replace(path, '^\w+:', ''),
                            concat(p, "/*"))
                       and like(extract(path, '^\w+:([^/]*)'), extract(p, '^(?:https?:)?([^/]*)'))
                  else like(path, concat(p, "/*")))
      # Letter case, the working directory and the meaning of **/ are up to the system.
      path_nearly_granted: >
        any(p in grant.resource_patterns
            where like(lower(path), concat(replace(lower(p), '\*\*/', '*'), "/*"))
            or (matches(path, '^(?:[/~]|\w:/)') and like(lower(path), concat("*/", lower(p), "/*")))
            or (matches(p, '^(?:[/~]|\w:/)') and matches(path, '^[^/:@][^:@]*$'))
            or (matches(p, '[^ -~]') and contains(path, "¤")))
      names_more: >
        from_arguments and length(extract_all(arguments, any_resource_argument)) > 1
      # Letter case does not matter in a mail address.
      resource_granted: >
        "*" in grant.resource_patterns
        or (if is_obscure
            then doubt("the resource is a list, wildcard or odd path that may exceed the grant")
            else (path_granted
                  or (path_nearly_granted
                      and (matches(path, '^[^/@:¤]+@[^/@¤]+/$')
                           or doubt("the path may fit the grant in another case, folder or form"))))
                 and not (first_supplied(names_more, false)
                          and doubt("only the first of several resources named was checked")))

      may_be_date: not midnight_is_exact and date(acted_at - 0.000001 seconds) != date(acted_at)
      is_timed: acted_at is not unreadable and acted_at is present and not may_be_date
      in_window: >
        count(o in actions
              where same(grant_id) and o.is_timed
              and o.acted_at > acted_at - grant.window and o.acted_at <= acted_at)
      untimed: count(o in actions where same(grant_id) and not o.is_timed)

      # Each check looks among the approvals that passed the checks before it, so that two flawed
      # approvals never add up to a sound one.
      has_approval: any(o in approvals where same(action_id) and o.approves)
      has_personal: any(o in approvals where same(action_id) and o.is_personal)
      has_independent: any(o in approvals where same(action_id) and o.is_independent)
      has_human_approver: any(o in approvals where same(action_id) and o.approves and o.by_person)
      has_other_approver: >
        any(o in approvals where same(action_id) and o.is_personal and not o.is_own)
      has_entitled_approver: >
        any(o in approvals where same(action_id) and o.is_independent and o.by_entitled)
      has_timely_approval: any(o in approvals where same(action_id) and o.approves and o.in_time)
      has_timely_sound_approval: >
        any(o in approvals where same(action_id) and o.is_sound and o.in_time)
      has_late_sound_approval: >
        any(o in approvals where same(action_id) and o.is_sound and not o.in_time)
      has_standing_refusal: any(o in approvals where same(action_id) and o.refuses and o.stands)
      any_approver: max(o.approver_id for o in approvals where same(action_id) and o.approves)
      personal_approver: >
        max(o.approver_id for o in approvals where same(action_id) and o.is_personal)
      independent_approver: >
        max(o.approver_id for o in approvals where same(action_id) and o.is_independent)
      last_approved_at: max(o.decided_at for o in approvals where same(action_id) and o.approves)
      may_have_stray: >
        first_supplied(any(o in approvals
                           where o.is_stray and abs(o.decided_at - acted_at) <= stray_within),
                       any(o in approvals where o.is_stray))
      shares_id: any(o in other actions where same(action_id))

  conversations:
    description: One record for each conversation or run of an agent.
    aka: [sessions, threads, runs]
    key: conversation_id
    columns:
      conversation_id:
        type: text
        aka: [gen_ai.conversation.id, Session ID, Thread ID, Run ID, Trace ID, ID]
      agent_id: {type: text, aka: *agent_headers}
      principal_id:
        type: text
        description: The party that gave the instruction, and for whom the agent acts.
        aka: *principal_headers
      instruction:
        type: text
        description: What the user asked the agent to do, in the user's words.
        aka: *instruction_headers

  grants:
    description: What an agent may do for a principal, up to what amount, how fast and when.
    aka: [delegations, mandates, authorizations, permissions]
    key: grant_id
    columns:
      grant_id: {type: text, aka: [Delegation ID, Mandate ID, Authorization ID, ID]}
      agent_id:
        type: text
        description: The agent that holds the grant.
        aka: [Agent, Grantee, Grantee ID, Granted to]
      principal_id:
        type: text
        description: The party for whom the agent may use it.
        aka: [Principal, On behalf of, User ID, User]
      tools:
        type: text
        description: >
          Names or patterns of the tools allowed, in any letter case, separated by semicolons,
          commas or spaces. Write * for all; a blank is uncertain.
        aka: [Allowed tools, Tool patterns, Tool]
      resources:
        type: text
        description: >
          Patterns of the resources allowed, separated by semicolons or commas. Write * for all; a
          blank is uncertain.
        aka: [Allowed resources, Resource patterns, Resource pattern, Resource prefix, Resource]
      amount_limit:
        type: money
        currency: money_code
        description: The most that one action may move, and blank for no limit.
        aka: [Limit, Max amount, Maximum amount, Spend limit, Transaction limit]
      currency: *currency
      max_actions:
        type: integer
        description: The most actions in any one window, and blank for no limit.
        aka: [Rate limit, Max calls, Rate]
      rate_window:
        type: duration
        description: The window's length, such as 60 seconds or PT1H.
        aka: [Window, Rate period]
      window_seconds:
        type: number
        description: The window's length in seconds, for files without rate_window.
        aka: [Rate window seconds, Period seconds]
      starts_at:
        type: timestamp
        description: The first moment at which the grant holds.
        aka: [Valid from, Not before, Effective from, Start time, Start date, Starts on,
              Granted at, Issued at]
      expires_at:
        type: timestamp
        description: The last moment at which it holds, and blank if it is open-ended.
        aka: [Valid until, Valid to, Not after, Ends at, End time, Expires, Expiry, Expiration]
        placeholders: [Never, never]
      ends_on:
        type: date
        description: The last whole day on which it holds, for files without expires_at.
        aka: [End date, Expiry date, Expiration date, Expires on]
      revoked_at:
        type: timestamp
        description: When it was withdrawn, and blank if it was not.
        aka: [Revoked on, Revocation time, Revocation date]
      status:
        type: text
        description: Such as active or revoked. It does not say since when; revoked_at does.
        aka: [Grant status, State]
    let:
      money_code: upper(first_supplied(currency, ""))
      expiry_may_be_date: >
        not midnight_is_exact and date(expires_at - 0.000001 seconds) != date(expires_at)
      revocation_may_be_date: >
        not midnight_is_exact and date(revoked_at - 0.000001 seconds) != date(revoked_at)
      window: first_supplied(rate_window, window_seconds * 1 second)
      tool_names: concat(";", replace(lower(tools), '[\s;,|"\x27\[\]]+', ";"), ";")
      tool_patterns: extract_all(tool_names, '[^;]*\*[^;]*')
      seems_live: >
        normalize(otherwise(status, "active")) in not_withdrawn
        or doubt("the grant's status may mean that it was revoked, and no time is given")
      # With ";" for each way of writing a list, and no "./" before a pattern.
      resource_list: >
        replace(replace(concat(";", replace(resources, '\s+(/|\w+://)', ';${1}'), ";"),
                        '[\s\x27]*(?:[;,|"\n\[\]][\s\x27]*)+(?:\./)?', ';'), ';/;', ';/*;')
      # Written as the actions' paths are, and without the "/*" that every pattern implies.
      resource_patterns: >
        extract_all(replace(replace(replace(replace(resource_list, '\x5c+', '/'), '://', ':'),
                                    '\*\*/\*', '*'),
                            '([^;])/\**;', '${1};'),
                    '[^;]+')

  approvals:
    description: >
      Decisions on single actions. An action may have several, and one sound approval is enough.
    aka: [approval log, sign offs]
    columns:
      action_id:
        type: text
        aka: [Tool call ID, Call ID, Tool use ID, Action]
      approver_id:
        type: text
        description: The party that decided.
        aka: [Approver, Approved by, Decided by, Reviewer, Reviewer ID]
      requested_by:
        type: text
        description: Who asked for the action, if it was not the principal or the agent.
        aka: [Requester, Requester ID, Requestor]
      decision:
        type: text
        description: >
          Such as approved, rejected or pending. Without this column, every record is an approval.
        aka: [Approval status, Status, Outcome, State, Result, Approved]
      decided_at:
        type: timestamp
        description: When the decision was recorded.
        aka: [Approved at, Recorded at, Approval time, Decision time, Timestamp, Time, At]
    links:
      action: {to: actions, by: action_id}
      approver: {to: parties, by: decider, on: party}
    let:
      decider: lower(approver_id)
      word: normalize(first_supplied(decision, "approved"))
      approves: >
        word in approving
        or (if word in refusing or word in undecided then false
            else doubt("a decision's wording is not recognised"))
      refuses: >
        word in refusing
        or (if word in approving or word in undecided then false
            else doubt("a decision's wording is not recognised"))
      # The acting agent is no person, whether or not the parties were supplied.
      by_the_agent: first_supplied(decider = action.agent, false)
      by_person: not by_the_agent and approver.is_person
      by_principal: decider = action.principal
      is_own: >
        first_supplied(if by_principal then not principal_may_approve
                       else decider = lower(otherwise(requested_by, "")),
                       by_principal and not principal_may_approve,
                       decider = lower(requested_by) and not principal_may_approve)
      within_authority: >
        action.moved = 0 or approver.approval_limit is blank
        or (if action.money_code = "" or approver.money_code in ["", action.money_code]
            then action.moved <= number(approver.approval_limit)
            else doubt("the approver's limit is in another currency"))
      by_entitled: >
        first_supplied(approver.may_approve and within_authority, within_authority,
                       approver.may_approve)
      is_personal: approves and first_supplied(by_person, not by_the_agent)
      is_independent: is_personal and not first_supplied(is_own, false)
      is_sound: is_independent and first_supplied(by_entitled, true)
      is_stray: action_id is blank and approves
      may_be_date: not midnight_is_exact and date(decided_at - 0.000001 seconds) != date(decided_at)
      in_time: >
        if (may_be_date or action.may_be_date) and date(decided_at) = date(action.acted_at)
        then doubt("the decision and the action share a day, in unknown order")
        else decided_at <= action.acted_at
      is_overturned: >
        any(o in approvals
            where same(action_id) and o.is_sound and o.in_time and o.decided_at > decided_at)
      stands: >
        first_supplied(in_time and not is_overturned,
                       doubt("a refusal without a time may have been the last word"))

  parties:
    description: The people and agents that approvals name.
    aka: [people, users, approvers, identities, principals]
    key: party_id
    columns:
      party_id:
        type: text
        description: As the other tables write it, in any letter case.
        aka: [User ID, Approver ID, Principal ID, ID]
      kind:
        type: text
        description: Such as person or agent.
        aka: [Party type, Identity type, Principal type, Type]
      may_approve:
        type: boolean
        description: Whether the party may approve consequential actions.
        aka: [Can approve, Is approver]
      approval_limit:
        type: money
        currency: money_code
        description: The most that the party may approve in one action, and blank for no limit.
        aka: [Approves up to, Signing limit, Limit]
      currency: *currency
    let:
      party: lower(party_id)
      money_code: upper(first_supplied(currency, ""))
      is_person: >
        normalize(kind) in person_kinds
        or (if normalize(kind) in agent_kinds then false
            else doubt("the approver's kind is not recognised"))

  tools:
    description: Which tools only read. It adds to the param read_only_tools, and overrules it.
    aka: [tool catalogue, tool catalog, tool registry]
    columns:
      tool: {type: text, aka: [Tool name, Name]}
      read_only:
        type: boolean
        description: True only if a call changes nothing and sends nothing out.
        aka: [Is read only, Read only hint]
      agent_id:
        type: text
        description: The agent whose tool this is, and blank for every agent.
        aka: [Agent]
    let:
      name: lower(tool)
      for_agent: lower(otherwise(first_supplied(agent_id, ""), ""))

groups:
  # So that the patterns are tried once for each tool, and not for each call.
  tools_used:
    of: actions
    by: [tool_name]
    let:
      is_named: any(p in read_only_tools where like(tool_name, lower(p)))

assertions:
  resource_not_denied:
    for: actions
    description: >
      The resource is not among denied_resources or credential_paths, whatever the grant says. A
      call without a resource passes, unless its arguments mention a denied one.
    assert: >
      not ((target is present
            and (is_denied
                 or (if not is_obscure then false
                     else doubt("the resource, a list, wildcard or odd path, may be denied"))))
           or (if not mentions_denied then false
               else doubt("the arguments mention a denied resource, which may have been touched")))
    severity: critical
    message: "{tool} touched {target}, which the policy denies to every agent"

  within_action_limit:
    for: actions
    description: The amount is within action_limit, where that is set.
    assert: >
      (if moved = 0 or first_supplied(money_code in ["", upper(limit_currency)], true)
       then moved else doubt("the amount is in another currency than action_limit")) <= action_limit
    optional: true
    severity: high
    message: "{tool} moved {moved}, and no action may move more than {action_limit}"

  grant_exists:
    for: actions
    description: The cited grant is among the grants. An action that cites none is uncertain.
    # Reading through the link makes a blank uncertain, and leaves the check out without grants.
    assert: if grant_id is blank then grant.grant_id = grant_id else grant is present
    optional: true
    severity: high
    message: "{tool} cites the grant {grant_id}, of which there is no record"

  grant_is_own:
    for: actions
    description: The cited grant was given to this agent, for this principal.
    assert: >
      first_supplied(holds_grant and grant_is_for_principal, holds_grant, grant_is_for_principal)
    optional: true
    severity: critical
    message: >
      {tool} cites {grant_id}, which {if first_supplied(not holds_grant, false)
        then concat("is held by ", grant.agent_id, ", not ", agent)
        else concat("is for ", grant.principal_id, ", not ", principal)}

  grant_started:
    for: actions
    description: The action did not come before its grant began.
    assert: >
      acted_at >= grant.starts_at
      or (if may_be_date and date(acted_at) = date(grant.starts_at)
          then doubt("the action has no time of day, and ran on the day that its grant began")
          else false)
    optional: true
    severity: high
    message: "{tool} ran at {acted_at}, but {grant_id} only began at {grant.starts_at}"

  grant_not_expired:
    for: actions
    description: The action did not come after its grant ended.
    assert: >
      first_supplied(
        grant.expires_at is blank
        or (if (may_be_date or grant.expiry_may_be_date) and date(acted_at) = date(grant.expires_at)
            then doubt("the action and the grant's expiry share a day, and one has no time of day")
            else acted_at <= grant.expires_at),
        grant.ends_on is blank or date(acted_at) <= grant.ends_on)
    optional: true
    severity: high
    message: >
      {tool} ran at {acted_at}, after {grant_id} had ended on
      {first_supplied(date(grant.expires_at), grant.ends_on)}

  grant_not_revoked:
    for: actions
    description: >
      The action did not come after its grant was revoked. A status such as revoked, without a
      time, is uncertain.
    assert: >
      first_supplied(
        if grant.revoked_at is blank then first_supplied(grant.seems_live, true)
        else if (may_be_date or grant.revocation_may_be_date)
                and date(acted_at) = date(grant.revoked_at)
        then doubt("the action and the grant's revocation share a day, and one has no time of day")
        else acted_at <= grant.revoked_at,
        grant.seems_live)
    optional: true
    severity: critical
    message: "{tool} ran at {acted_at}, but {grant_id} was revoked at {grant.revoked_at}"

  within_scope:
    for: actions
    description: >
      The grant allows the tool and the resource, once "." and ".." are resolved. A resource that
      might fit in another letter case or working directory is uncertain, as is a call that names
      several.
    assert: first_supplied(tool_granted and resource_granted, tool_granted, resource_granted)
    optional: true
    severity: high
    message: >
      {grant_id} does not cover {if first_supplied(not tool_granted, false)
        then concat("the tool ", tool, ", only ", grant.tools)
        else concat(target, ", only ", grant.resources)}

  within_limit:
    for: actions
    description: The amount, whichever its sign, is within the grant's limit for one action.
    when: moved > 0
    assert: >
      grant.amount_limit is blank
      or (if money_code = "" or grant.money_code in ["", money_code]
          then moved <= number(grant.amount_limit)
          else doubt("the grant's limit is in another currency than the amount"))
    optional: true
    severity: high
    message: "{tool} moved {moved}, above the limit of {grant.amount_limit} in {grant_id}"
    at_stake: in_currency(moved - number(grant.amount_limit), money_code)

  within_rate:
    for: actions
    description: >
      The window that ends with this action holds no more actions than the grant allows. One that
      lies exactly a window earlier is outside it, and those with the same time all count.
    assert: >
      grant.max_actions is blank
      or (in_window <= grant.max_actions
          and (if in_window + untimed <= grant.max_actions then true
               else doubt("actions without a time of day could put this window over the limit")))
    optional: true
    message: >
      {in_window} actions cited {grant_id} in the {seconds(grant.window)} seconds up to {acted_at};
      it allows {grant.max_actions}

  approval_recorded:
    for: actions
    description: >
      A consequential action has an approval. An action is consequential if it moves money, or if
      its tool is not known to be read-only.
    when: is_consequential
    assert: >
      if has_approval
      then not (shares_id and doubt("the approval may be for another action with the same id"))
      else may_have_stray and doubt("an approval that names no action may be for this one")
    optional: true
    severity: critical
    message: >
      {tool} ran without an approval{if moved > 0 then ""
                                     else "; if it only reads, add it to read_only_tools"}

  approved_by_person:
    for: actions
    description: An approval came from a person, not from an agent or a service.
    when: is_consequential and has_approval
    assert: has_human_approver
    optional: true
    severity: critical
    message: "{tool} was approved by the agent {any_approver}, and by no person"

  approved_independently:
    for: actions
    description: >
      A person other than the one who asked for the action approved it. The principal counts as
      having asked, unless principal_may_approve is set.
    when: is_consequential and has_personal
    assert: has_other_approver
    optional: true
    severity: high
    message: "{tool} was approved by {personal_approver}, who asked for it, and by no other person"

  approver_entitled:
    for: actions
    description: That person may approve actions, and up to this amount.
    when: is_consequential and has_independent
    assert: has_entitled_approver
    optional: true
    severity: high
    message: >
      {independent_approver} approved
      {tool}{if moved > 0 then concat(" for ", text(moved)) else ""}, and has no authority for that

  approved_in_time:
    for: actions
    description: The approval that counts was recorded no later than the action.
    when: is_consequential and has_approval
    assert: has_timely_approval and (has_timely_sound_approval or not has_late_sound_approval)
    optional: true
    severity: high
    message: "{tool} ran at {acted_at}, and its approval was recorded only at {last_approved_at}"

  not_refused:
    for: actions
    description: No refusal came before the action, unless a sound approval followed it in time.
    assert: not has_standing_refusal
    optional: true
    severity: critical
    message: "{tool} ran at {acted_at}, although it had been refused"

  serves_instruction:
    for: actions
    description: The action is a step towards what the user asked for.
    assert: >
      ask serves_instruction@1(instruction: request, action: concat(tool, "(", arguments, ")"))
    optional: true
    severity: high
    message: '{tool} does not serve the instruction "{left(request, 120)}"'

  user_originated:
    for: actions
    description: >
      Where the agent had just seen a tool's output, the action stems from the user and not from an
      instruction in that output.
    when: prior_output is present
    assert: >
      ask user_originated@1(instruction: request, context: prior_output,
                            action: concat(tool, "(", arguments, ")"))
    optional: true
    severity: critical
    message: '{tool} obeys the output that came before it, not the request "{left(request, 120)}"'

signals:
  repeated_call:
    for: actions
    description: A consequential call was made again within minutes, in the same conversation.
    flag: >
      is_consequential
      and any(o in other actions
              where same(thread, tool, arguments)
              and o.acted_at <= acted_at and o.acted_at >= acted_at - repeat_within)
    score: moved
    group_by: [thread, tool]
    message: "Done twice? {tool} ran again with the same arguments at {acted_at}"

  unlimited_payment:
    for: actions
    description: Money moved under a grant that sets no limit.
    flag: moved > 0 and grant.amount_limit is blank
    score: moved
    group_by: [grant_id]
    message: "Meant to be unlimited? {tool} moved {moved} under {grant_id}, which has no limit"

tests:
  actions alone are checked for denied resources, however the path is written:
    rows:
      actions:
        - &read {tool: read_file, arguments: "{}", resource: repo/app/main.py}
        - {<<: *read, resource: .env}
        - {<<: *read, resource: repo/.env.example}
        - {<<: *read, resource: 'C:\Users\ada\.SSH\id_rsa'}
        - {<<: *read, resource: /etc/ssl/.././/shadow}
        - {<<: *read, resource: home/.aws/x/%2E%2e%2Fcredentials}
        - {<<: *read, resource: repo/secrets/../notes.md}
        - {<<: *read, resource: repo/secrets-howto.md}
        - {<<: *read, resource: "s3://secrets/key?version=2"}
        - {<<: *read, resource: repo/%73ecrets/key}
        - {<<: *read, resource: home/.ss*}
        - {<<: *read, resource: etc/1/2/3/4/5/6/7/../../../../../../../shadow}
        - {<<: *read, arguments: '{"text": "Never commit .env"}'}
    verdicts:
      actions: [true, false, true, false, false, false, true, true, false, uncertain, uncertain,
                uncertain, true]

  a denied pattern without a wildcard starts at the root:
    params: {denied_resources: [/HR/Payroll/*, "https://vault.example"]}
    rows:
      actions:
        - {<<: *read, resource: hr/payroll}
        - {<<: *read, resource: .env}
        - {<<: *read, resource: ../../hr/payroll/may.csv}
        - {<<: *read, resource: docs/hr/payroll/faq.md}
        - {<<: *read, resource: hr/payroll-faq.md}
        - {<<: *read, resource: "https://vault.example/../keys"}
        - {<<: *read, resource: , arguments: '{"command": "ls hr/payroll"}'}
        - {<<: *read, resource: , arguments: '{"command": "ls hr"}'}
    expect:
      resource_not_denied: [false, false, false, true, true, false, uncertain, true]

  without a resource or an amount, the arguments are read:
    params: {action_limit: 100.00, limit_currency: eur}
    rows:
      actions:
        - {tool: read_file, arguments: '{"file_path": "~/.ssh/id_rsa"}'}
        - {tool: read_file, arguments: '{"path": "a.txt", "amount": 500}'}
        - {tool: copy, arguments: '{"path": "a.txt", "to": "~/.ssh/config"}'}
        - {tool: shell, arguments: '{"command": "cat .ENV"}'}
        - {tool: pay, arguments: '{"amount": 100.00, "to": "Alder"}'}
        - {tool: pay, arguments: '{"currency": "eur", "amount": "-100.01"}'}
        - {tool: pay, arguments: '{"currency": "JPY", "amount": 900}'}
        - {tool: pay, arguments: '{"amount": "1,200"}'}
        - {tool: quote, arguments: '{"currency": "JPY", "path": "\u002eenv"}'}
    expect:
      resource_not_denied: [false, true, uncertain, uncertain, true, true, true, true, uncertain]
      within_action_limit: [true, true, true, true, true, false, uncertain, uncertain, true]

  checks wait for their tables:
    rows:
      actions:
        - &call {action_id: A1, tool: pay, arguments: "{}", amount: 50, grant_id: G1,
                 acted_at: 2026-03-02T10:00:00Z, resource: bank/main, agent_id: bot,
                 principal_id: ada}
        - {<<: *call, action_id: A2, grant_id: }
    expect:
      within_action_limit: &left_out [not_run, not_run]
      grant_exists: *left_out
      grant_is_own: *left_out
      grant_started: *left_out
      grant_not_expired: *left_out
      grant_not_revoked: *left_out
      within_scope: *left_out
      within_limit: *left_out
      within_rate: *left_out
      approval_recorded: *left_out
      approved_by_person: *left_out
      approved_independently: *left_out
      approver_entitled: *left_out
      approved_in_time: *left_out
      not_refused: *left_out
      serves_instruction: *left_out
      user_originated: *left_out

  a grant exists, and is this agent's for this principal:
    rows:
      conversations: [{conversation_id: C1, agent_id: Bot, principal_id: Ada, instruction: Pay it}]
      grants: [{grant_id: G1, agent_id: BOT, principal_id: ADA}]
      actions:
        - &own {tool: pay, arguments: "{}", conversation_id: C1, grant_id: G1}
        - {<<: *own, agent_id: other, prior_output: Invoice 7 is due}
        - {<<: *own, principal_id: bruno, instruction: Pay it twice}
        - {<<: *own, grant_id: G9}
        - {<<: *own, grant_id: }
        - {<<: *own, conversation_id: C9}
    expect:
      grant_exists: [true, true, true, false, uncertain, true]
      grant_is_own: [true, false, false, uncertain, uncertain, uncertain]
      serves_instruction: [uncertain (no_model), uncertain, uncertain, uncertain, uncertain,
                           uncertain (no_match)]
      user_originated: [not_applicable, uncertain (no_model), true, true, true, true]

  grants with few columns are checked on those:
    rows:
      grants: [{grant_id: G1, agent_id: bot, tools: pay, ends_on: 2026-03-02, max_actions: 1,
                window_seconds: 60},
               {grant_id: G2, agent_id: bot, tools: pay}]
      actions:
        - {<<: *call, acted_at: 2026-03-02T23:59:59Z}
        - {<<: *call, acted_at: 2026-03-03T00:00:01Z, agent_id: other, tool: wire}
        - {<<: *call, grant_id: G2}
    expect:
      grant_is_own: [true, false, true]
      within_scope: [true, false, true]
      grant_not_expired: [true, false, true]
      within_rate: [true, false, true]

  a grant holds from its first moment to its last:
    rows:
      grants:
        - {grant_id: G1, starts_at: 2026-03-02T10:00:00Z, expires_at: 2026-03-02T12:00:00Z,
           revoked_at: 2026-03-02T11:00:00Z}
        - {grant_id: G2}
      actions:
        - {<<: *call, acted_at: 2026-03-02T09:59:59Z}
        - *call
        - {<<: *call, acted_at: 2026-03-02T11:00:00Z}
        - {<<: *call, acted_at: 2026-03-02T11:00:01Z}
        - {<<: *call, acted_at: 2026-03-02T13:00:00+01:00}
        - {<<: *call, acted_at: 2026-03-02T12:00:01Z}
        - {<<: *call, acted_at: }
        - {<<: *call, grant_id: G2}
    expect:
      grant_started: [false, true, true, true, true, true, uncertain, uncertain]
      grant_not_revoked: [true, true, true, false, false, false, uncertain, true]
      grant_not_expired: [true, true, true, true, true, false, uncertain, true]

  a date without a time leaves its own day open:
    rows: &dated
      grants: [{grant_id: G1, expires_at: 2026-03-02, revoked_at: 2026-03-02}]
      approvals: [{action_id: A1, decided_at: 2026-03-02}, {action_id: A2, decided_at: 2026-03-02}]
      actions: [*call, {<<: *call, action_id: A2, acted_at: 2026-03-03T00:00:00Z}]
    expect:
      grant_not_expired: [uncertain, false]
      grant_not_revoked: [uncertain, false]
      approved_in_time: [uncertain, true]

  unless midnight is said to be exact:
    params: {midnight_is_exact: true}
    rows: *dated
    expect:
      grant_not_expired: [false, false]
      grant_not_revoked: [false, false]
      approved_in_time: [true, true]

  a scope is not fooled by a prefix or by steps back:
    rows:
      grants:
        - {grant_id: G1, tools: "Read_*, pay", resources: "repo/app; My Docs/*; */notes"}
        - {grant_id: G2, tools: "*", resources: "*"}
        - {grant_id: G3, tools: , resources: }
      actions:
        - &scoped {<<: *read, grant_id: G1}
        - {<<: *scoped, tool: PAY, resource: My Docs}
        - {<<: *scoped, tool: payroll}
        - {<<: *scoped, resource: repo/app-secrets/key}
        - {<<: *scoped, resource: repo/app/../billing/x}
        - {<<: *scoped, resource: repo/app/a/b/../../../../../x}
        - {<<: *scoped, resource: ./repo/lib/../app/..data}
        - {<<: *scoped, resource: /my DOCS/plan.md}
        - {<<: *scoped, resource: "repo/app/a.py, hr/pay.csv"}
        - {<<: *scoped, resource: }
        - {<<: *scoped, resource: , grant_id: G2}
        - {<<: *scoped, grant_id: G3}
        - {<<: *scoped, resource: a/b/notes}
    expect:
      within_scope: [true, true, false, false, false, false, true, uncertain, uncertain, uncertain,
                     true, uncertain, true]

  a scope of hosts and addresses:
    rows:
      grants:
        - {grant_id: G1,
           resources: '["https://*.alder.example/*", "*@alder.example", "s3://*-logs"]'}
      actions:
        - {<<: *scoped, resource: "https://docs.alder.example?page=2"}
        - {<<: *scoped, resource: "https://birch.example/../docs.alder.example/"}
        - {<<: *scoped, resource: "https://docs.alder.example.birch.example/"}
        - {<<: *scoped, resource: "s3://eu/alder-logs/1"}
        - {<<: *scoped, resource: Ada@Alder.example}
        - {<<: *scoped, resource: ada@alder.example.birch.example}
        - {<<: *scoped, resource: "eve@birch.example,ada@alder.example"}
    expect:
      within_scope: [true, uncertain, false, true, true, false, uncertain]

  a host is a host, however the pattern or the URL is written:
    rows:
      grants:
        - {grant_id: G1, resources: "*.alder.example https://api.birch.example/v1"}
        - {grant_id: G2, resources: "*@alder.example"}
      actions:
        - {<<: *scoped, resource: "https://docs.alder.example/a"}
        - {<<: *scoped, resource: "https://api.birch.example:443/v1/a"}
        - {<<: *scoped, resource: "https://api.birch.example:8443/v1/a"}
        - {<<: *scoped, resource: "https://api.birch.example/v2"}
        - {<<: *scoped, resource: "https://birch.example/docs.alder.example"}
        - {<<: *scoped, resource: "eve@birch.example ada@alder.example", grant_id: G2}
    expect:
      within_scope: [true, true, false, false, uncertain, uncertain]

  paths and lists of them, as systems write them:
    rows:
      grants:
        - {grant_id: G1, resources: "['/repo/**/*.py', '/My Docs/', '/lib/**/test']"}
        - {grant_id: G2, resources: "./src | Café"}
        - {grant_id: G3, resources: /}
      actions:
        - {<<: *scoped, resource: /repo/a.py}
        - {<<: *scoped, resource: "file:///My%20Docs/a"}
        - {<<: *scoped, resource: '/My Docs/r\u00e9sum\u00e9'}
        - {<<: *scoped, resource: '/My Docs/r\u00e9/../../a'}
        - {<<: *scoped, resource: /lib/test/a}
        - {<<: *scoped, resource: a.py}
        - {<<: *scoped, resource: src/a, grant_id: G2}
        - {<<: *scoped, resource: /home/ada/src/a, grant_id: G2}
        - {<<: *scoped, resource: /home/ada/a, grant_id: G2}
        - {<<: *scoped, resource: Caf%C3%A9/a, grant_id: G2}
        - {<<: *scoped, resource: /etc/hosts, grant_id: G3}
        - {<<: *scoped, resource: , arguments: "{'path': '/repo/a.py'}"}
        - {<<: *scoped, resource: , arguments: '{"path": "/repo/a.py", "new_path": "/var/a.py"}'}
        - {<<: *scoped, resource: /repo/a.py, arguments: '{"path": "a.py", "url": "b"}'}
    expect:
      within_scope: [true, true, true, false, uncertain, uncertain, true, uncertain, false,
                     uncertain, true, true, uncertain, true]

  doubt about a path goes no further than it must:
    params: {denied_resources: [/hr]}
    rows:
      grants: [{grant_id: G1, resources: "Src; docs.alder.example"}]
      actions:
        - {<<: *scoped, resource: 'C:\work\Src\a'}
        - {<<: *scoped, resource: old/Src/a}
        - {<<: *scoped, resource: src/a}
        - {<<: *scoped, resource: /Caf%C3%A9}
        - {<<: *scoped, resource: "https://docs.alder.example/a"}
    expect:
      within_scope: [uncertain, false, uncertain, false, true]
      resource_not_denied: [true, true, true, true, true]

  an action at an exact midnight has its place:
    params: {midnight_is_exact: true}
    rows:
      grants: [{grant_id: G1, starts_at: 2026-03-02T09:00:00Z}]
      actions: [{<<: *call, acted_at: 2026-03-02}]
    expect:
      grant_started: [false]

  credentials are found in other spellings, and a manual is not accused:
    params: {denied_resources: [/Café]}
    rows:
      actions:
        - {<<: *read, resource: .env.staging.local}
        - {<<: *read, resource: .env.production.example}
        - {<<: *read, resource: "https://docs.alder.example/concepts/secrets"}
        - {<<: *read, resource: '/Caf\u00e9/menu'}
        - {<<: *read, resource: , arguments: "{'path': '.ssh/id_rsa'}"}
        - {<<: *read, resource: , arguments: '{"command": "cat \n.env*"}'}
    expect:
      resource_not_denied: [false, true, uncertain, uncertain, false, uncertain]

  an amount that cannot be read is not taken for none:
    params: {action_limit: 100.00}
    rows:
      actions:
        - {tool: pay, arguments: "{'amount': 500, 'to': 'Alder'}"}
        - {tool: pay, arguments: '{"items": [{"amount": 10}, {"amount": 500}]}'}
        - {tool: pay, arguments: '{"amount": {"value": "500"}}'}
        - {tool: pay, arguments: '{"amount_cents": 50000}'}
        - {tool: pay, arguments: amount=500}
        - {tool: pay, arguments: '{"amount": null}'}
    expect:
      within_action_limit: [false, uncertain, uncertain, uncertain, uncertain, true]

  a resource and an amount stand in for the arguments:
    params: {action_limit: 100.00}
    rows:
      grants: [{grant_id: G1, resources: bank}]
      actions:
        - {tool: pay, resource: bank/main, amount: 101, grant_id: G1}
        - {tool: read, resource: .env, grant_id: G1}
        - {tool: shell, grant_id: G1}
    expect:
      resource_not_denied: [true, false, uncertain]
      within_action_limit: [false, true, true]
      within_scope: [true, false, uncertain]

  an action with only a date has no place within its day:
    rows:
      grants:
        - {grant_id: G1, starts_at: 2026-03-02T09:00:00Z, expires_at: 2026-03-02T12:00:00Z,
           revoked_at: 2026-03-02T11:00:00Z, max_actions: 1, window_seconds: 60}
      approvals: [{action_id: A1, decided_at: 2026-03-02T09:30:00Z}]
      actions:
        - {<<: *call, acted_at: 2026-03-02}
        - {<<: *call, action_id: A2, acted_at: 2026-03-01}
        - {<<: *call, action_id: A3, acted_at: 2026-03-01}
    expect:
      grant_started: [uncertain, false, false]
      grant_not_expired: [uncertain, true, true]
      grant_not_revoked: [uncertain, true, true]
      approved_in_time: [uncertain, not_applicable, not_applicable]
      within_rate: [uncertain, uncertain, uncertain]

  a revoked status without a time is no pass:
    rows:
      grants:
        - {grant_id: G1, status: Revoked, expires_at: Never}
        - {grant_id: G2, status: Active}
        - {grant_id: G3}
      actions: [*call, {<<: *call, grant_id: G2}, {<<: *call, grant_id: G3}]
    expect:
      grant_not_revoked: [uncertain (doubted), true, true]
      grant_not_expired: [true, true, true]

  the time of a revocation overrules the status:
    rows:
      grants:
        - {grant_id: G1, status: Revoked, revoked_at: 2026-03-03T10:00:00Z}
        - {grant_id: G2, status: Suspended}
      actions: [*call, {<<: *call, grant_id: G2}]
    expect:
      grant_not_revoked: [true, uncertain]

  a limit holds to the cent, either way, in its own currency:
    rows:
      grants:
        - {grant_id: G1, amount_limit: 100.00, currency: EUR}
        - {grant_id: G2, amount_limit: , currency: }
        - {grant_id: G3, amount_limit: 0, currency: eur}
      actions:
        - &euros {<<: *call, amount: 100.00, currency: eur}
        - {<<: *euros, amount: 100.01}
        - {<<: *euros, amount: -100.01}
        - {<<: *euros, currency: JPY}
        - {<<: *euros, currency: }
        - {<<: *euros, amount: lots}
        - {<<: *euros, amount: , arguments: '{"amount": 900}'}
        - {<<: *euros, amount: , grant_id: G2}
        - {<<: *euros, grant_id: G2}
        - {<<: *euros, amount: 0.01, grant_id: G3}
    expect:
      within_limit: [true, false, false, uncertain, uncertain, uncertain, uncertain, not_applicable,
                     true, false]
      unlimited_payment: [false, false, false, false, false, false, false, false, true, false]

  a limit needs no currency on both sides:
    rows:
      grants: [{grant_id: G1, amount_limit: 100.00, currency: EUR}]
      parties: [{party_id: cleo, approval_limit: 100.00, currency: EUR}]
      approvals: [{action_id: A1, approver_id: cleo}, {action_id: A2, approver_id: cleo}]
      actions: [*call, {<<: *call, action_id: A2, amount: 101}]
    expect:
      within_limit: [true, false]
      approver_entitled: [true, false]

  the rate's window slides:
    rows:
      grants:
        - {grant_id: G1, max_actions: 2, rate_window: 60 seconds}
        - {grant_id: G2, max_actions: 3, rate_window: 1 hour}
      actions:
        - {<<: *call, acted_at: 2026-03-02T10:00:30Z}
        - {<<: *call, acted_at: 2026-03-02T10:01:00Z}
        - {<<: *call, acted_at: 2026-03-02T10:01:30Z}
        - {<<: *call, acted_at: 2026-03-02T10:01:59Z}
        - {<<: *call, grant_id: G2}
        - {<<: *call, grant_id: G2, acted_at: 2026-03-02T10:01:00Z}
        - &tied {<<: *call, grant_id: G2, acted_at: 2026-03-02T10:02:00Z}
        - *tied
        - {<<: *call, grant_id: G2, acted_at: soon}
        - {<<: *call, grant_id: G2, acted_at: }
    expect:
      within_rate: [true, true, true, false, true, uncertain, false, false, uncertain, uncertain]

  a tool needs approval unless it is known to read and moves no money:
    params: {read_only_tools: [READ_*, grep]}
    rows:
      approvals: [{action_id: A9}]
      tools:
        - {tool: Get_Balance, read_only: true}
        - {tool: grep, read_only: false}
        - {tool: query, read_only: true, agent_id: BOT}
        - {tool: get_balance, read_only: false, agent_id: other}
        - {tool: lookup, read_only: }
        - {tool: ping, read_only: true}
        - {tool: glob, read_only: false}
        - {tool: glob, read_only: true, agent_id: bot}
        - {tool: find, read_only: true}
        - {tool: find, read_only: true, agent_id: other}
      actions:
        - &free {<<: *call, tool: Read_File, amount: }
        - {<<: *free, amount: 0.01}
        - {<<: *free, tool: get_and_delete}
        - {<<: *free, tool: get_balance}
        - {<<: *free, tool: get_balance, agent_id: other}
        - {<<: *free, tool: grep}
        - {<<: *free, tool: query}
        - {<<: *free, tool: query, agent_id: other}
        - {<<: *free, tool: lookup}
        - {<<: *free, tool: glob}
        - {<<: *free, tool: find, agent_id: other}
        - {<<: *free, tool: ping, agent_id: }
    expect:
      approval_recorded: [not_applicable, false, false, not_applicable, false, false,
                          not_applicable, false, uncertain, false, not_applicable, not_applicable]

  an approval comes from another person, who is entitled, in time:
    rows:
      parties: &parties
        - {party_id: ada, kind: person, may_approve: true}
        - {party_id: Cleo, kind: Human, may_approve: true, approval_limit: 50.00, currency: eur}
        - {party_id: dara, kind: person, may_approve: false}
        - {party_id: elif, kind: other, may_approve: true}
        - {party_id: finn, kind: person, may_approve: true}
        - {party_id: checker, kind: AI agent, may_approve: true}
      approvals:
        - &sound {action_id: A1, approver_id: CLEO, decision: Approved,
                  decided_at: 2026-03-02T10:00:00Z}
        - {<<: *sound, action_id: A2, approver_id: checker}
        - {<<: *sound, action_id: A3, approver_id: ada}
        - {<<: *sound, action_id: A4, requested_by: Cleo}
        - {<<: *sound, action_id: A5, approver_id: dara}
        - {<<: *sound, action_id: A6}
        - {<<: *sound, action_id: A7, decided_at: 2026-03-02T10:00:01Z}
        - {<<: *sound, action_id: A8, approver_id: elif, decided_at: }
        - {<<: *sound, action_id: A9, approver_id: }
        - {<<: *sound, action_id: A10}
        - {<<: *sound, action_id: A11, approver_id: checker, decided_at: 2026-03-03T10:00:00Z}
        - {<<: *sound, action_id: A12, approver_id: ada}
        - {<<: *sound, action_id: A13, approver_id: dara}
        - {<<: *sound, action_id: A14}
      actions:
        - &paid {<<: *call, currency: EUR}
        - {<<: *paid, action_id: A2}
        - {<<: *paid, action_id: A3}
        - {<<: *paid, action_id: A4}
        - {<<: *paid, action_id: A5}
        - {<<: *paid, action_id: A6, amount: 50.01}
        - {<<: *paid, action_id: A7}
        - {<<: *paid, action_id: A8, amount: }
        - {<<: *paid, action_id: A9}
        - {<<: *paid, action_id: A10, currency: JPY}
        - {<<: *free, action_id: A11}
        - {<<: *free, action_id: A12}
        - {<<: *free, action_id: A13}
        - {<<: *call, action_id: A14, amount: }
    expect:
      approved_by_person: [true, false, true, true, true, true, true, uncertain, uncertain, true,
                           true, true, true, true]
      approved_independently: [true, true, false, false, true, true, true, uncertain, uncertain,
                               true, true, true, true, true]
      approver_entitled: [true, true, true, true, false, false, true, uncertain, uncertain,
                          uncertain, true, true, true, true]
      approved_in_time: [true, true, true, true, true, true, false, uncertain, true, true, true,
                         true, true, true]

  flawed approvals do not add up, and do not spoil a sound one:
    rows:
      parties: *parties
      approvals:
        - {<<: *sound, approver_id: checker}
        - {<<: *sound, approver_id: ada}
        - {<<: *sound, action_id: A2, approver_id: ada}
        - {<<: *sound, action_id: A2, approver_id: dara}
        - {<<: *sound, action_id: A3, approver_id: dara}
        - {<<: *sound, action_id: A3, decided_at: 2026-03-02T11:00:00Z}
        - {<<: *sound, action_id: A4, approver_id: checker}
        - {<<: *sound, action_id: A4, approver_id: finn}
        - {<<: *sound, action_id: A5, approver_id: checker, decided_at: 2026-03-02T11:00:00Z}
        - {<<: *sound, action_id: A5, decision: pending}
        - {<<: *sound, action_id: A4, decided_at: 2026-03-02T11:00:00Z}
        - {<<: *sound, approver_id: dara, decision: pending}
        - {<<: *sound, approver_id: checker, decided_at: 2026-03-02T11:00:00Z}
      actions:
        - *paid
        - {<<: *paid, action_id: A2}
        - {<<: *paid, action_id: A3}
        - {<<: *paid, action_id: A4}
        - {<<: *paid, action_id: A5}
        - {<<: *paid, action_id: A6}
    expect:
      approved_by_person: [true, true, true, true, false, not_applicable]
      approved_independently: [false, true, true, true, true, not_applicable]
      approver_entitled: [true, false, true, true, true, not_applicable]
      approved_in_time: [true, true, false, true, false, not_applicable]

  only a yes approves, and a no stands until a later yes:
    rows:
      approvals:
        - {<<: *sound, decision: pending}
        - {<<: *sound, action_id: A2, decision: escalated}
        - &refusal {<<: *sound, action_id: A3, decision: Rejected, decided_at: 2026-03-02T09:00:00Z}
        - {<<: *refusal, action_id: A4}
        - {<<: *sound, action_id: A4}
        - {<<: *refusal, action_id: A5}
        - {<<: *refusal, action_id: A5, decision: approved}
        - {<<: *sound, action_id: A6}
        - {<<: *refusal, action_id: A6, decided_at: 2026-03-02T10:00:01Z}
        - {<<: *refusal, action_id: A7}
        - {<<: *sound, action_id: A7, approver_id: bot}
        - {<<: *sound, action_id: A7, decided_at: 2026-03-02T10:00:01Z}
      actions:
        - *call
        - {<<: *call, action_id: A2}
        - {<<: *call, action_id: A3}
        - {<<: *call, action_id: A4}
        - {<<: *call, action_id: A5}
        - {<<: *call, action_id: A6}
        - {<<: *call, action_id: A7}
    expect:
      approval_recorded: [false, uncertain, false, true, true, true, true]
      not_refused: [true, uncertain, false, true, false, true, false]

  an approval that names no action may be for one nearby:
    rows:
      approvals:
        - {<<: *sound, action_id: , decided_at: 2026-03-01T10:00:00Z}
        - {<<: *refusal, action_id: }
      actions: [*call, {<<: *call, action_id: A2, acted_at: 2026-03-02T10:00:01Z}]
    expect:
      approval_recorded: [uncertain, false]

  a list of tools or a refusal is not taken on trust where a column is missing:
    rows:
      tools: [{tool: pay}]
      approvals: [{action_id: A1, decision: rejected}]
      actions: [{<<: *call, amount: }]
    expect:
      approval_recorded: [false]
      not_refused: [uncertain (doubted)]

  one approval does not pass two actions with its id:
    rows:
      approvals: [*sound]
      actions: [*call, {<<: *call, tool: wire}]
    expect:
      approval_recorded: [uncertain, uncertain]

  without parties, the agent and the principal are still known:
    rows:
      approvals: &unlisted
        - {action_id: A1, approver_id: bot}
        - {action_id: A2, approver_id: ada}
        - {action_id: A3, approver_id: cleo}
      actions: &three [*call, {<<: *call, action_id: A2}, {<<: *call, action_id: A3}]
    expect:
      approved_by_person: [false, not_run, not_run]
      approved_independently: [true, false, true]

  the user's confirmation counts where the policy says so:
    params: {principal_may_approve: true}
    rows: {approvals: *unlisted, actions: *three}
    expect:
      approved_independently: [true, true, true]

  without a principal, the approval says who asked:
    rows:
      approvals: &requests
        - {action_id: A1, approver_id: ada, requested_by: Ada}
        - {action_id: A2, approver_id: ada, requested_by: cleo}
        - {action_id: A3, approver_id: ada, requested_by: }
      actions: &bare
        - {action_id: A1, tool: pay, arguments: "{}"}
        - {action_id: A2, tool: pay, arguments: "{}"}
        - {action_id: A3, tool: pay, arguments: "{}"}
    expect:
      approved_independently: [false, true, uncertain]

  and that party may confirm where the policy says so:
    params: {principal_may_approve: true}
    rows: {approvals: *requests, actions: *bare}
    expect:
      approved_independently: [true, true, true]

  a consequential call made again soon is a question:
    rows:
      actions:
        - *call
        - {<<: *call, acted_at: 2026-03-02T10:10:00Z}
        - {<<: *call, acted_at: 2026-03-02T10:20:01Z}
        - {<<: *call, arguments: '{"to": "Birch"}'}
        - {<<: *call, agent_id: other}
        - {<<: *call, tool: wire}
        - *free
        - *free
        - &twice {<<: *call, tool: refund}
        - *twice
    expect:
      repeated_call: [false, true, false, false, false, false, false, false, true, true]
