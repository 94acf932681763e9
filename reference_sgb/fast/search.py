"""The shortlist: the one candidate that must win or, in a close race, all those that could."""

from itertools import groupby
from math import inf

from ..method.candidates import all_candidates
from ..method.growth import TreeSettings
from ..method.many_levels import LevelCharge
from ..method.monotone import Monotone
from ..method.newton import Penalties
from ..method.node import Node
from ..method.splits import Candidate, lowest_tied_gain
from ..method.subsampling import ColumnSampling
from ..method.tree import MISSING, Columns
from .clipping import clipping_for
from .features import Features
from .handover import Entry, level_rivals, numeric_rivals, place_in_list, plain_candidates, winner
from .ideal import MOST_ROWS, ideal_candidates
from .rounding import GainBounds
from .scan import Scan
from .summaries import Summary

KNOWN = Penalties, Monotone, LevelCharge, ColumnSampling
SHARES = 0.999, 0.5, 0.1, 0.0  # the floor of each scan in turn, as a share of the highest score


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
        self.constrained = any(directions)
        self.unrefined = not (self.penalties or self.constrained)
        self.features = Features(columns, settings, directions, charged=LevelCharge in kinds)

    def __repr__(self) -> str:
        return f"<Shortlist of {len(self.features.routes)} features>"

    def __call__(self, node: Node) -> list[Candidate]:
        """The candidates that could win, in the plain order."""
        if not self.understood:
            return all_candidates(node)
        tiny = len(node.rows) <= MOST_ROWS
        if tiny and self.unrefined and (candidates := ideal_candidates(node, self.settings)):
            return candidates
        if node.is_pure():
            return []
        summary = self.features.summaries.of(node)
        if not summary.errors.are_safe():
            return plain_candidates(node, node.features, self.settings)
        bounds = GainBounds(node, summary.errors, self.penalties)
        race = self._race(bounds, summary)
        if len(race) > 1:
            race.sort(key=lambda entry: place_in_list(entry, node))
            if not race[0].lowest >= lowest_tied_gain(max([rival.highest for rival in race[1:]])):
                return self._close_race(race, node)
        if race and race[0].lowest > -inf:
            return [winner(race[0], node)]
        return self._close_race(race, node)

    def _close_race(self, race: list[Entry], node: Node) -> list[Candidate]:
        """The bounds leave a doubt, so `best_split` is given the plain search's own totals."""
        candidates = []
        for feature, entries in groupby(race, key=lambda entry: entry.route.feature):
            if node.columns[feature].categorical:
                candidates += level_rivals(node, feature, self.settings)
            else:
                candidates += numeric_rivals(list(entries), node)
        return candidates

    def _race(self, bounds: GainBounds, summary: Summary) -> list[Entry]:
        """The candidates that could win or tie.

        A scan guesses its floor. If the guess proves too high, scan again with a lower one.
        """
        needed, clipping = 0.0, clipping_for(bounds)  # the lowest gain that could still win
        floor = bounds.lowest_score(bounds.least_gain)
        for share in SHARES:
            race, scan = [], Scan(bounds, clipping, self.settings.min_leaf, floor, share)
            if self._specks_matter(bounds, needed) and share < SHARES[0]:
                scan.wrong_way = inf
            previous = None
            for score, route, low, high, position in self.features.finds(scan, summary):
                if score < floor:
                    break
                terms = position, route.direction if high != MISSING else 0, route.charge
                if terms != previous:  # in a small node, many features make the same split
                    left, right = scan.sides(position)
                    lowest, highest = bounds.of(left, right, *terms[1:])
                    if lowest > needed and (tie := bounds.lowest_tie(lowest)) > needed:
                        needed, floor = tie, max(floor, bounds.lowest_score(tie))
                race.append(Entry(lowest, highest, route, low, high, left, right))
                previous = terms
            missed_specks = scan.wrong_way < inf and self._specks_matter(bounds, needed)
            if scan.floor <= floor and not missed_specks:
                break
        return [entry for entry in race if entry.highest >= needed]

    def _specks_matter(self, bounds: GainBounds, needed: float) -> bool:
        """Whether a scan must not skip the splits whose means go against a constraint.

        With penalties, such a split can be allowed if both sides are clipped to one value. It gains
        nothing, but rounding may lend it a speck, and that wins if nothing else gains more.
        """
        small = max(needed, bounds.least_gain) <= bounds.blur * bounds.blur
        return small and bool(self.penalties and self.constrained)
