"""Generates lark's stand-alone parser for each grammar here. The build calls this.

Usage: python compile.py FOLDER

A stand-alone parser is lark's run-time code and then one grammar's tables. The code is the same for
all, so it is written once, as runtime.py, and each grammar's NAME_parser.py imports it.
"""

import io
import sys
from pathlib import Path

import lark
from lark.tools.standalone import gen_standalone

# This line parts the code from the tables. Only compressed tables would need what it imports.
DIVIDER = "import pickle, zlib, base64\n"
# Evaluating its annotations would be half the time that the code takes to load.
LAZY_ANNOTATIONS = "from __future__ import annotations\n"
IMPORT_OF_RUNTIME = "from .runtime import Lark, Token\n"

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
for grammar in Path(__file__).parent.glob("*.lark"):
    if grammar.stem == "handwritten":
        continue  # It only has terminals for other grammars to import.
    source = io.StringIO()
    gen_standalone(lark.Lark.open(str(grammar), parser="lalr"), out=source)
    runtime, tables = source.getvalue().split(DIVIDER)
    (folder / "runtime.py").write_text(LAZY_ANNOTATIONS + runtime, encoding="utf-8")
    (folder / f"{grammar.stem}_parser.py").write_text(IMPORT_OF_RUNTIME + tables, encoding="utf-8")
