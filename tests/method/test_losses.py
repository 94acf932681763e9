"""Each loss against numerical differentiation and minimisation."""

import math
import random

import pytest
from pytest import approx
from scipy.optimize import minimize_scalar

from reference_sgb import GradientBoostingRegressor, InputError, Loss
from reference_sgb.estimators.training import mean_loss
from reference_sgb.method.log_loss import Exponential, LogLoss, sigmoid, softplus
from reference_sgb.method.loss import SquaredError
from reference_sgb.method.multiclass import Multinomial
from reference_sgb.method.robust import AbsoluteError, Huber, Quantile
from reference_sgb.method.sample import Sample, weighted_quantile
from reference_sgb.method.stopping import Patience, best_stage
from reference_sgb.method.tweedie import Tweedie
from tests.helpers import smooth_data


class LogCosh(Loss):
    def losses(self, y, scores):
        return [math.log(math.cosh(t - F)) for t, F in zip(y, scores)]

    def negative_gradients(self, y, scores):
        return [math.tanh(t - F) for t, F in zip(y, scores)]


EXACT = [
    SquaredError(),
    AbsoluteError(),
    Quantile(0.3),
    Tweedie(1),
    Tweedie(1.4),
    Tweedie(2),
    LogCosh(),
]


def sample_for(loss, seed=0):
    r = random.Random(seed)
    y = [r.expovariate(0.4) for _ in range(25)]
    if isinstance(loss, LogLoss | Exponential):
        y = [float(v > 2) for v in y]
    elif isinstance(loss, Tweedie) and loss.power < 2:
        y = [v * (v > 1) for v in y]
    return Sample(y, [r.uniform(-3, 3) for _ in y], [r.uniform(0.2, 2) for _ in y])


def moved(sample, step):
    return sample._replace(scores=[score + step for score in sample.scores])


def minimiser(loss, sample):
    return minimize_scalar(
        lambda s: loss.score(moved(sample, s)), bounds=(-9, 9), options={"xatol": 1e-10}
    ).x


@pytest.mark.parametrize("loss", [*EXACT, Huber(0.9, 1.5), LogLoss(), Exponential()], ids=repr)
def test_gradients_match_finite_differences(loss):
    sample, h = sample_for(loss), 1e-6
    below, above = (loss.losses(sample.y, moved(sample, step).scores) for step in (-h, h))
    slopes = [(low - high) / (2 * h) for low, high in zip(below, above)]
    assert loss.negative_gradients(sample.y, sample.scores) == approx(slopes, rel=1e-6, abs=1e-7)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("loss", EXACT, ids=lambda loss: type(loss).__name__)
def test_exact_leaves_match_a_numerical_minimiser(loss, seed):
    sample = sample_for(loss, seed)
    assert loss.leaf_value(sample, 0.1) == approx(minimiser(loss, sample), abs=1e-6)


@pytest.mark.parametrize("loss", [*EXACT, LogLoss()], ids=lambda loss: type(loss).__name__)
def test_the_start_is_the_best_constant(loss):
    sample = sample_for(loss)._replace(scores=[0.0] * 25)
    assert loss.start(sample) == approx(minimiser(loss, sample), abs=1e-6)


@pytest.mark.parametrize("power", [1, 1.3, 2])
def test_a_perfect_prediction_has_no_deviance(power):
    assert Tweedie(power).losses([0.5, 7], [math.log(0.5), math.log(7)]) == approx(
        [0, 0], abs=1e-14
    )


@pytest.mark.parametrize(("power", "step"), [(1, -1), (1.5, -2), (1.75, -4)])
def test_a_claim_free_leaf_takes_a_newton_step(power, step):
    assert Tweedie(power).leaf_value(Sample([0, 0], [0.3, -2]), 0.1) == step


@pytest.mark.parametrize("shift", [-1e6, -3, 0, 3, 1e6])
def test_the_default_step_finds_a_minimum_wherever_it_is(shift):
    assert Loss.best_step(SquaredError(), Sample([shift - 1, shift + 1], [0, 0])) == approx(
        shift, abs=1e-9
    )


