"""Tutorial B: the eight points, and its general claims."""

from collections.abc import Iterator
from math import fsum
from random import Random

from ... import theory
from ...data import load_diabetes
from ...estimators.regressor import GradientBoostingRegressor
from ...explain.examples import EXAMPLES, Example
from ...method.boosting import Stage, boost
from ...method.candidates import all_candidates
from ...method.log_loss import LogLoss, sigmoid
from ...method.sample import Sample
from ...method.splits import gain
from ...method.tree import Leaf, Split
from ...traversal import nodes
from .figures import Figure, Ledger, claim, equals, rounds_to
from .stumps import sse, stump_of

LEDGER = Ledger()
RATES = 1, 0.5, 0.3, 0.1


def _stages(rate: float, count: int = 1) -> list[Stage]:
    return EXAMPLES["eight-points"].stages(learning_rate=rate, n_estimators=count)


def _moves(stage: Stage) -> list[float]:
    return [new - old for old, new in zip(stage.before.scores, stage.after.scores)]


def _first_stump() -> tuple[float, float]:
    """SSE(1) and ΣT²."""
    [stage] = _stages(1)
    return sse(stage.after), fsum(h * h for h in _moves(stage))


@LEDGER.entry("The eight points: the first stump", boost)
def b1() -> Iterator[Figure]:
    """The model starts from the mean of y, and one stump is fitted to the residuals."""
    [stage] = _stages(1)
    threshold, leaves = stump_of(stage)
    yield equals("start value", "4.75", stage.before.scores[0])
    yield equals("threshold of the split", "4.5", threshold)
    yield equals("left and right leaf values", "-2.5, 2.5", leaves)
    yield equals("left and right predictions, ν = 1", "2.25, 7.25", stage.after.scores[3:5])
    yield equals(
        "left and right predictions, ν = 0.3", "4.0, 5.5", _stages(0.3)[0].after.scores[3:5]
    )


@LEDGER.entry("The first stump's sums of squares", theory.shrunken_sse)
def b2() -> Iterator[Figure]:
    """T is the output of that stump for a row: −2.5 or 2.5."""
    yield equals("SSE after a full step, and ΣT²", "9.5, 50", _first_stump())


@LEDGER.entry("One stage at ν = 1, 0.5, 0.3 and 0.1", theory.shrunken_sse)
def b3() -> Iterator[Figure]:
    """The formula is SSE(ν) = SSE(1) + (1 − ν)²ΣT², with the two sums of B2. Each list has one
    figure for each of the four values of ν.
    """
    by_formula = [theory.shrunken_sse(*_first_stump(), rate) for rate in RATES]
    by_fitting = [sse(_stages(rate)[0].after) for rate in RATES]
    for how, errors in ("formula", by_formula), ("fitting", by_fitting):
        yield equals(f"SSE by {how}", "9.5, 22, 34, 50", errors)
        yield equals(f"MSE by {how}", "1.1875, 2.75, 4.25, 6.25", [error / 8 for error in errors])


@LEDGER.entry("The first half step", boost)
def b4() -> Iterator[Figure]:
    """The stump of B1 is added with ν = 0.5."""
    [stage] = _stages(0.5)
    residuals = stage.after.residuals()
    yield equals("moves of the left and right rows", "-1.25, 1.25", _moves(stage)[3:5])
    yield equals("left and right predictions", "3.5, 6.0", stage.after.scores[3:5])
    yield equals("new residuals, x = 1 to 4", "-2.5, -1.5, -1.5, 0.5", residuals[:4])
    yield equals("new residuals, x = 5 to 8", "0, 1, 1, 3", residuals[4:])
    yield equals(
        "squared residuals, x = 1 to 4", "6.25, 2.25, 2.25, 0.25", [r * r for r in residuals[:4]]
    )
    yield equals("squared residuals, x = 5 to 8", "0, 1, 1, 9", [r * r for r in residuals[4:]])


