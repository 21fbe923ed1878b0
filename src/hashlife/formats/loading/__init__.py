"""From a text to a `Document`. Start at `decode`, in decoding.py.

It has splitting.py cut the text into patterns, and detection.py tell the format of each.

For a collection, start at places.py. A stream is read in the blocks of streaming.py, and each
pattern in it becomes an `Entry`.
"""
