"""What the regressor and the classifier share."""

import dataclasses
from collections.abc import Callable
from dataclasses import dataclass, fields
from random import Random
from typing import Any, ClassVar, Self

from ..errors import InputError, NotFittedError, suggestion, unexpected
from ..files import PathLike
from ..method.tree import Column
from .choices import Choices
from .encoding import encode, feature_names
from .fitted import Fitted
from .model_file import write_model
from .problem import Arguments, Problem, prepare
from .rules import tree_rules
from .settings import checked
from .table import read_table
from .training import Progress, train
from .vectors import is_array, is_whole, output


@dataclass(kw_only=True, eq=False, repr=False)
class GradientBoosting:
    """The settings and methods of both estimators. Settings are checked by `fit`.

    Attributes:
        learning_rate: The shrinkage $ν$ applied to every tree.
        n_estimators: The number of stages; with early stopping, the most to try.
        subsample: The share $q$ of the rows drawn afresh for each stage.
        max_depth: The most splits between the root and a leaf, or None for no limit.
        max_leaf_nodes: The most leaves, grown best first. `max_depth` applies as well.
        min_samples_leaf: The fewest in-bag rows in a leaf.
        n_iter_no_change: Stop after this many stages with no new best validation loss, and
            keep the best stage. None fits and keeps every stage.
        validation_fraction: The share of rows held out for that, unless `X_val` is given.
        tol: How much a new best must improve on the old.
        random_state: Seeds the bags and the hold-out. None picks a new seed for each fit.
        init: The starting score $F_0$, on the link scale. None takes the best constant.
        categorical_features: Names or positions of numeric columns that hold category codes.
            Text columns and pandas categoricals are categories without being listed.
    """

    loss: Any = None
    learning_rate: float = 0.1
    n_estimators: int = 100
    subsample: float = 1.0
    max_depth: int | None = 3
    max_leaf_nodes: int | None = None
    min_samples_leaf: int = 1
    n_iter_no_change: int | None = None
    validation_fraction: float = 0.1
    tol: float = 0.0
    random_state: int | None = 0
    init: float | None = None
    categorical_features: Any = None

    classifying: ClassVar[bool] = False
    choices: ClassVar[type[Choices]] = Choices

    def fit(
        self,
        X: Any,
        y: Any,
        sample_weight: Any = None,
        *,
        exposure: Any = None,
        groups: Any = None,
        bags: Any = None,
        X_val: Any = None,
        y_val: Any = None,
        sample_weight_val: Any = None,
        exposure_val: Any = None,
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
            groups: Labels of rows that must stay on one side of the validation split.
            bags: For each stage, the rows (from 0) to learn from, in place of random bags.
            X_val: Validation rows, in place of a random hold-out.
            y_val: Their targets.
            sample_weight_val: Their weights.
            exposure_val: Their exposure.
            on_stage: Called with a `Progress` record after each stage.
        """
        given = Arguments(
            X,
            y,
            sample_weight,
            exposure,
            groups,
            bags,
            X_val,
            y_val,
            sample_weight_val,
            exposure_val,
        )
        self._fitted = train(self.problem(given), on_stage)
        self._arrays = is_array(X) or is_array(y)
        return self

    def problem(self, given: Arguments) -> Problem:
        """The checked and encoded problem that `fit` would solve."""
        settings = checked(self.get_params())
        if settings["random_state"] is None:
            settings["random_state"] = Random().getrandbits(32)
        return prepare(given, self.choices(settings), self.classifying)

    @classmethod
    def from_fitted(cls, fitted: Fitted) -> Self:
        """An estimator around the result of an earlier fit."""
        model = cls().set_params(**fitted.settings)
        model._fitted, model._arrays = fitted, False
        return model

    def save(self, path: PathLike) -> None:
        """Write the fitted model as JSON, for `load_model`."""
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

    def _columns(self, X: Any) -> list[Column]:
        features = self.fitted_.features
        return encode(read_table(X), features)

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
        known = self.get_params()
        for name in settings.keys() - known.keys():
            raise InputError(f"is not a setting; {suggestion(name, known)}", name)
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

    def __sklearn_tags__(self) -> Any:
        from sklearn import utils  # only scikit-learn calls this, so it is there to import

        return utils.Tags(
            estimator_type="classifier" if self.classifying else "regressor",
            target_tags=utils.TargetTags(required=True),
            classifier_tags=utils.ClassifierTags() if self.classifying else None,
            regressor_tags=None if self.classifying else utils.RegressorTags(),
            input_tags=utils.InputTags(allow_nan=True, string=True),
        )
