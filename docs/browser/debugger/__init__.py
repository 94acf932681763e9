"""The debugger's job: record a stage, and then show any of its steps."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from fields import SMALL_DATA
from posing import source_for
from reading_forms import Form, choice, count, refusals_in_the_forms_words, settings_in

from reference_sgb import InputError
from reference_sgb.estimators.problem import Problem
from reference_sgb.estimators.training import run
from reference_sgb.explain.document import Document

from .recorder import record
from .recording import Recording

MOST_ROWS, MOST_FEATURES, MOST_STAGES = 120, 30, 1000

_kept: dict[str, tuple[Recording, str]] = {}  # the last form's recording, and how it was read


def messages(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The view of a step if one is asked for, and otherwise the outline of the recording."""
    key = repr(request["form"])
    if key not in _kept:
        with refusals_in_the_forms_words():
            problem, reading = _posed(request["form"])
            stages, number = run(problem, problem.choices.patience()), problem.settings.n_estimators
            for _ in islice(stages, number - 1):
                yield {"kind": "waiting"}  # a newer job may take over here
            recording = Recording(problem, record(stages, resumed=number > 1))
        _kept.clear()
        _kept[key] = recording, reading
    recording, reading = _kept[key]
    if "step" in request:
        yield recording.view(request["step"], request["depth"], request["opened"])
    else:
        yield {"kind": "outline", **recording.outline(), "reading": reading}


def _posed(form: Form) -> tuple[Problem, str]:
    """A fit that ends with the wanted stage, and how its table was read."""
    form = {**form, "data": choice(form, "data", SMALL_DATA)}
    fixed = {"n_estimators": count(form, "stage", MOST_STAGES), "search": "plain"}
    source = source_for(form, settings_in(form) | fixed)
    problem = source.problem(validate=False, first_bag=form.get("bag", ""))
    n_rows, n_features = len(problem.training.y), len(problem.features)
    if n_rows > MOST_ROWS or n_features > MOST_FEATURES:
        raise InputError(
            f"has {n_rows:,} rows and {n_features:,} features, and the debugger takes up to "
            f"{MOST_ROWS} and {MOST_FEATURES}; the playground takes more",
            "Your table",
        )
    return problem, Document(source.reading).html()
