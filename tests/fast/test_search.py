"""The shortlist grows the plain search's trees, gains and all."""

from random import Random

import pytest

from reference_sgb.fast.search import Shortlist
from reference_sgb.method.growth import finished_tree, grow, root_node

from . import awkward


def grown(columns, settings, roots):
    trees = []
    for bag, gradients, weights, curvatures in roots:
        nodes = grow(root_node(bag, columns, gradients, weights, curvatures), settings)
        finished_tree(nodes, settings)
        trees.append([(node.rule, node.gain, node.value, list(node.rows)) for node in nodes])
    return trees


def monkey(r):
    from reference_sgb.fast import summaries as s

    s.FEWEST_FOR_BANDS = r.choice([0, 0, 2000])
    s.ROWS_PER_BAND = r.choice([0, 2])
    s.FEW_ROWS = r.choice([0, 24])


def check(seed, sizes=(4, 12, 40, 90, 250)):
    """Grow three trees with one shortlist, as a fit does, and the same three with none."""
    r = Random(seed)
    n = r.choice(sizes)
    columns = awkward.table(r, n)
    make_settings, weights = awkward.settings(r, columns), awkward.weights(r, n)
    roots = []
    for _ in range(3):
        bag = range(n) if r.random() < 0.7 else sorted(r.sample(range(n), r.randint(2, n)))
        curvatures = awkward.weights(r, n) if r.random() < 0.3 else None
        roots.append((bag, awkward.gradients(r, columns), weights, curvatures))
    plain, quick = make_settings(), make_settings()
    monkey(r)
    quick = quick._replace(candidates=Shortlist(columns, quick))
    assert grown(columns, quick, roots) == grown(columns, plain, roots), f"seed {seed}"


@pytest.mark.parametrize("first", range(0, 600, 100))
def test_awkward_trees_are_the_plain_ones(first):
    for seed in range(first, first + 100):
        check(seed)
