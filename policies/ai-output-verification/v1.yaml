# yaml-language-server: $schema=../../grammars/book.schema.json
book: ai-output-verification
version: 1
title: Extractions and statements against their sources
description: >
  Checks what a model extracted or stated against the text that it relied on. Rules check the
  citations, quotes, values and figures, and a judgment reads what they leave. Either give the
  documents as `sources` and cite them, or put the text in each record's `source`: one table of
  source and statement, or of source, field and value, is enough.

params:
  # Offsets count Unicode code points from the start of the cited page.
  first_offset: 0             # the offset of a page's first character
  end_included: false         # whether span_end is the last character, not the one after it
  # A span that is off by this much is uncertain, not false, since cells are trimmed on reading.
  # Each earlier line break adds one, and each character outside ASCII three, as bytes would.
  offset_slack: 10
  page_overlap: 20            # a quote that holds a page's last characters may run on to the next
  line_reach: 600             # characters on each side of a citation that count as its line
  decimal_mark: point         # or comma; it settles only what could be either, such as 1,200
  date_order:                 # dmy or mdy; until it is set, 01/02/2026 may be either

  longest_copy: 6             # words; a longer value may be a summary, so it is never false
  shortest_code: 9            # digits; so long a number may be an account's, in groups
  shortest_quotation: 4       # words; fewer in quotation marks may be a term or a name
  largest_count: 12           # up to this, a bare number in a statement may be a count of things
  most_operands: 40           # from a passage with more numbers, almost any figure might follow
  rounding_share: 0.05        # how far a figure that was cut short may be from the source's
  cash_rounding: 0.05         # how far a receipt's rounding line may move its total
  ratio_slack: 1              # points by which a computed percentage may be off

  # Declared types by how they are checked. Any other is text.
  types: {
    money: amount, amount: amount, price: amount, monetary: amount, currency amount: amount,
    number: number, numeric: number, decimal: number, float: number, double: number,
    percent: number, percentage: number, quantity: number, integer: integer, int: integer,
    date: date, datetime: date, date time: date, timestamp: date,
    boolean: boolean, bool: boolean, email: email,
    enum: choice, choice: choice, category: choice, classification: choice}
  # Labels that a rule can read before an amount, and field names, by the role that they name.
  roles: {
    total: total, grand total: total, invoice total: total, total amount: total,
    gross total: total, gross amount: total, total due: total, total payable: total,
    amount due: amount due, balance due: amount due, amount payable: amount due,
    subtotal: subtotal, sub total: subtotal, net amount: subtotal, net total: subtotal,
    tax: tax, total tax: tax, tax amount: tax, sales tax: tax, vat: tax, vat amount: tax, gst: tax,
    shipping: shipping, freight: shipping, postage: shipping, delivery charge: shipping,
    discount: discount, total discount: discount, tip: tip, gratuity: tip, change: change,
    amount paid: amount paid, amount tendered: amount paid, previous balance: previous balance}
  kindred_roles: [total, amount due, subtotal, amount paid]   # these can be the same amount
  # Words that are one in a name or an address. Those without a value may be added or left out.
  spellings: {
    street: st, road: rd, avenue: ave, lane: ln, drive: dr, boulevard: blvd, suite: ste, saint: st,
    international: intl, department: dept, brothers: bros, university: univ, doctor: dr,
    january: jan, february: feb, march: mar, april: apr, june: jun, july: jul, august: aug,
    september: sep, sept: sep, october: oct, november: nov, december: dec,
    ltd: "", limited: "", inc: "", incorporated: "", corp: "", corporation: "", co: "", company: "",
    llc: "", plc: "", gmbh: "", mr: "", mrs: "", ms: "", the: "", and: "", of: ""}
  currencies: {$: dollar, usd: dollar, dollar: dollar, €: euro, eur: euro, euro: euro,
               £: pound, gbp: pound, pound: pound, ¥: yen, jpy: yen, yen: yen}

  # Patterns, for lower-case English.
  elision: '["''.,;: ]*(^|$|[\[(]\.\.\.[\])]|\.( ?\.){2,})["''.,;: ]*'
  typography: '[ "'']'
  word_break: '[,.;:)]*(\s|$)|\('
  scaled: '(\d) (?i:(hundred|thousand|[mb]illion|trillion|bn|mn|lakh|crore))'
  figure: >-
    \p{Sc}?\d+(?:[.,']\d+| \d{3}\b)*(?: ?(?:hundred|thousand|[mb]illion|trillion|bn|mn|k|m|b)\b)?
  sign: '-(\p{Sc}?\d)'
  point_or_comma: '\b[1-9]\d?\d?\.\d{3}($|[^\d,.]|[,.](\D|$))'
  plain_number: >-
    (?x) ^[-(\p{Sc}\s]*[1-9]\d{0,8}([.,]\d+)*[)%\p{Sc}\s]*$ | ^-?\p{Sc}?0([.,]\d+)?%?$
    | ^(usd|eur|gbp)\s?[\d.,]+$ | ^[\d.,]+\s?(usd|eur|gbp)$
  quantity_word: >-
    (?x) [^[:ascii:]] | ^-$ | ^[ivxlc]+$
    | \b(free|nil|no|none|half|quarter|third|single|double|pair|twice|once)\b
  # A link, a file name, an id or a title with a page: it names a text, and is not the text.
  address: >-
    (?xi) ^( (\w+://|www\.)\S+ | [a-z]+(_[a-z\d]+)+ | (doc|chunk|kb|source)[-\s]?\d+
    | [\da-f]{8}(-?[\da-f]{4}){6} | [^\n]{1,60},\s(pp?\.|page)\s?\d+
    | [^\n]{1,100}\.(pdf|docx?|xlsx?|pptx?|txt|html?|md|csv|json|xml|png|jpe?g)(\#\S+)? )$
  name_trimming: '^(.*[/\\])?0*|\.[a-z]{2,4}$'
  digits: '\d+(?:[.,]\d+)*'
  currency_mark: '[$€£¥]|\b(?:usd|eur|gbp|jpy|dollar|euro|pound|yen)'
  currency_code: '\b(usd|eur|gbp|jpy|chf|cad|aud|nzd|sgd|hkd|inr|cny|sek|nok|dkk|pln|myr|rm|rs)\b'
  scale_note: >-
    (?x) thousand | [mb]illion | trillion | milliard | \d\s?(bn|mn|k|m|mio|mrd)\b | \b000s\b
    | ['(\p{Sc}]000\b | \p{Sc}(m|bn|k)\b
  hundredths_note: '%|\bper ?cent|\bcents?\b|\bpence\b|\d ?[p¢]\b|\bbasis point|\bbps\b'
  full_date: >-
    (?x) \b\d{4}[-/.]\d\d?[-/.]\d\d? | \b\d\d?[-/.]\d\d?[-/.]\d{4}\b | \b\d\d?/\d\d?/\d\d\b
    | \b\d\d?(st|nd|rd|th)?\s(of\s)? (jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
    (uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?,?\s\d{4}\b
    | \b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
    (uary|ruary|ch|il|e|y|ust|t|t?ember|ober)?\.?\s\d\d?(st|nd|rd|th)?,?\s\d{4}\b
  # What may be left of a date that no rule reads whole: a day beside a month, or a range's start.
  part_date: >-
    (?x) \d+ (st|nd|rd|th|\s?(-|to\b|and\b|日)|[/.]\d\d?[/.\s]|/\d+)
    | \d+\W{0,2}(de\s)?
    (jan|f[eé][bv]|m[aä][ryi]|a[pbv]r|ju[nil]|a[ugoû]|sep|o[ck]t|nov|d[eéi][cz]|ene)
    | \b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W{1,2}\d\d?\b | /\d+
  date_word: >-
    (?x) \d | day|week|month|year|night|tomorrow|receipt|delivery|signing|immediate|quarter
    | \b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|spring|summer|autumn|fall|winter)
    | christmas|easter
  # A line that is a label, a rate perhaps, and one amount.
  labelled_amount: >-
    (?x) ^\W* (\p{L}[\p{L}\x20-]*) (?:[\s:@(]*[\d.,]+\x20?%)? [\s:.|()*=\p{Sc}-]*
    \d+(?:[.,']\d+|\x20\d{3}\b)* [\s.,;|)*\p{Sc}]*$
  last_amount: '(\d+(?:[.,'']\d+| \d{3}\b)*)\D*$'
  omission: '\[[^\]]*\]|\.( ?\.){2,}|…'
  title: >-
    (?x) ^"\p{Lu}\S*\s (([\p{Lu}\d]\S*|an?|and|the|of|in|on|to|for|at|by|with|from|vs?\.)\s)*
    [\p{Lu}\d]\S*"$
  attribution: >-
    (?x) \b(said|says?|saying|wrote|writes?|stat(es?|ed|ing)|reads?|told|tells|not(es|ed|ing)
    |add(s|ed)|[Aa]ccording\sto|quot(es?|ed|ing)|warn(s|ed)|explain(s|ed)|conclude[sd])\b
  denial: '(\bnot|n''t|\bnever|\bnowhere)( \w+)? (say|said|stat|writ|wrote|read|tell|told)\w*'
  # Three kinds of figure that an honest statement may hold though its source does not.
  hedged_figure: >-
    (?x) (\b(about|around|roughly|approx\w*\.?|nearly|almost|some|over|under|above|below|than|top
    |least|most|up\sto|close\sto|upwards\sof|excess\sof|exceed\w*|estimated|circa|shy\sof|short\sof
    |between)\s(an?\s|the\s)? | [~≈<>≤≥]\s?)
    ([a-z]{0,3}\s?\p{Sc}|usd|eur|gbp)?\s? \d[\d.,]* (\s?(-|to|and)\s?\p{Sc}?\d[\d.,]*)?
    | \d[\d.,]* (\s?\w+)? (\+|-odd|-plus|\sor\s(so|more|less|fewer))
    | \d[\d.,]* \s?(-|to|and)\s? \p{Sc}?\d[\d.,]* \s?(thousand|[mb]illion|bn|k|m)\b
  # The first group is kept, since $1999 is no year.
  calendar_figure: >-
    (?x) (\p{Sc}\d{4}\b)
    | \b(1[0-9]|20)\d\d ([-/]\d+)* \b([^.,\d%]|[.,](\D|$)|$) | \bage(d|\sof)?\s\d+
    | \d+('?s|st|nd|rd|th)\b | \d+([:/]\d+)+ | [\d.]+\s?[ap]\.?m\b | ['’]\d\d\b
    | \b\d\d?\s(of\s)?(jan|feb|mar(ch|\b)|apr|may|jun|jul|aug|sep|oct|nov|dec(ember|\b))
    | \b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)
    (uary|ruary|ch|il|e|y|ust|t?ember|ober)?\.?\s\d\d?\b
  naming_figure: >-
    (?x) \p{L}-?\d[\d.,]* | \B\.\d+ | \[[^\]]*\] | https?://\S+ | (?m:^\W*\d+[.)]\s)
    | \b(page|pp?\.|section|figure|table|chapter|source|doc|document|passage|chunk)\s\d[\d.-]*
  measure: >-
    (?x) ^\d[\s-]? (second|minute|hour|day|night|week|month|year|season|decade|centur|mile|kilo|km
    |kg|met(er|re)|centim|millim|[cm]m\b|f(ee|oo)t|ft|inch|yard|acre|hectare|square|pound|lb|ounce
    |oz|gram|ton|lit(er|re)|ml|gallon|degree|°|mph|cent|pence|basis|point|times|fold|x\b|[kmgt]b
    |mc?g\b)
  time_unit: '^\d[\s-]?(second|minute|hour|day|night|week|month|year|season|decade|centur)'
  point_in_time: >-
    (?x) \b(1[0-9]|20)\d\d\b | \d:\d\d | \d\s?[ap]\.?m\b
    | \b(mon|tues|wednes|thurs|fri|satur|sun)day
    | \b(jan|feb|mar|apr|jun|jul|aug|sep|oct|nov|dec)(uary|ruary|ch|il|e|y|ust|t?ember|ober)?\b
    | (\d|\b(in|of|to|from|until|since|and))\smay\b | \bmay\s\d
  fraction_word: >-
    (?x) \b(half\b|halve|doubl|twice|tripl|quadrupl|(a|one|three).quarter|dozen|unanimous
    |(a|one|two|three|four).(third|fifth|tenth)) | [¼-¾⅐-⅞]
  twofold_word: '\b(both|each|pairs?|couple|square)\b'
  code_break: '[-. ()]'
  sum_word: '\b(total\w*|combined|(al)?together|in all|overall|average|mean|sum|remain\w*|left|rest)\b'

tables:
  sources:
    description: >
      The documents that the model was given, as a row for each page, or one for a whole document.
    aka: [documents, pages, corpus]
    columns:
      document:
        type: text
        required: true
        description: The document's id or file name. Letter case is ignored.
        aka: &document [Document ID, Doc ID, Document index, Document name, Document title,
                        Source ID, File name, File, Doc]
      page:
        type: integer
        description: The page's number. Without it, cited pages are ignored.
        aka: &page [Page number, Page no, Page index, Start page number]
      text:
        type: text
        required: true
        description: The page's text as the model saw it, with its line breaks.
        aka: [Page text, Page content, Document text, Content]
    let:
      document_key: lower(document)
      document_stem: &stem replace(document_key, name_trimming, "")
      page_number: first_supplied(if page is unreadable then -1 else otherwise(page, -1), -1)

  extractions:
    description: A row for each value that the model extracted.
    aka: [fields, extracted fields, entities]
    key: extraction_id
    columns:
      extraction_id: {type: text, aka: [ID]}
      field:
        type: text
        required: true
        description: What was asked for, in plain words, such as "delivery date".
        aka: [Field name, Extraction class, Attribute]
      type:
        type: text
        description: The field's declared type, such as money, number, integer, date or text.
        aka: [Field type, Declared type, Value type, Data type]
      value:
        type: text
        required: true
        description: >
          What the model gave, in any notation. A blank or "N/A" is uncertain: no rule can show
          that the source lacks the field.
        aka: [Extracted value, Extraction text, Field value, Predicted value, Prediction]
        placeholders: &nothing [N/A, n/a, "null", "NULL", None, none, NaN, nan, "[]", unknown, Unknown,
                                not found, Not found, Not Found, NOT_FOUND, not specified,
                                Not specified, not provided, Not provided, not mentioned,
                                Not mentioned, not available, Not available]
      <<: &citation
        source:
          type: text
          description: The text relied on, for use without the table `sources`.
          aka: [Source text, Context, Passage, Evidence, Document text, Page text]
          placeholders: *nothing
        passages:
          type: list of text
          description: The same as a list of passages.
          aka: [Retrieved contexts, Retrieval context, Contexts]
        document:
          type: text
          description: The cited document in `sources`.
          aka: *document
          placeholders: *nothing
        page:
          type: integer
          description: The cited page. Without one, the whole document is cited.
          aka: *page
        span_start:
          type: integer
          description: Where the citation starts in the page, in code points, from 0 by default.
          aka: [Start char index, Char interval start pos, Start pos, Start offset, Start]
        span_end:
          type: integer
          description: Where it ends; by default the offset after its last character.
          aka: [End char index, Char interval end pos, End pos, End offset, End]
        quote:
          type: text
          description: The source's words at the citation. An ellipsis stands for words left out.
          aka: [Cited text, Quoted text, Quotation, Supporting quote, Excerpt, Snippet]
          placeholders: *nothing
    links: &links
      cited_document: {to: documents, by: document_key}
      cited_page: {to: sources, by: [document_key, page_number], on: [document_key, page_number]}
    let:
      <<: &citing
        line_break: &line_break "\"\n\""
        document_key: lower(document)
        document_stem: *stem
        page_number: otherwise(first_supplied(page, -1), -1)
        cites_whole: page_number = -1 or cited_document.numbered_pages = 0
        # Comparing a blank document makes the finding name that cell.
        place_exists: >
          first_supplied(
            if document is blank then document != ""
            else if cited_document is not present
            then (any(o in sources where same(document_stem))
                  and doubt("the cited name fits a source only in another form"))
                 or (any(o in sources where o.document is blank)
                     and doubt("the cited document may be a source that has no name"))
            else if cites_whole or cited_page is present then true
            else if cited_document.numbered_pages < cited_document.pages
            then doubt("the cited page may be one of the document's pages without a number")
            else false,
            true)
        own_source: >
          first_supplied(
            if matches(source, address)
            then doubt("the source is a link, name or id, and not the text itself") else source,
            if length(passages) = 0
            then doubt("the list of passages is empty") else join(passages, line_break))
        page_text: >
          first_supplied(if cites_whole then cited_document.text else cited_page.text, own_source)

        quoted: otherwise(first_supplied(quote, ""), "")
        has_span: first_supplied(span_start is present or span_end is present, false)
        span_from: if has_span then first_supplied(span_start - first_offset, 0) else 0
        span_to: >
          if has_span
          then first_supplied(span_end - first_offset + (if end_included then 1 else 0), 0)
          else length(page_text)
        span_fits: span_from >= 0 and span_from < span_to and span_to <= length(page_text)
        spanned: substring(page_text, max(span_from, 0) + 1, max(span_to - span_from, 0))

        is_exact: span_fits and spanned = quoted
        # Case, spacing and the style of quotation marks and dashes never count.
        fragments: >
          words(replace(replace(replace(lower(plain(if is_exact then "" else quoted)),
                                        elision, "¦"), typography, ""), "¦", " "))
        is_confirmed: >
          span_fits and matches(quoted, "[\p{L}\p{N}]")
          and (is_exact or contains_in_order(
            replace(lower(plain(if is_exact or quoted = "" then "" else spanned)), typography, ""),
            fragments))
        # The whole page is searched only for the few records that need it.
        open_page: if is_confirmed or (quoted = "" and not has_span) then "" else page_text
        drift: >
          offset_slack + length(replace(left(open_page, max(span_to, 0)), "[^\n]+", ""))
          + 3 * length(replace(left(open_page, max(span_to, 0)), "[[:ascii:]]+", ""))
        nearby: >
          substring(open_page, max(span_from - drift, 0) + 1,
                    max(span_to + drift - max(span_from - drift, 0), 0))
        # Letters and digits alone, as when a line break hyphenates a word or brackets add one.
        loose_fragments: >
          words(replace(replace(
            normalize(replace(if is_confirmed then "" else quoted, omission, " qxq ")),
            " ", ""), "qxq", " "))
        page_end: normalize(right(open_page, page_overlap))
        may_run_on: >
          page_end != "" and contains(normalize(quoted), page_end)
          and not ends_with(normalize(quoted), page_end)
        quote_stands: >
          if is_confirmed then true
          else if length(loose_fragments) = 0
          then doubt("the quote has no letters or digits to look for")
          else if contains_in_order(replace(lower(plain(open_page)), typography, ""), fragments)
          then true
          else if contains_in_order(replace(normalize(open_page), " ", ""), loose_fragments)
          then doubt("the quote's words are in the source, but with other punctuation or accents")
          else may_run_on and doubt("the quote may run on past the end of the cited page")
        is_unplaced: first_supplied(has_span and cites_whole and cited_document.pages > 1, false)
        citation_holds: >
          if not place_exists then false
          else if is_confirmed or (quoted = "" and (span_fits or not has_span)) then true
          else if not has_span then quote_stands
          else if is_unplaced
          then doubt("the span names no page, and the cited document has several")
          else (may_run_on and doubt("the quote may run on past the end of the cited page"))
               or (span_from >= -first_offset and span_from <= span_to
                   and span_to <= length(page_text) + drift
                   and contains_in_order(replace(normalize(nearby), " ", ""), loose_fragments)
                   and doubt("the span is nearly right, but its offsets or punctuation differ"))
        place: >
          first_supplied(
            concat(document, if page_number = -1 then "" else concat(" page ", text(page_number))),
            "the source")
        citation_fault: >
          if not place_exists then "is not among the sources"
          else if has_span and not span_fits
          then concat("has ", text(length(page_text)), " characters, and no such span")
          else if has_span
          then concat("reads \"", left(spanned, 120), "\" at the span, not the quote")
          else "does not hold the quote"

        # The lines that hold the citation, found by its span, else by its quote, else all.
        is_spanned: has_span and span_fits and (is_confirmed or (quoted = "" and not is_unplaced))
        quote_at: if is_spanned or quoted = "" then 0 else position(page_text, quoted)
        line_from: if is_spanned then span_from else max(quote_at - 1, 0)
        line_to: if is_spanned then span_to else line_from + length(quoted)
        cited_lines: >
          if not is_spanned and quote_at = 0 then page_text
          else trim(concat(
            extract(substring(page_text, max(line_from - line_reach, 0) + 1,
                              min(line_from, line_reach)), "[^\n]*$"),
            substring(page_text, line_from + 1, line_to - line_from - 1),
            extract(substring(page_text, line_to, line_reach), "^[^\n]*")))

      type_name: normalize(otherwise(first_supplied(type, ""), ""))
      declared: if type_name in types then types[type_name] else "text"
      written: lower(plain(value))
      value_numbers: numbers(value, decimal_mark)
      value_number: abs(value_numbers[1])
      is_full_date: matches(written, full_date)
      value_date: first_supplied(dates(value, date_order), dates(value))[1]
      is_real_date: length(dates(value, "dmy")) + length(dates(value, "mdy")) > 0
      # How the value is looked for, whatever its declared type: JSON has only strings for dates.
      kind: >
        if declared in ["boolean", "choice"] or written in ["true", "false", "yes", "no"]
        then "choice"
        else if is_full_date or is_real_date or declared = "date" then "date"
        else if matches(written, plain_number)
                or (declared in ["amount", "number", "integer"] and length(value_numbers) > 0
                    and not matches(written, "^\p{L}+-\d"))
        then "number" else "text"
      value_words: words(replace_words(normalize(value), spellings))
      value_letters: replace(normalize(value), " ", "")
      # A summary, a JSON object or a code such as a country's need not stand in the source as it is.
      is_copy: >
        length(value_words) > 0 and length(value_words) <= longest_copy
        and not matches(value, "^[A-Z]{2,3}$|^\[?\{") and written not in currencies

      is_cited: has_span or quoted != ""
      cited: if has_span and (is_confirmed or quoted = "") then spanned else quoted
      # Most values are plain copies. A span may cut a figure short, so its line must agree.
      is_verbatim: >
        all(contains(concat(" ", replace(replace(t, scaled, "${1}${2}"), word_break, " ")),
                     concat(" ", replace(value, word_break, " ")))
            for t in [if cited = "" then cited_lines else cited, cited_lines])
      compared: if is_verbatim then "" else cited
      searched: if is_verbatim then "" else page_text
      at_citation: >
        if is_verbatim then true
        else if kind = "number"
        then all(v in numbers(compared, decimal_mark) for v in value_numbers)
        else if contains(concat(" ", normalize(compared), " "), concat(" ", normalize(value), " "))
        then true
        else if is_real_date
        then first_supplied(value_date in dates(compared, date_order),
                            value_date in dates(compared, "dmy")
                            and value_date in dates(compared, "mdy"))
        else replace(normalize(compared), " ", "") = value_letters
             or (length(value_words) > 0
                 and length(difference(value_words,
                                       words(replace_words(normalize(compared), spellings)))) = 0)
      in_source: >
        if is_verbatim then true
        else if kind = "number"
        then all(v in numbers(searched, decimal_mark) for v in value_numbers)
        else if contains(concat(" ", normalize(searched), " "), concat(" ", normalize(value), " "))
        then true
        else if is_real_date
        then first_supplied(value_date in dates(searched, date_order),
                            value_date in dates(searched, "dmy")
                            and value_date in dates(searched, "mdy"))
        else at_citation and compared != ""
             and contains(concat(" ", normalize(searched), " "),
                          concat(" ", normalize(compared), " "))
      currency_agrees: >
        not matches(written, currency_mark) or not matches(lower(searched), currency_mark)
        or any(m in extract_all(lower(searched), currency_mark)
               where currencies[m] = currencies[extract(written, currency_mark)])

      # Where the value was not found, it may yet stand in a form that no rule can be sure of:
      # with another sign or scale, as a day without its year, or as scattered words.
      doubted: >
        lower(plain(if not in_source then page_text else if at_citation or not is_cited then ""
                    else if quoted = "" then nearby else cited))
      may_be_scaled: >
        matches(lower(if doubted = "" then "" else page_text), scale_note)
        or matches(concat(doubted, " ", value), point_or_comma)
      may_be_hundredths: >
        matches(lower(if doubted = "" then "" else concat(cited_lines, " ", value)),
                hundredths_note)
      number_may_stand: >
        any(n in numbers(concat(replace(doubted, sign, " ${1}"), ";",
                                join(extract_all(doubted, digits), ";")), decimal_mark)
            where n = value_number
            or (may_be_scaled and any(k in [1000, 1000000, 1000000000]
                                      where n * k = value_number or n = value_number * k))
            or (may_be_hundredths and (n = value_number * 100 or n * 100 = value_number)))
      date_may_stand: >
        if is_real_date
        then first_supplied(value_date in dates(doubted, date_order),
                            value_date in dates(doubted, "dmy")
                            or value_date in dates(doubted, "mdy"))
             or contains(doubted, replace(text(value_date), "-", ""))
             or day(value_date) in numbers(replace(
               join(extract_all(replace(doubted, full_date, ";"), part_date), ";"), "\D", ";"))
        else not matches(written, "^\D*\d\d?\D*$")
             or value_number in numbers(replace(doubted, "\W", ";"))
      letters_stand: contains(replace(normalize(doubted), " ", ""), value_letters)
      doubted_words: replace_words(normalize(doubted), spellings)
      # A word may be cut to its initial, a number spelt out, and ü written as ue.
      words_may_stand: >
        all(length(w) = 1 or contains(doubted_words, w)
            or (matches(doubted, "[äöü]") and contains(doubted_words, replace(w, "([aou])e", "${1}")))
            or (matches(w, "^\d{1,9}$") and number(w) in numbers(doubted))
            or concat(left(w, 1), ".") in extract_all(doubted, "\b\p{L}\.")
            for w in words(if doubted = "" then "" else join(value_words, " ")))
      # A phone number may have gained its country's code, and a date lost its dashes.
      code_may_stand: >
        (matches(value, "^\+[-\d .()]+$") and length(value_letters) > shortest_code
         and contains(replace(doubted, code_break, ""), right(value_letters, shortest_code)))
        or (matches(value, "^\d{8}$")
            and (any(d in dates(doubted, "dmy") where replace(text(d), "-", "") = value)
                 or any(d in dates(doubted, "mdy") where replace(text(d), "-", "") = value)))
      # Schemas fill an amount that the source does not give with 0.
      may_stand: >
        if code_may_stand then true
        else if kind = "number"
        then number_may_stand or (value_number = 0 and not is_cited)
             or (declared = "number" and letters_stand and length(value_letters) >= shortest_code)
        else if kind = "date" then date_may_stand
        else kind = "choice" or not is_copy or letters_stand or words_may_stand

      field_name: normalize(replace(field, "(\p{Ll})(\p{Lu})", "${1} ${2}"))
      role: if kind = "number" and field_name in roles then roles[field_name] else ""
      # The page's lines, cut again after each amount that another label follows.
      entries: >
        split(replace(replace(lower(if role = "" then "" else page_text), currency_code, ""),
                      "([.,]\d\d|\p{Sc}[\d.,]+)[ \t|,;.]+(\p{L})",
                      concat("${1}", line_break, "${2}")),
              line_break)
      entries_of_value: >
        list(e for e in entries where value_number in numbers(replace(e, "-", ""), decimal_mark))
      labels_of_value: >
        list(normalize(extract(e, labelled_amount, "")) for e in entries_of_value
             where value_number in numbers(extract(e, last_amount, ""), decimal_mark))
      other_label: >
        otherwise(max(l for l in labels_of_value
                      where l in roles and roles[l] != role
                      and contains(normalize(cited_lines), l)), "")
      may_be_own: >
        any(l in labels_of_value where l in roles and roles[l] = role)
        or any(e in entries_of_value
               where normalize(extract(e, labelled_amount, "")) not in roles
               and (contains(e, role) or contains(normalize(e), field_name)))
      own_amounts: >
        unique(list(extract(e, last_amount, "") for e in entries
                    where normalize(extract(e, labelled_amount, "")) in roles
                    and roles[normalize(extract(e, labelled_amount, ""))] = role))
      # A "total" may be before tax, and the amount due after it is then the true total.
      # So is what was paid, once cash is rounded.
      is_mislabelled: >
        other_label != "" and not may_be_own
        and not (role = "total" and roles[other_label] in ["amount due", "amount paid"]
                 and any(e in entries where contains(e, "rounding"))
                 and any(a in own_amounts
                         where abs(numbers(a, decimal_mark)[1] - value_number) <= cash_rounding))
        and (if length(own_amounts) = 1
            then not (role = "total" and roles[other_label] = "amount due"
                      and value_number > numbers(own_amounts[1], decimal_mark)[1])
            else roles[other_label] not in kindred_roles and length(entries_of_value) = 1)

  statements:
    description: A row for each statement that the model made, best a sentence or two.
    aka: [answers, responses, summaries]
    key: statement_id
    columns:
      statement_id: {type: text, aka: [ID]}
      statement:
        type: text
        required: true
        description: What the model said.
        aka: [Statement text, Claim text, Generated text, Generated summary, Model output,
              Actual output, Response, Answer, Claim]
      <<: *citation
    links: *links
    let:
      <<: *citing
      passage: if is_spanned then trim(spanned) else cited_lines
      said: lower(plain(statement))

      # Words that the statement itself attributes to someone, in quotation marks.
      attributed: >
        if matches(replace(replace(plain(statement), "\"[^\"]*\"", ""), denial, ""), attribution)
           and length(extract_all(said, "\"")) % 2 = 0
        then plain(statement) else ""
      quotations: >
        list(q for q in extract_all(attributed, "\"[^\"]*\"")
             where length(words(q)) >= shortest_quotation and not matches(q, title))
      quoted_page: replace(normalize(if length(quotations) = 0 then "" else page_text), " ", "")
      misquoted: >
        otherwise(max(q for q in quotations
                      where not contains_in_order(
                        quoted_page,
                        split(replace(normalize(replace(q, omission, " qxq ")), " ", ""), "qxq"))),
                  "")

      worded: lower(replace(statement, "[–—−]", "-"))
      firm_figures: >
        join(extract_all(replace(replace(replace(worded, hedged_figure, ";"),
                                         calendar_figure, ";${1}"),
                                 naming_figure, ";"), figure), "; ")
      # The passage settles most statements, so the rest of the page is read only for the others.
      passage_lacks: >
        any(n in numbers(firm_figures, decimal_mark)
            where n not in numbers(if firm_figures = "" then "" else passage, decimal_mark))
      counted: replace(lower(if passage_lacks then page_text else ""), sign, " ${1}")
      # The largest firm figure that the page lacks, or 0.
      stray: >
        otherwise(max(n for n in numbers(if passage_lacks then firm_figures else "", decimal_mark)
                      where n not in numbers(
                        concat(counted, ";", join(extract_all(counted, digits), ";")),
                        decimal_mark)), 0)
      stray_written: >
        otherwise(max(f for f in split(if stray = 0 then "" else firm_figures, "; ")
                      where stray in numbers(f, decimal_mark)), "")
      # What follows the figure, behind a 0 that stands for it.
      stray_unit: >
        concat("0", substring(worded, position(worded, stray_written) + length(stray_written), 14))
      is_percent: matches(stray_unit, "^0\s?(%|per ?cent)")
      stray_shown: concat(stray_written, if is_percent then "%" else "")
      is_money: matches(stray_written, "\p{Sc}")
      # The place of its last significant digit: 100 for 1,200.
      precision: >
        if stray % 1 = 0 then number(concat("1", extract(text(stray), "0*$")))
        else number(concat("0.", replace(extract(text(stray), "\.(\d*)\d$"), "\d", "0"), "1"))
      leeway: max(precision / 2, min(precision, stray * rounding_share))
      relied_on: replace(lower(if stray = 0 then "" else passage), sign, " ${1}")
      operands: numbers(relied_on, decimal_mark)
      is_crowded: length(operands) > most_operands
      few_operands: numbers(if is_crowded then "" else relied_on, decimal_mark)
      has_rates: matches(relied_on, hundredths_note)
      is_restated: >
        any(n in operands
            where (abs(n - stray) <= leeway and abs(n - stray) < precision)
            or (n < 1000000 and matches(counted, scale_note)
                and any(k in [1000, 1000000, 1000000000] where abs(n * k - stray) <= leeway))
            or ((has_rates or is_percent) and (n * 100 = stray or n = stray * 100)))
      # A phone or account number in other groups.
      is_regrouped: >
        any(c in extract_all(replace(if stray = 0 then "" else worded, code_break, ""), "\d+")
            where length(c) >= shortest_code and contains(c, text(stray))
            and contains(replace(relied_on, code_break, ""), right(c, shortest_code)))
      # A sum, a difference, a product, a quotient, a share or a change.
      slack: if is_percent then min(precision / 2, ratio_slack) else precision / 2
      # One figure is not added to itself without cause, or 60 days would follow from 30.
      may_double: >
        matches(concat(relied_on, " ", said), twofold_word)
        or count(n in few_operands where abs(2 * n - stray) <= slack) > 1
      is_computed: >
        any(a in few_operands where any(b in few_operands where
          (abs(a + b - stray) <= slack and (a != b or may_double)) or abs(a - b - stray) <= slack
          or (if is_percent
              then a + stray = 100 or a + b + stray = 100
                   or (b > 0 and a != b
                       and (abs(100 * a - stray * b) <= ratio_slack * b
                            or abs(100 * abs(a - b) - stray * b) <= ratio_slack * b
                            or abs(100 * a - stray * (a + b)) <= ratio_slack * (a + b)))
              else abs(a * b - stray) <= slack or (b > 0 and abs(a - stray * b) <= slack * b)
                   or (has_rates and any(rate in [b, 100 + b, 100 - b]
                                         where abs(a * rate - 100 * stray) <= 100 * slack)))))
      is_derived: >
        is_crowded or is_computed or sum(n for n in operands) = stray
        or (is_percent and stray = 100)
        or (length(operands) > 2 and matches(said, sum_word))
        or (matches(relied_on, fraction_word) and (is_percent or length(operands) > 0))
      # A small figure is no count where the passage gives another in the same unit.
      unit: extract(stray_unit, "^0[\s-]?([\p{L}°]{1,3})", "")
      has_rival: >
        matches(stray_unit, measure)
        and any(m in extract_all(relied_on, "\d[\s-]?\p{L}+")
                where starts_with(replace(m, "^\d[\s-]?", ""), unit))
      # A count, an age, a length of time between two dates, or a measure in other units.
      is_counted: >
        not is_money and not is_percent
        and ((stray <= largest_count and stray % 1 = 0 and not has_rival)
             or (length(text(stray)) = 2 and matches(relied_on, "\b(born|died|birthday|aged?)\b"))
             or (matches(stray_unit, time_unit) and matches(relied_on, point_in_time))
             or (matches(stray_unit, measure) and not contains(relied_on, unit)))
      is_invented: stray != 0 and not (is_restated or is_regrouped or is_derived or is_counted)

groups:
  documents:
    of: sources
    by: [document_key]
    let:
      line_break: *line_break
      pages: count(o in members)
      numbered_pages: count(o in members where o.page_number != -1)
      text: join(list(o.text for o in members order by o.page_number), line_break)

assertions:
  extraction_citation_holds: &citation_holds
    for: extractions
    description: >
      The cited document, page and span exist and hold the quote. A span that is only slightly off
      is uncertain, since tools count offsets in different ways.
    when: quoted != "" or has_span or not place_exists
    assert: citation_holds
    severity: high
    message: "The citation cannot be followed: {place} {citation_fault}"

  extraction_quote_verbatim:
    for: extractions
    description: &verbatim >
      The quote's words stand on the cited page, in order where an ellipsis parts them. Case,
      spacing and typography do not count, and other punctuation makes it uncertain.
    when: quoted != "" and place_exists
    assert: quote_stands
    severity: high
    message: '"{left(quote, 160)}" are not the words of {place}'

  value_fits_type:
    for: extractions
    description: The value can be of the field's declared type, in some notation.
    when: declared not in ["text", "choice"]
    assert: >
      if declared = "date"
      then if is_real_date then true
           else if is_full_date or matches(written, "\p{Sc}|%|^\d{3,}[.,]\d\d$") then false
           else if matches(written, date_word) then true
           else if matches(written, "[^[:ascii:]]")
           then doubt("the value may be a date in another language or script") else false
      else if declared = "boolean"
      then if written in ["true", "false", "yes", "no", "y", "n", "t", "f", "1", "0"] then true
           else if matches(written, "\d") then false
           else doubt("the value may be a yes or a no in other words")
      else if declared = "email" then matches(written, "\S@\S+\.\S")
      else if length(value_numbers) = 0
      then if matches(written, quantity_word)
           then doubt("the value has no figure, but may be a quantity in words") else false
      else not is_real_date and (declared != "integer" or value_number % 1 = 0)
    message: '{field} is declared as {type}, which "{value}" cannot be'

  value_in_source:
    for: extractions
    description: >
      The value stands on the cited page, in any notation. It is uncertain where it may stand in a
      form that takes reading, such as a date without its year or an amount "in thousands".
    when: place_exists
    assert: >
      if in_source and value_letters != ""
      then currency_agrees or doubt("the figure is in the source, but the currency there differs")
      else may_stand
           and (if kind = "choice"
                then doubt("the value is a choice, which the source need not spell out")
                else if kind = "number"
                then (if value_number = 0
                      then doubt("the value is 0, which may be a schema's default")
                      else doubt("the source may give the number in another sign, scale or form"))
                else if kind = "date"
                then doubt("the date may be in the source in part, or in another order or form")
                else doubt("the value is not in the source as written, but may be in another form"))
    severity: critical
    message: '{field} "{value}" is nowhere in {place}'

  value_matches_citation:
    for: extractions
    description: The value is the one at the cited span or in the quote.
    when: is_cited and kind != "choice" and citation_holds
    assert: >
      at_citation
      or (if not may_stand then false
          else doubt("the value is not at the citation as written, but may be in another form"))
    severity: high
    message: '{field} was extracted as "{value}", but the citation reads "{left(cited, 120)}"'

  amount_under_own_label:
    for: extractions
    description: >
      An amount for a field in `roles` does not stand under the label of another role instead of
      its own, as a subtotal taken for the total does.
    when: role != "" and place_exists
    assert: not is_mislabelled
    severity: high
    message: '{value} was extracted as {field}, but {place} has it under "{other_label}"'

  value_plays_role:
    for: extractions
    description: In the line that is cited, or else in the source, the value is what the field names.
    assert: "ask right_field@1(context: cited_lines, field: field, value: value)"
    severity: high
    message: '"{value}" is not the {field} in "{left(cited_lines, 200)}"'

  statement_citation_holds: {<<: *citation_holds, for: statements}

  statement_quote_verbatim:
    for: statements
    description: >
      The quote's words stand on the cited page, in order where an ellipsis parts them, and so do
      words that the statement attributes to someone in quotation marks. Case, spacing and
      typography do not count.
    when: (quoted != "" or length(quotations) > 0) and place_exists
    assert: (quoted = "" or quote_stands) and misquoted = ""
    severity: high
    message: >
      {if misquoted = "" then concat("\"", left(quoted, 160), "\"") else left(misquoted, 160)} are
      not the words of {place}

  figures_in_source:
    for: statements
    description: >
      The statement holds no firm figure that the cited page lacks. Years, small counts, numbers in
      words, and figures that are hedged, rounded, converted or computed from the passage's own
      pass here, and are left to the judgment.
    when: place_exists
    assert: not is_invented
    severity: critical
    message: The figure {stray_shown} is not in {place}, and does not follow from the figures cited

  statement_supported:
    for: statements
    description: Everything that the statement asserts follows from the cited passage.
    assert: "ask statement_supported@1(source: passage, statement: statement)"
    severity: high
    message: 'The cited passage does not support "{left(statement, 200)}"'

signals:
  figure_to_check:
    for: statements
    description: A figure is not in the source, though it may be rounded, counted or computed.
    flag: stray != 0 and not is_invented
    score: 1
    message: 'Is {stray_shown} right? It is not in {place}: "{left(statement, 160)}"'

  year_to_check:
    for: statements
    description: The statement names a year that the source does not.
    flag: >
      any(y in extract_all(replace(said, "\p{Sc}\d+", ""), "\b(1[5-9]|20)\d\d\b")
          where not contains(page_text, y))
    score: 1
    message: 'Where is the year from? It is not in {place}: "{left(statement, 160)}"'

tests:
  a citation names a page that exists, and a span that holds the quote:
    rows:
      sources:
        - {document: Report, page: 1, text: "Sales rose in the north of the country.\nCosts fell sharply in the south."}
        - {document: Report, page: 2, text: "The board met twice and then agreed to"}
      statements:
        - &rose {statement: Sales rose., document: REPORT, page: 1, span_start: 0, span_end: 10, quote: Sales rose}
        - {<<: *rose, document: Memo}
        - {<<: *rose, page: 3}
        - {<<: *rose, page: 2}
        - {<<: *rose, document: }
        - {<<: *rose, page: iv}
        - {<<: *rose, span_end: 39}
        - {<<: *rose, span_start: 10, span_end: 20}
        - {<<: *rose, span_start: 11, span_end: 21}
        - {<<: *rose, span_start: 10, span_end: 0}
        - {<<: *rose, span_start: -1}
        - {<<: *rose, span_end: 72}
        - {<<: *rose, span_end: 83}
        - {<<: *rose, span_end: 84}
        - {<<: *rose, span_end: }
        - {<<: *rose, span_start: }
        - {<<: *rose, span_end: 0}
        - {<<: *rose, quote: }
        - {<<: *rose, quote: , span_end: 200}
        - {<<: *rose, span_start: , span_end: }
        - {<<: *rose, span_start: , span_end: , page: 2}
        - {<<: *rose, span_start: , span_end: , page: , quote: The board met}
        - {<<: *rose, page: , quote: The board met}
        - {<<: *rose, span_start: , span_end: , quote: }
        - {<<: *rose, span_start: , span_end: , quote: , page: 3}
        - {<<: *rose, page: 2, span_end: 90, quote: met twice and then agreed to sell the mill}
        - {<<: *rose, span_start: 30, span_end: 35, quote: Costs}
        - {<<: *rose, span_start: 29, span_end: 34, quote: Costs}
    expect:
      statement_citation_holds:
        [true, false, false, false, uncertain, uncertain, true, uncertain, false, false, false,
         true, uncertain, false, uncertain, uncertain, uncertain, true, false, true, false, true,
         uncertain, not_applicable, false, uncertain, uncertain, false]
      statement_quote_verbatim:
        [true, not_applicable, not_applicable, false, uncertain, uncertain, true, true, true, true,
         true, true, true, true, uncertain, uncertain, true, not_applicable, not_applicable, true, false,
         true, true, not_applicable, not_applicable, uncertain, true, true]

  offsets may count from 1 and include the end, and bytes leave a doubt:
    params: {first_offset: 1, end_included: true, offset_slack: 0}
    rows:
      extractions:
        - &fee {source: 東京 fee 40 now or later, field: fee, value: 40, span_start: 8, span_end: 9, quote: 40}
        - {<<: *fee, span_start: 14, span_end: 15}
        - {<<: *fee, span_start: 15, span_end: 16}
        - {<<: *fee, source: "40 now", span_start: 0, span_end: 2}
        - {<<: *fee, source: "40 now", span_start: 1, span_end: 1}
        - {<<: *fee, quote: 41}
        - {<<: *fee, quote: "4,0"}
        - {<<: *fee, quote: , span_start: , span_end: }
    expect:
      extraction_citation_holds: [true, uncertain, false, uncertain, false, false, uncertain, not_applicable]
      extraction_quote_verbatim: [true, true, true, true, true, false, uncertain, not_applicable]

  a place is in doubt while a source is unnamed, and sources without pages are whole:
    rows:
      sources:
        - {document: A, page: , text: Sales rose.}
        - {document: B, page: 1, text: Sales rose.}
        - {document: B, page: x, text: Costs fell.}
        - {document: , page: 1, text: Costs fell.}
      statements:
        - {<<: *rose, document: A, page: 7}
        - {<<: *rose, document: A, span_start: 40, span_end: 50}
        - {<<: *rose, document: B, page: 2}
        - {<<: *rose, document: C}
    expect:
      statement_citation_holds: [true, false, uncertain, uncertain]

  a document cited by another form of its name, or by a filler, is in doubt:
    rows:
      sources:
        - {document: Report.pdf, text: Sales rose.}
        - {document: "007", text: Sales rose.}
      statements:
        - &named {statement: Sales rose., document: report, quote: Sales rose}
        - {<<: *named, document: data/Report.pdf}
        - {<<: *named, document: 7}
        - {<<: *named, document: N/A}
        - {<<: *named, document: Report2.pdf}
        - {<<: *named, document: Report.pdf, quote: N/A}
    expect:
      statement_citation_holds: [uncertain, uncertain, uncertain, uncertain, false, not_applicable]

  a quote may differ in typography and leave words out, in order:
    rows:
      statements:
        - &ours {source: "It's \"our\" plan - a long-term one, and it will not fail.", statement: It is a plan., quote: "“It’s ‘our’  plan—a long–term one.”"}
        - {<<: *ours, quote: "it's our plan … will not [...] fail"}
        - {<<: *ours, quote: "will not fail ... our plan"}
        - {<<: *ours, quote: and it will fail}
        - {<<: *ours, quote: a long term one and it}
        - {<<: *ours, quote: "and [the plan] will not fail"}
        - {<<: *ours, quote: "..."}
        - {<<: *ours, quote: "a short-term one, and it will not fail."}
        - {<<: *ours, quote: , statement: 'She said "it will not fail".'}
        - {<<: *ours, quote: , statement: 'She said "it will never fail".'}
        - {<<: *ours, quote: , statement: 'She said "it will fail".'}
        - {<<: *ours, quote: , statement: 'It is a "too big to fail" plan.'}
        - {<<: *ours, quote: , statement: 'She wrote "A Plan for the Ages".'}
        - {<<: *ours, quote: , statement: 'She said a 5" pipe will do as "it will not fail".'}
        - {<<: *ours, statement: 'She said "it will never fail".'}
    expect:
      statement_quote_verbatim:
        [true, true, false, false, uncertain, uncertain, uncertain, false, true, false,
         not_applicable, not_applicable, not_applicable, not_applicable, false]

  a value fits its type in any notation:
    rows:
      extractions:
        - &typed {source: Nothing., field: x, type: Money, value: "1.200,50 €"}
        - {<<: *typed, value: Alder Ltd}
        - {<<: *typed, value: 2026-03-14}
        - {<<: *typed, value: free}
        - {<<: *typed, value: N/A}
        - {<<: *typed, type: integer, value: twelve}
        - {<<: *typed, type: integer, value: 2.5}
        - {<<: *typed, type: date, value: 01/02/2026}
        - {<<: *typed, type: date, value: "2026-02-30"}
        - {<<: *typed, type: date, value: 14 Januar 2026}
        - {<<: *typed, type: date, value: $40}
        - {<<: *typed, type: date, value: next Monday}
        - {<<: *typed, type: date, value: Alder}
        - {<<: *typed, type: date, value: 明日}
        - {<<: *typed, type: bool, value: "Yes"}
        - {<<: *typed, type: bool, value: 40}
        - {<<: *typed, type: bool, value: signed}
        - {<<: *typed, type: email, value: a@b.example}
        - {<<: *typed, type: email, value: a.example}
        - {<<: *typed, type: address}
        - {<<: *typed, type: enum}
    expect:
      value_fits_type:
        [true, false, false, uncertain, uncertain, true, false, true, false, true, false, true,
         false, uncertain, true, false, uncertain, true, false, not_applicable, not_applicable]

  a number stands in the source, whole:
    rows:
      extractions:
        - &sum {source: "We paid $1,200.50 for twenty-five.", field: sum, type: , value: 1200.5}
        - {<<: *sum, value: 25}
        - {<<: *sum, value: 1200.51}
        - {<<: *sum, value: 200.50}
        - {<<: *sum, value: 120050}
        - {<<: *sum, value: 1200500}
        - {<<: *sum, value: -1200.50}
        - {<<: *sum, value: USD 1200.50}
        - {<<: *sum, value: €1200.50}
        - {<<: *sum, value: €25, source: Pay 25 now.}
        - {<<: *sum, value: 25 units, type: number}
        - {<<: *sum, source: Sales were $1.2 million., value: 1200000}
        - {<<: *sum, source: Sales were 1.2 million., value: 1.2}
        - {<<: *sum, source: Sales were 1.2 million., value: 1200}
        - {<<: *sum, source: Sales were 1.2 million., value: 1300000}
        - {<<: *sum, source: "In thousands: 340", value: 340000}
        - {<<: *sum, source: Summe 1.200, value: 1200}
        - {<<: *sum, source: A rate of 15%., value: 0.15}
        - {<<: *sum, source: A rate of 0.15., value: 15%}
        - {<<: *sum, source: A rate of 15%., value: 0.16}
        - {<<: *sum, source: Bolts 3 200.00, value: 200.00}
        - {<<: *sum, source: Account 12-34-56789, value: 123456789, type: number}
        - {<<: *sum, source: Account 12-34-5678, value: 12345678, type: number}
        - {<<: *sum, source: Account 12-34-56789, value: 123456780, type: number}
        - {<<: *sum, source: "Paid 1234567.89", value: 123456789, type: money}
        - {<<: *sum, source: Order 41, value: PO-41, type: number}
        - {<<: *sum, source: invoice.pdf}
        - {<<: *sum, source: }
    expect:
      value_in_source:
        [true, true, false, false, false, false, uncertain, true, uncertain, true, true, true,
         uncertain, uncertain, false, uncertain, uncertain, uncertain, uncertain, false, true,
         uncertain, false, false, false, false, uncertain, uncertain]

  a date or a name stands in the source:
    rows:
      extractions:
        - &due {source: "Due on 14 March 2026.", field: due, type: , value: 2026-03-14}
        - {<<: *due, value: 2026-03-15}
        - {<<: *due, value: 2025-03-14}
        - {<<: *due, source: Due on 14 March.}
        - {<<: *due, source: Due on 15 March.}
        - {<<: *due, source: Vence el 14 de marzo de 2026.}
        - {<<: *due, source: Due 01/02/2026., value: 2026-02-01}
        - {<<: *due, source: Due 01/02/2026., value: 01/02/2026}
        - {<<: *due, source: Due 01/02/2026., value: 2026-02-03}
        - {<<: *due, type: date, value: 14 MARCH}
        - {<<: *due, type: date, value: Mar 14}
        - {<<: *due, type: date, value: 15 March}
        - {<<: *due, type: date, value: 2026-03}
        - &name {source: "Café Alder Limited, 4 Mill Street; ask J. Birch within thirty days.", field: name, type: , value: CAFE ALDER}
        - {<<: *name, value: Cedar Ltd}
        - {<<: *name, value: Alder Holdings}
        - {<<: *name, value: 4 Mill St}
        - {<<: *name, value: Jo Birch}
        - {<<: *name, value: Birch K}
        - {<<: *name, value: 30 days}
        - {<<: *name, value: 31 days}
        - {<<: *name, value: CafeAlder}
        - {<<: *name, value: GB}
        - {<<: *name, value: The Company}
        - {<<: *name, value: one shop that sells hot drinks}
        - {<<: *name, value: one small shop that sells hot drinks}
        - {<<: *name, value: "yes"}
        - {<<: *name, value: retail, type: category}
        - {<<: *name, value: "?"}
    expect:
      value_in_source:
        [true, false, false, uncertain, false, uncertain, uncertain, true, false, true, uncertain,
         false, uncertain, true, false, false, uncertain, uncertain, uncertain, uncertain, false,
         uncertain, uncertain, uncertain, false, uncertain, uncertain, uncertain, uncertain]

  the order of dates and the decimal mark can be given:
    params: {date_order: dmy, decimal_mark: comma}
    rows:
      extractions:
        - {<<: *due, source: Due 01/02/2026., value: 2026-02-01}
        - {<<: *due, source: Summe 1.200, value: 1200}
        - {<<: *due, source: Due 01/02/2026., value: 2026-01-02}
    expect:
      value_in_source: [true, true, false]

  the value is the one that is cited:
    rows:
      extractions:
        - &paid {source: "Alder Limited paid 1,200 on 14 March 2026, and on 2 May 2026 Birch paid 300.", field: sum, value: 1200, span_start: 19, span_end: 24, quote: "1,200"}
        - {<<: *paid, value: 300}
        - {<<: *paid, value: 1300}
        - {<<: *paid, value: -1200}
        - {<<: *paid, value: 200, span_start: 21, quote: 200}
        - {<<: *paid, quote: }
        - {<<: *paid, quote: , span_start: 20}
        - {<<: *paid, quote: , value: 300}
        - {<<: *paid, span_start: , span_end: , value: 300}
        - {<<: *paid, span_start: , span_end: , quote: }
        - {<<: *paid, span_start: 60, span_end: 65, value: 300}
        - {<<: *paid, value: "yes"}
        - &day {<<: *paid, span_start: 28, span_end: 41, quote: 14 March 2026, value: 2026-03-14}
        - {<<: *day, value: 2026-05-02}
        - &payer {<<: *paid, span_start: 0, span_end: 13, quote: Alder Limited, value: Alder Ltd.}
        - {<<: *payer, value: ALDER}
        - {<<: *payer, value: AlderLimited}
        - {<<: *payer, value: Birch}
        - {<<: *payer, value: Ald, span_end: 3, quote: Ald}
    expect:
      value_matches_citation:
        [true, false, false, uncertain, true, true, uncertain, false, false, not_applicable,
         not_applicable, not_applicable, true, false, true, true, true, false, true]
      value_in_source:
        [true, true, false, uncertain, false, true, true, true, true, true, true, uncertain, true,
         true, true, true, true, true, uncertain]

  an amount stands under its own label:
    rows:
      extractions:
        - &bill {source: "Bolts 100.00\nSub-total: 100.00\nVAT (20%) EUR 20.00\nTotal 120.00", field: Total, value: 120}
        - {<<: *bill, value: 100}
        - {<<: *bill, value: 20}
        - {<<: *bill, field: shipping, value: 20}
        - {<<: *bill, field: amount_due}
        - {<<: *bill, field: price}
        - {<<: *bill, value: Bolts}
        - {<<: *bill, value: }
        - {<<: *bill, source: "Subtotal: $120, Tax: $5, Total: $125"}
        - {<<: *bill, source: "Subtotal 120.00\nTotal 120.00"}
        - {<<: *bill, source: "Total 100.00\nAmount due 120.00"}
        - {<<: *bill, source: "Total 150.00\nAmount due 120.00"}
        - {<<: *bill, source: "Total 100.00\nSubtotal 120.00"}
        - {<<: *bill, source: "Tax 20.00\nAmount due 120.00", field: tax}
        - {<<: *bill, source: "Total 100.00\nTotal incl. VAT 120.00\nAmount paid 120.00"}
        - {<<: *bill, source: "Total 100.00\nDeposit 120.00\nAmount paid 120.00"}
        - {<<: *bill, source: "VAT 5% 20.00\nVAT 20% 100.00\nTotal 120.00", field: tax}
        - {<<: *bill, source: "Carriage 120.00\nTax 120.00", field: shipping}
        - {<<: *bill, source: "Tax 20% 5.00", value: 20}
    expect:
      amount_under_own_label:
        [true, false, false, false, true, not_applicable, not_applicable, uncertain, false, true,
         true, false, false, false, true, false, true, true, true]

  a firm figure stands in the source, unless it may be rounded or hedged:
    rows:
      statements:
        - &crates {source: "We shipped 4,312 crates.", statement: It shipped 4312 crates.}
        - {<<: *crates, statement: "It shipped 4,313 crates."}
        - {<<: *crates, statement: "It shipped 4,300 crates."}
        - {<<: *crates, statement: "It shipped 4,400 crates."}
        - {<<: *crates, statement: "It shipped 4,500 crates."}
        - {<<: *crates, statement: "It shipped 5,000 crates."}
        - {<<: *crates, statement: "It shipped over 3,500 crates."}
        - {<<: *crates, statement: "In 2019, on 14 May, its 21st year, it shipped B52 crates [17]."}
        - {<<: *crates, statement: It is one of 12 firms.}
        - {<<: *crates, statement: It is one of 13 firms.}
        - {<<: *crates, statement: It paid $9.}
        - {<<: *crates, statement: It grew 9%.}
        - {<<: *crates, statement: It scored 2.5 stars.}
        - {source: Sales were $1.46 million., statement: Sales were $1.5 million.}
        - {source: Sales were $5 million., statement: Sales were $5 billion.}
        - {source: "Sales, in millions: 3,140", statement: Sales were $3.1 billion.}
        - {source: "Sales: 3,140", statement: Sales were $3.1 billion.}
        - {source: It pays 13 cents., statement: It pays $0.13.}
        - {source: It pays $13., statement: It pays $0.13.}
        - {source: The share is 0.35., statement: The share is 35%.}
        - {source: The change was -45., statement: It fell by 45.}
        - {source: Twenty-five came., statement: 25 came.}
        - {<<: *crates, source: }
    expect:
      figures_in_source:
        [true, false, true, true, false, false, true, true, true, false, false, false, false, true,
         false, true, false, true, false, true, true, true, uncertain]

  a figure that may be computed is left to the judgment:
    rows:
      statements:
        - &rooms {source: There were 240 and then 61., statement: That makes 301.}
        - {<<: *rooms, statement: That makes 179.}
        - {<<: *rooms, statement: That makes 14640.}
        - {<<: *rooms, statement: That makes 3.9.}
        - {<<: *rooms, statement: That makes 302.}
        - {<<: *rooms, statement: The total is 302.}
        - {<<: *rooms, statement: That is 25%.}
        - {<<: *rooms, statement: That is 75%.}
        - {<<: *rooms, statement: That is 20%.}
        - {<<: *rooms, statement: That is 39%.}
        - {<<: *rooms, statement: That is 45%.}
        - {source: Of all 23% left and 14% died., statement: So 63% stayed.}
        - {source: Add 15% to $240., statement: It is $276.}
        - {source: Take 15% off $240., statement: It is $204.}
        - {source: Take 15% of $240., statement: It is $36.}
        - {source: Take 15 and $240., statement: It is $276.}
        - &three {source: There were 17 and 29 and 55., statement: That makes 101.}
        - {<<: *three, statement: The average is 33.7.}
        - {<<: *three, statement: That makes 33.7.}
        - {source: Half of them left., statement: 50% left.}
        - {source: It doubled to 46., statement: It was 23.}
        - {source: Half of them left., statement: 53 left.}
        - {source: "Born in 1787, he died in 1828.", statement: He was 39.}
        - {source: It ran from March to May., statement: It took 61 days.}
        - {source: It took 30 days., statement: It took 45 days.}
        - {source: It is 50 km away., statement: It is 31 miles away.}
    expect:
      figures_in_source:
        [true, true, true, true, false, false, true, true, true, true, false, true, true, true,
         true, false, true, true, false, true, true, false, true, true, false, true]

  what is left to the judgment may still be a signal:
    params: {most_operands: 2}
    rows:
      statements:
        - {<<: *three, statement: That makes 777.}
        - {<<: *rooms, statement: That makes 777.}
        - {source: It opened in 1931., statement: It opened in 1932.}
        - {source: It opened in 1931., statement: It opened in 1931.}
    expect:
      figures_in_source: [true, false, true, true]
      figure_to_check: [true, false, false, false]
      year_to_check: [false, false, true, false]

  a name for a source, or a filler, is not its text:
    rows:
      statements:
        - &cost {statement: It costs $40., source: N/A}
        - {<<: *cost, source: "[]"}
        - {<<: *cost, source: doc_17}
        - {<<: *cost, source: kb/refunds/policy.v2.json}
        - {<<: *cost, source: www.example.com/pricing}
        - {<<: *cost, source: 3f2b8c1e-9d4a-4b7e-8a21-0c5d6e7f8a9b}
        - {<<: *cost, source: "Annual Report 2024, p. 12"}
        - {<<: *cost, source: It is cheap.}
      extractions:
        - {passages: [], field: fee, value: 45}
    expect:
      figures_in_source:
        [uncertain, uncertain, uncertain, uncertain, uncertain, uncertain, uncertain, false]
      value_in_source: [uncertain]

  a changed price, term or dose is not taken for a year, a sum or a count:
    rows:
      statements:
        - {source: The fee is $45., statement: The fee is $1999.}
        - {source: "The fee is $1,999.50.", statement: The fee is $1999.50.}
        - {source: Return it within 30 days., statement: You have 60 days.}
        - {source: You may return it within 30 days., statement: You have 45 days.}
        - {source: It began on 3 May and ended on the 20th., statement: It took 18 days.}
        - {source: It is $30 each way., statement: A return is $60.}
        - {source: "We sold 30, then 30, at $7.", statement: We sold 60.}
        - {source: Return it within 14 days., statement: You have 7 days.}
        - {source: Return it within a week., statement: You have 7 days.}
        - {source: Take 5 mg daily., statement: Take 8 mg daily.}
        - {source: It has 14 rooms., statement: 3 rooms are named.}
        - {source: It is 13 km away., statement: It is 8 miles away.}
        - {source: "Return it within 30 days to 1 of 7 shops.", statement: You have 60 days.}
    expect:
      figures_in_source:
        [false, true, false, false, true, true, true, false, true, false, true, true, false]
      year_to_check:
        [false, false, false, false, false, false, false, false, false, false, false, false, false]

  a faithful statement may write a figure otherwise, or deny a quotation:
    rows:
      statements:
        - {source: Call +1 (415) 555-0132., statement: Call 4155550132.}
        - {source: Call 4155550132., statement: Call 415-555-0132.}
        - {source: Call 4155550132., statement: Call 415-555-0199.}
        - {source: Call 4155550132., statement: Call 415-555-0132 for $870.}
        - {source: All recovered., statement: 100% recovered.}
        - {source: All recovered., statement: 100 recovered.}
        - {source: "Umsatz: 4,2 Mio. Euro", statement: Sales were €4.2 million.}
        - {source: It pays 3½%., statement: It pays 3.5%.}
        - {source: It is slow., statement: It is slow (Source 14).}
        - {source: It is slow., statement: 'It does not say "refunds are always free".'}
    expect:
      figures_in_source: [true, true, false, false, true, false, true, true, true, true]
      statement_quote_verbatim: [true, true, true, true, true, true, true, true, true, not_applicable]

  a value that a schema reshaped or filled in is in doubt, not false:
    rows:
      extractions:
        - &shaped {source: "Müller, 03/14/2026, (415) 555-0132, $26", field: x, quote: , value: Not specified}
        - {<<: *shaped, value: Mueller}
        - {<<: *shaped, value: Moeller}
        - {<<: *shaped, value: 20260314}
        - {<<: *shaped, value: 20260315}
        - {<<: *shaped, value: 20260201, source: Due 01/02/2026}
        - {<<: *shaped, value: 20260102, source: Due 01/02/2026}
        - {<<: *shaped, value: 2026-03-14, source: Due 20260314}
        - {<<: *shaped, value: "+14155550132"}
        - {<<: *shaped, value: "+14155550133"}
        - {<<: *shaped, value: usd}
        - {<<: *shaped, value: '{"amount": 26}'}
        - {<<: *shaped, value: 0.00}
        - {<<: *shaped, value: 0.00, quote: $26}
    expect:
      value_in_source:
        [uncertain, uncertain, false, uncertain, false, uncertain, uncertain, uncertain, uncertain,
         false, uncertain, uncertain, uncertain, false]

  labels are read for camel-case fields, other currencies and rounded cash:
    rows:
      extractions:
        - {<<: *bill, field: totalAmount, value: 100}
        - {<<: *bill, source: "SUBTOTAL RM 120.00\nTOTAL RM 127.20"}
        - {<<: *bill, source: "Total 119.98\nRounding 0.02\nAmount paid 120.00"}
        - {<<: *bill, source: "Total 119.98\nAmount paid 120.00"}
        - {<<: *bill, source: "Total 110.00\nRounding 0.02\nAmount paid 120.00"}
        - {<<: *bill, source: "Subtotal 120.00\nRounding 0.02\nTotal 127.20"}
        - {<<: *bill, source: "Tax 5.00\nRounding 0.02\nAmount paid 120.00", field: tax}
    expect:
      amount_under_own_label: [false, false, true, false, false, false, false]

  an extraction's citation is followed as a statement's is:
    rows:
      sources:
        - {document: Bill, page: 1, text: "Subtotal 100.00\nTotal 120.00\nThank you for your order."}
        - {document: Bill, page: 2, text: "Fee 55.00 is due."}
        - {document: Note, page: , text: "Total 120.00"}
      extractions:
        - &cite {field: total, value: 120, document: BILL, page: 1, span_start: 16, span_end: 28, quote: TOTAL 120.00}
        - &bare {<<: *cite, span_start: , span_end: , quote: }
        - {<<: *bare, document: Memo}
        - {<<: *bare, page: 3, quote: Total}
        - {<<: *bare, page: 2}
        - {<<: *bare, page: }
        - {<<: *bare, document: Note}
        - {<<: *bare, document: }
        - {<<: *bare, quote: total 120.00}
        - {<<: *bare, quote: Sum 120.00}
        - {<<: *cite, quote: , span_end: 300}
    expect:
      extraction_citation_holds:
        [true, not_applicable, false, false, not_applicable, not_applicable, not_applicable,
         uncertain, true, false, false]
      value_in_source:
        [true, true, not_applicable, not_applicable, false, true, true, uncertain, true, true, true]

  a figure may stand anywhere on the page, but is computed only from the cited lines:
    rows:
      statements:
        - &lined {source: "We had 240 and then 61.\nThey had 517 and then 88.", statement: That makes 301., span_start: , span_end: , quote: We had}
        - {<<: *lined, quote: They had}
        - {<<: *lined, statement: They had 517.}
        - {<<: *lined, span_start: 0, span_end: 23, quote: }
        - {<<: *lined, span_start: 0, span_end: 10, quote: }
        - {<<: *lined, span_start: 0, span_end: 10}
        - {<<: *lined, quote: }
    expect:
      figures_in_source: [true, false, true, true, false, false, true]

  a figure that no sum, rate or scale gives is false:
    rows:
      statements:
        - {source: "Sales, in millions: 3,140", statement: Sales were $7.7 billion.}
        - {source: Add 15% to $240., statement: It is $977.}
        - {source: There were 17 and 29 and 55., statement: That makes 84.}
        - {source: Of all 23% left and 9% died., statement: So 68% stayed.}
        - {source: "Born in 1787, he died in 1828.", statement: He had 739 sheep.}
        - {source: It ran from March to June., statement: It had 61 guests.}
        - {source: "We Will Raise Prices, She Said.", statement: "She said “we will raise prices”."}
        - {source: We will raise prices., statement: "She said “we will not raise prices”."}
    expect:
      figures_in_source: [false, false, true, true, false, false, true, true]
      statement_quote_verbatim: [true, true, true, true, true, true, true, false]

  what no rule fails is asked of the model:
    rows:
      statements:
        - {passages: [Sales rose., Costs fell by 45.], statement: Costs fell by 45.}
      extractions:
        - {passages: [Sales rose., Costs fell by 45.], field: fall, value: 45}
    expect:
      figures_in_source: [true]
      value_in_source: [true]
      statement_supported: [uncertain (no_model)]
      value_plays_role: [uncertain (no_model)]
