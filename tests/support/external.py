"""Where to find what the project does not ship: Golly, and a folder of third-party patterns."""

import os
import shutil
from pathlib import Path

BGOLLY = shutil.which("bgolly")
GOLLY = Path(os.environ.get("HASHLIFE_GOLLY_DIR", "/usr/share/golly"))
CORPUS = Path(
    os.environ.get("HASHLIFE_CORPUS_DIR", Path(__file__).parents[3] / "shared" / "corpus")
)
