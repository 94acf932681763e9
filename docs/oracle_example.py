"""Tests for a booster of your own. Here scikit-learn's stands in for it."""

from sklearn.ensemble import GradientBoostingClassifier as MyClassifier
from sklearn.ensemble import GradientBoostingRegressor as MyRegressor

from reference_sgb import audit, check_booster, load_diabetes


def test_reproduces_the_vectors():
    unsupported = ["categories", "missing", "init", "poisson", "gamma", "tweedie"]
    check_booster(MyRegressor, MyClassifier, skip=unsupported)


def test_follows_the_definition_on_data_with_ties():
    X, y = load_diabetes()
    model = MyRegressor(n_estimators=10, subsample=0.5, random_state=1).fit(X, y)
    verdict = audit(model, X, y)
    assert verdict.ok, str(verdict)
