"""Long jobs: their reports along the way, their checkpoints, and their recovery.

Start at `job`, of which `patterns`, `ants` and `searches` are the three kinds. A pattern's run goes
in `strides` between saves of its `pattern_checkpoint`. `signals` stop a job where its work can be
kept, and `recovery` finds that work a place.
"""
