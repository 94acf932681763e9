"""The random numbers that R draws after `set.seed`, with its default generator."""

from collections.abc import Iterator
from random import Random

from ..errors import unexpected
from ..method.sample import Rows
from ..method.subsampling import draw_bag

WORD = 2**32 - 1


class RRandom(Random):
    """R's Mersenne Twister. It is Python's, seeded another way and read 32 bits at a time.

    Examples:
        `set.seed(1); runif(2)` gives

        >>> random = RRandom(1)
        >>> round(random.random(), 7), round(random.random(), 7)
        (0.2655087, 0.3721239)
    """

    def __init__(self, seed: int) -> None:
        if type(seed) is not int or not 0 <= seed <= WORD:  # R's negative seeds are 2³² less
            raise unexpected(seed, "a whole number from 0 to 2**32 − 1", "random_state")
        super().__init__()
        words = [seed]
        for _ in range(675):
            words.append((69069 * words[-1] + 1) & WORD)
        self.setstate((3, (*words[-624:], 624), None))

    def random(self) -> float:
        """One value of `runif`."""
        return self.getrandbits(32) / 2**32

    def below(self, limit: int) -> int:
        """From 0 up to `limit`: join uniforms, 16 bits each, and try again if that is too large."""
        n_bits = (limit - 1).bit_length()
        while True:
            drawn = 0
            for _ in range(n_bits // 16 + 1):
                drawn = drawn << 16 | self.getrandbits(32) >> 16
            if (drawn := drawn % (1 << n_bits)) < limit:
                return drawn


def train_test_rows(n_rows: int, n_training: int, seed: int) -> tuple[list[int], list[int]]:
    """The rows of `set.seed(seed); sample(n_rows, n_training)`, in its order, and the others.

    Rows count from 0 here, and from 1 in R. This is `sample` as it has been since R 3.6.

    Examples:
        >>> train_test_rows(10, 4, seed=1)
        ([8, 3, 6, 0], [1, 2, 4, 5, 7, 9])
    """
    if type(n_rows) is not int or not 1 <= n_rows <= 10**7:  # above that, R samples another way
        raise unexpected(n_rows, "a whole number from 1 to 10,000,000", "n_rows")
    if type(n_training) is not int or not 0 <= n_training <= n_rows:
        raise unexpected(n_training, f"a whole number from 0 to {n_rows}", "n_training")
    random, pool, training = RRandom(seed), list(range(n_rows)), []
    for _ in range(n_training):
        place = random.below(len(pool))
        training.append(pool[place])
        pool[place] = pool[-1]
        pool.pop()
    return training, sorted(pool)


def draw_bags(n_rows: int, bag_fraction: float, seed: int) -> Iterator[Rows]:
    """Drawn as ours are. The size comes from a float product, so 0.29 of 100 rows is 28."""
    random = RRandom(seed)
    while True:
        yield draw_bag(n_rows, int(bag_fraction * n_rows), random)
