"""The classifier."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from ..inputs.vectors import is_array, output
from ..method.sample import Vector
from .base import GradientBoosting
from .links import INVERSES, responses
from .scoring import accuracy

Reading = Callable[[list[Vector]], Sequence[Any]]


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoostingClassifier(GradientBoosting):
    """Stochastic gradient boosting for two classes or more.

    It takes every setting of `SharedSettings`. Its hold-out keeps the classes in proportion. A
    model that was fitted with an `offset` needs one to predict.

    Attributes:
        loss: `"log_loss"`; or, for two classes, AdaBoost's `"exponential"`.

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

    def predict(self, X: Any, *, offset: Any = None) -> Any:
        """Each row's likeliest class; the first of them if several tie."""
        return self._final(X, offset, self._labels)

    def predict_proba(self, X: Any, *, offset: Any = None) -> Any:
        """For each row, the probability of each class."""
        return self._final(X, offset, self._probabilities)

    def decision_function(self, X: Any, *, offset: Any = None) -> Any:
        """Each row's log-odds of the second class; with more classes, its score for each.

        Under exponential loss the score is half the log-odds.
        """
        return self._final(X, offset, self._decisions)

    def staged_predict(self, X: Any, *, offset: Any = None) -> Iterator[Any]:
        """`predict` after each stage."""
        return self._staged(X, offset, self._labels)

    def staged_predict_proba(self, X: Any, *, offset: Any = None) -> Iterator[Any]:
        """`predict_proba` after each stage."""
        return self._staged(X, offset, self._probabilities)

    def staged_decision_function(self, X: Any, *, offset: Any = None) -> Iterator[Any]:
        """`decision_function` after each stage."""
        return self._staged(X, offset, self._decisions)

    def score(self, X: Any, y: Any, sample_weight: Any = None, *, offset: Any = None) -> float:
        """The accuracy on these rows."""
        return accuracy(y, self.predict(X, offset=offset), sample_weight)

    def _final(self, X: Any, offset: Any, reading: Reading) -> Any:
        [scores] = self._scores(X, None, offset, staged=False)
        return output(reading(scores), is_array(X))

    def _staged(self, X: Any, offset: Any, reading: Reading) -> Iterator[Any]:
        staged = self._scores(X, None, offset, staged=True)
        return (output(reading(scores), is_array(X)) for scores in staged)

    def _labels(self, scores: list[Vector]) -> list[Any]:
        classes = self.fitted_.classes or []
        if len(scores) == 1:
            return [classes[score > 0] for score in scores[0]]
        return [classes[row.index(max(row))] for row in zip(*scores)]

    def _probabilities(self, scores: list[Vector]) -> list[list[float]]:
        if len(scores) == 1:
            inverse = INVERSES[self.fitted_.link]
            return [[inverse(-score), inverse(score)] for score in scores[0]]
        return [list(row) for row in zip(*responses(scores, self.fitted_.link))]

    def _decisions(self, scores: list[Vector]) -> Sequence[Any]:
        return scores[0] if len(scores) == 1 else [list(row) for row in zip(*scores)]