def test_a_custom_loss_fits_like_the_built_in_one():
    class Squared(Loss):
        losses, negative_gradients = SquaredError.losses, SquaredError.negative_gradients

    X, y, weights = smooth_data(50)
    ours, custom = (
        GradientBoostingRegressor(loss=k, n_estimators=5).fit(X, y, weights)
        for k in ("squared_error", Squared())
    )
    assert custom.predict(X) == approx(ours.predict(X), rel=1e-12)
    assert [2 * v for v in custom.train_score_] == approx(ours.train_score_)


def test_a_loss_with_no_minimum_is_an_error():
    class Downhill(LogCosh):
        def negative_gradients(self, y, scores):
            return [1.0] * len(y)

    with pytest.raises(InputError, match="no minimum"):
        GradientBoostingRegressor(loss=Downhill()).fit([[1], [2]], [1, 2])


@pytest.mark.parametrize("rate", [0.1, 1, 3])
@pytest.mark.parametrize("score", [-800, -30, -7, -2.2, -1, -0.1, 4])
def test_the_guard_halves_no_more_and_no_less_than_it_must(score, rate):
    loss, leaf = LogLoss(), Sample([0, 1], [score, score])
    step, newton = loss.leaf_value(leaf, rate), loss.newton_step(leaf)
    assert math.log2(newton / step) % 1 == 0
    assert loss.score(moved(leaf, rate * step)) <= loss.score(leaf)
    assert step == newton or loss.score(moved(leaf, 2 * rate * step)) > loss.score(leaf)


def test_extreme_scores_neither_overflow_nor_lose_digits():
    assert (sigmoid(-800), sigmoid(800), softplus(800), softplus(-800)) == (0, 1, 800, 0)
    assert LogLoss().negative_gradients([1, 0], [50, -50]) == approx(
        [math.exp(-50), -math.exp(-50)], abs=0
    )
    assert Multinomial().for_output([Sample([1], [F]) for F in (0, 900, 900)], 0).scores == approx(
        [-900 - math.log(2)]
    )
    assert (
        mean_loss(Multinomial(), [Sample([1], [0]), Sample([0], [900]), Sample([0], [-900])]) == 900
    )
    assert Tweedie(1.9).negative_gradients([0], [-900]) == approx([0])


def test_huber_takes_delta_from_the_bag():
    sample = Sample([1, -2, 3, 50, 0, 0, 0, 0], [0] * 8)
    assert Huber(0.6).adapted_to(sample, [0, 1, 2]).delta == 2
    assert Huber(0.3).adapted_to(sample, range(8)).delta == 2  # of the non-zero residuals
    assert Huber(0.5).adapted_to(sample, [4, 5]).delta == 0
    assert Huber(0.9, 2).losses([1, -5], [0, 0]) == [0.5, 8]


def test_quantiles():
    values = [5, 1, 4, 2, 3, 10, 9, 8, 7, 6]
    assert [weighted_quantile(values, None, share) for share in (0.05, 0.3, 0.31, 0.95)] == [
        1,
        3.5,
        4,
        10,
    ]
    assert weighted_quantile([1, 2], [1, 1 + 1e-9], 0.5) == 2


def test_patience_needs_more_than_tol_and_more_than_rounding():
    patience = Patience(stages=2, tol=0.5)
    assert [patience.runs_out(loss) for loss in (5, 4.4, 4, 3.95)] == [False, False, False, True]
    assert (patience.best_stage, patience.best_loss) == (2, 4.4)
    assert best_stage([7e9, 3e9, 3e9 * (1 - 1e-13), 4e9]) == 2
    assert best_stage([3e-9, 3e-9 * (1 - 1e-8)]) == 2
    assert best_stage([0, 0, 0]) == 1


def test_newton_steps_stay_finite_however_heavy_the_leaf():
    assert math.isfinite(LogLoss().newton_step(Sample([1], [-900], [1e18])))


