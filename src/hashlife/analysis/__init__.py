"""What becomes of a pattern, and what it is. docs/analysis.md explains the methods."""
