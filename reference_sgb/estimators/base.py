"""What the regressor and the classifier share."""

import dataclasses
from collections.abc import Callable, Iterator
from copy import copy
from dataclasses import dataclass, fields
from operator import add
from random import Random
from typing import Any, ClassVar, Self

from ..errors import InputError, NotFittedError, unexpected
from ..files import PathLike
from ..inputs.dataset import Dataset, read_dataset
from ..inputs.features import Feature, encode, feature_names, learn_features
from ..inputs.table import Table, read_table
from ..inputs.vectors import is_array, is_whole, offsets, output
from ..method.sample import Rows, Vector
from .choices import Choices
from .fitted import Fitted
from .losses import target_range
from .problem import Problem, pose
from .rules import tree_rules
from .scikit_learn import ScikitLearnEstimator
from .settings import SharedSettings, check_names, checked
from .training import Progress, train

VALIDATION_ARGUMENTS = "X_val", "y_val", "sample_weight_val", "exposure_val", "offset_val"


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoosting(SharedSettings, ScikitLearnEstimator):
    """The methods and results of both estimators."""

    choices: ClassVar[type[Choices]] = Choices

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        exposure: Any = None,
        offset: Any = None,
        groups: Any = None,
        bags: Any = None,
        X_val: Any = None,
        y_val: Any = None,
        sample_weight_val: Any = None,
        exposure_val: Any = None,
        offset_val: Any = None,
        on_stage: Callable[[Progress], object] | None = None,
    ) -> Self:
        """Fit the model, and return it. A fit that fails leaves the model as it was.

        Args:
            X: A list of rows or of dicts, a dict of columns, a NumPy array or a data frame.
                None and NaN are missing values.
            y: The targets, or the class labels.
            sample_weight: Each row's weight. A weight of zero drops the row.
            exposure: For a Poisson, gamma or Tweedie loss: what each row's mean is
                proportional to. A row with no exposure and no claim is dropped.
            offset: A known part of each row's score, on the link scale, such as a GLM's linear
                predictor. The start and the trees add to it.
            groups: Labels of rows that must stay on one side of the validation split.
            bags: For each stage, the rows (from 0) to learn from, in place of random bags.
            X_val: Validation rows, in place of a random hold-out.
            y_val: Their targets.
            sample_weight_val: Their weights.
            exposure_val: Their exposure.
            offset_val: Their offset.
            on_stage: Called with a `Progress` record after each stage.
        """
        problem = self.problem(
            X,
            y,
            sample_weight,
            exposure=exposure,
            offset=offset,
            groups=groups,
            bags=bags,
            X_val=X_val,
            y_val=y_val,
            sample_weight_val=sample_weight_val,
            exposure_val=exposure_val,
            offset_val=offset_val,
        )
        self._fitted = train(problem, on_stage)
        self._arrays = is_array(X) or is_array(y)
        return self

    def fit_dataset(
        self,
        data: Dataset,
        validation: Dataset | None = None,
        on_stage: Callable[[Progress], object] | None = None,
    ) -> Self:
        """Fit to rows that `dataset` has checked already."""
        self._fitted = train(pose(self._new_choices(), data, validation), on_stage)
        self._arrays = False
        return self

    def dataset(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        exposure: Any = None,
        offset: Any = None,
        groups: Any = None,
    ) -> Dataset:
        """The rows checked and encoded as `fit` would, to be divided and fitted many times."""
        choices = self._new_choices()
        loss = choices.loss(self.classifying)
        if exposure is not None and loss.link != "log":
            raise InputError("only goes with a poisson, gamma or tweedie loss", "exposure")

        def features(table: Table, rows: Rows) -> list[Feature]:
            return choices.features(learn_features(table, rows, self.categorical_features))

        allowed = None if self.classifying else target_range(loss)
        given = X, y, sample_weight, exposure, offset, groups
        return read_dataset(*given, features=features, target_range=allowed, link=loss.link)

    def problem(self, X: Any, y: Any, sample_weight: Any = None, **others: Any) -> Problem:
        """The checked and encoded problem that `fit` would solve, given the same arguments."""
        choices = self._new_choices()
        _check_combination(others, stops_early=bool(choices.settings.n_iter_no_change))
        data = self.dataset(X, y, sample_weight, *map(others.get, ("exposure", "offset", "groups")))
        validation = None
        if others.get("X_val") is not None:
            loss = choices.loss(self.classifying)
            validation = read_dataset(
                *map(others.get, VALIDATION_ARGUMENTS),
                features=lambda *_: data.features,
                target_range=None if data.classes else target_range(loss),
                link=loss.link,
                classes=data.classes,
                suffix="_val",
            )
        return pose(choices, data, validation, others.get("bags"))

    def _new_choices(self) -> Choices:
        settings = checked(self.get_params())
        if settings.random_state is None:
            settings.random_state = Random().getrandbits(32)
        settings.monotonic_cst = copy(settings.monotonic_cst)
        settings.categorical_features = copy(settings.categorical_features)
        return self.choices(settings)

    @classmethod
    def from_fitted(cls, fitted: Fitted) -> Self:
        """An estimator around the result of an earlier fit."""
        model = cls().set_params(**fitted.settings.as_dict(cls.classifying))
        model._fitted, model._arrays = fitted, False
        return model

    def save(self, path: PathLike) -> None:
        """Write the fitted model as JSON, for `load_model`."""
        from ..model_files.own_format import write_model  # which builds on this package

        write_model(self.fitted_, path)

    def rules(self, stage: int = 1) -> str:
        """One stage's tree as indented rules, with its leaf values before shrinkage."""
        fitted = self.fitted_
        if not is_whole(stage) or not 1 <= stage <= len(fitted.trees):
            raise unexpected(stage, f"a stage from 1 to {len(fitted.trees)}", "stage")
        texts = [tree_rules(tree, fitted.features) for tree in fitted.trees[stage - 1]]
        if fitted.classes and len(texts) > 1:
            texts = [f"class {label}, {text}" for label, text in zip(fitted.classes, texts)]
        return "\n".join(texts)

    def draw_tree(self, stage: int = 1, **options: Any) -> Any:
        """One stage's tree as a diagram, which a notebook shows. See `reference_sgb.draw_tree`."""
        from ..explain.tree_diagram import draw_tree  # which builds on this package

        return draw_tree(self, stage, **options)

    def _scores(self, X: Any, exposure: Any, offset: Any, staged: bool) -> Iterator[list[Vector]]:
        """Every row's scores, with its offset: after the last stage, or after each."""
        fitted = self.fitted_
        columns = encode(read_table(X), fitted.features)
        fitted.check_known_parts(exposure, offset)
        scores = fitted.staged_scores(columns) if staged else iter([fitted.scores(columns)])
        if offset is None:
            return scores
        known = offsets(offset, "offset", len(columns[0].values), fitted.link)
        return ([list(map(add, F, known))] for [F] in scores)

    @property
    def fitted_(self) -> Fitted:
        """Everything that the last fit produced, and the settings that it used."""
        if not self.__sklearn_is_fitted__():
            raise NotFittedError(f"this {type(self).__name__} is not fitted yet; call fit(X, y)")
        return self._fitted

    @property
    def n_estimators_(self) -> int:
        """The number of stages kept."""
        return len(self.fitted_.trees)

    @property
    def init_(self) -> Any:
        """The starting score $F_0$; with more than two classes, one per class."""
        starts = self.fitted_.starts
        return starts[0] if len(starts) == 1 else output(starts, self._arrays)

    @property
    def trees_(self) -> list[Any]:
        """Each stage's tree; with more than two classes, a tuple of one per class."""
        return [trees[0] if len(trees) == 1 else trees for trees in self.fitted_.trees]

    @property
    def train_score_(self) -> Any:
        """The mean loss on the bag after each kept stage. For squared error it is the MSE."""
        return output(self.fitted_.train_score, self._arrays)

    @property
    def validation_score_(self) -> Any:
        """The mean validation loss after every stage tried, kept or not."""
        return output(self.fitted_.validation_score, self._arrays)

    @property
    def oob_improvement_(self) -> Any:
        """Each stage's drop in mean loss on its out-of-bag rows. It is not a test error."""
        return output(self.fitted_.oob_improvement, self._arrays)

    @property
    def feature_importances_(self) -> Any:
        """Relative influence: each feature's share of the gains of all the splits."""
        return output(self.fitted_.relative_influence(), self._arrays)

    @property
    def n_features_in_(self) -> int:
        """The number of columns."""
        return len(self.fitted_.features)

    @property
    def feature_names_in_(self) -> Any:
        """The columns' names, if they had names."""
        if self.fitted_.features[0].name is None:
            raise AttributeError("the model was fitted on columns without names")
        return output(feature_names(self.fitted_.features), self._arrays)

    @property
    def n_dropped_(self) -> int:
        """The rows left out for having no weight, or no exposure and no claim."""
        return self.fitted_.n_dropped

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The settings, by name."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **settings: Any) -> Self:
        """Change settings. Predictions stay as they are until the next fit."""
        check_names(settings, self.get_params())
        vars(self).update(settings)
        return self

    def unfitted(self, **settings: Any) -> Self:
        """A new estimator with the same settings, but for those given."""
        return dataclasses.replace(self).set_params(**settings)

    def __repr__(self) -> str:
        shown = ((f.name, repr(getattr(self, f.name)), repr(f.default)) for f in fields(self))
        changed = [f"{name}={value}" for name, value, default in shown if value != default]
        return f"{type(self).__name__}({', '.join(changed)})"

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "_fitted")


def _check_combination(given: dict[str, Any], stops_early: bool) -> None:
    """Refuse an argument of `fit` that needs another."""
    for name in sorted(
        given.keys() - {"exposure", "offset", "groups", "bags", *VALIDATION_ARGUMENTS}
    ):
        raise InputError("is not an argument of fit", name)
    passed = {name for name, value in given.items() if value is not None}
    needs = [("X_val", "y_val"), ("exposure_val", "exposure"), ("offset_val", "offset")]
    needs += [(name, "X_val") for name in VALIDATION_ARGUMENTS]
    needs += [("X_val", f"{name}_val") for name in ("exposure", "offset") if name in passed]
    if stops_early:
        needs.append(("bags", "X_val"))  # rows held out at random could not be named in a bag
    for name, partner in needs:
        if name in passed and partner not in passed:
            raise InputError(f"was passed without {partner}, which it needs here", name)
