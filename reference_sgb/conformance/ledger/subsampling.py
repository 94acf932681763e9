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
    """Every row's prediction starts at 10. That is given, and is not the mean of y."""
    yield equals("residuals of rows 1 to 6", "2, 0, -2, 4, 1, -1", SIX_ROWS.stages()[0].gradients)


@LEDGER.entry("A stump on the bag of rows 1, 2, 4 and 5", best_split)
def a2() -> Iterator[Figure]:
    """One split is fitted to the residuals of A1, using only the rows in the bag."""
    threshold, leaves = stump_of(SIX_ROWS.stages()[0])
    yield equals("rows in the bag at q = 4/6", "4", bag_size(6, 4 / 6))
    yield equals("threshold of the split", "3", threshold)
    yield equals("left and right leaf values", "1, 2.5", leaves)


@LEDGER.entry("The update at ν = 0.2 moves every row", boost)
def a3() -> Iterator[Figure]:
    """Each row moves by ν times its leaf's value in A2. Rows 3 and 6 were out of the bag."""
    [stage] = SIX_ROWS.stages()
    moves = [new - old for old, new in zip(stage.before.scores, stage.after.scores)]
    yield equals("moves of the left and right rows", "0.2, 0.5", [moves[0], moves[-1]])
    yield equals("new predictions, rows 1 to 3", "10.2, 10.2, 10.2", stage.after.scores[:3])
    yield equals("new predictions, rows 4 to 6", "10.5, 10.5, 10.5", stage.after.scores[3:])


@LEDGER.entry("One row, with N = 25 and q = 0.4", theory.inclusion)
def a4() -> Iterator[Figure]:
    """A bag holds 40% of 25 rows. What are the chances for a given row?"""
    size = bag_size(25, 0.4)
    yield equals("rows in the bag", "10", size)
    yield equals("chance that it is in the bag", "0.4", theory.inclusion(25, size))
    yield equals("chance that it is left out", "0.6", theory.omission(25, size))


@LEDGER.entry("Two rows, with N = 25 and n = 10", theory.joint_inclusion)
def a5() -> Iterator[Figure]:
    """The bag is that of A4. Its size is fixed, so the rows are not independent."""
    both, if_independent = theory.joint_inclusion(25, 10), theory.inclusion(25, 10) ** 2
    yield equals("chance that both are in the bag", "0.15", both)
    yield claim(
        "that chance, against 0.4²",
        "not equal",
        f"{both} and {if_independent}",
        both != if_independent,
    )


@LEDGER.entry("Four stages, with N = 25 and n = 10", theory.always_omitted)
def a6() -> Iterator[Figure]:
    """Each of four stages draws a fresh bag, as in A4."""
    yield equals("chance that a row is in no bag", "0.1296", theory.always_omitted(25, 10, 4))
    yield equals(
        "chance that it is in at least one", "0.8704", theory.seen_at_least_once(25, 10, 4)
    )


@LEDGER.entry("80 trees at 2 + 0.01n seconds, with N = 1,000 and q = 0.5", theory.CostModel)
def a7() -> Iterator[Figure]:
    """A tree takes 2 + 0.01n seconds on n rows. Compare 80 trees on all 1,000 rows with 80 trees on
    bags of half of them.
    """
    cost, size = theory.CostModel(2, 0.01), bag_size(1000, 0.5)
    full, sampled = cost.of_fit(1000, 80), cost.of_fit(1000, 80, 0.5)
    yield equals("rows in the bag", "500", size)
    yield equals("seconds a tree: all rows, bag", "12, 7", [cost.of_tree(1000), cost.of_tree(size)])
    yield equals(
        "seconds a fit: all rows, bags, saved", "960, 560, 400", [full, sampled, full - sampled]
    )
    yield rounds_to("share of the time saved", "0.4167", cost.share_saved(1000, 0.5))
    yield rounds_to("per cent of the time saved", "41.67", 100 * cost.share_saved(1000, 0.5))


@LEDGER.entry("Repeat fits with RMSE 2.10, 2.20 and 2.30", theory.repeat_variance)
def a8() -> Iterator[Figure]:
    """One model is fitted with three seeds. The sample variance divides by 3 − 1."""
    yield equals("mean RMSE", "2.20", theory.repeat_mean([2.1, 2.2, 2.3]))
    yield equals("sample variance of the RMSE", "0.01", theory.repeat_variance([2.1, 2.2, 2.3]))


