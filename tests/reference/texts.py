"""Functions of text and of lists of text. Their arguments are known."""

import re
import unicodedata

from reference.values import UNDEFINED


def normalize(text):
    letters = unicodedata.normalize("NFKD", text).lower()
    letters = [c for c in letters if not unicodedata.category(c).startswith("M")]
    return " ".join("".join(c if c.isalnum() else " " for c in letters).split())


def occurrences(text, pattern):
    """Yield the matches that Rust finds: no empty one straight after another."""
    end = None
    for match in re.finditer(pattern, text):
        if match.end() != end:
            yield match
        end = match.end()


def replace(text, pattern, template):
    result, end = "", 0
    for match in occurrences(text, pattern):
        filled = re.sub(r"\$\{(\d+)\}", lambda ref, match=match: match[int(ref[1])] or "", template)
        result, end = result + text[end : match.start()] + filled, match.end()
    return result + text[end:]


def extract(text, pattern, fallback=UNDEFINED):
    match = re.search(pattern, text)
    found = match and match[1 if match.re.groups else 0]
    return fallback if found is None else found


def substring(text, start, count):
    return UNDEFINED if start < 1 or count < 0 else text[start - 1 : start - 1 + count]


def edit_distance(a, b):
    above = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        row = [i]
        for j, y in enumerate(b, 1):
            row.append(min(above[j] + 1, row[j - 1] + 1, above[j - 1] + (x != y)))
        above = row
    return above[-1]


def typo_distance(a, b):
    if not (a and b):
        return len(a + b)
    ways = [typo_distance(a[1:], b[1:]) + (a[0] != b[0])]
    ways += [typo_distance(a[1:], b) + 1, typo_distance(a, b[1:]) + 1]
    if len(a) > 1 and a[:2] == b[:2][::-1]:
        ways.append(typo_distance(a[2:], b[2:]) + 1)
    return min(ways)


def has_shape(text, parts):
    return re.fullmatch(".*".join(map(re.escape, parts)), text, re.DOTALL) is not None


# Each entry gives the kinds of the arguments, of which the last repeats, and the function.
TEXT_FUNCTIONS = {
    "lower": ("text", str.lower),
    "upper": ("text", str.upper),
    "trim": ("text", str.strip),
    "normalize": ("text", normalize),
    "length": ("text", len),
    "contains": ("text", lambda text, part: part in text),
    "starts_with": ("text", str.startswith),
    "ends_with": ("text", str.endswith),
    "matches": ("text", lambda text, pattern: re.search(pattern, text) is not None),
    "replace": ("text", replace),
    "extract": ("text", extract),
    "left": ("text whole", lambda text, n: substring(text, 1, n)),
    "right": ("text whole", lambda text, n: substring(text, max(len(text) - n, 0) + 1, n)),
    "substring": ("text whole", substring),
    "concat": ("text", lambda *texts: "".join(texts)),
    "edit_distance": ("text", edit_distance),
    "typo_distance": ("text", typo_distance),
    "position": ("text", lambda text, part: text.find(part) + 1),
    "like": ("text", lambda text, pattern: has_shape(text, pattern.split("*"))),
    "contains_in_order": ("text texts", lambda text, parts: has_shape(text, ["", *parts, ""])),
    "split": ("text", lambda text, separator: text.split(separator) if separator else list(text)),
    "words": ("text", str.split),
    "extract_all": ("text", lambda text, pattern: [m[0] for m in occurrences(text, pattern)]),
    "join": ("texts text", lambda texts, separator: separator.join(texts)),
    "unique": ("texts", lambda texts: sorted(set(texts))),
    "union": ("texts", lambda a, b: sorted({*a} | {*b})),
    "intersection": ("texts", lambda a, b: sorted({*a} & {*b})),
    "difference": ("texts", lambda a, b: sorted({*a} - {*b})),
}
