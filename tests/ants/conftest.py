import pytest

from hashlife.ants import running
from hashlife.ants.jumps import convoy, simulation


@pytest.fixture
def jumps(monkeypatch):
    """Makes ants take every jump, however short, and lists those taken."""
    monkeypatch.setattr(running, "_MOVES_BETWEEN_LOOKS", 50)
    monkeypatch.setattr(running, "_SHORTEST_LOOK", 64)
    monkeypatch.setattr(simulation, "SHORTEST_JUMP", 1)
    taken = []
    jump = convoy.Convoy.jump

    def noted(self, world, periods):
        taken.append((self, periods))
        return jump(self, world, periods)

    monkeypatch.setattr(convoy.Convoy, "jump", noted)
    return taken
