"""The families of rules, each a subclass of `Rule`. wolfram.py is the shortest to read.

Three modules are only bases for others: plain.py for life_like.py and anisotropic.py, that for
map.py and wolfram.py, and extended.py for generations.py and marked.py.
"""
