"""The report's sections on what the model has learnt."""

from collections.abc import Iterator
from functools import cached_property
from itertools import combinations
from typing import Any

from ... import studies
from ...inputs.dataset import Dataset
from ...inputs.features import Feature, feature_names
from ...inputs.holdout import in_random_order
from ...studies.assessment import Assessment
from ...studies.what_if import score_of_class
from .. import plots
from ..canvas import Plot
from ..document import Block, Table
from ..labels import dated, level_text
from ..tree_diagram import features_with_gaps, path_of, tree_diagram
from .classes import class_note, described_classes, for_class
from .page import Section

ROWS_TO_AVERAGE, ROWS_TO_EXPLAIN, CURVES = 1000, 200, 20
MOST_FEATURES, MOST_PAIRED, MOST_LEVELS, MAP_POINTS = 6, 5, 40, 12
FOR_EACH_CLASS = 3  # features, if there are more than two classes


def effect_sections(result: Assessment) -> Iterator[Section]:
    """Importance, one prediction, partial dependence and interactions, from samples of the rows."""
    by_class = [_Effects(result, label) for label in described_classes(result.data)]
    effects = by_class[-1]
    if not effects.leading:
        yield Section("Features", ["No tree made a split that gained anything."])
        return
    yield _merged([each.importance() for each in by_class])
    yield effects.one_row()
    yield _merged([each.dependence() for each in by_class])
    if len(effects.leading) > 1:
        yield effects.interactions()


def _merged(sections: list[Section]) -> Section:
    """One section with every class's plots. Those of one feature come together."""
    in_turn = zip(*(section.figures.items() for section in sections))
    return sections[0]._replace(figures=dict(figure for alike in in_turn for figure in alike))


