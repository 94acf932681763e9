"""A model from another library: its trees, restated as ours, and what else its file says."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ..errors import InputError, unexpected
from ..inputs.features import Feature, feature_names, feature_position
from ..inputs.vectors import as_list, plain
from ..method.tree import Leaf, Rule, Tree
from ..model_files.json_fields import distinct_labels
from ..traversal import assemble

Levels = tuple[Any, ...]
MAX_FEATURES = 1_000_000


class NodeFacts(NamedTuple):
    """What the file says of a node, beyond what `Leaf` and `Split` hold.

    Attributes:
        curvature: $H$, summed over the node's training rows. None if the file leaves it out.
        n_rows: How many training rows reached it. XGBoost does not say.
        threshold: A numeric split's threshold as the library states it, under its own rule.
    """

    curvature: float | None
    n_rows: int | None = None
    threshold: float | None = None


class ForeignTree(NamedTuple):
    """A tree, and the facts of each node in the order of `method.tree.nodes`.

    A leaf's value includes the learning rate. Its `n_rows` is the cover by which the library
    weighs it: the row count in LightGBM, and the curvature $H$ in XGBoost.
    """

    tree: Tree
    facts: list[NodeFacts]


class Objective(NamedTuple):
    """A library's objective in our terms. `loss` is None if we have no loss that is the same."""

    loss: str | None
    link: str = "identity"


@dataclass(frozen=True, kw_only=True, repr=False)
class ForeignModel:
    """A row's raw score, for each class, is the start plus one leaf of each of its trees.

    Attributes:
        library: `"XGBoost"` or `"LightGBM"`.
        version: XGBoost's release, or the version of LightGBM's format.
        objective: The library's name for the objective.
        loss: Our name for it, or None.
        link: `"identity"`, `"log"` or `"logit"`.
        names: The columns' names, if the file has any.
        levels: For each column None, or its levels. The rules hold positions among them.
        coded: The categorical columns for which the file has no names, only codes.
        starts: On the link scale. LightGBM's are zero: it adds its start to its first trees.
        stages: For each stage, one tree per start.
        stages_per_round: More than 1 if XGBoost grew several trees side by side.
        n_rounds: The rounds that the library predicts with, which early stopping may lower.
        settings: The settings that the file records, under the library's names.
    """

    library: str
    version: str
    objective: str
    loss: str | None
    link: str
    names: list[str] | None
    levels: list[Levels | None]
    coded: frozenset[int]
    starts: list[float]
    stages: list[tuple[ForeignTree, ...]]
    stages_per_round: int = 1
    n_rounds: int
    settings: dict[str, Any]


class LinkedNode(NamedTuple):
    """A node as both libraries store it: a leaf, or a rule and gain with its children's numbers."""

    content: Leaf | tuple[Rule, float]
    facts: NodeFacts
    children: Sequence[int] = ()


def follow_links(root: int, node_at: Callable[[int], LinkedNode], place: str) -> ForeignTree:
    """Build the tree from the root down. Nodes that nothing links to were pruned."""
    found: dict[int, LinkedNode] = {}
    waiting = [root]
    while waiting:
        number = waiting.pop()
        if number in found:
            raise InputError(f"is not a tree: two links lead to node {number}", place)
        found[number] = node_at(number)
        waiting += reversed(found[number].children)
    tree = assemble([node.content for node in found.values()])
    return ForeignTree(tree, [node.facts for node in found.values()])


def checked_index(index: int, length: int, what: str, place: str) -> int:
    """The index, if there is such a node, feature or set of levels."""
    if not 0 <= index < length:
        raise InputError(f"refers to {what} {index}, but there are {length}", place)
    return index


def setting_value(text: str) -> int | float | str:
    """Both libraries write their settings as text. Those that spell a number become one."""
    for kind in int, float:
        try:
            return kind(text)
        except ValueError:
            continue
    return text


def unsupported(what: str, place: str) -> InputError:
    """The error for a sound file that holds a kind of model that we cannot express."""
    return InputError(f"uses {what}, which is not supported", place)


def checked_width(n_features: int, place: str) -> int:
    """The number of features, if it is within the limit."""
    if not 1 <= n_features <= MAX_FEATURES:
        raise unexpected(n_features, f"1 to {MAX_FEATURES:,} features", place)
    return n_features


def given_levels(levels: Any, names: list[str] | None, n_features: int) -> dict[int, Levels]:
    """The caller's `levels`, checked, by the position of each column."""
    if levels is None:
        return {}
    if not isinstance(levels, Mapping):
        raise unexpected(levels, "a dict from columns to their lists of levels", "levels")
    columns = names or feature_names([Feature(None)] * n_features)
    by_position = {}
    for column, values in levels.items():
        if isinstance(column, str) and column not in columns:
            column = column.replace(" ", "_")  # as LightGBM writes it
        listed = distinct_labels([*map(plain, as_list(values, "levels"))], "levels")
        by_position[feature_position(column, columns, "levels")] = tuple(listed or ())
    return by_position
