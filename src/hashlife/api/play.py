# FORWARD
# ruff: noqa
from hashlife.api.showing.play import play_in_terminal as play
