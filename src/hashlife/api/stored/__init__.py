"""Pickles of the public values. Whatever a release wrote opens in every later one.

`pickles.py` has today's format for each class, and `migrations.py` brings older ones up to date.
"""
