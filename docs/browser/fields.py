"""The two apps' fields. The build makes their forms from these, and Python reads them back."""

from collections.abc import Mapping
from typing import NamedTuple


class Field(NamedTuple):
    """One field of a form.

    Attributes:
        name: Its name in the address. For a setting, that is its name in Python.
        label: What the page calls it.
        hint: What it means when it is left empty.
        choices: For a menu, each value and its words. The first is the default.
        slider: The lowest value, highest value and step of a slider that goes with it.
        keys: The keyboard that a phone should offer.
    """

    name: str
    label: str
    hint: str = ""
    choices: Mapping[str, str] | None = None
    slider: tuple[float, float, float] | None = None
    keys: str = "decimal"


DATA = {
    "sine": "noisy sine",
    "eight-points": "the eight points",
    "six-rows": "the six rows",
    "product": "x₁·x₂",
    "bmi": "diabetes, by BMI alone",
    "diabetes": "diabetes",
    "classes": "two classes",
    "csv": "your own table",
}
SMALL_DATA = {name: DATA[name] for name in ("six-rows", "eight-points", "sine", "csv")}
LOSSES = {
    "": "to suit the data",
    "squared_error": "squared error",
    "absolute_error": "absolute error",
    "quantile": "quantile",
    "huber": "Huber",
    "poisson": "Poisson",
    "gamma": "gamma",
    "tweedie": "Tweedie",
    "log_loss": "log loss",
    "exponential": "exponential",
}
SWITCH = {"true": "on", "false": "off"}

SETTINGS = [
    Field("loss", "Loss", choices=LOSSES),
    Field("learning_rate", "Learning rate ν", "0.1", slider=(0.01, 1, 0.01)),
    Field("max_depth", "Depth", "no limit", slider=(1, 8, 1)),
    Field("subsample", "Bag fraction q", "1", slider=(0.05, 1, 0.05)),
    Field("n_estimators", "Stages", "100"),
    Field("n_iter_no_change", "Patience", "none"),
    Field("tol", "Least improvement", "0"),
    Field("random_state", "Seed", "0"),
    Field("init", "Start value F₀", "automatic", keys="text"),
    Field("boosting", "Boosting", choices={"gradient": "gradient", "newton": "Newton"}),
    Field("l2_regularization", "L2 penalty λ", "0"),
    Field("l1_regularization", "L1 penalty α", "0"),
    Field("min_split_gain", "Least gain", "0"),
    Field("min_child_weight", "Least H in a leaf", "0"),
    Field("max_delta_step", "Largest leaf value", "no limit"),
    Field("max_leaf_nodes", "Most leaves", "no limit"),
    Field("min_samples_leaf", "Fewest rows in a leaf", "1"),
    Field("max_bins", "Most bins", "no bins"),
    Field("monotonic_cst", "Monotone", "as in 1, 0, -1", keys="text"),
    Field("level_charge", "Level charge", choices=SWITCH),
    Field("colsample_bytree", "Column share per tree", "1"),
    Field("max_features", "Columns per split", "all", keys="text"),
    Field("alpha", "Quantile or Huber level", "0.9"),
    Field("power", "Tweedie power", "1.5"),
    Field("balance", "Balancing", choices=SWITCH),
]
TABLE = [
    Field("target", "Target", "last column", keys="text"),
    Field("weight", "Weight", "none", keys="text"),
    Field("exposure", "Exposure", "none", keys="text"),
    Field("offset", "Offset", "none", keys="text"),
    Field("categorical_features", "Categories", "text columns", keys="text"),
    Field("options", "Reading options", "as in --drop id", keys="text"),
]
OTHERS = [
    Field("data", "Data", choices=DATA),
    Field("stage", "Stage", "1"),
    Field("bag", "Stage 1's bag", "as in 0, 1, 3", keys="text"),
    Field("seeds", "Seeds to overlay", "1"),
    Field("label", "Class to draw", "the last", keys="text"),
]
FIELDS = {field.name: field for field in (*SETTINGS, *TABLE, *OTHERS)}
