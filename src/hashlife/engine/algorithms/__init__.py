"""One module an algorithm, for every rule that it can run. registry.py lists the engines.

hashing, streams, tiles, dense and walled each follow ../protocol.py. patches is a short way for
small patterns, and steps for a series of short runs. Those two are called directly.
"""
