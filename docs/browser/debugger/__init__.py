"""The debugger's job: record a stage, and then show any of its steps."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from fields import SMALL_DATA
from posing import source_for
from reading_forms import choice, count, refusals_in_the_forms_words, settings_in

from reference_sgb import InputError
from reference_sgb.explain.document import Document

from .recording import Recording

MOST_ROWS, MOST_FEATURES, MOST_STAGES = 120, 30, 1000


def messages(request: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The view of a step if one is asked for, and otherwise the outline of the recording."""
    with refusals_in_the_forms_words():
        recording, reading = _recorded(tuple(request["form"].items()))
    if "step" in request:
        yield recording.view(request["step"], request["depth"], request["opened"])
    else:
        yield recording.outline() | {"reading": reading}


@lru_cache(maxsize=1)
def _recorded(fields: tuple[tuple[str, str], ...]) -> tuple[Recording, str]:
    form = dict(fields)
    form["data"], stage = choice(form, "data", SMALL_DATA), count(form, "stage", MOST_STAGES)
    source = source_for(form, settings_in(form) | {"n_estimators": stage, "search": "plain"})
    problem = source.problem(validate=False, first_bag=form.get("bag", ""))
    n_rows, n_features = len(problem.training.y), len(problem.features)
    if n_rows > MOST_ROWS or n_features > MOST_FEATURES:
        raise InputError(
            f"has {n_rows:,} rows and {n_features:,} features, and the debugger takes up to "
            f"{MOST_ROWS} and {MOST_FEATURES}; the playground takes more",
            "Your table",
        )
    return Recording(problem, stage), Document(source.reading).html()
