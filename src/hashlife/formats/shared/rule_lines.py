"""Finds the rule in lines that would otherwise pass for comments."""

import re
from functools import cache

from hashlife.support.text import slug

# Most files have no line that may hold a rule, so these are compiled only when one does.
_HASH_R = r"[ \t]*#[Rr](?!(?i:ule))(?P<space>[ \t]*)(?P<rule>\S.*)"
_LABELLED = r"(?i)[\s#]*+(?:rule(?:s|set|string)?|(?<=#)r)(?P<sign>\s*[:=]|\s)\s*(?P<rule>\S.*)"
_ALONE = r"(?i)\s*+(B[0-9][\w-]*/S[0-9][\w-]*|B[0-9]+/S|S[0-9]+/B[0-9]+)(:\w[0-9]\S*)?\s*$"

# The start of any notation: "B3", "S23", "23/3", "/2", "R5,C0" or "MAP" and its table.
_NOTATION = r"(?i)[BS][0-9/]|([0-9][\w-]*)?/[BS]?[0-9]|[0-9]+/$|R[0-9]+,|MAP\S{6}"


def stated_rule(line: str) -> str | None:
    """The rule in a line such as "#R B36/S23" or "#r23/36". "#R 7 7" and "#Rabbits" hold none."""
    if not _starts_with_hash_r(line):
        return None
    found = re.match(_HASH_R, line)
    if found is None:
        return None
    text = found["rule"].rstrip()
    is_one_word = len(text.split()) == 1
    is_name = text[0].isalpha() if found["space"] else text[0].isupper() and not text.isupper()
    return text if _is_rule(text) or (is_one_word and is_name) else None


def mentioned_rule(comment: str) -> str | None:
    """The rule in a comment that only gives one, such as "rule: B36/S23" or just "B36/S23"."""
    if "/" not in comment and "rule" not in comment.lower() and not _starts_with_hash_r(comment):
        return None
    if re.match(_ALONE, comment):
        return comment.strip()
    found = re.match(_LABELLED, comment)
    if found is None or not _is_rule(found["rule"]):
        return None
    text = found["rule"].rstrip()
    first_word, *other_words = text.split()
    if not other_words or not re.match(_NOTATION, text):
        return text
    # "Rule: B36/S23 (HighLife)" gives a rule, but "Rule B36/S23 has a replicator" is a sentence.
    return first_word.rstrip(",;") if found["sign"].strip() else None


def _starts_with_hash_r(line: str) -> bool:
    return line.lstrip().startswith(("#R", "#r"))


def _is_rule(text: str) -> bool:
    """Whether the text is meant as a rule, though it may have a mistake in it."""
    if re.match(_NOTATION, text):
        return True
    name = slug(text.partition(":")[0]).removesuffix("history").removesuffix("super")
    return name in _known_names()


@cache
def _known_names() -> frozenset[str]:
    from hashlife.rules.names import NAMES

    return frozenset(map(slug, NAMES))
