"""What people call speeds and directions."""

from hashlife.cells.cycle import Cycle


def speed(cycle: Cycle) -> str:
    """A spaceship's speed in words, such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6"."""
    period, dx, dy = cycle.velocity
    short, long = sorted((abs(dx), abs(dy)))
    unit = f"c/{period}" if period > 1 else "c"
    if 0 < short < long:
        return f"({long},{short}){unit}"
    factor = str(long) if long > 1 else ""
    slope = "diagonal" if short else "orthogonal"
    return f"{factor}{unit} {slope}"


def direction(cycle: Cycle) -> str:
    """The point of the compass to which a spaceship moves, with north up."""
    north_or_south = "N" if cycle.dy < 0 else "S" if cycle.dy > 0 else ""
    west_or_east = "W" if cycle.dx < 0 else "E" if cycle.dx > 0 else ""
    return north_or_south + west_or_east
