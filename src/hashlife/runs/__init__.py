"""Long jobs: their reports along the way, their checkpoints, and their recovery."""
