"""Judging and reading models: folds, curves, repeat fits, metrics, baselines and importance."""

from .baselines import forest_by_size, least_squares
from .class_metrics import accuracy, auc, confusion_matrix, log_loss, roc_curve
from .curves import error_by_stage, validation_curve
from .dependence import feature_grid, partial_dependence
from .folds import k_folds, train_test_split
from .importance import permutation_importance, relative_influence
from .metrics import actual_over_expected, deviance, deviance_explained, lift, mae, mse, r2, rmse
from .repeat_fits import Study, study

__all__ = [
    "Study",
    "accuracy",
    "actual_over_expected",
    "auc",
    "confusion_matrix",
    "deviance",
    "deviance_explained",
    "error_by_stage",
    "feature_grid",
    "forest_by_size",
    "k_folds",
    "least_squares",
    "lift",
    "log_loss",
    "mae",
    "mse",
    "partial_dependence",
    "permutation_importance",
    "r2",
    "relative_influence",
    "rmse",
    "roc_curve",
    "study",
    "train_test_split",
    "validation_curve",
]
