"""LightGBM's bins, and the candidates that it tries in them."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from math import fsum, inf, nextafter
from typing import Any

from ....method.tree import ANY_NUMBER, MISSING
from ....model_files.lightgbm_text import ZERO
from ..bins import Bins
from ..claim import Data
from ..orderings import Histogram, Ordering, one_against_the_rest
from ..verdict import cannot_judge

Counts = Sequence[tuple[float, int]]  # ascending values, each with its number of rows


def lightgbm_bins(values: Sequence[float], max_bin: int, min_rows: int) -> Bins:
    """Gaps and zero have a bin each. The two signs share the others, by their numbers of rows."""
    counts = sorted(Counter(value for value in values if value != MISSING).items())
    negative = [(value, n) for value, n in counts if value < -ZERO]
    positive = [(value, n) for value, n in counts if value > ZERO]
    budget, edges = max_bin - (MISSING in values) - 1, []
    if negative:
        share = _rows(negative) / (_rows(negative) + _rows(positive))
        edges = [*_edges(negative, max(1, int(budget * share)), min_rows), nextafter(-ZERO, -inf)]
    if positive and budget > len(edges):
        edges += [ZERO, *_edges(positive, budget - len(edges), min_rows)]
    return Bins(edges)


def _rows(counts: Counts) -> int:
    return sum(n for _, n in counts)


def _edges(counts: Counts, budget: int, min_rows: int) -> list[float]:
    """The edges among the values of one sign."""
    if len(counts) <= budget:
        ends = _ends_of_full_bins(counts, min_rows)
    else:
        ends = _ends_of_even_bins(counts, max(1, min(budget, _rows(counts) // min_rows)))
    return [nextafter((counts[i][0] + counts[i + 1][0]) / 2, inf) for i in ends]


def _ends_of_full_bins(counts: Counts, min_rows: int) -> list[int]:
    """Close each bin as soon as it has enough rows."""
    ends, held = [], 0
    for i, (_, n) in enumerate(counts[:-1]):
        held += n
        if held >= min_rows:
            ends.append(i)
            held = 0
    return ends


def _ends_of_even_bins(counts: Counts, budget: int) -> list[int]:
    """A value with a bin's worth of rows is heavy, and closes one. The others share the rest."""
    fair = _rows(counts) / budget
    heavy = [n >= fair for _, n in counts]
    light_rows, light_bins = sum(n for _, n in counts if n < fair), budget - sum(heavy)
    aim = light_rows / light_bins if light_bins else inf
    ends: list[int] = []
    held = 0
    for i, (_, n) in enumerate(counts[:-1]):
        held += n
        light_rows -= 0 if heavy[i] else n
        if heavy[i] or held >= aim or (heavy[i + 1] and held >= max(1, aim / 2)):
            ends.append(i)
            held = 0
            if not heavy[i]:
                light_bins -= 1
                aim = light_rows / light_bins if light_bins else inf
    return ends[: budget - 1]


def estimated_rows(histogram: Histogram) -> dict[float, int]:
    """LightGBM keeps no counts in its histograms. It takes each bin's share of the curvature."""
    n, H = sum(sums.n for sums in histogram.values()), fsum(sums.H for sums in histogram.values())
    per_unit = n / (H + 2e-15)  # that speck of its own makes an exact half round down
    return {key: int(sums.H * per_unit + 0.5) for key, sums in histogram.items()}


