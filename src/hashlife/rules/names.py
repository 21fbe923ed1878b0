"""The rules that are known by name, and the name that a misspelt one may stand for."""

from __future__ import annotations

import re

from hashlife.support.text import slug

NAMES = {
    "Life": "B3/S23",
    "Conway's Life": "B3/S23",
    "Game of Life": "B3/S23",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "Assimilation": "B345/S4567",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Day & Night": "B3678/S34678",
    "Diamoeba": "B35678/S5678",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Fredkin": "B1357/S02468",
    "Gnarl": "B1/S1",
    "HighLife": "B36/S23",
    "HoneyLife": "B38/S238",
    "Life without Death": "B3/S012345678",
    "Live Free or Die": "B2/S0",
    "Long Life": "B345/S5",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Move": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "tlife": "B3/S2-i34q",
    "Walled Cities": "B45678/S2345",
    "LifeHistory": "LifeHistory",
    "LifeSuper": "LifeSuper",
    "Banners": "2367/3457/5",
    "Bloomerang": "234/34678/24",
    "Brian's Brain": "/2/3",
    "Burst": "0235678/3468/9",
    "Caterpillars": "124567/378/4",
    "Cooties": "23/2/8",
    "Ebb & Flow": "012478/36/18",
    "Fireworks": "2/13/21",
    "Frogs": "12/34/3",
    "Lava": "12345/45678/8",
    "Lines": "012345/458/3",
    "Meteor Guns": "01245678/3/8",
    "Nova": "45678/2478/25",
    "SediMental": "45678/25678/4",
    "Star Wars": "345/2/4",
    "Sticks": "3456/2/6",
    "Transers": "345/26/5",
    "Xtasy": "1456/2356/16",
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugs": "R5,C0,M1,S34..58,B34..45,NM",
    "Bugsmovie": "R10,C0,M1,S123..212,B123..170,NM",
    "Globe": "R8,C0,M0,S163..223,B74..252,NM",
    "Majority": "R4,C0,M1,S41..81,B41..81,NM",
    "Majorly": "R7,C0,M1,S113..225,B113..225,NM",
    "ModernArt": "R10,C255,M1,S2..3,B3..3,NM",
    "Waffle": "R7,C0,M1,S100..200,B75..170,NM",
    "Rule 22": "W22",
    "Rule 30": "W30",
    "Rule 90": "W90",
    "Rule 110": "W110",
    "Rule 184": "W184",
}
"""The canonical spelling of each rule that needs no table."""

EVERY_NAME = NAMES | {"WireWorld": "WireWorld"}
"""The same with the built-in tables, which are spelled by their names."""

BUILT_INTO_GOLLY = ("jvn29", "nobili32", "hutton32")
"""These have no rule files, and hashlife does not run them."""

_WORDS = r"[^\W_]+([ '\u2019&_.-]+[^\W_]+)*\.?"

_SHORTEST_PART = 4
"""With this many letters, part of a name is taken to mean the whole, as "Conway" does."""


def spelling_of(name: str) -> str | None:
    """The spelling of one of `NAMES`."""
    return NAMES.get(known_as(name) or "")


def known_as(name: str) -> str | None:
    """The one of `EVERY_NAME` that this is, whatever its case and whatever is between its words.

    Any other sign makes it another name: "Life+" is some table's.
    """
    if not re.fullmatch(_WORDS, name.strip()):
        return None
    wanted = slug(name)
    return next((known for known in EVERY_NAME if slug(known) == wanted), None)


def likely_meant(text: str) -> str | None:
    """The rule that is probably meant by a name that is not known, if one is close enough."""
    from difflib import get_close_matches

    letters = slug(text)
    number = letters.removeprefix("rule")
    if number != letters and number.isdecimal():
        return f"W{number}"
    for markings in ("History", "Super"):
        if letters.endswith(markings.lower()):
            base = likely_meant(letters[: -len(markings)])
            return base and base + markings
    names = {slug(name): name for name in EVERY_NAME}
    closest = get_close_matches(letters, names, n=1, cutoff=0.75)
    if not closest and len(letters) >= _SHORTEST_PART:
        closest = [known for known in names if letters in known]
    return names[closest[0]] if closest else None
