"""Checking the values of one tree's leaves."""

from collections.abc import Iterator, Sequence
from math import fsum

from ...method.tree import Leaf, Split
from .claim import Claim
from .gains import Bounds, best_value
from .losses import Quantile, Step, exactly
from .routing import Visit
from .search import Gradients
from .splits import Fault, Inherited, Tally, direction_of


def leaf_faults(
    claim: Claim,
    gradients: Gradients,
    nodes: dict[str, Visit],
    inherited: dict[str, Inherited],
    tally: Tally,
) -> Iterator[Fault]:
    """Each leaf whose value is not a right one."""
    rules, conventions = claim.rules, claim.conventions
    leaves = {path: node for path, (node, _) in nodes.items() if isinstance(node, Leaf)}
    steps, tolerances = {}, {}
    for path in leaves:
        rows, (bounds, penalties, _) = nodes[path].rows, inherited[path]
        if rules.newton and not conventions.refits_leaves:
            steps[path] = [exactly(best_value(gradients.sums(rows), penalties, bounds))]
        else:
            steps[path] = gradients.loss.leaf([gradients.rows[row] for row in rows], rules.rate)
        if not path and conventions.lone_leaf_is_zero:
            steps[path].append(exactly(0.0))
        tolerance = step_tolerance(claim, gradients, rows, steps[path][0].middle, penalties.l2)
        tolerances[path] = tolerance + bounds.doubt
        if isinstance(gradients.loss, Quantile):  # its corner and flat minimum are ties of a kind
            on_corner = any(gradients.rows[row].y == gradients.rows[row].F for row in rows)
            if on_corner or steps[path][0].low < steps[path][0].high:
                tally.closest = 0
    if rules.monotone and not rules.newton:
        steps = _made_monotone(claim, nodes, steps)
        tolerances = dict.fromkeys(tolerances, max(tolerances.values()))
    scale = rules.rate if conventions.leaves_are_shrunk else 1.0
    for path, leaf in leaves.items():
        if not any(within(leaf.value / scale, step, tolerances[path]) for step in steps[path]):
            yield path, f"the leaf value {leaf.value:.12g}", f"{steps[path][0].middle * scale:.12g}"
        tally.leaves += 1


def within(value: float, step: Step, tolerance: float) -> bool:
    """Whether the value is one of the step's, but for rounding."""
    return step.low - tolerance <= value <= step.high + tolerance


def step_tolerance(
    claim: Claim, gradients: Gradients, rows: Sequence[int], value: float, l2: float = 0.0
) -> float:
    """How far rounding could move the value of a leaf that holds these rows."""
    precision, unit = claim.conventions.precision, 1.0
    if gradients.loss.link == "identity":
        unit = max(abs(gradients.rows[row].y - gradients.rows[row].F) for row in rows)
    sums = gradients.sums(rows)._replace(H=fsum(gradients.true_h[row] for row in rows))
    doubt = gradients.doubt_in_value(sums, value, l2)
    return precision.values * abs(value) + precision.steps * unit + doubt


def _made_monotone(
    claim: Claim, nodes: dict[str, Visit], steps: dict[str, list[Step]]
) -> dict[str, list[Step]]:
    """Give each inner node the weighted mean of its leaves, and clip from the root down."""
    weights = {p: fsum(claim.data.weights[row] for row in rows) for p, (_, rows) in nodes.items()}
    values = {path: allowed[0].middle for path, allowed in steps.items()}
    for path in reversed(nodes):
        if path not in steps:
            total = fsum(weights[path + turn] * values[path + turn] for turn in "LR")
            values[path] = total / weights[path]
    bounds = {"": Bounds()}
    for path, (node, _) in nodes.items():
        if isinstance(node, Split):
            a, b = (bounds[path].clip(values[path + turn]) for turn in "LR")
            direction = direction_of(node.rule, claim.rules, values[path + "L"], values[path + "R"])
            bounds[path + "L"], bounds[path + "R"] = bounds[path].of_children(direction, a, b, 0.0)
    return {path: [exactly(bounds[path].clip(values[path]))] for path in steps}
