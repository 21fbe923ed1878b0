"""Rules that Golly's .rule files define. Start with rule.py, which calls the readers here."""
