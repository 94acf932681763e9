"""The JSON form of a boosting run, which a program in any language can write."""

from typing import Any

from ..errors import InputError, suggestion, unexpected
from ..estimators.kinds import estimator_for
from ..method.sample import take
from ..model_files.json_fields import member, typed
from ..model_files.tree_json import TreeReader
from .claims import Claim

FORMAT, VERSION = "reference_sgb run", 1
REQUIRED_SETTINGS = "loss", "learning_rate", "max_depth"
DATA = "X", "y", "sample_weight", "exposure"
MEMBERS = "format", "version", "settings", *DATA, "start", "stages"
UNJUDGED = "name", "about", "validation", "stages_kept", "X_new", "scores_new"


def from_json(run: dict[str, Any]) -> Claim:
    """Check the form of a run. Anything misspelt or absent is an error, not a default."""
    if (run.get("format"), run.get("version")) != (FORMAT, VERSION):
        raise InputError(f'expected "format": "{FORMAT}" and "version": {VERSION}', "run")
    _no_strangers(run, (*MEMBERS, *UNJUDGED), "run")
    settings, stages = member(run, "settings", dict, "run"), member(run, "stages", list, "run")
    for name in REQUIRED_SETTINGS:
        if name not in settings:
            raise InputError(f"has no {name!r}", "run.settings")
    if not stages:
        raise InputError("is empty, so there is nothing to judge", "run.stages")
    X, y = member(run, "X", list, "run"), member(run, "y", list, "run")
    places = [f"run.stages[{m}]" for m in range(len(stages))]
    bags = []
    for stage, place in zip(stages, places):
        _no_strangers(typed(stage, dict, place), ("bag", "tree", "scores"), place)
        if settings.get("subsample", 1) != 1:
            member(stage, "bag", list, place)
        bags.append(member(stage, "bag", list, place, range(len(y))))
    model = estimator_for({"level_charge": False} | settings)
    model.set_params(n_estimators=len(stages), n_iter_no_change=None)
    problem = model.problem(X, y, run.get("sample_weight"), exposure=run.get("exposure"), bags=bags)

    def per_score(parent: dict[str, Any], key: str, place: str) -> list[Any]:
        """The member; with more than two classes it is a list of one per class."""
        if parent.get(key) is None:
            raise InputError(f"has no {key!r}", place)
        if problem.training.n_outputs == 1:
            return [parent[key]]
        if len(values := member(parent, key, list, place)) != problem.training.n_outputs:
            raise unexpected(values, "one entry for each class", f"{place}.{key}")
        return list(values)

    reader, trees, scores = TreeReader(problem.features), [], {}
    for number, (stage, place) in enumerate(zip(stages, places), start=1):
        trees.append(
            [reader.tree(tree, f"{place}.tree") for tree in per_score(stage, "tree", place)]
        )
        if "scores" in stage or number == len(stages):
            vectors = [
                _scores(v, len(y), f"{place}.scores") for v in per_score(stage, "scores", place)
            ]
            scores[number] = [take(vector, problem.training.rows) for vector in vectors]
    starts = [typed(start, float, "run.start") for start in per_score(run, "start", "run")]
    return Claim(problem, starts, list(problem.bags()), trees, scores)


def _scores(values: Any, length: int, place: str) -> list[float]:
    if len(typed(values, list, place)) != length:
        raise InputError(f"has {len(values)} numbers; expected {length}, one per row", place)
    return [typed(value, float, place) for value in values]


def _no_strangers(parent: dict[str, Any], known: tuple[str, ...], place: str) -> None:
    for key in parent:
        if key not in known:
            raise InputError(
                f"has the unknown member {key!r}; {suggestion(str(key), known)}", place
            )
