"""Takes the place of the boards' scheduler, whose own choices depend on the machine's speed."""

from hashlife.engine.boards.scheduler import BITMAP, STRIDE, BoardScheduler
from hashlife.engine.scheduler import Decision


def always(monkeypatch, engine, length):
    """Makes the scheduler choose that engine, for as long as `length()` says or is allowed."""

    def decide(scheduler, job):
        is_bitmap = engine() == BITMAP and job.bitmap_bytes is not None
        most = job.bitmap_generations if is_bitmap else job.longest_stride
        generations = min(length(), job.generations, most or job.generations)
        return Decision(BITMAP if is_bitmap else STRIDE, generations)

    monkeypatch.setattr(BoardScheduler, "decide", decide)
