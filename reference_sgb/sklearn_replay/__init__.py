"""scikit-learn's arbitrary choices, plugged into the same loop and tree.

The mathematics does not say which of two tied splits wins, or in what order to add. This
package settles such things as scikit-learn 1.9.1 does, so that from the seed alone it gives
the same bits. It is for reproducing published figures, and for stepping through a
scikit-learn model in Python. It is not the place to learn the method.

The behaviour that it reproduces was designed by the scikit-learn developers (Pedregosa and
others, 2011), who publish scikit-learn under the BSD 3-Clause licence; the random numbers and
the order of addition are NumPy's, under the same licence. The credit for those choices is theirs.
"""

from .estimator import GradientBoostingRegressor
from .randomness import k_folds, train_test_rows

__all__ = ["GradientBoostingRegressor", "k_folds", "train_test_rows"]
