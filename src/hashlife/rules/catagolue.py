"""The names that Catagolue and lifelib give to rules with more states or a longer reach."""

from __future__ import annotations

import re

from hashlife.support.errors import RuleError

_STATES = r"(?:g(?P<states>[0-9]+))?"
_GENERATIONS = r"g([0-9]+)b([^s]*)s([^h]*)(h?)"
_LARGER_THAN_LIFE = _STATES + r"r([0-9]+)b([0-9]+)t([0-9]+)s([0-9]+)t([0-9]+)"
_HROT = _STATES + r"r([0-9]+)b([0-9a-f]*)s([0-9a-f]*)(z?)"


def usual_spelling(name: str) -> str:
    """The rule that formats/rule.lark has matched as CATAGOLUE, as Golly spells it."""
    name = name.strip().lower()
    if found := re.fullmatch(_LARGER_THAN_LIFE, name):
        states, radius, least_born, most_born, least_kept, most_kept = found.groups("0")
        return f"R{radius},C{states},M1,S{least_kept}..{most_kept},B{least_born}..{most_born},NM"
    if found := re.fullmatch(_HROT, name):
        states, radius, births, survivals, survives_alone = found.groups("2")
        kept = ["0"] * len(survives_alone) + _counts(survivals, int(radius))
        return f"R{radius},C{states},S{','.join(kept)},B{','.join(_counts(births, int(radius)))}"
    found = re.fullmatch(_GENERATIONS, name)
    assert found
    states, births, survivals, neighbourhood = found.groups()
    return f"B{births}/S{survivals}/{states}{neighbourhood}"


def _counts(digits: str, radius: int) -> list[str]:
    """The counts whose bits are set in a hexadecimal number. Its lowest bit stands for 1."""
    length = radius * (radius + 1)
    if len(digits) != length or not digits:
        raise RuleError(f"at radius {radius}, b and s are each followed by {length} hex digits")
    bits = int(digits, 16)
    return [str(place + 1) for place in range(bits.bit_length()) if bits >> place & 1]
