"""The number of the release. `hashlife.__version__` and the build both take it from here."""

VERSION = "0.2.0"
