"""The playground's job: fit a model one stage at a time, and send what the page draws."""

from collections.abc import Iterator
from typing import Any

from posing import source_for
from reading_forms import Form, count, refusals_in_the_forms_words, settings_in

from reference_sgb.estimators.training import run
from reference_sgb.explain.document import Document

from .notes import ending, measure, notes_on, quoted, readout
from .plotting import Plotter

Message = dict[str, Any]
MOST_STAGES, MOST_SEEDS = 1000, 10


def messages(form: Form) -> Iterator[Message]:
    """The data; then the stages of the main run; then those of each further seed."""
    with refusals_in_the_forms_words():
        yield from _runs(form)


def _runs(form: Form) -> Iterator[Message]:
    settings = settings_in(form) | {"n_estimators": count(form, "n_estimators", MOST_STAGES, 100)}
    n_seeds, source = count(form, "seeds", MOST_SEEDS), source_for(form, settings)
    problem = source.problem(validate=True)
    plotter = Plotter(problem, source.target, form.get("label", "").strip())
    yield {
        "kind": "data",
        **plotter.data(),
        "measure": measure(problem),
        "notes": [*notes_on(source, problem, n_seeds), *plotter.notes()],
        "reading": Document(source.reading).html(),
        "fitsDebugger": form.get("data") == "sine" or problem.validation is None,
    }
    first_seed = problem.settings.seed
    for extra in range(n_seeds if problem.settings.is_stochastic else 1):
        if extra:
            model = source.model.unfitted(random_state=first_seed + extra)
            problem = source._replace(model=model, bags=None).problem(validate=True)
        patience, fits = problem.choices.patience(), plotter.fits()
        for progress in run(problem, patience):
            message = {
                "kind": "stage",
                "seed": extra,
                "fit": fits.after(progress),
                "training": quoted(progress.train_score, problem),
                "validation": quoted(progress.validation_score, problem),
                "best": patience.best_stage,
            }
            if not extra:
                message |= plotter.stage(progress) | {"readout": readout(progress)}
            yield message
        kept = patience.best_stage if problem.settings.n_iter_no_change else progress.number
        yield {"kind": "end", "seed": extra, "kept": kept, "text": ending(problem, patience)}
