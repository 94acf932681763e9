"""Running jobs side by side, in processes that never outlive the one that started them."""

import os
import signal
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, as_completed
from contextlib import contextmanager, nullcontext, suppress
from statistics import fmean
from threading import Thread
from typing import Any

from ..method.sample import T

# `multiprocessing` is imported where it is used: it is slow to load, and absent in a browser.

OnProgress = Callable[[int, int], object]
Average = Callable[[float], float]
WORKER_LOST = "a worker process was ended from outside, perhaps because memory ran out"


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


def run_in_step(jobs: Sequence[Callable[[Average], T]], on_step: Callable[[], object]) -> list[T]:
    """Each job's result, in order, for jobs that compare notes as they go.

    A job is given a function, `average`, to call with a number at each step. The call waits for
    the other unfinished jobs to reach that step, and returns the mean of all their numbers.
    Each job has a process to itself, unless it is the only one.
    """
    if len(jobs) == 1:

        def alone(value: float) -> float:
            on_step()
            return value

        return [jobs[0](alone)]

    from multiprocessing import Pipe, Process

    results: dict[int, T] = {}
    running, workers = {}, []
    with _stopping_workers():
        for number, job in enumerate(jobs):
            running[number], workers_end = Pipe()
            workers.append(Process(target=_work_in_step, args=(job, workers_end)))
            workers[-1].start()
            workers_end.close()
        while running:
            values = []
            for number, pipe in list(running.items()):
                with _unless_lost():
                    kind, content = pipe.recv()
                if kind == "error":
                    raise content
                if kind == "step":
                    values.append(content)
                else:
                    results[number] = content
                    running.pop(number).close()
            with _unless_lost():
                for pipe in running.values():
                    pipe.send(fmean(values))
            if values:
                on_step()
        for worker in workers:
            worker.join()
    return [results[number] for number in range(len(jobs))]


def _work_in_step(job: Callable[[Average], object], pipe: Any) -> None:
    def average(value: float) -> float:
        pipe.send(("step", value))
        return float(pipe.recv())

    _become_worker()
    try:
        pipe.send(("result", job(average)))
    except Exception as error:
        with suppress(OSError):  # the parent may have gone
            pipe.send(("error", error))


def _become_worker() -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is given no time to tidy up."""
    from multiprocessing import parent_process

    def end_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def _unless_lost() -> Iterator[None]:
    """Say in plain words that a worker has vanished."""
    try:
        yield
    except (EOFError, OSError):
        raise ChildProcessError(WORKER_LOST) from None


@contextmanager
def _stopping_workers() -> Iterator[None]:
    """If the block gives up, stop at once the processes that it started."""
    from multiprocessing import active_children

    others = set(active_children())
    try:
        yield
    except BaseException:
        for worker in set(active_children()) - others:
            worker.kill()
        raise


@contextmanager
def _all_cores(n_jobs: int) -> Iterator[Executor]:
    from concurrent.futures import ProcessPoolExecutor

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workers = max(1, min(n_jobs, cores or 1, 61))  # Windows allows no more than 61
    try:
        with ProcessPoolExecutor(workers, initializer=_become_worker) as pool, _stopping_workers():
            yield pool
    except BrokenExecutor:
        raise ChildProcessError(WORKER_LOST) from None
