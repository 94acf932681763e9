"""Bundled and simulated data sets, and the CSV reader."""

from .bundled import DIABETES_FEATURES, eight_points, load_diabetes, load_interaction, six_rows
from .simulated import noisy_sine, simulate_policies, two_classes

__all__ = [
    "DIABETES_FEATURES",
    "eight_points",
    "load_diabetes",
    "load_interaction",
    "noisy_sine",
    "simulate_policies",
    "six_rows",
    "two_classes",
]
