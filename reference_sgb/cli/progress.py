"""Progress and time left, on standard error."""

import sys
import time
from typing import Self


class ProgressLine:
    """Call it with the work done and the total. It keeps quiet about quick work."""

    def __init__(self, noun: str, may_stop_early: bool = False) -> None:
        self.noun, self.bound = noun, "at most" if may_stop_early else "about"
        self.live = sys.stderr.isatty()
        self.started = self.next_report = 0.0
        self.done_at_start = 0

    def __call__(self, done: int, total: int) -> None:
        now = time.monotonic()
        if not self.done_at_start:  # time from the first step, since set-up is not repeated
            self.started, self.next_report, self.done_at_start = now, now + 1, done
        if now < self.next_report or done == total:
            return
        self.next_report = now + (0.2 if self.live else 5)
        seconds = (now - self.started) / (done - self.done_at_start) * (total - done)
        left = f"{seconds:.0f} s" if seconds < 120 else f"{seconds / 60:.0f} min"
        text = f"{done} of {total} {self.noun}, {self.bound} {left} left"
        print(
            f"\r{text:60}" if self.live else text,
            end="" if self.live else "\n",
            file=sys.stderr,
            flush=True,
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self.live:
            print(f"\r{'':60}\r", end="", file=sys.stderr, flush=True)
