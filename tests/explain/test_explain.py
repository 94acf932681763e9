"""Plots."""

from xml.etree import ElementTree

from reference_sgb import (
    GradientBoostingRegressor,
    studies,
)
from reference_sgb.explain import plots


def test_plots_are_svg_with_a_description_and_plain_text(tmp_path):
    name, y, p = "<b>$x^$: #222223", [0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]
    drawn = [
        plots.bars({name: 1}),
        plots.dependence([name, None], [1, 2], name),
        plots.dependence([1, 2], [1, 2], name),
        plots.confusion(studies.confusion_matrix([name, "b"], [name, name])),
        plots.curves({name: [3, 1, 2]}),
        plots.lift(studies.lift(y, p), name),
    ]
    model = GradientBoostingRegressor(n_estimators=2).fit({name: p, "b": y}, y)
    explained = studies.shapley_values(model, {name: p, "b": y})
    drawn += [
        plots.shapley_summary(explained),
        plots.dependence_map(([1, 2], [name]), [[1], [2]], ("a", "b")),
        plots.lorenz({name: studies.lorenz_curve(y, p, exposure=1)}),
        plots.double_lift(studies.double_lift(y, p, p[::-1]), (name, "b")),
        plots.actual_over_expected({"a": studies.actual_over_expected_by(y, p, [name] * 4)}, "x"),
    ]
    unnamed = [
        plots.waterfall(explained),
        plots.roc(studies.roc_curve(y, p)),
        plots.calibration(studies.lift(y, p)),
        plots.actual_and_predicted(y, p),
    ]
    for plot in drawn + unnamed:
        plot.save(tmp_path / "plot.svg")
        root = ElementTree.parse(tmp_path / "plot.svg").getroot()
        assert root.get("aria-label")
        assert (name in root.itertext()) == any(plot is other for other in drawn)


def test_control_characters_are_spelt_out():
    name = "a\x07\ud800"
    for plot in (
        plots.bars({name: 1}, name),
        plots.lines([1, 2], {name: [1, 2]}, name, name),
        plots.dependence_map(([name], [name]), [[1]], (name, name), name),
    ):
        assert r"a\x07\ud800" in ElementTree.fromstring(plot.svg().encode()).itertext()


def test_a_waterfall_runs_from_the_base_to_the_score():
    X = {"a": [0, 0, 1, 1], "b": [0, 1, 0, 1], "c": [0] * 4}
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=1).fit(X, [8, 9, 10, 13])
    [axes] = plots.waterfall(studies.shapley_values(model, X), 3, most=1).figure.axes
    assert [(bar.get_x(), bar.get_width()) for bar in axes.patches] == [(10, 1.75), (11.75, 1.25)]
    names = [label.get_text() for label in axes.get_yticklabels()]
    assert names == ["base", "a = 1", "2 other features", "this row"]
