"""Prints a pattern's population after some generations, by python-lifelib.

Arguments: FILE RULE GENERATIONS MEGABYTES
"""

import sys

import lifelib

path, rule, generations, megabytes = sys.argv[1:]
tree = lifelib.load_rules(rule).lifetree(memory=int(megabytes), n_layers=1)
print(tree.load(path)[int(generations)].population)
