"""Skips the steps of ants that repeat themselves.

`periods` guesses which ants do, `convoy` proves it, and `simulation` lets those jump while the rest
are stepped.
"""
