"""Simulated data, where the truth is known. Each depends on its seed alone."""

from math import cos, exp, fsum, log, pi, sin, sqrt
from random import Random
from typing import Any, NamedTuple

from .bundled import Data

REGION_RISK = {"city": 1.5, "coast": 1.0, "hills": 0.7, "suburb": 1.1}


def _normal(random: Random) -> float:
    return sqrt(-2 * log(1 - random.random())) * cos(2 * pi * random.random())


def _exponential(random: Random) -> float:
    return -log(1 - random.random())


def noisy_sine(n_rows: int = 120, seed: int = 0) -> Data:
    """One period of a sine, with noise of standard deviation 0.3."""
    random = Random(seed)
    X = [[round(2 * pi * random.random(), 3)] for _ in range(n_rows)]
    return X, [round(sin(x) + 0.3 * _normal(random), 3) for [x] in X]


def two_classes(n_rows: int = 300, seed: int = 0) -> tuple[list[list[float]], list[str]]:
    """Points in a square, labelled by a circle with a blurred edge."""
    random = Random(seed)
    X = [[round(2 * random.random() - 1, 3) for _ in range(2)] for _ in range(n_rows)]
    distances = [sqrt(a * a + b * b) + 0.15 * _normal(random) for a, b in X]
    return X, ["inside" if distance < 0.75 else "outside" for distance in distances]


class Policies(NamedTuple):
    """A motor book: rating factors, what happened, and the true means behind it."""

    X: list[dict[str, Any]]
    exposure: list[float]
    claims: list[int]
    cost: list[float]
    true_frequency: list[float]
    true_severity: list[float]


def simulate_policies(n_rows: int = 10_000, seed: int = 0) -> Policies:
    """Policies with Poisson claim counts and gamma claim sizes.

    Frequency depends on age and region, and is half as high again for young drivers of
    powerful cars. Severity depends on the car's power. Colour matters to neither. One power
    in twenty is missing.
    """
    random, book = Random(seed), Policies([], [], [], [], [], [])
    for _ in range(n_rows):
        age, power = 18 + int(62 * random.random()), 50 + 10 * int(16 * random.random())
        region = list(REGION_RISK)[int(4 * random.random())]
        colour = ("blue", "grey", "red")[int(3 * random.random())]
        frequency = 0.15 * REGION_RISK[region] * (1 + 2 * exp((18 - age) / 8))
        frequency *= 1.5 if age < 30 and power >= 150 else 1
        severity = 1000 + 12.0 * power
        exposure = min(1.0, round(0.1 + 1.5 * random.random(), 2))
        claims, clock = 0, _exponential(random)
        while clock < frequency * exposure:
            claims, clock = claims + 1, clock + _exponential(random)
        cost = round(fsum(severity / 2 * _exponential(random) for _ in range(2 * claims)), 2)
        recorded_power = None if random.random() < 0.05 else power
        book.X.append({"age": age, "power": recorded_power, "region": region, "colour": colour})
        for column, value in zip(book[1:], (exposure, claims, cost, frequency, severity)):
            column.append(value)  # type: ignore[attr-defined]
    return book