class _Effects:
    """The saved model, the rows that it is asked about, and the class that is described."""

    def __init__(self, result: Assessment, label: Any) -> None:
        self.model, self.data, self.fitted = result.model, result.data, result.model.fitted_
        self.label, self.for_class = label, for_class(label, self.data)
        self.influence = studies.relative_influence(self.model)
        self.leading = [name for name, share in self.influence.items() if share]
        self.features = dict(zip(feature_names(self.fitted.features), self.fitted.features))
        order = in_random_order(range(len(self.data.y)), seed=0)
        self.many, self.few, self.curves = (
            self.data.only(order[:count]) for count in (ROWS_TO_AVERAGE, ROWS_TO_EXPLAIN, CURVES)
        )
        rate_or_not = "rate" if self.data.exposure else "prediction"
        self.unit = "probability" if self.data.classes else rate_or_not

    @cached_property
    def explained(self) -> studies.ShapleyValues:
        rows = self.few
        return studies.shapley_values(self.model, rows.X, offset=rows.offset, label=self.label)

    def importance(self) -> Section:
        figures = {
            "Relative influence: each feature's share of the gains of all the splits. It favours "
            "features with many values.": plots.bars(self.influence),
            "Shapley values: how far each feature moves each row's score from the average, for "
            f"{self._described(self.few)}.{self.for_class}": plots.shapley_summary(self.explained),
        }
        note = "These describe the model, not causes. Correlated features share the credit."
        return Section("Features", [note, *class_note(self.data)], figures)

    def one_row(self) -> Section:
        rows, explained = self.few, self.explained
        k, _ = score_of_class(self.fitted, self.label)
        scores, tree = explained.scores, self.fitted.trees[0][k]
        row = scores.index(max(scores))
        diagram = tree_diagram(
            tree,
            self.fitted.features,
            rate=self.fitted.rate,
            lit=path_of(tree, rows.columns, row),
            gaps=features_with_gaps(self.data.columns),
        )
        measure = "score" if self.data.n_outputs > 1 else self.unit
        note = (
            f"Row {rows.rows[row] + 1:,} of the data has the highest {measure} of "
            f"{self._described(rows)}. Here is its path down the first tree."
        )
        blocks: list[Block] = [note, *self._class_note(), diagram]
        caption = "Its Shapley values, from all the trees."
        return Section("One prediction", blocks, {caption: plots.waterfall(explained, row)})

    def dependence(self) -> Section:
        note = (
            f"The average {self.unit} when every row is given the same value of one feature, over "
            f"{self._described(self.many)}. Each plot has its own scale."
        )
        note += " Each row keeps its own offset." * self.fitted.uses_offset
        figures: dict[str, Plot] = {}
        for name in self.leading[: MOST_FEATURES if self.data.n_outputs == 1 else FOR_EACH_CLASS]:
            figures |= self._one_feature(name)
        return Section("Partial dependence", [note, *class_note(self.data)], figures)

    def interactions(self) -> Section:
        rows, paired = self.few, self.leading[:MOST_PAIRED]
        strengths = {
            pair: studies.interaction_strength(
                self.model, rows.X, *pair, sample_weight=_sizes(rows), label=self.label
            )
            for pair in combinations(paired, 2)
        }
        ranked = sorted(filter(strengths.get, strengths), key=lambda pair: -strengths[pair])
        if not ranked:
            note = f"The effects of the {len(paired)} leading features on the score simply add up."
            return Section("Interactions", [note, *self._class_note()])
        note = (
            f"Friedman's H for the strongest pairs among the {len(paired)} leading features, over "
            f"{self._described(rows)}. It is 0 if their effects on the score simply add up. It is "
            "a ratio, so two weak features can have a large H."
        )
        lines = [[*pair, f"{strengths[pair]:.2f}"] for pair in ranked[:5]]
        blocks: list[Block] = [note, *self._class_note(), Table(["feature", "with", "H"], lines)]
        figures = self._two_features(ranked[0]) | self._one_feature(ranked[0][0], with_curves=True)
        return Section("Interactions", blocks, figures)

    def _one_feature(self, name: str, with_curves: bool = False) -> dict[str, Plot]:
        grid, cut = self._grid(name, MOST_LEVELS if self.features[name].levels else None)
        average, curves, caption = self._averages(self.many, name, grid), [], f"On {name}.{cut}"
        if with_curves:
            rows = self.curves
            curves = studies.individual_curves(
                self.model, rows.X, name, grid, self.label, offset=rows.offset
            )
            caption = f"The individual curves on {name}, for {self._described(rows)}.{cut}"
        elif self._has_gaps(name):
            [if_missing] = self._averages(self.many, name, [None])
            caption += f" If it is missing, the average is {level_text(if_missing)}."
        shown, caption = _dated(grid, self.features[name]), caption + self.for_class
        return {caption: plots.dependence(shown, average, name, self.unit, curves=curves)}

    def _two_features(self, pair: tuple[str, str]) -> dict[str, Plot]:
        grids, cuts = zip(*(self._grid(name, MAP_POINTS) for name in pair))
        averages = self._averages(self.few, pair, grids)
        shown = [_dated(grid, self.features[name]) for name, grid in zip(pair, grids)]
        caption = f"Partial dependence on {pair[0]} and {pair[1]}.{''.join(cuts)}"
        return {caption: plots.dependence_map(shown, averages, pair, f"average {self.unit}")}

    def _grid(self, name: str, points: int | None) -> tuple[list[Any], str]:
        """Values to try, and a sentence that owns up to any levels that are left out."""
        grid = studies.feature_grid(self.model, self.data.X, name, points)
        levels = self.features[name].levels or ()
        cut = f" These are the {len(grid)} commonest of the {len(levels):,} levels of {name}."
        return grid, cut if len(grid) < len(levels) else ""

    def _averages(self, rows: Dataset, feature: Any, grid: Any) -> Any:
        return studies.partial_dependence(
            self.model, rows.X, feature, grid, _sizes(rows), self.label, offset=rows.offset
        )

    def _has_gaps(self, name: str) -> bool:
        return bool(features_with_gaps([self.data.columns[list(self.features).index(name)]]))

    def _described(self, rows: Dataset) -> str:
        count = len(rows.y)
        return f"all {count:,} rows" if count == len(self.data.y) else f"{count:,} random rows"

    def _class_note(self) -> list[str]:
        return [f"The class is {self.label}."] if self.data.classes else []


def _sizes(rows: Dataset) -> list[float]:
    """What each row counts for in an average: its weight times its exposure."""
    ones = [1.0] * len(rows.y)
    return [weight * size for weight, size in zip(rows.weights or ones, rows.exposure or ones)]


def _dated(grid: list[Any], feature: Feature) -> list[Any]:
    return [dated(value, feature) for value in grid]
