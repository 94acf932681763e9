"""Plots."""

from xml.etree import ElementTree

from reference_sgb import (
    studies,
)
from reference_sgb.explain import plots


def test_plots_are_svg_with_a_description_and_plain_text(tmp_path):
    name, y, p = "<b>$x^$</b>", [0, 0, 1, 1], [0.1, 0.6, 0.4, 0.9]
    drawn = [
        plots.bars({name: 1}),
        plots.dependence([name, None], [1, 2], name),
        plots.dependence([1, 2], [1, 2], name),
        plots.confusion(studies.confusion_matrix([name, "b"], [name, name])),
        plots.curves({name: [3, 1, 2]}),
        plots.lift(studies.lift(y, p), name),
    ]
    unnamed = [
        plots.roc(studies.roc_curve(y, p)),
        plots.calibration(studies.lift(y, p)),
        plots.actual_and_predicted(y, p),
    ]
    for plot in drawn + unnamed:
        plot.save(tmp_path / "plot.svg")
        root = ElementTree.parse(tmp_path / "plot.svg").getroot()
        assert root.get("aria-label")
        assert (name in root.itertext()) == any(plot is other for other in drawn)
