"""Judging and reading models: folds, curves, metrics, pricing measures and explanations."""

from .baselines import forest_by_size, least_squares
from .class_metrics import (
    accuracy,
    auc,
    confusion_matrix,
    log_loss,
    roc_curve,
    sensitivity,
    specificity,
)
from .curves import error_by_stage, validation_curve
from .dependence import feature_grid, individual_curves, partial_dependence
from .folds import k_folds, train_test_split
from .forest import Forest, random_forest
from .importance import permutation_importance, relative_influence
from .interaction import interaction_strength
from .metrics import actual_over_expected, deviance, deviance_explained, mae, mse, r2, rmse
from .pricing import actual_over_expected_by, double_lift, gini_index, lift, lorenz_curve
from .repeat_fits import Study, study
from .shapley import ShapleyValues, shapley_values

__all__ = [
    "Forest",
    "ShapleyValues",
    "Study",
    "accuracy",
    "actual_over_expected",
    "actual_over_expected_by",
    "auc",
    "confusion_matrix",
    "deviance",
    "deviance_explained",
    "double_lift",
    "error_by_stage",
    "feature_grid",
    "forest_by_size",
    "gini_index",
    "individual_curves",
    "interaction_strength",
    "k_folds",
    "least_squares",
    "lift",
    "log_loss",
    "lorenz_curve",
    "mae",
    "mse",
    "partial_dependence",
    "permutation_importance",
    "r2",
    "random_forest",
    "relative_influence",
    "rmse",
    "roc_curve",
    "sensitivity",
    "shapley_values",
    "specificity",
    "study",
    "train_test_split",
    "validation_curve",
]