@LEDGER.entry("The second stump's candidates", gain)
def b5() -> Iterator[Figure]:
    """The second stump is fitted to the residuals of B4. Its SSE is what would be left of them
    after a full step.
    """
    stage = _stages(0.5, 2)[1]
    left_by = {
        rule.threshold: sse(stage.before) - gain(left, right)
        for rule, left, right in all_candidates(stage.nodes[0])
    }
    threshold, (left, right) = stump_of(stage)
    sides = [
        sse(Sample(g, [h] * len(g)))
        for g, h in ((stage.gradients[:3], left), (stage.gradients[3:], right))
    ]
    yield equals("SSE if it splits at x ≤ 4.5", "9.5", left_by[4.5])
    yield rounds_to("SSE if it splits at x ≤ 3.5", "5.87", left_by[3.5])
    yield equals("SSE to the left and right of 3.5", "2/3, 5.2", sides)
    yield equals("threshold of the best split", "3.5", threshold)
    yield equals("left and right leaf values", "-11/6, 1.1", [left, right])
    yield rounds_to("left leaf value, as a decimal", "-1.833", left)


@LEDGER.entry("The second half step", boost)
def b6() -> Iterator[Figure]:
    """The stump of B5 is added, again with ν = 0.5."""
    stage = _stages(0.5, 2)[1]
    yield rounds_to("moves of the left and right rows", "-0.917, 0.55", _moves(stage)[2:4])
    yield rounds_to("new predictions, x = 1 to 3", "2.583, 2.583, 2.58", stage.after.scores[:3])
    yield equals(
        "new predictions, x = 4 to 8", "4.05, 6.55, 6.55, 6.55, 6.55", stage.after.scores[3:]
    )
    yield equals(
        "SSE and MSE after two stages", "9.9, 1.2375", [sse(stage.after), sse(stage.after) / 8]
    )


@LEDGER.entry("Two full steps", boost)
def b7() -> Iterator[Figure]:
    """Two stages are fitted with ν = 1."""
    yield rounds_to("MSE after two stages", "0.75", sse(_stages(1, 2)[1].after) / 8)


@LEDGER.entry("Training MSE over 30 stages", boost)
def b8() -> Iterator[Figure]:
    """The eight points are boosted for 30 stages at ν = 1, at ν = 0.3 and at ν = 0.1."""
    full, medium, small = ([sse(s.after) / 8 for s in _stages(rate, 30)] for rate in (1, 0.3, 0.1))
    ahead = [m for m in range(1, 31) if medium[m - 1] < full[m - 1]]
    shown = f"{len(ahead)} stages, from {min(ahead, default=None)}"
    yield claim(
        "when ν = 0.3 has lower MSE than ν = 1",
        "from stage 13 on",
        shown,
        ahead == list(range(13, 31)),
    )
    worst = max(full[19], medium[19])
    yield claim(
        "MSE at stage 20, ν = 1 and ν = 0.3", "below 0.01", f"at most {worst:.4f}", worst < 0.01
    )
    yield claim("MSE at stage 30, ν = 0.1", "above 0.1", f"{small[29]:.4f}", small[29] > 0.1)


@LEDGER.entry("The ν whose first stage leaves MSE 2", theory.rate_for_sse)
def b9() -> Iterator[Figure]:
    """An MSE of 2 over eight points is an SSE of 16. The formula of B3 is solved for ν."""
    rate = theory.rate_for_sse(2 * 8, *_first_stump())
    yield equals("SSE when fitted at that ν", "16", sse(_stages(rate)[0].after))
    yield equals("(1 - ν)²", "0.13", (1 - rate) ** 2)
    yield rounds_to("1 - ν and ν", "0.361, 0.639", [1 - rate, rate])