@LEDGER.entry("Repeat fits with RMSE 2.00, 2.20 and 2.40", theory.repeat_variance)
def a9() -> Iterator[Figure]:
    """As in A8, with the same mean and a wider spread."""
    yield equals("mean RMSE", "2.20", theory.repeat_mean([2.0, 2.2, 2.4]))
    yield equals("sample variance of the RMSE", "0.04", theory.repeat_variance([2.0, 2.2, 2.4]))


@LEDGER.entry("Omission, with N = 40 and n = 10", theory.always_omitted)
def a10() -> Iterator[Figure]:
    """Each of four stages draws a fresh bag of 10 from 40 rows."""
    yield equals("chance that a row misses one bag", "0.7500", theory.omission(40, 10))
    yield equals("chance that it misses all four", "0.31640625", theory.always_omitted(40, 10, 4))
    yield rounds_to(
        "chance of all four, to four places", "0.3164", theory.always_omitted(40, 10, 4)
    )


@LEDGER.entry("Two rows, with N = 30 and n = 9", theory.joint_inclusion)
def a11() -> Iterator[Figure]:
    """One bag of 9 is drawn from 30 rows."""
    yield equals("chance that both are in the bag", "12/145", theory.joint_inclusion(30, 9))
    yield rounds_to("chance of both, as a decimal", "0.0828", theory.joint_inclusion(30, 9))


@LEDGER.entry("A leaf with residuals -2, 1 and 3, at ν = 0.1", SquaredError)
def a12() -> Iterator[Figure]:
    """Under squared error a leaf's value is its mean residual, and its rows move ν times that."""
    value = SquaredError().leaf_value(Sample(y=[-2, 1, 3], scores=[0, 0, 0]), 0.1)
    yield equals("leaf value, and the rows' move", "2/3, 1/15", [value, 0.1 * value])
    yield rounds_to("the rows' move, as a decimal", "0.0667", 0.1 * value)


@LEDGER.entry("50 trees at 1 + 0.02n seconds, with N = 600 and q = 0.25", theory.CostModel)
def a13() -> Iterator[Figure]:
    """A tree takes 1 + 0.02n seconds on n rows. Compare 50 trees on all 600 rows with 50 trees on
    bags of a quarter of them.
    """
    cost = theory.CostModel(1, 0.02)
    full, sampled = cost.of_fit(600, 50), cost.of_fit(600, 50, 0.25)
    yield equals("rows in the bag", "150", bag_size(600, 0.25))
    yield equals(
        "seconds a fit: all rows, bags, saved", "650, 200, 450", [full, sampled, full - sampled]
    )
    yield rounds_to("per cent of the time saved", "69.23", 100 * cost.share_saved(600, 0.25))


@LEDGER.entry("Bags of 5 from 20 gradients with mean 1.5", theory.expected_bag_mean)
def a14() -> Iterator[Figure]:
    """List every possible bag, take the mean gradient of each, and average those means. Any 20
    gradients would do; ours are 0², 1², …, 19², shifted to have that mean.
    """
    squares = [Fraction(k * k) for k in range(20)]
    gradients = [square - sum(squares) / 20 + Fraction(3, 2) for square in squares]
    yield equals("number of possible bags", "15504", len(list(every_bag(20, 5))))
    yield equals("average of the bags' means", "1.5", theory.expected_bag_mean(gradients, 5))


@LEDGER.entry("The mean gradient is unbiased; the tree is not", theory.average_stump)
def a15() -> Iterator[Figure]:
    """Return to the six rows of A1, and list all 15 bags of four. Average what the bags give, and
    compare that with what all six rows give.
    """
    x, gradients = [row[0] for row in six_rows()[0]], SIX_ROWS.stages()[0].gradients
    bias = theory.expected_bag_mean(gradients, 4) - theory.expected_bag_mean(gradients, 6)
    pairs = zip(theory.average_stump(x, gradients, 4), theory.average_stump(x, gradients, 6))
    gap = max(abs(average - full) for average, full in pairs)
    yield equals("average mean gradient, less all rows'", "0", bias)
    yield claim(
        "average of the 15 stumps", "not the full stump", f"up to {gap:.4f} away", gap > 1e-9
    )
