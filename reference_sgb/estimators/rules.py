"""Trees as rules that a person can read."""

from array import array
from collections.abc import Callable, Sequence
from math import inf, nextafter

from ..inputs.features import Feature, Level, feature_names
from ..method.tree import ANY_NUMBER, Leaf, Rule, Tree

MANY_LEVELS = 100  # with more, a rule need not list the levels that go the way of the gaps


def exact(number: float) -> str:
    """The shortest text that reads back as the same float."""
    return repr(number).removesuffix(".0")


def stated_threshold(ours: float, precision: str) -> float:
    """The $t$ of another library's $x < t$, which our $x ≤$ `ours` restates.

    Examples:
        >>> stated_threshold(2.99999988079071, "float32")
        3.0
    """
    above = nextafter(ours, inf)
    if precision == "float64":
        return above
    single = array("f", [above])
    shortest_first = (float(f"{single[0]:.{digits}g}") for digits in range(1, 10))
    return next(number for number in shortest_first if array("f", [number]) == single)


def size_text(n_rows: float) -> str:
    """A node's size. XGBoost counts no rows, and gives its *cover*, $H$, as a float."""
    if isinstance(n_rows, float):
        return f"cover {n_rows:.6g}"
    return f"{n_rows} row{'s' * (n_rows != 1)}"


def level_values(codes: frozenset[float], feature: Feature) -> list[Level]:
    """The levels that these codes stand for."""
    assert feature.levels is not None
    return [feature.levels[int(code)] for code in sorted(codes)]


def condition(
    rule: Rule,
    features: Sequence[Feature],
    left: bool = True,
    missing: bool = True,
    show: Callable[[float], str] = exact,
) -> str:
    """What is true of the rows on one side. `missing` adds where missing values go."""
    name = feature_names(features)[rule.feature]
    if rule.levels is not None:
        feature, n_levels = features[rule.feature], len(features[rule.feature].levels or ())
        these, those = rule.levels if left else reversed(rule.levels)
        if not those and len(these) == n_levels:
            return f"{name} is present"
        if not these and (n_levels <= MANY_LEVELS or len(those) == n_levels):
            return f"{name} is missing"
        listed = ", ".join(map(str, level_values(these or those, feature)))
        others = ", …" if feature.open_ended and n_levels - 1 in (these or those) else ""
        text = f"{name} {'in' if these else 'not in'} {{{listed}{others}}}"
    elif rule.threshold == ANY_NUMBER:
        return f"{name} is {'present' if left else 'missing'}"
    elif precision := features[rule.feature].strict_in:
        text = f"{name} {'<' if left else '≥'} {show(stated_threshold(rule.threshold, precision))}"
    else:
        text = f"{name} {'≤' if left else '>'} {show(rule.threshold)}"
    return f"{text} or missing" if missing and rule.missing_left == left else text


def tree_rules(tree: Tree, features: Sequence[Feature]) -> str:
    """One line per branch, indented by depth, with each leaf's value before shrinkage."""
    lines = []
    waiting = [(tree, "all rows", 0)]
    while waiting:
        node, text, depth = waiting.pop()
        if isinstance(node, Leaf):
            text += f": {node.value:+.6g} ({size_text(node.n_rows)})"
        else:
            for child, left in (node.right, False), (node.left, True):
                waiting.append((child, condition(node.rule, features, left), depth + 1))
        lines.append("    " * depth + text)
    return "\n".join(lines)
