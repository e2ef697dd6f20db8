"""Spreads encoder work over the cores.

One single-threaded process per core reads about 40% more text than one process with a thread
per core.
"""

import multiprocessing
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

import torch

from training.display import track

Job = TypeVar("Job")
Result = TypeVar("Result")

MAX_WORKERS = 8
"""Each worker holds its own copy of the model."""
_WORTH_STARTING_WORKERS = 100


def spread(work: Callable[[Job], Result], jobs: Sequence[Job], what: str) -> Iterator[Result]:
    """The result of each job, in order. `work` must be picklable."""
    cores = torch.get_num_threads()
    if len(jobs) < _WORTH_STARTING_WORKERS or cores == 1:
        yield from track(map(work, jobs), what, len(jobs))
        return
    workers = min(cores, MAX_WORKERS)
    pool = ProcessPoolExecutor(
        workers, multiprocessing.get_context("spawn"), _start_worker, (cores // workers,)
    )
    try:
        yield from track(pool.map(work, jobs, chunksize=4), what, len(jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(threads: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent reports it, once
    torch.set_num_threads(threads)
