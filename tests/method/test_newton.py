"""Newton boosting and its penalties, against a numerical minimiser and exact fractions."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import minimize_scalar

from reference_sgb import GradientBoostingClassifier, GradientBoostingRegressor, InputError
from reference_sgb.method.candidates import all_candidates
from reference_sgb.method.growth import root_node
from reference_sgb.method.newton import Penalties
from reference_sgb.method.node import Totals
from reference_sgb.method.splits import gains_of
from reference_sgb.method.tree import Column, Leaf
from tests.helpers import mixed_data, one_to, smooth_data, stump
from tests.method.test_losses import LogCosh, OwnPoisson


@pytest.mark.parametrize("gradient", [-7, -0.5, 0, 2, 9])
@pytest.mark.parametrize(("l2", "l1", "most"), [(0, 0, 50), (1.5, 0, 50), (1, 1, 50), (1, 1, 0.4)])
def test_a_leaf_minimises_its_penalised_parabola(gradient, l2, l1, most):
    def change(value):
        return -gradient * value + (2 + l2) * value**2 / 2 + l1 * abs(value)

    best = minimize_scalar(change, bounds=(-most, most), options={"xatol": 1e-10})
    penalties, leaf = Penalties(l2=l2, l1=l1, max_step=most), Totals(gradient, 2, 1)
    assert penalties.leaf_value(leaf) == approx(best.x, abs=1e-6)
    assert penalties.similarity(leaf) == approx(-2 * best.fun, abs=1e-5)


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(-9, 9), st.integers(1, 3)), min_size=2),
    st.integers(0, 3),
    st.integers(0, 3),
    st.integers(1, 9),
    st.integers(0, 4),
)
def test_a_penalised_stump_equals_brute_force_in_fractions(rows, l2, l1, least_gain, least_weight):
    def similarity(side):
        total = sum(w * y for _, y, w in side)
        return Fraction(max(abs(total) - l1, 0) ** 2, sum(w for _, _, w in side) + l2)

    gains = {}
    for low in sorted({x for x, _, _ in rows})[:-1]:
        sides = [r for r in rows if r[0] <= low], [r for r in rows if r[0] > low]
        gain = sum(map(similarity, sides)) - similarity(rows)
        if gain >= least_gain and all(sum(r[2] for r in side) >= least_weight for side in sides):
            gains[len(sides[0])] = gain
    x, y, weights = zip(*rows)
    model = stump(boosting="newton", init=0, l2_regularization=l2, l1_regularization=l1)
    model.set_params(min_split_gain=least_gain, min_child_weight=least_weight)
    [tree] = model.fit({"x": x}, y, weights).trees_
    if not gains:
        assert isinstance(tree, Leaf)
    else:
        size = max(gains, key=gains.get)
        assert (tree.left.n_rows, tree.gain) == (size, approx(float(gains[size])))


def test_with_squared_error_and_no_penalty_it_is_friedmans_rule():
    X, y = mixed_data(60)
    weights = [1 + k % 3 for k in range(60)]
    friedman, newton = (
        GradientBoostingRegressor(boosting=kind, n_estimators=5, subsample=0.7).fit(X, y, weights)
        for kind in ("gradient", "newton")
    )
    assert newton.trees_ == friedman.trees_


def test_a_penalty_sees_the_level_of_the_gradients():
    """100²/2 + 101²/2 is less than 201²/3, so no split; without the level it would gain."""
    model = stump(boosting="newton", l2_regularization=1, init=0).fit(one_to(2), [100, 101])
    assert model.trees_ == [Leaf(67, 2)]


def test_a_split_that_clipping_makes_pointless_is_not_made():
    model = stump(boosting="newton", max_delta_step=0.3, init=0).fit(one_to(3), [0.7, 5.1, 9])
    assert model.trees_ == [Leaf(0.3, 3)]


def test_curvature_changes_which_split_wins():
    """Counts of 3, 0 and 120 where 1, 1 and 100 are expected: g = 2, −1, 20 and h = 1, 1, 100."""
    X, y, exposure = one_to(3), [3, 0, 120], [1, 1, 100]
    gradient, newton = (
        stump(loss="poisson", boosting=kind, init=0).fit(X, y, exposure=exposure).trees_[0]
        for kind in ("gradient", "newton")
    )
    assert (gradient.rule.threshold, newton.rule.threshold) == (2.5, 1.5)
    assert (newton.left.value, newton.right.value) == approx((2, 19 / 101))


def test_many_classes_take_friedmans_step_through_the_curvature():
    """At p = 1/3 a class's own row has g = 2/3 and h = (2/9)(3/2), so its leaf is 2."""
    X, y = one_to(3), list("abc")
    newton, gradient = (
        stump(GradientBoostingClassifier, boosting=kind, max_depth=2).fit(X, y)
        for kind in ("newton", "gradient")
    )
    assert newton.trees_[0][0].left.value == approx(2)
    assert newton.decision_function(X)[0] == approx(gradient.decision_function(X)[0])


def test_separable_classes_stay_finite_when_the_curvature_underflows():
    model = GradientBoostingClassifier(boosting="newton", learning_rate=1, n_estimators=900)
    assert model.fit(one_to(4), [0, 0, 1, 1]).predict(one_to(4)) == [0, 0, 1, 1]


def test_a_users_loss_that_gives_its_curvature():
    class Curved(OwnPoisson):
        def curvatures(self, y, scores):
            return [t - g for t, g in zip(y, self.negative_gradients(y, scores))]

    X, y, _ = smooth_data(40)
    own, built_in = (
        GradientBoostingRegressor(loss=loss, boosting="newton", n_estimators=5).fit(X, y)
        for loss in (Curved(), "poisson")
    )
    assert own.predict(X) == approx(built_in.predict(X), rel=1e-9)


@pytest.mark.parametrize("loss", ["absolute_error", "quantile", "huber", LogCosh()], ids=str)
def test_a_loss_with_no_curvature_is_refused(loss):
    with pytest.raises(InputError, match="boosting: 'newton' needs the loss's curvature"):
        stump(loss=loss, boosting="newton").fit(one_to(2), [1, 2])


def test_gains_are_taken_at_values_clipped_to_the_nodes_bounds():
    """Held at 1, the left is worth 2·5 − 1 and the parent 2·4 − 2; the right, at −1, is worth 1."""
    node = root_node(range(2), [Column([1, 2])], [5, -1], None)
    node.bounds = (-9, 1)
    assert list(gains_of(all_candidates(node), node, (Penalties(),)).values()) == [9 + 1 - 6]
