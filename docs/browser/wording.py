"""What both apps say about a fit's columns, rules and trees."""

from collections.abc import Callable, Sequence

from reference_sgb.cells.dates import iso_date
from reference_sgb.estimators.rules import condition
from reference_sgb.explain.numbers import as_given
from reference_sgb.inputs.features import Feature
from reference_sgb.method.node import Node
from reference_sgb.method.tree import MISSING, Leaf, Rule, Split, Tree


def is_date(feature: Feature) -> bool:
    """Whether its numbers count days."""
    return bool(feature.reading and feature.reading.date)


def cell_text(value: float, feature: Feature) -> str:
    """One value of a feature, as the reader gave it."""
    if value == MISSING:
        return "missing"
    if feature.levels:
        return str(feature.levels[int(value)])
    return iso_date(value) if is_date(feature) else as_given(value)


def rule_text(rule: Rule, features: Sequence[Feature]) -> str:
    """What is true of the rows that go left."""
    return condition(rule, features, show=iso_date if is_date(features[rule.feature]) else as_given)


def tree_of(nodes: Sequence[Node], value_of: Callable[[Node], float]) -> Tree:
    """The tree of these nodes, parents first, with other values in its leaves."""
    trees: dict[Node, Tree] = {}
    for node in reversed(nodes):
        if node.rule:
            trees[node] = Split(node.rule, node.gain, *[trees[child] for child in node.children])
        else:
            trees[node] = Leaf(value_of(node), len(node.rows))
    return trees[nodes[0]]