@LEDGER.entry("The share of a full stage's gain that is kept", theory.kept_share)
def b10() -> Iterator[Figure]:
    """A step of ν removes ν(2 − ν) of the SSE that a full step would. That holds for any tree, on
    the rows that it was fitted to, so it is also tried on 20 stages of the diabetes data.
    """
    yield equals("per cent kept at ν = 0.1", "19", 100 * theory.kept_share(0.1))
    shares = []
    for stage in Example(*load_diabetes(), {"n_estimators": 20, "subsample": 0.5}).stages():
        drop = sse(stage.before.only(stage.bag)) - sse(stage.after.only(stage.bag))
        leaves = [node for node in nodes(stage.tree) if isinstance(node, Leaf)]
        shares.append(drop / fsum(leaf.n_rows * leaf.value**2 for leaf in leaves))
    yield equals("least and most share in the 20 stages", "0.19, 0.19", [min(shares), max(shares)])


@LEDGER.entry("50 stumps on three features, 20 of them on one", theory.additive_components)
def b11() -> Iterator[Figure]:
    """The stumps that split on one feature add up to a staircase in that feature, its component.
    The lesson gives no data, so we simulate 100 rows.
    """
    random = Random(0)
    X = [[random.random() for _ in range(3)] for _ in range(100)]
    model = GradientBoostingRegressor(n_estimators=50, max_depth=1).fit(
        X, [1.4 * a * a + b + c for a, b, c in X]
    )
    constant, components = theory.additive_components(model)
    first = components[0]
    assert isinstance(first, theory.StepFunction)
    jumps, levels = len(first.jumps), len(first.levels)
    sums = [constant + fsum(f(x) for f, x in zip(components, row)) for row in X]
    yield equals(
        "stumps on the first feature",
        "20",
        sum(isinstance(t, Split) and t.rule.feature == 0 for t in model.trees_),
    )
    yield claim(
        "jumps and levels of its staircase",
        "at most 20 and 21",
        f"{jumps} and {levels}",
        levels == jumps + 1 <= 21,
    )
    yield rounds_to(
        "start + components − prediction",
        "0.000000000000",
        max(abs(a - b) for a, b in zip(sums, model.predict(X))),
    )


@LEDGER.entry("Interaction order, on diabetes", theory.interaction_order)
def b12() -> Iterator[Figure]:
    """A tree's interaction order is the most features that one path from its root to a leaf uses.
    Each figure is the highest in 20 trees.
    """
    for depth, leaves, most in (1, None, 1), (3, None, 3), (None, 2, 1), (None, 4, 3):
        model = GradientBoostingRegressor(n_estimators=20, max_depth=depth, max_leaf_nodes=leaves)
        order = theory.interaction_order(model.fit(*load_diabetes()))
        holds = order <= most == theory.interaction_bound(depth, leaves)
        yield claim(
            f"order at depth {depth}" if depth else f"order with {leaves} leaves",
            f"at most {most}",
            str(order),
            holds,
        )
    yield equals("leaves of a stump", "2", len(stump_of(_stages(1)[0])[1]))


@LEDGER.entry("Log loss, for y = 1, 0, 1 at scores -1, 0.5, 2", LogLoss)
def b13() -> Iterator[Figure]:
    """Three rows share a leaf, and p is the probability that a row's score stands for. The lesson
    gives formulas; the rows are ours. Its G is Σ(p − y), and its H is Σp(1 − p).
    """
    leaf, loss, nudge = Sample(y=[1, 0, 1], scores=[-1, 0.5, 2]), LogLoss(), 1e-5
    p = [sigmoid(score) for score in leaf.scores]
    below, above = (loss.losses(leaf.y, [F + d for F in leaf.scores]) for d in (-nudge, nudge))
    slopes = [(low - high) / (2 * nudge) for low, high in zip(below, above)]
    ours = [*loss.negative_gradients(leaf.y, leaf.scores)]
    gap = max(abs(g - (y - q)) + abs(g - slope) for g, y, q, slope in zip(ours, leaf.y, p, slopes))
    yield claim(
        "the rows' pseudo-residuals", "y - p", ", ".join(f"{g:.4f}" for g in ours), gap < 1e-9
    )
    newton = -fsum(q - y for q, y in zip(p, leaf.y)) / fsum(q * (1 - q) for q in p)
    value = loss.leaf_value(leaf, 0.1)
    yield claim("leaf value", f"-G/H = {newton:.6f}", f"{value:.6f}", abs(value - newton) < 1e-12)
