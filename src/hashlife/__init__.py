"""Conway's Life and its relatives: exact, fast and easy to script.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(2**100).population
211275100038038233582783867604

The public names are those in `hashlife.__all__`, and their attributes without an underscore. They
keep working in later releases. Submodules are private. Everything is typed.

A count may be an integer of any size, or text such as "2^100". Ctrl-C stops a long call, and leaves
the library usable.

A process has one store of cells, so calls from several threads take turns. They release the GIL
while they run. A program may exit while a daemon thread is in the library.

A process may fork while another thread is in a run. The fork waits about 20 ms, and the parent's
run goes on. The child can use every pattern, but has no cached results. If a `progress` callback
itself forks, the run stops with an error in the child.

Jupyter shows a `Pattern`, `Ant`, `Ages` or `Trail` as a picture, without its escaped ships. It
shows the results of `lifespan`, `identify`, `search_soups` and `find` as tables with pictures, of
up to 20 rows, and that of `patterns` with up to 60.
"""

from hashlife.pickling import _unpickle  # noqa: F401 - every pickle names it here
from hashlife.support import package as _package
from hashlife.support import settings as _settings  # noqa: F401 - it sets the default memory limit
from hashlife.support.version import VERSION as __version__  # noqa: F401

_MODULES = _package.public_modules(__file__ + "i")
__all__ = sorted(_MODULES)


def __getattr__(name: str) -> object:
    """Each public name loads on first use, so that a script starts quickly."""
    if name not in _MODULES:
        raise AttributeError(f"module 'hashlife' has no attribute {name!r}")
    value = globals()[name] = _package.imported(f"{_MODULES[name]}:{name}")
    return value


def __dir__() -> list[str]:
    return list(__all__)


_package.prepare_for_forks()
