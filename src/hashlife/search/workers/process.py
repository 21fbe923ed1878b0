"""A local worker: pickled batches in, and their results or errors out.

Its one argument is its memory limit in bytes.
"""

import gc
import pickle
import sys
from queue import SimpleQueue
from threading import Thread
from typing import Any

from hashlife.search.workers.dispatch import Answer, Batch, answer_to
from hashlife.support import platform, settings
from hashlife.support.errors import HashlifeError


def _listen(descriptor: int, batches: SimpleQueue[Batch[Any]]) -> None:
    """Queue the batches that arrive, and end the process when the client closes the pipe."""
    try:
        with open(descriptor, "rb") as requests:
            while True:
                batches.put(pickle.load(requests))
    finally:
        platform.end_at_once()


def _answer(batch: Batch[Any]) -> Answer | Exception:
    try:
        return answer_to(batch)
    except (HashlifeError, MemoryError) as error:
        return error


def main() -> None:
    settings.configure(memory=int(sys.argv[1]), threads=1)
    gc.set_threshold(50_000)  # the remembered shapes are many, and none is garbage
    batches: SimpleQueue[Batch[Any]] = SimpleQueue()
    Thread(target=_listen, args=(platform.take_standard_input(), batches), daemon=True).start()
    while True:
        answer = _answer(batches.get())
        try:
            platform.write_all(sys.stdout.fileno(), pickle.dumps(answer))
        except BrokenPipeError:
            platform.end_at_once()  # nobody is left to answer


if __name__ == "__main__":
    main()
