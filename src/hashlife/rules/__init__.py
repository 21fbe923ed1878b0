"""Rules and boards. Start with rule.py, which says what any rule can do.

parsing.py turns a user's text into a rule. It asks notation.py what the text spells, and tables/
whether it names a rule file. families/ has the classes of the rules themselves.
"""
