"""The jobs on which hashlife is raced against its peers."""

import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import hashlife
from tests.support.external import CORPUS, GOLLY

HASHLIFE, QUICKLIFE, LIFELIB = PEERS = ("bgolly HashLife", "bgolly QuickLife", "lifelib")


@dataclass(frozen=True)
class Soup:
    side: int
    rule: str = "B3/S23"

    def pattern(self, seed=0):
        generator = np.random.default_rng([seed, zlib.crc32(repr(self).encode())])
        cells = generator.integers(0, 2, (self.side, self.side), dtype=np.uint8)
        centred = -(self.side // 2) if ":" in self.rule else 0
        return hashlife.Pattern.from_numpy(cells).translate(centred, centred).with_rule(self.rule)


@dataclass(frozen=True)
class Workload:
    group: str
    name: str
    source: Path | Soup | str
    exponent: int | None
    """Run for two to this power generations; or with None, only read and rewrite the file."""
    peers: tuple[str, ...] = PEERS

    @property
    def generations(self):
        return 0 if self.exponent is None else 2**self.exponent

    @property
    def available(self):
        return not isinstance(self.source, Path) or self.source.exists()

    def pattern(self, seed=0):
        is_soup = isinstance(self.source, Soup)
        return self.source.pattern(seed) if is_soup else hashlife.load(self.source)


_PATTERNS = GOLLY / "Patterns"
_HASHING = (HASHLIFE, LIFELIB)  # QuickLife would take hours, or cannot read a macrocell

_STEPPING = (QUICKLIFE, LIFELIB, HASHLIFE)  # the likely best first, so that the rest are cut short
_LARGE = CORPUS / "large"


def _regular(name, path, exponent):
    return Workload("regular", name, path, exponent, _HASHING)


# Each is scaled until the best peer needs about three seconds or more.
WORKLOADS = [
    _regular("twinprimes", _PATTERNS / "Life/Miscellaneous/twinprimes.rle", 20),
    _regular("metapixel-parity64", _PATTERNS / "HashLife/metapixel-parity64.mc.gz", 22),
    _regular("metacatacryst", _PATTERNS / "HashLife/metacatacryst.mc", 32),
    _regular("demonoid", _PATTERNS / "HashLife/demonoid-c512-hashlife-friendly.mc.gz", 19),
    _regular("gemini", _LARGE / "gemini.mc.gz", 15),
    _regular("pi", _LARGE / "pi.mc.gz", 28),
    _regular("caterpillar", _LARGE / "caterpillar.mc.gz", 7),
    Workload("chaotic", "Life soup 4096², young", Soup(4096), 12, _STEPPING),
    Workload("chaotic", "Life soup 2048², old", Soup(2048), 20, (LIFELIB, QUICKLIFE, HASHLIFE)),
    Workload("chaotic", "HighLife soup 4096²", Soup(4096, "B36/S23"), 14, _STEPPING),
    Workload("chaotic", "Day & Night soup 2048²", Soup(2048, "B3678/S34678"), 14, _STEPPING),
    Workload("chaotic", "B34/S34 soup 64²", Soup(64, "B34/S34"), 13, _STEPPING),
    Workload("chaotic", "B346/S34 soup 64², general", Soup(64, "B346/S34"), 13, _STEPPING),
    Workload("torus", "Life soup 2048²", Soup(2048, "B3/S23:T2048,2048"), 11, (QUICKLIFE,)),
    Workload("files", "8192² soup as RLE", Soup(8192), None, (HASHLIFE, QUICKLIFE)),
    Workload("small", "Gosper gun", "gosper-glider-gun", 1000, _HASHING),
    Workload("small", "Lidka", _PATTERNS / "Life/Methuselahs/lidka-predecessor.rle", 30, _HASHING),
]
