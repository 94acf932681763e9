"""Drawing rows and columns."""

from collections import Counter
from random import Random
from types import SimpleNamespace

import pytest
from pytest import approx

from reference_sgb import GradientBoostingRegressor
from reference_sgb.method.subsampling import draw_bag, draw_bags


def test_a_full_bag_takes_no_more_rows_even_on_a_draw_of_zero():
    assert draw_bag(4, 2, SimpleNamespace(random=lambda: 0.0)) == (0, 1)


def test_no_random_numbers_are_used_without_subsampling():
    random = Random(0)
    next(draw_bags(5, 1, random))
    assert random.getstate() == Random(0).getstate()


def stages_of(**settings):
    r, records = Random(0), []
    X = [[r.random() for _ in range(10)] for _ in range(12)]
    model = GradientBoostingRegressor(**{"n_estimators": 30, "max_depth": 2} | settings)
    model.fit(X, [r.random() for _ in X], on_stage=records.append)
    return [record.stages[0] for record in records]


@pytest.mark.parametrize(
    ("settings", "per_tree", "per_node"),
    [
        ({"colsample_bytree": 0.39}, 3, 3),
        ({"colsample_bytree": 0.01}, 1, 1),
        ({"max_features": 1}, 10, 1),
        ({"max_features": 1.0}, 10, 10),
        ({"max_features": "sqrt"}, 10, 3),
        ({"colsample_bytree": 0.7, "max_features": "log2"}, 7, 2),
        ({"colsample_bytree": 0.4, "max_features": 0.5}, 4, 2),
    ],
)
def test_each_split_is_among_its_nodes_columns_and_those_among_its_trees(
    settings, per_tree, per_node
):
    for stage in stages_of(**settings):
        assert {len(set(node.features)) for node in stage.nodes} == {per_node}
        assert len({j for node in stage.nodes for j in node.features}) <= per_tree
        assert all(node.rule.feature in node.features for node in stage.nodes if node.rule)


def test_every_column_is_on_offer_equally_often_and_nodes_draw_apart():
    stages = stages_of(n_estimators=600, colsample_bytree=0.5, max_features=2, max_depth=1)
    offers = Counter(j for stage in stages for j in stage.nodes[0].features)
    assert [offers[j] / 600 for j in range(10)] == approx([1 / 5] * 10, abs=0.06)
    alike = sum(stage.nodes[0].features == stage.nodes[1].features for stage in stages)
    assert alike / 600 == approx(1 / 10, abs=0.05)


def test_the_seed_gives_the_columns_and_they_leave_the_bags_alone():
    def drawn(**settings):
        stages = stages_of(subsample=0.5, n_estimators=4, **settings)
        return [s.bag for s in stages], [list(s.nodes[0].features) for s in stages]

    bags, columns = drawn(max_features=2)
    assert bags == drawn()[0]
    assert columns == drawn(max_features=2)[1] != drawn(max_features=2, random_state=1)[1]