@pytest.mark.parametrize("ones", range(1, 20))
def test_no_step_of_a_large_rate_raises_the_loss(ones):
    leaf, loss = Sample([1, 0], [-2.5, -2.5], [ones, 80]), LogLoss()
    for rate in 1.9, 2:
        moved = [F + rate * loss.leaf_value(leaf, rate) for F in leaf.scores]
        assert loss.score(leaf._replace(scores=moved)) <= loss.score(leaf)


def test_the_many_class_loss_is_minus_the_log_of_the_true_classs_probability():
    samples = [Sample([y], [math.log(odds)]) for y, odds in [(0, 2), (1, 3), (0, 5)]]
    assert mean_loss(Multinomial(), samples) == approx(-math.log(0.3))


def test_a_zero_count_costs_its_prediction():
    assert Tweedie(1).losses([0], [math.log(3)]) == approx([3])
    assert Tweedie(1.9).losses([0], [-900]) == approx([10 * math.exp(-90)], rel=1e-9, abs=0)


@pytest.mark.parametrize(
    "loss", [SquaredError(), LogLoss(), Exponential(), *map(Tweedie, (1, 1.4, 2))], ids=repr
)
def test_curvatures_match_second_differences_of_the_loss(loss):
    sample, h = sample_for(loss), 1e-4
    below, at, above = (loss.losses(sample.y, moved(sample, s).scores) for s in (-h, 0, h))
    expected = [(a - 2 * b + c) / h**2 for a, b, c in zip(below, at, above)]
    assert loss.curvatures(sample.y, sample.scores) == approx(expected, rel=1e-4, abs=1e-5)


@pytest.mark.parametrize("loss", [LogLoss(), Exponential()], ids=repr)
def test_the_start_is_the_best_constant_on_top_of_offsets(loss):
    sample = sample_for(loss)
    assert loss.start(sample) == approx(minimiser(loss, sample), abs=1e-6)


class OwnPoisson(Loss):
    link = "log"

    def losses(self, y, scores):
        return [math.exp(F) - t * F for t, F in zip(y, scores)]

    def negative_gradients(self, y, scores):
        return [t - math.exp(F) for t, F in zip(y, scores)]


class OwnLogistic(Loss):
    link = "logit"

    def losses(self, y, scores):
        return [math.log(1 + math.exp(F)) - t * F for t, F in zip(y, scores)]

    def negative_gradients(self, y, scores):
        return [t - 1 / (1 + math.exp(-F)) for t, F in zip(y, scores)]


def test_a_custom_loss_takes_a_finite_step_where_it_has_no_minimum():
    X, y = [[0], [0], [1], [1]], [0, 0, 1, 3]
    own, built_in = (GradientBoostingRegressor(loss=k).fit(X, y) for k in (OwnPoisson(), "poisson"))
    assert own.predict(X) == approx(built_in.predict(X), rel=1e-6, abs=0)
    # At p = 1/2 the gradient is ±1/2 and the curvature is 1/4.
    assert [OwnLogistic().leaf_value(Sample([t], [0]), 1) for t in (0, 1)] == approx([-2, 2])


@pytest.mark.parametrize("power", [1.99, 1.999999])
def test_a_claim_free_group_does_not_overflow_as_the_power_nears_two(power):
    model = GradientBoostingRegressor(loss="tweedie", power=power, balance=False)
    none, some = model.fit([[0], [0], [1], [1]], [0, 0, 1, 3]).predict([[0], [1]])
    assert (none, some) == (approx(math.exp(-100), rel=1e-9, abs=0), approx(2, rel=1e-3))


def test_targets_of_zero_or_one_are_out_of_reach_only_under_their_own_link():
    assert LogCosh().best_step(Sample([0, 0], [1.5, 1.5])) == approx(-1.5)
    assert OwnPoisson().best_step(Sample([1], [2])) == approx(-2)
    assert LogCosh().best_step(Sample([-1, 1], [0, 0])) == 0


def test_a_quantile_at_the_top_of_the_values():
    assert [weighted_quantile([1, 3], None, share) for share in (0.5, 1 - 1e-14)] == [2, 3]
