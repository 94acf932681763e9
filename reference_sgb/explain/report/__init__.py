"""A fit as one self-contained HTML page. This needs the `plot` extra."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...estimators.kinds import Model
from ...reading import Reading
from ...studies.assessment import Assessment
from ..document import Block, Table
from ..summary import summary_blocks
from .accuracy import accuracy_sections
from .effects import effect_sections
from .page import Section, page


def report(
    result: Assessment, title: str, reading: Sequence[Block], kinds: Mapping[str, str]
) -> str:
    """The page. `reading` tells how the data were read, and `kinds` which columns are dates."""
    result = result._replace(model=_knowing_its_dates(result.model, kinds))
    sections = [
        Section("Summary", list(summary_blocks(result))),
        *accuracy_sections(result),
        *effect_sections(result),
        _settings(result.model),
        Section("How the file was read", reading),
    ]
    return page(title, sections)


def _knowing_its_dates(model: Model, kinds: Mapping[str, str]) -> Model:
    features = [
        feature._replace(reading=Reading(date=True))
        if kinds.get(feature.name or "") == "date"
        else feature
        for feature in model.fitted_.features
    ]
    return model.from_fitted(replace(model.fitted_, features=features))


def _settings(model: Model) -> Section:
    settings = model.fitted_.settings.as_dict(model.classifying)
    note = "Every setting of the model that was fitted to all the rows, by its name in Python."
    lines = [[name, str(value)] for name, value in settings.items()]
    return Section("Settings", [note, Table(["setting", "value"], lines)])
