"""Trying every split of a node, to learn what the model's own choice had to beat."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import accumulate
from math import fsum, inf, pi
from operator import itemgetter
from typing import NamedTuple

from .claim import Claim
from .gains import Bounds, Penalties, Sums, best_value, together
from .losses import Loss, Row
from .orderings import Histogram

FREE_LEVELS = 8  # the level charge is for each level beyond these


class Gradients:
    """One tree's view of every training row: w·g, w·h, and how far rounding could move w·g."""

    def __init__(self, claim: Claim, loss: Loss, rows: Sequence[Row]) -> None:
        precision, factor = claim.conventions.precision, claim.conventions.curvature_factor
        self.loss, self.rows = loss, rows
        self.g, self.true_h, self.doubt = array("d"), array("d"), array("d")  # compact, so quick
        for y, F, w in rows:
            g, h, size = loss.derivatives(y, F)
            self.g.append(w * g)
            self.true_h.append(w * h * factor)
            self.doubt.append(w * (precision.terms * size + precision.scores * abs(F) * h))
        if precision.single_gradients:
            self.g, self.true_h = array("f", self.g), array("f", self.true_h)
        # Gradient boosting fits its trees by least squares, as if every h were 1.
        self.h = self.true_h if claim.rules.newton else array("d", claim.data.weights)
        self.whole_h = all(h % 1 == 0 for h in self.h)  # then any program's H is exact

    def sums(self, rows: Sequence[int]) -> Sums:
        """The sums over these rows."""
        if len(rows) > 1:
            at_rows = itemgetter(*rows)
            G, H = fsum(at_rows(self.g)), fsum(at_rows(self.h))
            return Sums(G, H, len(rows), sum(at_rows(self.doubt)))
        for row in rows:
            return Sums(self.g[row], self.h[row], 1, self.doubt[row])
        return Sums(0.0, 0.0, 0, 0.0)

    def doubt_in_value(self, sums: Sums, value: float, l2: float) -> float:
        """How far rounding could move the value G/(H + λ). Under a link, H is in doubt too."""
        in_curvature = 0.0 if self.loss.link == "identity" else sums.doubt
        return (sums.doubt + abs(value) * in_curvature) / (sums.H + l2) if sums.H + l2 else inf


class Candidate(NamedTuple):
    """A split that sends `keys[:size]` left, its gain, and the sums on its two sides."""

    gain: float
    feature: int
    keys: Sequence[float]
    size: int
    left: Sums
    right: Sums

    @property
    def parts(self) -> set[frozenset[float]]:
        """Its two groups of keys. A split and its mirror image have the same."""
        return {frozenset(self.keys[: self.size]), frozenset(self.keys[self.size :])}


