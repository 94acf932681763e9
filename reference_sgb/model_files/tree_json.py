"""A tree as JSON: a flat list of nodes, each parent before its left and then its right subtree.

The list holds no links, so it cannot describe a cycle, and it is no deeper for a deep tree.
"""

from collections.abc import Sequence
from typing import Any

from ..errors import InputError, unexpected
from ..estimators.rules import level_values
from ..inputs.features import Feature
from ..method.tree import Leaf, Rule, Tree
from ..traversal import assemble, nodes
from .json_fields import distinct_labels, member, typed


def tree_to_json(tree: Tree, features: Sequence[Feature]) -> list[dict[str, Any]]:
    """The nodes as plain objects."""
    entries: list[dict[str, Any]] = []
    for node in nodes(tree):
        if isinstance(node, Leaf):
            entries.append({"value": node.value, "rows": node.n_rows})
            continue
        rule = node.rule
        entry: dict[str, Any] = {"feature": rule.feature}
        if rule.levels is None:
            entry["threshold"] = rule.threshold
        else:
            entry["left"], entry["right"] = (
                level_values(s, features[rule.feature]) for s in rule.levels
            )
        entries.append(
            entry | {"missing": "left" if rule.missing_left else "right", "gain": node.gain}
        )
    return entries


class TreeReader:
    """Reads and checks trees on the given features."""

    def __init__(self, features: Sequence[Feature]) -> None:
        self.codes = [
            None if f.levels is None else {level: code for code, level in enumerate(f.levels)}
            for f in features
        ]

    def tree(self, entries: Any, place: str) -> Tree:
        """The tree that a list of nodes describes."""
        flat = []
        open_branches = 1
        for number, entry in enumerate(typed(entries, list, place)):
            if open_branches == 0:
                raise InputError("has more nodes than its splits have room for", place)
            flat.append(self._node(entry, f"{place}[{number}]"))
            open_branches += -1 if isinstance(flat[-1], Leaf) else 1
        if open_branches:
            raise InputError("ends before every split has two children", place)
        return assemble(flat)

    def _node(self, entry: Any, place: str) -> Leaf | tuple[Rule, float]:
        if "feature" not in typed(entry, dict, place):
            return Leaf(member(entry, "value", float, place), _size(entry, place))
        feature, missing = member(entry, "feature", int, place), entry.get("missing", "right")
        if not 0 <= feature < len(self.codes):
            raise unexpected(feature, f"0 to {len(self.codes) - 1}", f"{place}.feature")
        if missing not in ("left", "right"):
            raise unexpected(missing, "'left' or 'right'", f"{place}.missing")
        rule, code_of = Rule(feature, missing_left=missing == "left"), self.codes[feature]
        if code_of is None:
            rule = rule._replace(threshold=member(entry, "threshold", float, place))
        else:
            sides = [member(entry, side, list, place) for side in ("left", "right")]
            for level in distinct_labels(sides[0] + sides[1], place) or []:
                if level not in code_of:
                    raise unexpected(level, f"a level of feature {feature}", place)
            left, right = (frozenset(code_of[level] for level in side) for side in sides)
            rule = rule._replace(levels=(left, right))
        return rule, member(entry, "gain", float, place, 0.0)


def _size(leaf: dict[str, Any], place: str) -> float:
    """A leaf's number of rows. A model from XGBoost has a sum of curvatures there."""
    size: float = member(leaf, "rows", float, place, 0.0)
    return size if isinstance(leaf.get("rows"), float) else int(size)
