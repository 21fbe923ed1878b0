"""Guesses at what was meant by a command line that has been refused.

`command_names.py` is for a line that does not begin with a command, and `arguments.py` for one that
does. `missing_sources.py` is for a word that was taken for a SOURCE and is none. `guessing.py` has
what they share. None of this is imported until something has gone wrong.
"""
