"""From a text to a `Document`. Start at `decode`, in decoding.py.

It has splitting.py cut the text into patterns, and detection.py tell the format of each.
"""
