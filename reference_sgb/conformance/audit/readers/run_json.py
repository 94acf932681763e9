"""The JSON form of a boosting run, which a program in any language can write."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ....errors import InputError, suggestion, unexpected
from ....estimators.kinds import estimator_for
from ....estimators.problem import Problem
from ....inputs.vectors import plain
from ....model_files.json_fields import member, typed
from ....model_files.tree_json import TreeReader
from ..bags import Bags
from ..claim import Claim, Draws
from ..precision import FLOAT32, FLOAT64, Precision, within_share
from .our_settings import conventions_of, data_of, rules_of

FORMAT, VERSION = "reference_sgb run", 1
REQUIRED_SETTINGS = "loss", "learning_rate", "max_depth"
OUR_ADDITIONS = "level_charge", "balance"  # on by default here, and off in a run unless declared
DATA = "X", "y", "sample_weight", "exposure", "offset"
MEMBERS = "format", "version", "settings", "precision", *DATA, "start", "stages"
UNJUDGED = "name", "about", "validation", "stages_kept", "X_new", "scores_new"


def textbook(settings: Mapping[str, Any]) -> dict[str, Any]:
    """A run's settings as our estimators would take them."""
    known = estimator_for({"loss": settings["loss"]}).get_params()
    return {name: False for name in OUR_ADDITIONS if name in known} | dict(settings)


def from_json(given: dict[str, Any]) -> Claim:
    """Check the form of a run. Anything misspelt or absent is an error, not a default."""
    run = {key: value if key in DATA else _without_numpy(value) for key, value in given.items()}
    if (run.get("format"), run.get("version")) != (FORMAT, VERSION):
        raise InputError(f'expected "format": "{FORMAT}" and "version": {VERSION}', "run")
    _no_strangers(run, (*MEMBERS, *UNJUDGED), "run")
    settings, stages = member(run, "settings", dict, "run"), member(run, "stages", list, "run")
    for name in REQUIRED_SETTINGS:
        if name not in settings:
            raise InputError(f"has no {name!r}", "run.settings")
    if not stages:
        raise InputError("is empty, so there is nothing to judge", "run.stages")
    precision = _precision(run.get("precision"))
    places = [f"run.stages[{m}]" for m in range(len(stages))]
    for stage, place in zip(stages, places):
        _no_strangers(typed(stage, dict, place), ("bag", "columns", "tree", "scores"), place)
    problem, bags = _problem_and_bags(run, settings, stages, places)
    data, reader = data_of(problem), TreeReader(problem.features)

    def per_score(parent: dict[str, Any], key: str, place: str) -> list[Any]:
        """The member; with more than two classes it is a list of one per class."""
        if parent.get(key) is None:
            raise InputError(f"has no {key!r}", place)
        if problem.training.n_outputs == 1:
            return [parent[key]]
        if len(values := member(parent, key, list, place)) != problem.training.n_outputs:
            raise unexpected(values, "one entry for each class", f"{place}.{key}")
        return list(values)

    trees, scores, draws = [], {}, {}
    for number, (stage, place) in enumerate(zip(stages, places), start=1):
        listed = per_score(stage, "tree", place)
        trees.append([reader.tree(nodes, f"{place}.tree") for nodes in listed])
        drawn = per_score(stage, "columns", place) if "columns" in stage else [None] * len(listed)
        draws[number] = [_draws(*pair, len(data.columns), place) for pair in zip(drawn, listed)]
        if "scores" in stage or number == len(stages):
            vectors = per_score(stage, "scores", place)
            scores[number] = [_scores(vector, problem, f"{place}.scores") for vector in vectors]
    return Claim(
        data,
        rules_of(problem, data),
        replace(conventions_of(problem), precision=precision),
        [typed(start, float, "run.start") for start in per_score(run, "start", "run")],
        trees,
        bags,
        scores,
        draws=draws,
        not_checked=["any gains and row counts in the trees"],
        precision_is_assumed=run.get("precision") is None,
    )


def _precision(stated: Any) -> Precision:
    if isinstance(stated, float) and 1e-9 <= stated <= 1e-3:
        return within_share(stated)
    if stated not in (None, "float64", "float32"):
        allowed = '"float64", "float32", or a relative error from 1e-9 to 1e-3'
        raise unexpected(stated, allowed, "run.precision")
    return FLOAT32 if stated == "float32" else FLOAT64


def _without_numpy(value: Any, depth: int = 0) -> Any:
    """Arrays and tuples as lists, and NumPy's numbers as Python's, as deep as a run goes."""
    value = plain(value)
    if isinstance(value, dict) and depth < 8:
        return {key: _without_numpy(entry, depth + 1) for key, entry in value.items()}
    if isinstance(value, list | tuple | range) and depth < 8:
        return [_without_numpy(entry, depth + 1) for entry in value]
    return value


def _problem_and_bags(
    run: dict[str, Any], settings: dict[str, Any], stages: list[Any], places: Sequence[str]
) -> tuple[Problem, Bags]:
    for name in "X", "y":
        if run.get(name) is None:
            raise InputError(f"has no {name!r}", "run")
    model = estimator_for(textbook(settings))
    model.set_params(n_estimators=len(stages), n_iter_no_change=None)
    arguments = {name: run.get(name) for name in DATA}
    everyone = range(model.dataset(**arguments).n_given)
    if settings.get("subsample", 1) != 1:
        drawn = [member(stage, "bag", list, place) for stage, place in zip(stages, places)]
    else:
        drawn = [member(stage, "bag", list, p, everyone) for stage, p in zip(stages, places)]
    problem = model.problem(**arguments, bags=drawn)
    kept = problem.training.rows
    # Rows of no weight may have been dropped before the bags were drawn, or after.
    population = kept if set(kept).issuperset(row for bag in drawn for row in bag) else everyone
    whole = all(len(bag) == len(population) for bag in drawn)
    fraction = problem.settings.subsample if "subsample" in settings or whole else None
    return problem, Bags(list(problem.bags()), fraction, drawn, population)


def _draws(for_tree: Any, nodes: list[Any], width: int, place: str) -> Draws:
    """The columns that a stage lists for its tree, and those that its nodes list."""

    def columns(listed: Any) -> list[int]:
        where = f"{place}, columns"
        found = [typed(column, int, where) for column in typed(listed, list, where)]
        if not found or len(set(found) & set(range(width))) < len(found):
            raise unexpected(found, f"different columns, from 0 to {width - 1}", where)
        return found

    by_path, waiting = {}, [""]
    for node in nodes:
        path = waiting.pop()
        if "feature" in node:
            waiting += path + "R", path + "L"
        if "columns" in node:
            by_path[path] = columns(node["columns"])
    return Draws(None if for_tree is None else columns(for_tree), by_path)


def _scores(values: Any, problem: Problem, place: str) -> list[float]:
    if len(typed(values, list, place)) != (length := problem.training.n_given):
        raise InputError(f"has {len(values)} numbers; expected {length}, one per row", place)
    scores = [typed(value, float, place) for value in values]
    return [scores[row] for row in problem.training.rows]


def _no_strangers(parent: dict[str, Any], known: tuple[str, ...], place: str) -> None:
    for key in parent:
        if key not in known:
            raise InputError(
                f"has the unknown member {key!r}; {suggestion(str(key), known)}", place
            )
