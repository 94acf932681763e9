"""XGBoost's JSON model file, as `save_model("model.json")` writes it."""

import struct
from collections.abc import Mapping
from math import inf, isfinite, isnan, log, nextafter
from typing import Any

from ..errors import InputError, unexpected
from ..inputs.precision import float32
from ..method.tree import ANY_NUMBER, Leaf, Rule
from ..model_files.json_fields import distinct_labels, member, typed
from .foreign import (
    ForeignModel,
    ForeignTree,
    Levels,
    LinkedNode,
    NodeFacts,
    Objective,
    checked_index,
    checked_width,
    follow_links,
    given_levels,
    setting_value,
    unsupported,
)

OBJECTIVES = {
    "reg:squarederror": Objective("squared_error"),
    "reg:absoluteerror": Objective("absolute_error"),
    "reg:quantileerror": Objective("quantile"),
    "reg:pseudohubererror": Objective(None),
    "reg:squaredlogerror": Objective(None),
    "reg:logistic": Objective(None, "logit"),
    "count:poisson": Objective("poisson", "log"),
    "reg:gamma": Objective("gamma", "log"),
    "reg:tweedie": Objective("tweedie", "log"),
    "binary:logistic": Objective("log_loss", "logit"),
    "binary:logitraw": Objective("log_loss", "logit"),
    "multi:softprob": Objective("log_loss", "logit"),
    "multi:softmax": Objective("log_loss", "logit"),
}
FAMILIES = {"rank": "ranking", "survival": "survival"}
MAX_CODE = 100_000


def is_xgboost(document: Any) -> bool:
    """Whether parsed JSON is meant as an XGBoost model."""
    return isinstance(document, dict) and "learner" in document


