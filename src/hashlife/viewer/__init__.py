"""Watching things run, and editing them: `hashlife gui`, `hashlife.view` and `hashlife play`.

Start with workspace.py, which is all that a viewer remembers: two timelines (timeline.py), for a
pattern and for ants. commands/ acts on it. page/ is the GUI's page and its requests, which web/
carries over HTTP and notebook/ over Jupyter's channel. terminal/ calls the same commands from keys.
"""
