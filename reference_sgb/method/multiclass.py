"""More than two classes, by running the one-output loop once for each class."""

from collections.abc import Iterable, Iterator, Sequence
from math import exp, fsum, log

from .boosting import Stage, boost
from .growth import Search
from .log_loss import LogLoss
from .sample import Rows, Sample, Vector, weighted_mean
from .tree import add_tree


def class_starts(samples: Sequence[Sample]) -> list[float]:
    """The log of each class's share, centred. Adding one number to all of them changes nothing."""
    logs = [log(weighted_mean(sample.y, sample.weights)) for sample in samples]
    return [value - fsum(logs) / len(logs) for value in logs]


def log_odds(scores: Sequence[Vector], k: int) -> list[float]:
    r"""For each row, the log-odds of class $k$ against the rest: $F_k − \log Σ_{j≠k} e^{F_j}$."""
    result = []
    for own, others in zip(scores[k], zip(*scores[:k], *scores[k + 1 :])):
        largest = max(others)  # taken out of the sum, so that exp cannot overflow
        result.append(own - largest - log(fsum([exp(other - largest) for other in others])))
    return result


def against_the_rest(samples: Sequence[Sample], k: int) -> Sample:
    """Class $k$ as a two-class problem."""
    return samples[k]._replace(scores=log_odds([sample.scores for sample in samples], k))


def boost_classes(
    samples: Sequence[Sample], bags: Iterable[Rows], search: Search, learning_rate: float
) -> Iterator[tuple[list[Stage], list[Sample]]]:
    r"""Grow one tree per class at each stage; yield their records and the new class scores.

    Each of $K$ classes has a score, and $p_k = e^{F_k} / Σ_j e^{F_j}$. Hold the other scores
    still, and $p_k$ is the sigmoid of class $k$'s log-odds against the rest, which moves one
    for one with $F_k$. So class $k$'s gradient $y_k − p_k$ and Newton step are those of
    the two-class log loss, and the ordinary loop can fit its tree.

    All $K$ scores then move at once, each assuming that the others stay. With two classes
    that would make the same move twice. Friedman (2001) scales the steps by $(K − 1)/K$,
    which is exactly right when the classes are equally likely.

    Args:
        samples: One per class, with `y` 1 for its rows and 0 for the others.
        bags: One per stage, shared by the classes.
        search: Holds the feature columns and finds each node's cut.
        learning_rate: The shrinkage $ν$.
    """
    rate = class_rate(learning_rate, len(samples))
    for number, bag in enumerate(bags, start=1):
        stages, updated = [], []
        for k, sample in enumerate(samples):
            [stage] = boost(against_the_rest(samples, k), LogLoss(), [bag], search, rate)
            stages.append(stage._replace(number=number))
            scores = add_tree(sample.scores, stage.tree, rate, search.columns)
            updated.append(sample._replace(scores=scores))
        yield stages, updated
        samples = updated


def class_rate(learning_rate: float, classes: int) -> float:
    """$ν(K − 1)/K$."""
    return learning_rate * (classes - 1) / classes


def class_score(samples: Sequence[Sample]) -> float:
    r"""The mean of $−\log p$ over the rows, where $p$ is the true class's probability."""
    losses = []
    for ys, scores in zip(zip(*[s.y for s in samples]), zip(*[s.scores for s in samples])):
        largest = max(scores)
        log_total = log(fsum([exp(score - largest) for score in scores]))
        losses.append(largest - scores[ys.index(1)] + log_total)
    return weighted_mean(losses, samples[0].weights)
