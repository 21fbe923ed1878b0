"""Rule tables by name. choosing.py decides which is meant, of the files that finding.py finds."""
