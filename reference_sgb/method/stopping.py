"""How many stages to keep."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf

from .splits import TIE


@dataclass
class Patience:
    r"""Watches the validation loss, remembers the best stage, and says when to give up.

    The training loss tends to fall for ever, so it cannot choose the number of stages. On
    rows that the trees never saw, the loss $V_m$ falls while they learn signal and rises once
    they learn noise. The model after $m$ stages is just the first $m$ trees, so one fit gives
    the whole curve, and the stage to keep is

    $$ m^* = \arg\min_m V_m, $$

    the earliest if several tie. The curve is bumpy, so one rise proves little. With patience
    $k$, stop once $k$ stages in a row bring no new best, which is at stage $m^* + k$, and throw
    those $k$ trees away. A lower dip further on would be missed: patience trades time for that
    risk. $V_{m^*}$ was chosen for being low, so it flatters the model, and is not a test error.

    Attributes:
        stages: The patience $k$.
        tol: How much a new best must improve on the old.

    Examples:
        >>> patience = Patience(stages=2)
        >>> [patience.runs_out(loss) for loss in (9, 7, 8, 6, 6, 7)]
        [False, False, False, False, False, True]
        >>> patience.best_stage
        4
    """

    stages: float = inf
    tol: float = 0.0
    stage: int = 0
    best_stage: int = 0
    best_loss: float = 0.0

    def runs_out(self, validation_loss: float) -> bool:
        """Take the next stage's loss, and say whether to stop."""
        self.stage += 1
        improvement = self.best_loss - validation_loss
        if self.stage == 1 or improvement > self.tol + TIE * abs(self.best_loss):
            self.best_stage, self.best_loss = self.stage, validation_loss
        return self.stage - self.best_stage >= self.stages


def best_stage(curve: Iterable[float]) -> int:
    """The stage, counting from 1, at which a whole curve is lowest."""
    endless = Patience()
    for loss in curve:
        endless.runs_out(loss)
    return endless.best_stage
