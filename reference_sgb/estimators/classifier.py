"""The classifier."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..method.log_loss import sigmoid
from ..method.sample import Vector
from .base import GradientBoosting
from .fitted import responses
from .scoring import accuracy
from .vectors import is_array, output

Reading = Callable[[list[Vector]], Sequence[Any]]


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingClassifier(GradientBoosting):
    """Stochastic gradient boosting for two classes or more, with log loss.

    It takes every setting of `GradientBoosting`. Its hold-out keeps the classes in proportion.

    Examples:
        >>> X, y = [[1], [2], [3], [4]], ["no", "no", "yes", "yes"]
        >>> GradientBoostingClassifier().fit(X, y).predict([[0], [9]])
        ['no', 'yes']
    """

    loss: str = "log_loss"

    classifying: ClassVar[bool] = True

    @property
    def classes_(self) -> Any:
        """The labels, sorted. Probabilities come in this order."""
        return output(self.fitted_.classes or [], self._arrays)

    def predict(self, X: Any) -> Any:
        """Each row's likeliest class; the first of them if several tie."""
        return self._final(X, self._labels)

    def predict_proba(self, X: Any) -> Any:
        """For each row, the probability of each class."""
        return self._final(X, self._probabilities)

    def decision_function(self, X: Any) -> Any:
        """Each row's log-odds of the second class; with more classes, its score for each."""
        return self._final(X, self._decisions)

    def staged_predict(self, X: Any) -> Iterator[Any]:
        """`predict` after each stage."""
        return self._staged(X, self._labels)

    def staged_predict_proba(self, X: Any) -> Iterator[Any]:
        """`predict_proba` after each stage."""
        return self._staged(X, self._probabilities)

    def staged_decision_function(self, X: Any) -> Iterator[Any]:
        """`decision_function` after each stage."""
        return self._staged(X, self._decisions)

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The accuracy on these rows."""
        return accuracy(y, self.predict(X), sample_weight)

    def _final(self, X: Any, reading: Reading) -> Any:
        return output(reading(self.fitted_.scores(self._columns(X))), is_array(X))

    def _staged(self, X: Any, reading: Reading) -> Iterator[Any]:
        staged = self.fitted_.staged_scores(self._columns(X))
        return (output(reading(scores), is_array(X)) for scores in staged)

    def _labels(self, scores: list[Vector]) -> list[Any]:
        classes = self.fitted_.classes or []
        if len(scores) == 1:
            return [classes[score > 0] for score in scores[0]]
        return [classes[row.index(max(row))] for row in zip(*scores)]

    def _probabilities(self, scores: list[Vector]) -> list[list[float]]:
        if len(scores) == 1:
            return [[sigmoid(-score), sigmoid(score)] for score in scores[0]]
        return [list(row) for row in zip(*responses(scores, self.fitted_.link))]

    def _decisions(self, scores: list[Vector]) -> Sequence[Any]:
        return scores[0] if len(scores) == 1 else [list(row) for row in zip(*scores)]
