"""Larger than Life. Start with rule.py; sums.py plans how its kernel counts neighbours."""
