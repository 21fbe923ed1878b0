"""Conway's Life and its relatives: exact, fast and easy to script.

>>> import hashlife
>>> hashlife.load("gosper-glider-gun").advance(2**100).population
211275100038038233582783867604
"""

import lazy_loader as _lazy_loader

from hashlife.pickling import _unpickle  # noqa: F401 - every pickle names it here
from hashlife.support import package as _package
from hashlife.support import settings as _settings  # noqa: F401 - it sets the default memory limit
from hashlife.support.version import VERSION as __version__  # noqa: F401

# __init__.pyi lists the public names. Each loads on first use, so that a script starts quickly.
__getattr__, __dir__, __all__ = _lazy_loader.attach_stub(__name__, __file__)

_package.prepare_for_forks()
