"""From a form to the fit that it describes. Both apps start here, so they fit the same model."""

from dataclasses import replace
from typing import Any, NamedTuple

from fields import DATA
from pasted import read_pasted
from reading_forms import Form, choice, list_of

from reference_sgb import InputError, data
from reference_sgb.cli.inputs import check_loss_settings, model_for, reading_blocks
from reference_sgb.estimators.kinds import Model, estimator_for
from reference_sgb.estimators.losses import named
from reference_sgb.estimators.problem import Problem, pose
from reference_sgb.estimators.settings import checked
from reference_sgb.explain.document import Block
from reference_sgb.explain.examples import EXAMPLES
from reference_sgb.inputs.dataset import Dataset
from reference_sgb.studies.folds import held_out

FEWEST_TO_HOLD_OUT, HELD_OUT = 30, 0.25
MOST_CLASSES = 10


class Source(NamedTuple):
    """A model, and the rows that it is to be fitted to.

    Attributes:
        n_training: If the data come with their own validation rows, how many rows precede them.
        bags: Those that a worked example fixes.
        reading: How a pasted table was read.
    """

    model: Model
    rows: Dataset
    target: str
    n_training: int | None = None
    bags: Any = None
    reading: tuple[Block, ...] = ()

    def problem(self, validate: bool, first_bag: str = "") -> Problem:
        """The fit. Its validation rows do not depend on the seed, so that runs can be compared."""
        training, validation, n_rows = self.rows, None, len(self.rows.y)
        if self.n_training:
            training = self.rows.only(range(self.n_training))
            validation = self.rows.only(range(self.n_training, n_rows))
        elif validate and n_rows >= FEWEST_TO_HOLD_OUT:
            training, validation = held_out(self.model, self.rows, HELD_OUT, 0)
        patience = {} if validate and validation else {"n_iter_no_change": None}
        choices = self.model.choices(checked(self.model.get_params() | patience))
        problem = pose(choices, training, validation if validate else None, self.bags)
        return _with_first_bag(problem, list_of(first_bag)) if first_bag.strip() else problem


def source_for(form: Form, settings: dict[str, Any]) -> Source:
    """The chosen data, with a model of the kind that suits them."""
    name = choice(form, "data", DATA)
    checked(settings)
    return _pasted(form, settings) if name == "csv" else _built_in(name, settings)


def _pasted(form: Form, settings: dict[str, Any]) -> Source:
    table = read_pasted(form)
    target, n_values = table.sheet.names[table.positions["y"]], len(set(table.arguments["y"]))
    if _classifies(settings, table.text_target) and n_values > MOST_CLASSES:
        problem = f"would be {n_values:,} classes, and this page takes up to {MOST_CLASSES}"
        raise table.sheet.error(f"{problem}; choose another Target or Loss", table.positions["y"])
    model = model_for(table, settings)
    try:
        rows = model.dataset(table.X, **table.arguments)
    except InputError as error:
        raise table.located(error) from None
    features = [f._replace(reading=table.remembered[f.name or ""]) for f in rows.features]
    reading = reading_blocks(table)
    if dropped := rows.n_given - len(rows.y):
        reading.append(f"Rows left out for having no weight or no exposure: {dropped:,}.")
    return Source(model, replace(rows, features=features), target, reading=tuple(reading))


def _built_in(name: str, settings: dict[str, Any]) -> Source:
    if _classifies(settings, name == "classes") and name != "classes":
        problem = f"{settings['loss']!r} needs classes, and the target of these data is a number"
        raise InputError(f"{problem}; choose another loss, or other data", "loss")
    settings = {"loss": "log_loss" if name == "classes" else "squared_error"} | settings
    check_loss_settings(settings)
    target, n_training, bags = "y", None, None
    if name in EXAMPLES:
        X, y, settings, bags = EXAMPLES[name].changed(**settings)
    elif name in ("diabetes", "bmi"):
        patients, y = data.load_diabetes()
        X, target = dict(zip(data.DIABETES_FEATURES, zip(*patients))), "progress of the disease"
        X = {"bmi": X["bmi"]} if name == "bmi" else X
    else:
        (points, y), (new_points, new_y) = _simulated(name, 0), _simulated(name, 1)
        X = dict(zip(["x"] if name == "sine" else ["x₁", "x₂"], zip(*points, *new_points)))
        n_training, y = len(y), [*y, *new_y]
    model = estimator_for(settings)
    try:
        return Source(model, model.dataset(X, y), target, n_training, bags)
    except InputError as error:
        if error.argument != "y":
            raise
        raise InputError(
            f"does not suit the target of these data: {error.problem}", "loss"
        ) from None


def _simulated(name: str, seed: int) -> tuple[list[list[float]], list[Any]]:
    if name == "product":
        return data.load_interaction(new=bool(seed))
    return data.noisy_sine(seed=seed) if name == "sine" else data.two_classes(seed=seed)


def _classifies(settings: dict[str, Any], text_target: bool) -> bool:
    loss = named(settings.get("loss"))
    if text_target and loss and not loss.classifying:
        problem = f"{settings['loss']!r} needs numbers, and the target holds classes"
        raise InputError(f"{problem}; choose 'log_loss' or 'exponential'", "loss")
    return loss.classifying if loss else text_target


def _with_first_bag(problem: Problem, bag: list[Any]) -> Problem:
    rows = problem.training.rows
    _, *later = ([rows[place] for place in drawn] for drawn in problem.bags())
    try:
        return pose(problem.choices, problem.training, problem.validation, [bag, *later])
    except InputError as error:
        raise InputError(error.problem, "bag") from None
