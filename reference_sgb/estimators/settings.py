"""The range of each setting, and the loss and tree limits that the settings stand for."""

from collections.abc import Callable, Mapping
from math import inf
from typing import Any

from ..errors import unexpected
from ..method.growth import Limits
from ..method.log_loss import LogLoss
from ..method.loss import Loss, SquaredError
from ..method.robust import AbsoluteError, Huber, Quantile
from ..method.tweedie import Tweedie
from .vectors import as_number, is_whole

Settings = Mapping[str, Any]
Range = tuple[Callable[[Any], bool], str]

REGRESSION_LOSSES: dict[str, Callable[[Settings], Loss]] = {
    "squared_error": lambda settings: SquaredError(),
    "absolute_error": lambda settings: AbsoluteError(),
    "quantile": lambda settings: Quantile(settings["alpha"]),
    "huber": lambda settings: Huber(settings["alpha"]),
    "poisson": lambda settings: Tweedie(1),
    "gamma": lambda settings: Tweedie(2),
    "tweedie": lambda settings: Tweedie(settings["power"]),
}


def _whole(least: int) -> Range:
    return lambda value: is_whole(value) and value >= least, f"a whole number, {least} or more"


def _number(test: Callable[[float], bool], allowed: str) -> Range:
    def check(value: Any) -> bool:
        number = as_number(value)
        return number is not None and not isinstance(value, bool) and test(number)

    return check, allowed


def _or_none(allowed: Range) -> Range:
    return lambda value: value is None or allowed[0](value), f"None or {allowed[1]}"


_SHARE = _number(lambda share: 0 < share < 1, "a number above 0 and below 1")
RANGES: dict[str, Range] = {
    "learning_rate": _number(lambda rate: rate > 0, "a number above 0"),
    "n_estimators": _whole(1),
    "subsample": _number(lambda share: 0 < share <= 1, "a number above 0 and at most 1"),
    "max_depth": _or_none(_whole(1)),
    "max_leaf_nodes": _or_none(_whole(2)),
    "min_samples_leaf": _whole(1),
    "n_iter_no_change": _or_none(_whole(1)),
    "validation_fraction": _SHARE,
    "tol": _number(lambda tol: tol >= 0, "a number, 0 or more"),
    "random_state": _or_none(_whole(0)),
    "init": _or_none(_number(lambda start: abs(start) <= 1e100, "a number (the starting score)")),
    "alpha": _SHARE,
    "power": _number(lambda power: 1 <= power <= 2, "a number from 1 (Poisson) to 2 (gamma)"),
}


def check(name: str, value: Any, allowed: Range) -> Any:
    """The value as a plain Python number, if it is in range."""
    if not allowed[0](value):
        raise unexpected(value, allowed[1], name)
    return value if value is None else int(value) if is_whole(value) else float(value)


def whole_number(name: str, value: Any, least: int) -> int:
    """Check a count that is not a model setting."""
    return int(check(name, value, _whole(least)))


def checked(settings: Settings) -> dict[str, Any]:
    """A checked copy, which later changes to the estimator cannot reach."""
    return {
        name: check(name, value, RANGES[name]) if name in RANGES else value
        for name, value in settings.items()
    }


def loss_for(settings: Settings, classifying: bool) -> Loss:
    """The loss that `loss`, `alpha` and `power` name."""
    loss = settings["loss"]
    if classifying:
        if loss != "log_loss":
            raise unexpected(loss, "'log_loss'", "loss")
        return LogLoss()
    if isinstance(loss, Loss) and loss.link in ("identity", "log", "logit"):
        return loss
    if not isinstance(loss, str) or loss not in REGRESSION_LOSSES:
        allowed = ", ".join(map(repr, REGRESSION_LOSSES))
        raise unexpected(loss, f"{allowed}, or a Loss object with a known link", "loss")
    return REGRESSION_LOSSES[loss](settings)


def limits_for(settings: Settings) -> Limits:
    """The limits on each tree."""
    max_depth, max_leaves = settings["max_depth"] or inf, settings["max_leaf_nodes"] or inf
    return Limits(max_depth, max_leaves, settings["min_samples_leaf"])
