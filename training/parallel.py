"""Spreads encoder work over the cores.

One single-threaded process per core reads about 40% more text than one process with a thread
per core.
"""

import multiprocessing
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

from backends.encoder.device import cores, gpu
from training.display import track

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 8
"""Each worker holds its own copy of the model."""
_WORTH_STARTING_WORKERS = 100


def spread(work: Callable[[Job], Result], jobs: Sequence[Job], what: str) -> Iterator[Result]:
    """The result of each job, in order. `work` must be picklable."""
    workers = min(cores(), MAX_WORKERS)
    if len(jobs) < _WORTH_STARTING_WORKERS or workers == 1 or gpu():
        yield from track(map(work, jobs), what, len(jobs))
        return
    pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        with _threads_of_children(cores() // workers):
            results = pool.map(work, jobs, chunksize=4)
        yield from track(results, what, len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)


@contextmanager
def _threads_of_children(threads: int) -> Iterator[None]:
    """The libraries read it as they load, which is before a worker runs any code of ours."""
    before = os.environ.copy()
    os.environ["OMP_NUM_THREADS"] = str(threads)
    try:
        yield
    finally:
        del os.environ["OMP_NUM_THREADS"]
        os.environ.update(before)


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it, once
