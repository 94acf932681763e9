"""Our own fitted models. Their random draws are made again, and then judged like any claim."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from ....estimators.base import GradientBoosting
from ....estimators.choices import Choices
from ....estimators.problem import Problem
from ....estimators.training import run
from ....inputs.features import as_fitted, replays_gbm
from ....inputs.holdout import OWN_STREAM
from ....method.node import Node
from ....sklearn_replay import GradientBoostingRegressor as Replay
from ....sklearn_replay.randomness import fit_rows
from ..bags import Bags
from ..claim import Claim, Draws
from ..losses import LogLoss
from ..orderings import Histogram, Ordering, by_value
from ..verdict import cannot_judge
from .our_settings import GivenLoss, conventions_of, data_of, rules_of
from .sklearn_gradient_boosting import CONVENTIONS as SKLEARN
from .training_data import Given


def from_ours(model: GradientBoosting, given: Given) -> Claim:
    """Pose the problem again, from the settings that the fit used."""
    fitted = model.fitted_
    if getattr(fitted, "source", None):
        raise cannot_judge("a loaded copy of another library's model; pass the file's path")
    if model.choices not in (Choices, Replay.choices) or replays_gbm(fitted.features):
        raise cannot_judge("this replay of another library, whose rules it does not know")
    fitted.check_known_parts(given.get("exposure"), given.get("offset"))
    settings, replayed = fitted.settings.as_dict(model.classifying), fitted.features[0].float32
    given = {**given, "X": as_fitted(given["X"], fitted.features)}
    problem = Replay(**settings).problem(**given) if replayed else _posed_again(model, given)
    columns = [[(f.name, f.levels) for f in found.features] for found in (problem, fitted)]
    if columns[0] != columns[1] or problem.classes != fitted.classes:
        raise cannot_judge("these data: their columns, levels or classes are not the model's")

    data, stages = data_of(problem), len(fitted.trees)
    rules, everyone = rules_of(problem, data), range(len(data.y))
    if isinstance(rules.loss, LogLoss):
        rules = replace(rules, loss=LogLoss(guard="always"))
    if replayed:
        bags = Bags.among(
            everyone,
            fit_rows(len(data.y), settings | {"n_iter_no_change": None}, stages)[1],
            settings["subsample"],
        )
        conventions = SKLEARN
    else:
        fraction = None if "bags" in given else settings["subsample"]
        bags = Bags.among(everyone, list(islice(problem.bags(), stages)), fraction, "count")
        conventions = replace(
            conventions_of(problem),
            numbers=_missing_alone_on_either_side,
            midpoints=True,
            missing_follows_weight=True,
            saves_gains=True,
        )
    own_loss = "the gradients and leaf values that the Loss object gives"
    return Claim(
        data,
        rules,
        conventions,
        fitted.starts,
        fitted.trees,
        bags,
        scores={stages: fitted.scores(data.columns)},
        shifts=dict(enumerate(fitted.shifts, start=1)),
        draws=_draws(problem, stages) if rules.columns_per_split < len(data.columns) else {},
        not_checked=[own_loss] * isinstance(rules.loss, GivenLoss),
    )


def _posed_again(model: GradientBoosting, given: Given) -> Problem:
    """The fit's problem, with the rows held out that the release which fitted it held out."""
    settings = model.fitted_.settings
    again = model.unfitted(**settings.as_dict(model.classifying))
    if model.fitted_.old_hold_out:
        again.set_params(random_state=settings.seed ^ OWN_STREAM)
    return replace(again.problem(**given), choices=Choices(settings))


def _missing_alone_on_either_side(feature: int, histogram: Histogram) -> Iterator[Ordering]:
    """Missing values are neither low nor high, so a monotone constraint lets them go either way."""
    for keys, _ in by_value(feature, histogram):
        yield Ordering(keys, range(1, len(keys)))


def _draws(problem: Problem, stages: int) -> dict[int, list[Draws]]:
    """A model does not keep the columns drawn at each node, so watch the fit draw them again."""
    return {
        progress.number: [Draws(None, columns_by_path(stage.nodes[0])) for stage in progress.stages]
        for progress in islice(run(problem, problem.choices.patience()), stages)
    }


def columns_by_path(root: Node) -> dict[str, list[int]]:
    """The columns that each node was offered: a parent, its left subtree, then its right."""
    drawn, waiting = {}, [("", root)]
    while waiting:
        path, node = waiting.pop()
        drawn[path] = list(node.features)
        waiting += [(path + turn, child) for turn, child in zip("LR", node.children)][::-1]
    return drawn
