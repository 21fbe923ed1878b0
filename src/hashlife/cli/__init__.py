"""The command line. `commands/` has a module for each command, and is the place to start reading.

`group.py` finds the command and reports its failures, with help from `hints/`. The other files are
what commands share. A command gets its patterns from `sources.py` and prints through `output.py`.
It writes files through `destinations.py`, and `rescue.py` keeps a result that cannot be written.
"""

import gc
import sys


def main() -> None:
    sys.set_int_max_str_digits(0)  # JSON gives integers in full
    # Looking for garbage among the imported modules, and again at exit, is a tenth of a small job.
    gc.set_threshold(200_000)
    from hashlife.cli import standard_streams
    from hashlife.cli.group import program
    from hashlife.support import platform

    standard_streams.install()
    try:
        # On Windows, click would expand the words itself, and take RLE's $ for a variable.
        program(platform.expand_wildcards(sys.argv[1:]), prog_name="hashlife")
    except SystemExit as ending:
        sys.exit(ending.code or int(standard_streams.lost_a_message()))
    finally:
        gc.freeze()
