"""Pictures as lines of text. Start at terminal.py; panels.py adds captions, and makes sheets."""
