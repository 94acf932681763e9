"""Every figure of the site and the report. This needs the `plot` extra (matplotlib).

Each function returns a `Plot`, and takes `alt` to replace its default description.
"""

from .checking import actual_and_predicted, calibration, confusion, roc
from .contributions import shapley_summary, waterfall
from .effects import bars, dependence, dependence_map
from .fitting import bags, curves, fits, lines, surface
from .pricing import actual_over_expected, double_lift, lift, lorenz

__all__ = [
    "actual_and_predicted",
    "actual_over_expected",
    "bags",
    "bars",
    "calibration",
    "confusion",
    "curves",
    "dependence",
    "dependence_map",
    "double_lift",
    "fits",
    "lift",
    "lines",
    "lorenz",
    "roc",
    "shapley_summary",
    "surface",
    "waterfall",
]
