"""Prints a pattern's population after some generations, by python-lifelib.

Arguments: LAYERS FILE RULE MEGABYTES GENERATIONS. One layer is HashLife, and -1 is StreamLife.
"""

import sys

import lifelib

layers, path, rule, megabytes, generations = sys.argv[1:]
tree = lifelib.load_rules(rule).lifetree(memory=int(megabytes), n_layers=int(layers))
print(tree.load(path)[int(generations)].population)
