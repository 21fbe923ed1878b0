"""How reports name and list objects: by common name, apgcode and picture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, NamedTuple

from hashlife.reports.report import Listing, Row
from hashlife.support.text import brief

if TYPE_CHECKING:
    from hashlife.cells.plane import Plane

OBJECT_HEADINGS = "", "name", "apgcode"


class Code(str):
    """Text that is there to be typed, such as an apgcode."""


class Thumbnail(NamedTuple):
    """A small picture, for a renderer that can draw. Nothing is read or drawn until it does."""

    cells: Plane | str
    """The cells, or a text of them in `format`."""
    description: str
    format: str | None = None


class Census(Listing):
    """How many there are of each object. The cells are those of `object_cells`, then the count."""

    def __init__(
        self, title: str, counts: Mapping[str, int], most: int | None = None, where_else: str = ""
    ) -> None:
        rows = census_rows(counts)
        headings = *OBJECT_HEADINGS, "count"
        super().__init__(title, headings, rows, len(counts), most=most, where_else=where_else)


def census_rows(counts: Mapping[str, int]) -> Iterator[Row]:
    width = len(brief(max(counts.values(), default=0)))
    for code, count in counts.items():
        label = f"{COMMON_NAMES[code]} ({code})" if code in COMMON_NAMES else code
        yield Row([f"{brief(count):>{width}} {label}"], (*object_cells(code), count))


def object_cells(code: str) -> tuple[Thumbnail | None, str | None, Code]:
    """An object's picture and name, where it has them, and its apgcode."""
    # The code of something that grows, or that is too large to spell, does not give its cells.
    has_cells = code.startswith(("xs", "xp", "xq"))
    picture = Thumbnail(code, name_or_code(code), "apgcode") if has_cells else None
    return picture, COMMON_NAMES.get(code), Code(code)


def name_or_code(code: str) -> str:
    return COMMON_NAMES.get(code) or Code(code)


COMMON_NAMES = {
    "xs4_33": "block",
    "xs4_252": "tub",
    "xs5_253": "boat",
    "xs6_696": "beehive",
    "xs6_356": "ship",
    "xs6_25a4": "barge",
    "xs6_39c": "aircraft carrier",
    "xs6_bd": "snake",
    "xs7_2596": "loaf",
    "xs7_25ac": "long boat",
    "xs7_178c": "eater 1",
    "xs8_6996": "pond",
    "xs8_69ic": "mango",
    "xs8_25ak8": "long barge",
    "xs8_35ac": "long ship",
    "xs8_3pm": "shillelagh",
    "xs8_178k8": "tub with tail",
    "xs8_312ko": "canoe",
    "xs9_31ego": "integral sign",
    "xs9_4aar": "hat",
    "xs10_g8o652z01": "boat-tie",
    "xs12_g8o653z11": "ship-tie",
    "xs14_g88m952z121": "half bakery",
    "xs14_69bqic": "paperclip",
    "xs14_g88b96z123": "big S",
    "xs16_g88m996z1221": "bi-pond",
    "xp2_7": "blinker",
    "xp2_7e": "toad",
    "xp2_318c": "beacon",
    "xp2_2a54": "clock",
    "xp2_31ago": "bipole",
    "xp2_882030kgz010602": "phoenix",
    "xp2_0g0k053z32": "quadpole",
    "xp2_rhewehr": "spark coil",
    "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401": "pulsar",
    "xp3_4hh186z07": "caterer",
    "xp3_695qc8zx33": "jam",
    "xp4_ssj3744zw3": "mazing",
    "xp4_37bkic": "mold",
    "xp4_gg0g88bbgz11078c9a7066zy033": "pinwheel",
    "xp5_3pmwmp3zx11": "fumarole",
    "xp5_idiidiz01w1": "octagon II",
    "xp6_ccb7w66z066": "unix",
    "xp7_0g88b5oz1255kk3033zy011": "burloaferimeter",
    "xp8_gk2gb3z11": "figure eight",
    "xp8_4b23021eaz57840c4d2": "Kok's galaxy",
    "xp9_32acxca23zy0cuczggkcxckggz1y51": "worker bee",
    "xp14_j9d0d9j": "tumbler",
    "xp15_4r4z4r4": "pentadecathlon",
    "xp30_w33z8kqrqk8zzzw33": "cis-queen bee shuttle",
    "xp30_w33z8kqrqk8zzzx33": "trans-queen bee shuttle",
    "xp46_033y133zzzckgsxsgkczz0cc": "twin bees shuttle",
    "xq3_mhqkzarahh0heezdhb5": "dart",
    "xq3_3u0228mc53bgzof0882d6koq1": "turtle",
    "xq4_153": "glider",
    "xq4_6frc": "lightweight spaceship",
    "xq4_27dee6": "middleweight spaceship",
    "xq4_27deee6": "heavyweight spaceship",
    "xq4_3518ow8c4624zwgc2e0kt288zw33": "Canada goose",
    "xq5_ug1hmgc865da808ad568cgmh1guz124w6yb6w421": "spider",
    "xq7_3nw17862z6952": "loafer",
    "xq7_7dfxg88gxfd7zw123u2222u321": "weekender",
    "xq10_o5995ozes88sezw33": "copperhead",
    "xq12_fh1i0i1hfzw8sms8zxfjf": "Schick engine",
    "xq16_gcbgzvgg826frc": "Coe ship",
}
