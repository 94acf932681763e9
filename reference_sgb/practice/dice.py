"""Random choices made from `random()` alone, which gives the same numbers in every Python."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from ..method.subsampling import draw_bag

T = TypeVar("T")


class Dice:
    """The source of a problem's numbers."""

    def __init__(self, seed: int) -> None:
        self._random = Random(seed)

    def pick(self, options: Sequence[T]) -> T:
        """One of the options."""
        return options[int(self._random.random() * len(options))]

    def picks(self, options: Sequence[T], count: int) -> list[T]:
        """Several, each picked afresh."""
        return [self.pick(options) for _ in range(count)]

    def subset(self, options: Sequence[T], count: int) -> list[T]:
        """Several different ones, in their order."""
        return [options[place] for place in draw_bag(len(options), count, self._random)]