class Search:
    """The candidates of one node."""

    def __init__(
        self,
        claim: Claim,
        binned: Sequence[Sequence[float]],
        gradients: Gradients,
        rows: Sequence[int],
        bounds: Bounds,
        is_root: bool,
    ) -> None:
        self.claim, self.binned, self.gradients = claim, binned, gradients
        self.rows, self.bounds, self.sums = rows, bounds, gradients.sums(rows)
        conventions, penalties = claim.conventions, claim.rules.penalties
        own_bounds = Bounds() if conventions.parent_ignores_bounds else bounds
        self.value = best_value(self.sums, penalties, own_bounds)
        if is_root and conventions.root_is_zero:
            self.value = 0.0
        self.worth = conventions.worth(self.sums, self.value, penalties)

    def histogram(self, feature: int) -> Histogram:
        """The sums over the rows with each value, bin or level of a column."""
        values, rows_with = self.binned[feature], defaultdict(list)
        for row in self.rows:
            rows_with[values[row]].append(row)
        return {value: self.gradients.sums(rows) for value, rows in rows_with.items()}

    def sides(self, feature: int) -> Iterator[tuple[Sequence[float], int, Sums, Sums]]:
        """Each way in which the library may part the node on this column."""
        conventions, histogram = self.claim.conventions, self.histogram(feature)
        categorical = self.claim.data.columns[feature].categorical
        orderings = conventions.levels if categorical else conventions.numbers
        for keys, sizes in orderings(feature, histogram):
            from_left = list(accumulate((histogram[key] for key in keys), together))
            from_right = list(accumulate((histogram[key] for key in reversed(keys)), together))
            for size in sizes:
                yield keys, size, from_left[size - 1], from_right[len(keys) - size - 1]

    def best_two(self, feature: int) -> list[Candidate]:
        """Of the column's candidates that are certainly allowed, the two of highest gain."""
        rules, worth = self.claim.rules, self.claim.conventions.worth
        penalties, charge = self.penalties(feature), self.charge(feature)
        min_rows = 1 if self.claim.conventions.estimates_counts else rules.min_rows
        direction, candidates = rules.monotone.get(feature, 0), []
        for keys, size, left, right in self.sides(feature):
            if left.n < min_rows or right.n < min_rows:
                continue
            if rules.min_curvature and (
                left.H - self.doubt_in_curvature(left) < rules.min_curvature
                or right.H - self.doubt_in_curvature(right) < rules.min_curvature
            ):
                continue
            a = best_value(left, penalties, self.bounds)
            b = best_value(right, penalties, self.bounds)
            gain = worth(left, a, penalties) + worth(right, b, penalties) - self.worth - charge
            if direction * (b - a) >= 0 and (gain > 0 or not charge):
                candidates.append((gain, feature, keys, size, left, right))
        best = [Candidate(*found) for found in nlargest(3, candidates, key=itemgetter(0))]
        return best[:1] + [other for other in best[1:] if other.parts != best[0].parts][:1]

    def chosen(
        self, feature: int, left_rows: Sequence[int], right_rows: Sequence[int]
    ) -> Candidate:
        """The model's own split, as a candidate."""
        left, right = self.gradients.sums(left_rows), self.gradients.sums(right_rows)
        penalties, worth = self.penalties(feature), self.claim.conventions.worth
        worths = [worth(s, best_value(s, penalties, self.bounds), penalties) for s in (left, right)]
        gain = worths[0] + worths[1] - self.worth - self.charge(feature)
        return Candidate(gain, feature, (), 0, left, right)

    def penalties(self, feature: int) -> Penalties:
        """The penalties on the children of a split on this column."""
        penalties = self.claim.rules.penalties
        return penalties._replace(l2=penalties.l2 + self.claim.conventions.extra_l2.get(feature, 0))

    def charge(self, feature: int) -> float:
        """What a split pays for grouping many levels: (2/π)σ² for each that is not free."""
        column = self.claim.data.columns[feature]
        if not (self.claim.rules.level_charge and column.categorical and self.sums.H):
            return 0.0
        levels = len({column.values[row] for row in self.rows})
        if levels <= FREE_LEVELS:
            return 0.0
        g, h, mean = self.gradients.g, self.gradients.h, self.sums.G / self.sums.H
        variance = fsum((g[row] - mean * h[row]) ** 2 for row in self.rows) / self.sums.H
        return 2 / pi * (levels - FREE_LEVELS) * variance

    def doubt_in_curvature(self, side: Sums) -> float:
        """How far rounding could move a side's H."""
        if self.gradients.whole_h:
            return 0.0
        inherited = 0.0 if self.gradients.loss.link == "identity" else side.doubt
        return inherited + self.claim.conventions.precision.terms * side.H + 1e-14 * self.sums.H

    def slack(self, candidate: Candidate) -> float:
        """How far rounding, in the gain or in the gradients behind it, could move the gain.

        Moving a side's G by d moves the gain by about 2d·|its value − the node's|. Moving its H
        by d moves the gain by d·|its value² − the node's²|.
        """
        precision, penalties = self.claim.conventions.precision, self.penalties(candidate.feature)
        slack = precision.values * abs(candidate.gain)
        for side in candidate.left, candidate.right:
            value = best_value(side, penalties, self.bounds)
            in_G = side.doubt + 1e-14 * self.sums.doubt / precision.terms  # if found by subtraction
            slack += 2 * in_G * abs(value - self.value)
            slack += in_G**2 / (side.H + penalties.l2 or inf)
            slack += self.doubt_in_curvature(side) * abs(value**2 - self.value**2)
            slack += 2 * precision.terms * abs(side.G * value)
            if value in (self.bounds.low, self.bounds.high):
                slack += 2 * self.bounds.doubt * (abs(side.G) + side.H * abs(value))
        return slack
