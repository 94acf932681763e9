"""Processor time, with the libraries taking turns so that all meet the same noise."""

import os
import subprocess
import sys
import time

TURNS, ENOUGH_SECONDS = 5, 4


def timed(work):
    """The processor time of this process, and of any that it starts and waits for."""
    started, before = time.process_time(), os.times()
    work()
    ended, after = time.process_time(), os.times()
    return ended - started + sum(after[2:4]) - sum(before[2:4])


def best_of_turns(works, fewest=2):
    """Each piece of work's shortest time. Slow work gets fewer turns."""
    times, spent = {name: [] for name in works}, 0.0
    for turn in range(TURNS):
        if turn >= fewest and spent > ENOUGH_SECONDS:
            break
        for name, work in works.items():
            times[name].append(timed(work))
            spent += times[name][-1]
    return {name: round(min(seconds), 5) for name, seconds in times.items()}


def python(*arguments):
    """Run Python in a process of its own, and return what it prints."""
    return subprocess.run([sys.executable, *arguments], check=True, capture_output=True).stdout
