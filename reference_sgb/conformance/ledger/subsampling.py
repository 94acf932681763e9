"""Tutorial A: row subsampling."""

from collections.abc import Iterator
from fractions import Fraction

from ... import theory
from ...data import six_rows
from ...explain.examples import EXAMPLES
from ...method.boosting import boost
from ...method.loss import SquaredError
from ...method.sample import Sample
from ...method.splits import best_split
from ...method.subsampling import bag_size
from ...theory.unbiasedness import every_bag
from .figures import Figure, Ledger, claim, equals, rounds_to
from .stumps import stump_of

LEDGER = Ledger()
SIX_ROWS = EXAMPLES["six-rows"]


@LEDGER.entry("Six rows, starting from 10", SquaredError)
def a1() -> Iterator[Figure]:
    yield equals("residuals", "2, 0, -2, 4, 1, -1", SIX_ROWS.stages()[0].gradients)


@LEDGER.entry("A stump on the bag of rows 1, 2, 4 and 5", best_split)
def a2() -> Iterator[Figure]:
    threshold, leaves = stump_of(SIX_ROWS.stages()[0])
    yield equals("rows in the bag at q = 4/6", "4", bag_size(6, 4 / 6))
    yield equals("split", "3", threshold)
    yield equals("leaves", "1, 2.5", leaves)


@LEDGER.entry("The update at ν = 0.2 moves every row", boost)
def a3() -> Iterator[Figure]:
    [stage] = SIX_ROWS.stages()
    moves = [new - old for old, new in zip(stage.before.scores, stage.after.scores)]
    yield equals("updates, left and right", "0.2, 0.5", [moves[0], moves[-1]])
    yield equals("rows 1 to 3", "10.2, 10.2, 10.2", stage.after.scores[:3])
    yield equals("rows 4 to 6", "10.5, 10.5, 10.5", stage.after.scores[3:])


@LEDGER.entry("One row, with N = 25 and q = 0.4", theory.inclusion)
def a4() -> Iterator[Figure]:
    size = bag_size(25, 0.4)
    yield equals("bag size", "10", size)
    yield equals("included", "0.4", theory.inclusion(25, size))
    yield equals("omitted", "0.6", theory.omission(25, size))


@LEDGER.entry("Two rows, with N = 25 and m = 10", theory.joint_inclusion)
def a5() -> Iterator[Figure]:
    both, if_independent = theory.joint_inclusion(25, 10), theory.inclusion(25, 10) ** 2
    yield equals("both included", "0.15", both)
    yield claim("against 0.4²", "not equal", f"{both} and {if_independent}", both != if_independent)


@LEDGER.entry("Four stages, with N = 25 and m = 10", theory.always_omitted)
def a6() -> Iterator[Figure]:
    yield equals("always omitted", "0.1296", theory.always_omitted(25, 10, 4))
    yield equals("seen at least once", "0.8704", theory.seen_at_least_once(25, 10, 4))


@LEDGER.entry("80 trees at 2 + 0.01n seconds, with N = 1,000 and q = 0.5", theory.CostModel)
def a7() -> Iterator[Figure]:
    cost, size = theory.CostModel(2, 0.01), bag_size(1000, 0.5)
    full, sampled = cost.of_fit(1000, 80), cost.of_fit(1000, 80, 0.5)
    yield equals("rows", "500", size)
    yield equals("seconds a tree", "12, 7", [cost.of_tree(1000), cost.of_tree(size)])
    yield equals("seconds in all, and saved", "960, 560, 400", [full, sampled, full - sampled])
    yield rounds_to("share saved", "0.4167", cost.share_saved(1000, 0.5))
    yield rounds_to("per cent saved", "41.67", 100 * cost.share_saved(1000, 0.5))


@LEDGER.entry("Repeat fits with RMSE 2.10, 2.20 and 2.30", theory.repeat_variance)
def a8() -> Iterator[Figure]:
    yield equals("mean", "2.20", theory.repeat_mean([2.1, 2.2, 2.3]))
    yield equals("sample variance", "0.01", theory.repeat_variance([2.1, 2.2, 2.3]))


@LEDGER.entry("Repeat fits with RMSE 2.00, 2.20 and 2.40", theory.repeat_variance)
def a9() -> Iterator[Figure]:
    yield equals("mean", "2.20", theory.repeat_mean([2.0, 2.2, 2.4]))
    yield equals("sample variance", "0.04", theory.repeat_variance([2.0, 2.2, 2.4]))


@LEDGER.entry("Omission, with N = 40 and m = 10", theory.always_omitted)
def a10() -> Iterator[Figure]:
    yield equals("at one stage", "0.7500", theory.omission(40, 10))
    yield equals("at all four", "0.31640625", theory.always_omitted(40, 10, 4))
    yield rounds_to("to four places", "0.3164", theory.always_omitted(40, 10, 4))


@LEDGER.entry("Two rows, with N = 30 and m = 9", theory.joint_inclusion)
def a11() -> Iterator[Figure]:
    yield equals("both included", "12/145", theory.joint_inclusion(30, 9))
    yield rounds_to("as a decimal", "0.0828", theory.joint_inclusion(30, 9))


@LEDGER.entry("A leaf with residuals -2, 1 and 3, at ν = 0.1", SquaredError)
def a12() -> Iterator[Figure]:
    value = SquaredError().leaf_value(Sample(y=[-2, 1, 3], scores=[0, 0, 0]), 0.1)
    yield equals("leaf and update", "2/3, 1/15", [value, 0.1 * value])
    yield rounds_to("update as a decimal", "0.0667", 0.1 * value)


@LEDGER.entry("50 trees at 1 + 0.02n seconds, with N = 600 and q = 0.25", theory.CostModel)
def a13() -> Iterator[Figure]:
    cost = theory.CostModel(1, 0.02)
    full, sampled = cost.of_fit(600, 50), cost.of_fit(600, 50, 0.25)
    yield equals("rows", "150", bag_size(600, 0.25))
    yield equals("seconds in all, and saved", "650, 200, 450", [full, sampled, full - sampled])
    yield rounds_to("per cent saved", "69.23", 100 * cost.share_saved(600, 0.25))


@LEDGER.entry("Bags of 5 from 20 gradients with mean 1.5", theory.expected_bag_mean)
def a14() -> Iterator[Figure]:
    squares = [Fraction(k * k) for k in range(20)]
    gradients = [square - sum(squares) / 20 + Fraction(3, 2) for square in squares]
    yield equals("bags", "15504", len(list(every_bag(20, 5))))
    yield equals("mean of their means", "1.5", theory.expected_bag_mean(gradients, 5))


@LEDGER.entry("The mean gradient is unbiased; the tree is not", theory.average_stump)
def a15() -> Iterator[Figure]:
    x, gradients = [row[0] for row in six_rows()[0]], SIX_ROWS.stages()[0].gradients
    bias = theory.expected_bag_mean(gradients, 4) - theory.expected_bag_mean(gradients, 6)
    pairs = zip(theory.average_stump(x, gradients, 4), theory.average_stump(x, gradients, 6))
    gap = max(abs(average - full) for average, full in pairs)
    yield equals("bias of the mean", "0", bias)
    yield claim(
        "average of the 15 stumps", "not the full stump", f"up to {gap:.4f} away", gap > 1e-9
    )