class LightGBMSearch:
    """The orderings of each column, with `min_data_in_leaf` applied to estimated counts."""

    def __init__(self, data: Data, bins: Mapping[int, Bins], settings: Mapping[str, Any]) -> None:
        self.settings, self.bins = settings, bins
        self.has_gaps = [MISSING in column.values for column in data.columns]
        self.lowest_is_implied = {
            j: _lowest_bin_is_implied(data.columns[j].values, bins[j]) for j in bins
        }
        self.dropped = {
            j
            for j in bins
            if settings["feature_pre_filter"]
            and not _can_be_parted(bins[j].of(data.columns[j].values), settings["min_data_in_leaf"])
        }
        self.binned_levels = {
            j: _binned_levels(column.values, settings)
            for j, column in enumerate(data.columns)
            if column.categorical
        }

    def is_one_hot(self, feature: int) -> bool:
        """Whether the column's levels are tried one against the rest."""
        return bool(len(self.binned_levels[feature]) + 1 <= self.settings["max_cat_to_onehot"])

    def numbers(self, feature: int, histogram: Histogram) -> Iterator[Ordering]:
        """From the top down, with gaps on the left; then, if the column has gaps, upwards."""
        if feature in self.dropped:
            return
        rows, n = estimated_rows(histogram), sum(sums.n for sums in histogram.values())
        present, gaps = sorted(histogram.keys() - {MISSING}), [MISSING] * (MISSING in histogram)
        lowest = [*self.bins[feature].edges, ANY_NUMBER][0]

        def enough(left: int) -> bool:
            return bool(min(left, n - left) >= self.settings["min_data_in_leaf"])

        keys = gaps + present
        to_the_right = list(accumulate(rows[key] for key in reversed(keys)))[::-1]
        sizes = [k for k in range(1, len(keys)) if keys[k] != lowest and enough(to_the_right[k])]
        yield Ordering(keys, sizes)
        if self.has_gaps[feature]:
            keys = present + gaps
            # The commonest bin is not stored. If it is the lowest, it is what the others leave.
            unseen = n - sum(rows.values()) if self.lowest_is_implied[feature] else 0
            to_the_left = list(accumulate((rows[key] for key in keys), initial=unseen))
            found = range(1, len(keys))
            yield Ordering(
                keys, [k for k in found if enough(to_the_left[k]) and (gaps or k not in sizes)]
            )

    def levels(self, feature: int, histogram: Histogram) -> Iterator[Ordering]:
        """Levels with enough rows are sorted, and runs are taken from each end."""
        rows, n = estimated_rows(histogram), sum(sums.n for sums in histogram.values())
        least, smoothing = self.settings["min_data_in_leaf"], self.settings["cat_smooth"]
        binned = [level for level in self.binned_levels[feature] if level in histogram]
        if self.is_one_hot(feature):
            allowed = [level for level in binned if min(rows[level], n - rows[level]) >= least]
            yield from one_against_the_rest(histogram, allowed)
            return
        if not smoothing and len(binned) < len(self.binned_levels[feature]):
            raise cannot_judge("cat_smooth=0, as LightGBM then sorts a node's absent levels by 0/0")
        kept = [level for level in binned if rows[level] >= smoothing]
        kept.sort(key=lambda level: -histogram[level].G / (histogram[level].H + smoothing))
        others = list(histogram.keys() - kept)
        longest = min(self.settings["max_cat_threshold"], (len(kept) + 1) // 2, len(histogram) - 1)
        group = self.settings["min_data_per_group"]
        for run in kept, kept[::-1]:
            sizes, left, last_scored = [], 0, 0
            for size, level in enumerate(run[:longest], start=1):
                left += rows[level]
                if left >= least and n - left >= max(least, group) and left - last_scored >= group:
                    sizes.append(size)
                    last_scored = left
            yield Ordering(run + others, sizes)


def _can_be_parted(binned: Sequence[float], min_rows: int) -> bool:
    """Whether some edge leaves enough true rows on each side. If not, the column is dropped."""
    to_the_left = accumulate(n for _, n in sorted(Counter(binned).items()))
    return any(min_rows <= n <= len(binned) - min_rows for n in to_the_left)


def _lowest_bin_is_implied(values: Sequence[float], bins: Bins) -> bool:
    """Zero's bin counts as the commonest, unless another holds 70% of the rows."""
    commonest, rows = Counter(bins.of(values)).most_common(1)[0]
    if rows >= 0.7 * len(values):
        return commonest == [*bins.edges, ANY_NUMBER][0]
    return bisect_left(bins.edges, 0.0) == 0


def _binned_levels(values: Sequence[float], settings: Mapping[str, Any]) -> list[float]:
    """The levels that get a bin, commonest first. The others stay with the gaps, on the right."""
    counts = Counter(sorted(value for value in values if value != MISSING))
    levels: list[float] = []
    covered, nearly_all = 0, round(0.99 * counts.total())
    most = min(settings["max_bin"], len(counts) + (MISSING in values)) - 1
    for level, n in counts.most_common():
        too_rare = n < settings["min_data_in_bin"] and len(levels) >= 2
        if too_rare or (covered >= nearly_all and len(levels) >= most):
            break
        levels.append(level)
        covered += n
    return levels
