"""Langton's ant and other turmites. Start at `colony`, which is what the other layers use.

A `rule` says what an ant does, and `walk` steps ants over the `ground`. `running` alternates that
with `jumps` over whatever repeats, and `highway` finds the repetition that never ends. `packing`
and `checkpoint` store a run, and `writing` makes a pattern file of its cells.
"""
