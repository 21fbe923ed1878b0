"""Only old pickles name this module. See api/stored/migrations.py."""

from hashlife.pickling import old_name

__getattr__ = old_name(__name__)
