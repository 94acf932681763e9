"""Running a booster of your own against every test vector that it can express."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from inspect import Parameter, signature
from math import exp, fsum
from typing import Any

from ..errors import InputError, suggestion
from ..estimators.losses import LOSSES
from .audit.readers.run_json import OUR_ADDITIONS
from .vector_cases import BASE_SETTINGS, CASES
from .vectors import NUDGE, vector

Maker = Callable[..., Any]
# A booster with no such setting is taken to do the plain thing.
IMPLIED = [("loss", "squared_error"), ("loss", "log_loss"), ("min_samples_leaf", 1)]
NEUTRAL = {"exposure": 1.0, "offset": 0.0}  # the vectors' scores leave these out
ARGUMENTS = {"weights": "sample_weight", "validation": "X_val"}


@dataclass(frozen=True)
class Checked:
    """What `check_booster` did.

    Attributes:
        passed: The names of the vectors that the booster reproduced.
        skipped: The others, each with the reason.
    """

    passed: list[str]
    skipped: dict[str, str]

    def __str__(self) -> str:
        lines = [f"passed {len(self.passed)}: {', '.join(self.passed)}"]
        for reason in dict.fromkeys(self.skipped.values()):
            names = [name for name in self.skipped if self.skipped[name] == reason]
            lines.append(f"skipped {', '.join(names)}: {reason}")
        return "\n".join(lines)


def check_booster(
    regressor: Maker | None = None,
    classifier: Maker | None = None,
    *,
    skip: Collection[str] = (),
    tolerance: float = 1e-9,
    convert: Callable[[Any], Any] = list,
) -> Checked:
    """Fit your booster to each test vector, and raise `AssertionError` if any prediction differs.

    A vector is skipped if it needs a setting or an argument of `fit` that your booster does not
    take, or if your booster raises `NotImplementedError`. Any other exception is a failure.

    Args:
        regressor: A class or function that takes our settings by name, and gives a model with
            `fit(X, y)` and `predict(X)`.
        classifier: The same, with `predict_proba(X)`.
        skip: What it cannot do: names of vectors, losses or settings, `"categories"`, `"missing"`.
        tolerance: The largest error allowed, as a share of the largest prediction. A booster
            that computes in float32 needs about 1e-5.
        convert: Applied to X, y and the weights, which are lists: `numpy.array`, for instance.

    Examples:
        >>> from reference_sgb import GradientBoostingClassifier
        >>> check_booster(classifier=GradientBoostingClassifier, skip=["boosting"]).passed
        ['log_loss', 'three_classes', 'exponential']
    """
    __tracebackhide__ = True  # pytest then points at the caller
    skip = {skip} if isinstance(skip, str) else set(skip)
    known = {need for name in CASES for need in _needs(name)}
    for word in sorted(skip - known):
        raise InputError(f"no vector needs {word!r}; {suggestion(word, sorted(known))}", "skip")
    passed, skipped, failures = [], {}, []
    for name, case in CASES.items():
        classifying = LOSSES[(BASE_SETTINGS | case.settings)["loss"]].classifying
        try:
            if not (make := classifier if classifying else regressor):
                raise NotImplementedError(
                    f"no {'classifier' if classifying else 'regressor'} given"
                )
            if not skip.isdisjoint(_needs(name)):
                raise NotImplementedError("as asked")
            difference = _Trial(make, name, classifying, tolerance, convert).first_difference()
        except NotImplementedError as reason:
            skipped[name] = str(reason) or "not implemented"
            continue
        if difference:
            failures.append(f"{name}: {difference}")
        else:
            passed.append(name)
    if failures:
        count = f"{len(failures)} of {len(failures) + len(passed)} test vectors failed"
        raise AssertionError("\n".join([count, *failures]))
    if not passed:
        raise AssertionError(f"no test vector could be run\n{Checked(passed, skipped)}")
    return Checked(passed, skipped)


def _needs(name: str) -> set[str]:
    """The words by which a vector can be skipped."""
    case = CASES[name]
    loss = (BASE_SETTINGS | case.settings)["loss"]
    extras = [ARGUMENTS.get(extra, extra) for extra in case.extras.split()]
    return {name, loss, *extras, *(case.settings.keys() - BASE_SETTINGS.keys())}


def _takes(function: Callable[..., Any], name: str, by_name_only: bool = False) -> bool:
    parameters = signature(function).parameters
    anything = any(p.kind is Parameter.VAR_KEYWORD for p in parameters.values())
    return name in parameters or (anything and not by_name_only)


class _Trial:
    """One booster on one vector. It raises `NotImplementedError` if the two do not fit together."""

    def __init__(
        self, make: Maker, name: str, classifying: bool, tolerance: float, convert: Maker
    ) -> None:
        self.make, self.classifying, self.tolerance = make, classifying, tolerance
        self.convert, self.settings = convert, {}
        for setting, value in (BASE_SETTINGS | CASES[name].settings).items():
            if setting in ("max_features", "colsample_bytree"):
                raise NotImplementedError("there is no common way to pass the columns to be drawn")
            if _takes(make, setting):
                self.settings[setting] = value
            elif (setting, value) not in IMPLIED:
                raise NotImplementedError(f"it has no setting {setting}")
        for setting in OUR_ADDITIONS:
            if _takes(make, setting, by_name_only=True):
                self.settings.setdefault(setting, False)
        self.run = vector(name)

    def first_difference(self) -> str | None:
        """In words; or None if it predicts the training rows and the new rows as it should."""
        run, kept = self.run, self.run["stages_kept"]
        try:
            model = self._fitted(None)
            if on_training := self._compare(model, run["X"], run["stages"][kept - 1]["scores"]):
                return self._earliest() or f"it should keep {kept} stages\n  {on_training}"
            if on_new := self._compare(model, run["X_new"], run["scores_new"], "new row"):
                return f"the training rows match, but a new row does not\n  {on_new}"
        except NotImplementedError:
            raise
        except Exception as error:
            return f"{type(error).__name__}: {error}\n  if that is not supported, list it in skip"
        return None

    def _earliest(self) -> str | None:
        for number, stage in enumerate(self.run["stages"], start=1):
            if difference := self._compare(self._fitted(number), self.run["X"], stage["scores"]):
                return f"the training rows first differ after stage {number}\n  {difference}"
        return None

    def _fitted(self, stages: int | None) -> Any:
        """The whole fit, or else just so many stages."""
        run, settings = self.run, dict(self.settings)
        arguments = {k: self.convert(run[k]) for k in ("sample_weight", *NEUTRAL) if k in run}
        if "subsample" in settings:
            arguments["bags"] = [stage["bag"] for stage in run["stages"][:stages]]
        if stages:
            settings["n_estimators"] = stages
            settings.pop("n_iter_no_change", None)
        elif "validation" in run:
            arguments |= {f"{k}_val": self.convert(run["validation"][k]) for k in ("X", "y")}
        model = self.make(**settings)
        for name in arguments:
            if not _takes(model.fit, name):
                raise NotImplementedError(f"its fit takes no {name}")
        model.fit(self.convert(run["X"]), self.convert(run["y"]), **arguments)
        return model

    def _compare(self, model: Any, X: list[Any], scores: Any, kind: str = "row") -> str | None:
        predict = model.predict_proba if self.classifying else model.predict
        known = {
            name: self.convert([value] * len(X))
            for name, value in NEUTRAL.items()
            if name in self.run and _takes(predict, name)
        }
        found = [list(p) if self.classifying else [p] for p in predict(self.convert(X), **known)]
        expected = list(_predictions(scores, self.run["settings"]["loss"]))
        if [len(row) for row in found] != [len(row) for row in expected]:
            return f"its predictions are not {len(expected)} rows of {len(expected[0])}"
        allowed = self.tolerance * max(abs(value) for row in expected for value in row)
        for row, pair in enumerate(zip(found, expected)):
            for theirs, ours in zip(*pair):
                if not abs(theirs - ours) <= allowed:
                    why = self._threshold_near(X[row]) if kind == "new row" else ""
                    return f"{kind} {row}, {X[row]}, gets {theirs:.10g}; expected {ours:.10g}{why}"
        return None

    def _threshold_near(self, row: list[Any]) -> str:
        trees = [stage["tree"] for stage in self.run["stages"]]
        if isinstance(self.run["start"], list):
            trees = [tree for by_class in trees for tree in by_class]
        for node in (node for tree in trees for node in tree if "threshold" in node):
            value, threshold = row[node["feature"]], node["threshold"]
            if value is not None and abs(value - threshold) <= NUDGE:
                rule = "which lies midway between two of the node's values"
                if "max_bins" in self.settings:
                    rule = "which is a bin's edge"
                rule = "where an equal value goes left" if value == threshold else rule
                return f"\n  it is at the split x{node['feature']} ≤ {threshold}, {rule}"
        return ""


def _predictions(scores: Any, loss: str) -> Iterator[Sequence[float]]:
    """From the link scale to each row's mean, or to its probabilities."""
    if loss in ("log_loss", "exponential"):
        if not isinstance(scores[0], list):
            scores = [
                [0.0] * len(scores),
                [F * (2 if loss == "exponential" else 1) for F in scores],
            ]
        for row in zip(*scores):
            yield [exp(F) / fsum(map(exp, row)) for F in row]
    else:
        for F in scores:
            yield [exp(F) if loss in ("poisson", "gamma", "tweedie") else F]
