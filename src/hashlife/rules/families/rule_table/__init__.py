"""Rules that Golly's .rule files define. Start with rule.py; each section has its reader."""