def read_xgboost(
    document: Any, place: str, levels: Mapping[str | int, Any] | None = None
) -> ForeignModel:
    """Check the parsed file and restate it. `levels` names the codes of categorical columns."""
    learner = member(document, "learner", dict, place)
    booster = member(learner, "gradient_booster", dict, place)
    if (kind := member(booster, "name", str, place)) != "gbtree" or "weight_drop" in booster:
        raise unsupported(f"the {'dart' if kind == 'gbtree' else kind} booster", place)
    objective, settings = _objective(member(learner, "objective", dict, place), place)
    shape = member(learner, "learner_model_param", dict, place)
    if _count(shape, "num_target", place, "1") > 1:
        raise unsupported("several targets or quantiles at once", place)

    model = member(booster, "model", dict, place)
    trees = member(model, "trees", list, place)
    n_scores = max(1, _count(shape, "num_class", place))
    if objective.startswith("multi:") != (n_scores > 1):
        raise unsupported(f"the objective {objective} with num_class={n_scores}", place)
    arrays = [_Arrays(tree, f"{place}: tree {t}") for t, tree in enumerate(trees)]
    n_features = _count(shape, "num_feature", place)
    names = _names(learner, n_features, place)
    named = given_levels(levels, names, n_features)
    known, coded = _levels(learner, model, arrays, named, n_features, place)
    stages, per_round = _stages(model, [tree.read(known) for tree in arrays], n_scores, place)
    return ForeignModel(
        library="XGBoost",
        version=".".join(map(str, member(document, "version", list, place))),
        objective=objective,
        loss=OBJECTIVES[objective].loss,
        link=OBJECTIVES[objective].link,
        names=names,
        levels=known,
        coded=coded,
        starts=_starts(member(shape, "base_score", str, place), objective, n_scores, place),
        stages=stages,
        stages_per_round=per_round,
        n_rounds=_rounds_used(learner, len(stages) // per_round, place),
        settings=settings,
    )


def our_threshold(theirs: float) -> float:
    """The $t$ for which our test, $x ≤ t$, is XGBoost's test, float32($x$) < `theirs`.

    Rounding keeps numbers in order, so the rows that go left are those up to the last $x$ that
    rounds to less than `theirs`. That is halfway to the float32 below, or just short of halfway.

    Examples:
        >>> t = our_threshold(3.0)
        >>> t, float32(t) < 3, float32(nextafter(t, inf)) < 3
        (2.99999988079071, True, False)
    """
    if not isfinite(theirs):
        return ANY_NUMBER if theirs > 0 else -ANY_NUMBER
    [bits] = struct.unpack("<I", struct.pack("<f", theirs or -0.0))
    [below] = struct.unpack("<f", struct.pack("<I", bits - 1 if theirs > 0 else bits + 1))
    halfway = max(float(below + theirs) / 2, -ANY_NUMBER)
    return halfway if float32(halfway) < theirs else nextafter(halfway, -inf)


def _objective(entry: dict[str, Any], place: str) -> tuple[str, dict[str, Any]]:
    """Its name, and its own settings. The file keeps no others, not even the learning rate."""
    name = member(entry, "name", str, place)
    if name not in OBJECTIVES:
        family = FAMILIES.get(name.partition(":")[0])
        raise unsupported(f"{family} ({name})" if family else f"the objective {name}", place)
    groups = [group for group in entry.values() if isinstance(group, dict)]
    return name, {
        key: setting_value(str(text).strip("[]()"))
        for group in groups
        for key, text in group.items()
    }


def _count(parent: Any, key: str, place: str, *default: str) -> int:
    text = member(parent, key, str, place, *default)
    if not (text.isdecimal() and len(text) < 10):
        raise unexpected(text, "a count", f"{place}.{key}")
    return int(text)


def _names(learner: dict[str, Any], n_features: int, place: str) -> list[str] | None:
    checked_width(n_features, place)
    names = member(learner, "feature_names", list, place, [])
    if names and len({typed(name, str, place) for name in names}) != len(names):
        raise InputError("repeats a feature's name", place)
    if names and len(names) != n_features:
        raise InputError(f"has {len(names)} names for {n_features} features", place)
    return names or None


def _starts(text: str, objective: str, n_scores: int, place: str) -> list[float]:
    """`base_score` is a mean or a probability, except where the objective has no single link."""
    link = OBJECTIVES[objective].link
    try:
        starts = [float32(float(part)) for part in text.strip("[]").split(",")]
        if link == "log":
            starts = [log(mean) for mean in starts]
        elif link == "logit" and objective.endswith(":logistic"):
            starts = [log(p / (1 - p)) for p in starts]
    except (ValueError, ZeroDivisionError):
        starts = []
    if len(starts) not in (1, n_scores) or not all(map(isfinite, starts)):
        raise unexpected(text, f"a start that suits {objective}", f"{place}.base_score")
    return starts * (n_scores // len(starts))


def _stages(
    model: dict[str, Any], trees: list[ForeignTree], n_scores: int, place: str
) -> tuple[list[tuple[ForeignTree, ...]], int]:
    """The trees with one for each class in a stage, and how many stages make a round."""
    counts = member(model, "gbtree_model_param", dict, place)
    per_round = _count(counts, "num_parallel_tree", place, "1")
    classes = member(model, "tree_info", list, place)
    if not trees:
        raise InputError("has no trees", place)
    size = n_scores * per_round
    whole = size and len(trees) % size == 0 and len(trees) == _count(counts, "num_trees", place)
    if not whole or classes != [t // per_round % n_scores for t in range(len(trees))]:
        raise InputError(f"has {len(trees)} trees, which do not match its own list of them", place)
    by_class = [[tree for tree, c in zip(trees, classes) if c == k] for k in range(n_scores)]
    return list(zip(*by_class)), per_round


def _rounds_used(learner: dict[str, Any], n_rounds: int, place: str) -> int:
    """After early stopping, XGBoost's estimators stop at the best round. A `Booster` does not."""
    notes = member(learner, "attributes", dict, place, {})
    if "scikit_learn" in notes and "best_iteration" in notes:
        return min(n_rounds, _count(notes, "best_iteration", place) + 1)
    return n_rounds


def _levels(
    learner: dict[str, Any],
    model: dict[str, Any],
    trees: list["_Arrays"],
    named: dict[int, Levels],
    n_features: int,
    place: str,
) -> tuple[list[Levels | None], frozenset[int]]:
    """Each column's levels, and the columns for which those are bare codes.

    Bare codes run to one past the highest in any split. All higher codes behave as that one does.
    """
    kinds = member(learner, "feature_types", list, place, [])[:n_features]
    highest = {j: -1 for j, kind in enumerate(kinds) if kind == "c"}
    for tree in trees:
        for node, codes in tree.right_codes.items():
            j = checked_index(tree.features[node], n_features, "feature", tree.place)
            highest[j] = max([highest.get(j, -1), *codes])
    stored = member(member(model, "cats", dict, place, {}), "enc", list, place, [])
    levels: list[Levels | None] = [None] * n_features
    coded = set()
    for j in named.keys() - highest.keys():
        raise InputError(f"column {j} is not categorical in this model", "levels")
    for j, code in highest.items():
        known = named.get(j) or (_stored_levels(stored[j], j, place) if j < len(stored) else ())
        if not known:
            checked_index(max(code, 0), MAX_CODE, "category", place)
            known = tuple(range(code + 2))
            coded.add(j)
        if code >= len(known):
            problem = f"column {j} has {len(known)} levels, but a split uses level {code}"
            raise InputError(problem, "levels" if j in named else place)
        levels[j] = known
    return levels, frozenset(coded)


def _stored_levels(entry: Any, column: int, place: str) -> Levels:
    """A data frame's categories, which XGBoost keeps from 3.1 on: numbers, or packed text."""
    values = member(entry, "values", list, place)
    if "offsets" in entry:
        packed = bytes(typed(value, int, place) % 256 for value in values)
        ends = [typed(end, int, place) for end in member(entry, "offsets", list, place)]
        try:
            values = [packed[start:end].decode() for start, end in zip(ends, ends[1:])]
            whole = packed.isascii()
        except UnicodeDecodeError:
            whole = False
        if not whole:  # XGBoost counts characters but stores bytes, so the names are cut short
            problem = (
                f"XGBoost does not save the levels of column {column} whole, as they are not all"
                f" ASCII; pass them to load_model, as levels={{{column}: [...]}}"
            )
            raise InputError(problem, place)
    return tuple(distinct_labels(values, f"{place}: column {column}") or ())


class _Arrays:
    """One tree as it is stored: parallel arrays, with the root at 0."""

    def __init__(self, entry: Any, place: str) -> None:
        self.entry, self.place = entry, place
        if _count(member(entry, "tree_param", dict, place), "size_leaf_vector", place) > 1:
            raise unsupported("leaves that hold several values (multi_output_tree)", place)
        self.size = len(member(entry, "left_children", list, place))
        self.left, self.right, self.features, self.missing_left = (
            self._array(key, {int, bool}, self.size)
            for key in ("left_children", "right_children", "split_indices", "default_left")
        )
        self.numbers, self.gains, self.curvatures = (
            self._array(key, {int, float}, self.size)
            for key in ("split_conditions", "loss_changes", "sum_hessian")
        )
        self.right_codes = self._categories() if entry.get("categories_nodes") else {}
        kinds = self._array("split_type", {int}, self.size) if "split_type" in entry else []
        for node, kind in enumerate(kinds):
            if kind and self.left[node] != -1 and node not in self.right_codes:
                raise InputError(f"lists no levels for its categorical node {node}", place)

    def _array(self, key: str, kinds: set[type], size: int | None = None) -> list[Any]:
        values: list[Any] = member(self.entry, key, list, self.place)
        if not set(map(type, values)) <= kinds or size not in (None, len(values)):
            raise unexpected(values, f"{size or 'a list of'} numbers", f"{self.place}.{key}")
        return values

    def _categories(self) -> dict[int, frozenset[int]]:
        """For each categorical split, the codes that go right."""
        codes, nodes = self._array("categories", {int}), self._array("categories_nodes", {int})
        firsts = self._array("categories_segments", {int}, len(nodes))
        sizes = self._array("categories_sizes", {int}, len(nodes))
        if sum(sizes) != len(codes) or min(codes + firsts + sizes) < 0:
            raise InputError("has categories that do not match their sizes", self.place)
        return {
            checked_index(node, self.size, "node", self.place): frozenset(codes[i : i + size])
            for node, i, size in zip(nodes, firsts, sizes)
        }

    def read(self, levels: list[Levels | None]) -> ForeignTree:
        return follow_links(0, lambda node: self._node(node, levels), self.place)

    def _node(self, node: int, levels: list[Levels | None]) -> LinkedNode:
        checked_index(node, self.size, "node", self.place)
        curvature = self._finite(self.curvatures, node)
        if self.left[node] == -1:
            leaf = Leaf(self._finite(self.numbers, node), curvature)
            return LinkedNode(leaf, NodeFacts(curvature))
        feature = checked_index(self.features[node], len(levels), "feature", self.place)
        missing_left, known = bool(self.missing_left[node]), levels[feature]
        if node in self.right_codes and known:
            right = self.right_codes[node]
            sides = frozenset(range(len(known))) - right, right
            rule, threshold = Rule(feature, 0.0, missing_left, sides), None
        else:
            threshold = float32(self.numbers[node])
            if known or isnan(threshold):
                raise InputError(
                    f"node {node} has a rule that does not suit its column", self.place
                )
            rule = Rule(feature, our_threshold(threshold), missing_left)
        return LinkedNode(
            (rule, self._finite(self.gains, node)),
            NodeFacts(curvature, None, threshold),
            (self.left[node], self.right[node]),
        )

    def _finite(self, values: list[float], node: int) -> float:
        number = float32(typed(values[node], float, self.place))  # it is saved as a short decimal
        if not isfinite(number):
            raise unexpected(values[node], "a float32 number", f"{self.place}, node {node}")
        return number
