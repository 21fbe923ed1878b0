"""What can be drawn: patterns, with their ages or trails, and ants. Start at scene.py."""

from hashlife.pickling import old_name

__getattr__ = old_name(__name__)  # Old pickles name classes in this module.
