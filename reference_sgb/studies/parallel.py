"""Running independent jobs side by side."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor, as_completed
from contextlib import contextmanager, nullcontext

from ..method.sample import T

OnProgress = Callable[[int, int], object]


def run_jobs(
    jobs: Sequence[Callable[[], T]],
    executor: Executor | None = None,
    on_progress: OnProgress | None = None,
) -> list[T]:
    """Each job's result, in order. With no executor, use a process on every core."""
    with nullcontext(executor) if executor else _all_cores(len(jobs)) as pool:
        futures = [pool.submit(job) for job in jobs]
        try:
            for done, future in enumerate(as_completed(futures), start=1):
                future.result()  # raise a job's error at once
                if on_progress:
                    on_progress(done, len(jobs))
        except BaseException:
            if executor:  # ours is about to be torn down; the caller's lives on
                for future in futures:
                    future.cancel()
            raise
        return [future.result() for future in futures]


@contextmanager
def _all_cores(n_jobs: int) -> Iterator[Executor]:
    """A pool whose workers leave Ctrl-C to this process, and are stopped at once if it gives up."""
    from concurrent.futures import ProcessPoolExecutor  # slow to import, and absent in a browser
    from multiprocessing import active_children

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    others = set(active_children())
    workers = max(1, min(n_jobs, cores or 1, 61))  # Windows allows no more than 61
    with ProcessPoolExecutor(
        workers, initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    ) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(active_children()) - others:
                worker.terminate()
            raise
