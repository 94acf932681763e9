"""LightGBM's text model file, as `save_model("model.txt")` writes it."""

import re
from collections.abc import Callable, Mapping
from math import inf, isfinite, isnan, nextafter
from typing import Any, TypeVar

from ..errors import InputError, unexpected
from ..method.tree import ANY_NUMBER, Leaf, Rule
from .foreign import (
    ForeignModel,
    ForeignTree,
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
from .lightgbm_columns import ColumnCodes, column_codes

OBJECTIVES = {
    "regression": Objective("squared_error"),
    "regression_l1": Objective("absolute_error"),
    "quantile": Objective("quantile"),
    "huber": Objective(None),  # its δ is fixed, where ours is a quantile of the residuals
    "fair": Objective(None),
    "mape": Objective(None),
    "custom": Objective(None),
    "cross_entropy": Objective(None, "logit"),
    "poisson": Objective("poisson", "log"),
    "gamma": Objective("gamma", "log"),
    "tweedie": Objective("tweedie", "log"),
    "binary": Objective("log_loss", "logit"),
    "multiclass": Objective("log_loss", "logit"),
}
ZERO = 1.0000000180025095e-35  # LightGBM reads anything from −ZERO to ZERO as 0
CATEGORICAL, MISSING_LEFT = 1, 2  # the two low bits of decision_type
NOTHING_IS_MISSING, ZERO_IS_MISSING = 0, 1  # the bits above them; 2 is NaN

Number = TypeVar("Number", int, float)


def is_lightgbm(content: bytes) -> bool:
    """Whether a file's bytes are meant as a LightGBM model."""
    return re.match(rb"(\xef\xbb\xbf)?tree\r?\n", content) is not None


def read_lightgbm(
    text: str, place: str, levels: Mapping[str | int, Any] | None = None
) -> ForeignModel:
    """Check the file's text and restate it. `levels` names the codes of categorical columns."""
    body, _, tail = text.replace("\r\n", "\n").partition("\nend of trees\n")
    listed, end, footer = tail.partition("\nend of parameters")
    if not end:
        raise InputError("is cut short: a LightGBM model ends with its parameters", place)
    header, *blocks = (
        _Block(block, f"{place}: tree {t}" if t >= 0 else place)
        for t, block in enumerate(re.split(r"\nTree=\d+\n", body), -1)
    )
    settings = {k: setting_value(v) for k, v in re.findall(r"^\[(\w+): (.*)\]$", listed, re.M)}
    objective = _objective(header, settings, place)
    [n_scores] = header.numbers("num_tree_per_iteration", int, 1)
    if n_scores < 1 or (objective == "multiclass") != (n_scores > 1):
        raise unsupported(f"the objective {objective} with {n_scores} trees in a round", place)
    if not blocks:
        raise InputError("has no trees", place)
    if len(blocks) % n_scores or len(header.words("tree_sizes")) not in (0, len(blocks)):
        raise InputError(f"has {len(blocks)} trees, which do not match its own list of them", place)

    n_features = checked_width(header.numbers("max_feature_idx", int, 1)[0] + 1, place)
    names = _names(header, n_features)
    named = given_levels(levels, names, n_features)
    columns = column_codes(header.words("feature_infos", n_features), footer, named, place)
    trees = [_Arrays(block, columns).read() for block in blocks]
    return ForeignModel(
        library="LightGBM",
        version=header.fields.get("version", ""),
        objective=objective,
        loss=OBJECTIVES[objective].loss,
        link=OBJECTIVES[objective].link,
        names=names,
        levels=[column.levels if column else None for column in columns],
        coded=frozenset(j for j, column in enumerate(columns) if column and not column.named),
        starts=[0.0] * n_scores,
        stages=[tuple(trees[t : t + n_scores]) for t in range(0, len(trees), n_scores)],
        n_rounds=len(trees) // n_scores,
        settings=settings,
    )


class _Block:
    """Lines of `key=value`, where a value is words with a space between them."""

    def __init__(self, text: str, place: str) -> None:
        self.fields = {k: v for k, _, v in (line.partition("=") for line in text.split("\n"))}
        self.place = place

    def words(self, key: str, size: int | None = None) -> list[str]:
        words = [word for word in self.fields.get(key, "").split(" ") if word]
        if size not in (None, len(words)):
            raise InputError(f"has {len(words)} values of {key}; expected {size}", self.place)
        return words

    def numbers(self, key: str, kind: Callable[[str], Number], size: int | None) -> list[Number]:
        words = self.words(key, size)
        try:
            return [kind(word) for word in words]
        except ValueError:
            raise unexpected(self.fields[key], "numbers", f"{self.place}, {key}") from None


def _finite(word: str) -> float:
    if not isfinite(number := float(word)):
        raise ValueError(word)
    return number


def _threshold(word: str) -> float:
    if isnan(number := float(word)):
        raise ValueError(word)
    return number


def _objective(header: _Block, settings: dict[str, Any], place: str) -> str:
    """Its name. The same line can give `sigmoid`, which is added to the settings."""
    name, *options = header.words("objective") or ["custom"]
    if settings.get("boosting") == "dart":
        raise unsupported("the dart booster", place)
    if "average_output" in header.fields:
        raise unsupported("a random forest (boosting=rf)", place)
    if "rank" in name:
        raise unsupported(f"ranking ({name})", place)
    if name not in OBJECTIVES:
        raise unsupported(f"the objective {name}", place)
    if "sqrt" in options:
        raise unsupported("reg_sqrt", place)
    if name == "binary":
        line = _Block("\n".join(options).replace(":", "="), place)
        [settings["sigmoid"]] = line.numbers("sigmoid", _finite, 1)
    return name


def _names(header: _Block, n_features: int) -> list[str] | None:
    names = header.words("feature_names", n_features)
    if len(set(names)) < n_features:
        raise InputError("repeats a feature's name", header.place)
    return None if names == [f"Column_{j}" for j in range(n_features)] else names


class _Arrays:
    """One tree as it is stored. Split 0 is the root, and a link $c < 0$ is to leaf $−c − 1$."""

    def __init__(self, block: _Block, columns: list[ColumnCodes | None]) -> None:
        self.place, self.columns = block.place, columns
        if block.fields.get("is_linear", "0") != "0":
            raise unsupported("linear leaves (linear_tree)", block.place)
        [n_leaves] = block.numbers("num_leaves", int, 1)
        self.values = block.numbers("leaf_value", _finite, n_leaves)
        self.leaf_rows, self.leaf_curvatures = (
            block.numbers("leaf_count", int, n_leaves if n_leaves > 1 else None) or [0],
            block.numbers("leaf_weight", _finite, n_leaves) if n_leaves > 1 else [None],
        )
        self.features, self.kinds, self.left, self.right, self.rows = (
            block.numbers(key, int, n_leaves - 1)
            for key in (
                "split_feature",
                "decision_type",
                "left_child",
                "right_child",
                "internal_count",
            )
        )
        self.thresholds = block.numbers("threshold", _threshold, n_leaves - 1)
        self.gains = block.numbers("split_gain", _finite, n_leaves - 1)
        self.curvatures = block.numbers("internal_weight", _finite, n_leaves - 1)
        ends = block.numbers("cat_boundaries", int, None)
        words = block.numbers("cat_threshold", int, ends[-1] if ends else 0)
        self.bitsets = [words[start:end] for start, end in zip(ends, ends[1:])]

    def read(self) -> ForeignTree:
        found = follow_links(0 if self.features else -1, self._node, self.place)
        if len(found.facts) != len(self.features) + len(self.values):
            raise InputError("has nodes that no link leads to", self.place)
        return found

    def _node(self, link: int) -> LinkedNode:
        if link < 0:
            i = checked_index(-link - 1, len(self.values), "leaf", self.place)
            facts = NodeFacts(self.leaf_curvatures[i], self.leaf_rows[i])
            return LinkedNode(Leaf(self.values[i], self.leaf_rows[i]), facts)
        i = checked_index(link, len(self.features), "split", self.place)
        feature = checked_index(self.features[i], len(self.columns), "feature", self.place)
        categorical = self.kinds[i] & CATEGORICAL
        rule = self._level_rule(i, feature) if categorical else self._number_rule(i, feature)
        facts = NodeFacts(
            self.curvatures[i], self.rows[i], None if categorical else self.thresholds[i]
        )
        return LinkedNode((rule, self.gains[i]), facts, (self.left[i], self.right[i]))

    def _number_rule(self, i: int, feature: int) -> Rule:
        threshold = max(-ANY_NUMBER, min(self.thresholds[i], ANY_NUMBER))
        if threshold == -ZERO:
            threshold = nextafter(-ZERO, -inf)
        missing, missing_left = self.kinds[i] >> 2, bool(self.kinds[i] & MISSING_LEFT)
        if missing == ZERO_IS_MISSING:
            raise unsupported("zero_as_missing", self.place)
        if missing == NOTHING_IS_MISSING:  # training saw no gap here, so a gap is read as 0
            missing_left = threshold >= 0
        column = self.columns[feature]
        if column is None:
            return Rule(feature, threshold, missing_left)
        # An ordered category, whose codes LightGBM treats as numbers.
        left = [code for code in column.codes if code <= threshold]
        return Rule(feature, 0.0, missing_left, column.sides(left, missing_left))

    def _level_rule(self, i: int, feature: int) -> Rule:
        """Code $c$ goes left if bit $c$ of the split's 32-bit words is set. All else goes right."""
        column, index = self.columns[feature], self.thresholds[i]
        if column is None or not index.is_integer():
            raise InputError(f"split {i} has a rule that does not suit its column", self.place)
        words = self.bitsets[checked_index(int(index), len(self.bitsets), "set", self.place)]
        left = [
            32 * w + b for w, word in enumerate(words) if word for b in range(32) if word >> b & 1
        ]
        if not column.codes.keys() >= set(left):
            raise InputError(f"split {i} uses a level that its column does not have", self.place)
        return Rule(feature, 0.0, False, column.sides(left, missing_left=False))
