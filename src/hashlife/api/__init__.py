"""The public names: thin wrappers that check their arguments and call the layers below.

Start with `pattern.py`. `showing/` has the pictures, plots and live views, and `stored/` the
pickles. `hashlife/__init__.pyi` lists every name.
"""
