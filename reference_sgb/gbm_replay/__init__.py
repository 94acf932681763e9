"""R's gbm, from `set.seed`: its bags, its three-way splits and its rounding, in our loop.

gbm is by Greg Ridgeway, Brandon Greenwell, Bradley Boehmke, Jay Cunningham and the GBM
Developers, and is licensed under the GPL (version 2 or later). This package reproduces what
version 2.1.8.1 does, as its documentation describes it and as experiments with it confirm.
It holds none of gbm's code. It is for reproducing published figures, and for stepping through
a gbm model in Python. It is not the place to learn the method.
"""

from .estimator import GradientBoostingClassifier, GradientBoostingRegressor
from .randomness import draw_bags, train_test_rows

__all__ = [
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "draw_bags",
    "train_test_rows",
]
