"""The shortlist: the one candidate that must win or, in a close race, all those that could."""

from dataclasses import replace
from math import inf

from ..method.candidates import (
    all_candidates,
    candidates_with_missing,
    level_rule,
    threshold_candidates,
)
from ..method.growth import TreeSettings
from ..method.many_levels import LevelCharge
from ..method.monotone import Monotone
from ..method.newton import Penalties
from ..method.node import Node, Totals
from ..method.sample import take
from ..method.splits import Candidate, lowest_tied_gain
from ..method.subsampling import ColumnSampling
from ..method.tree import MISSING, Columns, Rule
from .bands import Bands
from .histograms import Histogram, Histograms
from .levels import leading_candidates
from .rounding import GainBounds, errors_in
from .scan import Find, Fit, Route, Scan

KNOWN = Penalties, Monotone, LevelCharge, ColumnSampling
SHARES = 0.99, 0.5, 0.1, 0.0  # the floor of each scan in turn, as a share of the highest score

Race = list[tuple[float, float, Find]]  # each with its lowest and highest gain


class Shortlist:
    """Lists the few candidates of a node that could win. It is made once for a fit.

    Give it to `TreeSettings` as `candidates`, and the trees are those of the plain search. It falls
    back on that search if the settings have a refinement that it does not know.

    Examples:
        >>> from reference_sgb.method.growth import root_node
        >>> from reference_sgb.method.tree import Column
        >>> columns = [Column([1, 2, 3, 4]), Column([5, 7, 6, 8])]
        >>> root = root_node(range(4), columns, [-2, -2, 1, 3], None)
        >>> len(all_candidates(root))
        6
        >>> [candidate.rule for candidate in Shortlist(columns, TreeSettings())(root)]
        [x0 ≤ 2.5]
    """

    def __init__(self, columns: Columns, settings: TreeSettings) -> None:
        self.settings = settings
        kinds = {type(refinement): refinement for refinement in settings.refinements}
        penalties, monotone = kinds.get(Penalties), kinds.get(Monotone)
        self.penalties = penalties if isinstance(penalties, Penalties) else None
        self.understood = [*map(type, settings.refinements)] == [k for k in KNOWN if k in kinds]
        directions = [0] * len(columns)
        if isinstance(monotone, Monotone):
            directions = monotone.directions
            ordered = not any(d and column.categorical for d, column in zip(directions, columns))
            self.understood &= ordered and monotone.penalties == penalties
        routes = [Route(feature, direction) for feature, direction in enumerate(directions)]
        histograms, ones = (
            Histograms(Bands(columns), settings.max_depth),
            [1.0] * len(columns[0].values),
        )
        self.fit = Fit(histograms, routes, settings.min_leaf, LevelCharge in kinds, ones)
        self.convex = True

    def __repr__(self) -> str:
        return f"<Shortlist over {self.fit.histograms.bands}>"

    def __call__(self, node: Node) -> list[Candidate]:
        """The candidates that could win, in the plain order."""
        if not self.understood or node.is_pure():
            return all_candidates(node)
        histograms = self.fit.histograms
        histogram = histograms.of(node)
        if node.depth == 0:
            self.convex = histograms.unweighted or min(node.curvatures) > 0
        if histogram and node.totals.curvature > 1000 * histogram.errors.curvature:
            errors = histogram.errors
        else:
            histogram, errors = None, errors_in(take(node.gradients, node.rows), node.totals)
        if not self.convex:
            return all_candidates(node)
        if not errors.are_safe():
            return self._plain(node, set(node.features))

        bounds = GainBounds(node, errors, self.penalties, histograms.unweighted)
        race, needed = self._race(bounds, histogram)
        features = {find.route.feature for _, _, find in race}
        constrained = {j for j in node.features if self.penalties and self.fit.routes[j].direction}
        if constrained and needed <= bounds.blur * bounds.blur:
            # A scan skips splits that go against a constraint. With penalties such a split gains
            # nothing, but rounding may lend it a speck, and here a speck could win.
            return self._plain(node, features | constrained)
        if not race:
            return []
        race.sort(key=lambda entry: place_in_list(entry[2], node))
        (low, _, first), rivals = race[0], [high for _, high, _ in race[1:]]
        if low > -inf and low >= lowest_tied_gain(max(rivals, default=0.0)):
            return [Candidate(rule_of(first, node), *sides_of(first, node))]
        return self._plain(node, features)

    def _race(self, bounds: GainBounds, histogram: Histogram | None) -> tuple[Race, float]:
        """The candidates that could win or tie, and the lowest gain that could.

        A scan guesses its floor. If the guess proves too high, scan again with a lower one.
        """
        needed = lowest_tied_gain(bounds.penalties.min_gain)
        floor = bounds.lowest_score(needed)
        for share in SHARES:
            race, scan = [], Scan(self.fit, bounds, histogram, floor, share)
            for find in scan.run():
                if find.score < floor:
                    break
                direction = find.route.direction if find.high != MISSING else 0
                low, high = bounds.of(*sides_of(find, bounds.node), direction, find.route.charge)
                race.append((low, high, find))
                if low > needed:
                    needed = max(needed, bounds.lowest_tie(low))
                    floor = max(floor, bounds.lowest_score(needed))
            if scan.floor <= floor:
                break
        return [entry for entry in race if entry[1] >= needed], needed

    def _plain(self, node: Node, features: set[int]) -> list[Candidate]:
        """The plain search's own candidates, for these features."""
        candidates = []
        for feature in filter(features.__contains__, node.features):
            if node.columns[feature].categorical:
                candidates += leading_candidates(node, feature, self.settings)
            else:
                candidates += all_candidates(replace(node, features=[feature]))
        return candidates


def place_in_list(find: Find, node: Node) -> tuple[int, float, bool]:
    """Puts finds in the plain order: by feature, by threshold, and missing left first."""
    route = find.route
    return node.features.index(route.feature), find.n_rows - route.n_missing, not route.n_missing


def sides_of(find: Find, node: Node) -> tuple[Totals, Totals]:
    """The totals of the two sides, to within rounding."""
    gradient, curvature, n_rows = node.totals
    left = Totals(find.gradient, find.curvature, int(find.n_rows))
    return left, Totals(gradient - left.gradient, curvature - left.curvature, n_rows - left.n_rows)


def rule_of(find: Find, node: Node) -> Rule:
    """The plain candidate's rule, from the plain search of the bins on either side of the split."""
    feature, _, missing_left, _, levels, _ = find.route
    if levels:
        size = levels.index(find.high)
        return level_rule(feature, list(levels[:size]), list(levels[size:]))
    column, low = node.columns[feature], find.low
    if low is None:
        low = max(value for value in take(column.values, node.rows) if value < find.high)
    bins = dict.fromkeys([low, find.high], node.totals)
    if missing_left is None:
        return threshold_candidates(feature, bins, column.binned)[0].rule
    candidates = candidates_with_missing(feature, bins | {MISSING: node.totals}, column.binned)
    return next(rule for rule, _, _ in candidates if rule.missing_left is missing_left)
