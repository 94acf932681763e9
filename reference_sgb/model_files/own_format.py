"""The model file: versioned JSON. Python writes a float so that it reads back bit for bit."""

import json
from typing import Any

from ..errors import InputError, unexpected
from ..estimators.fitted import Fitted, Source
from ..estimators.losses import LINKS
from ..estimators.settings import Settings, checked
from ..files import MAX_BYTES, PathLike, write_text
from ..inputs.features import Feature, feature_names, feature_position
from ..inputs.ranges import NONE, one_of
from ..inputs.vectors import as_list, plain
from .json_fields import distinct_labels, floats, member, typed
from .reading_json import reading_from_json, reading_to_json
from .tree_json import TreeReader, tree_to_json
from .version_1 import from_version_1

FORMAT, VERSION = "reference_sgb model", 3
BY_STAGE = "shifts", "train_score", "validation_score", "oob_improvement"
AS_THEY_ARE = "link", "uses_exposure", "uses_offset", "starts", "rate", "n_dropped", "column_names"


def write_model(fitted: Fitted, path: PathLike) -> None:
    """Write the file, or leave whatever was there untouched."""
    document = {
        "format": FORMAT,
        "version": VERSION,
        "settings": _settings_to_json(fitted),
        "features": [
            f._asdict() | {"reading": reading_to_json(f.reading)} for f in fitted.features
        ],
        "classes": distinct_labels(fitted.classes, "a class to be saved"),
        **{key: getattr(fitted, key) for key in (*AS_THEY_ARE, *BY_STAGE)},
        "column_readings": {k: reading_to_json(v) for k, v in fitted.column_readings.items()},
        "source": fitted.source and fitted.source._asdict(),
        "old_hold_out": fitted.old_hold_out,
        "trees": [[tree_to_json(t, fitted.features) for t in trees] for trees in fitted.trees],
    }
    members = (f"{json.dumps(k)}: {json.dumps(v, allow_nan=False)}" for k, v in document.items())
    text = "{\n" + ",\n".join(members) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise InputError(f"the model is over the file limit of {MAX_BYTES // 2**20} MB", str(path))
    write_text(path, text)


def _settings_to_json(fitted: Fitted) -> dict[str, Any]:
    settings = fitted.settings.as_dict(classifying=fitted.classes is not None)
    if not isinstance(settings["loss"], str):  # predicting needs only its link, not its code
        settings["loss"] = f"custom: {type(settings['loss']).__name__}"
    if hasattr(constraints := settings["monotonic_cst"], "items"):  # JSON's keys must be text
        names = feature_names(fitted.features)
        settings["monotonic_cst"] = {
            names[feature_position(key, names, "monotonic_cst")]: int(direction)
            for key, direction in constraints.items()
        }
    for name in "categorical_features", "monotonic_cst":
        if not isinstance(settings[name], dict | None):
            settings[name] = [plain(entry) for entry in as_list(settings[name], name)]
    return settings


def fitted_from_json(document: Any, place: str) -> Fitted:
    """Check every part of a parsed file, and build the model."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("is not a reference_sgb model file", place)
    version = member(document, "version", int, place)
    if not 1 <= version <= VERSION:
        advice = "; upgrade reference_sgb" if version > VERSION else ""
        problem = f"has format version {version}, and this release reads 1 to {VERSION}{advice}"
        raise InputError(problem, place)
    place += ": model"
    if version == 1:
        document = from_version_1(document, place)
    features = [_feature(f, f"{place}.features") for f in member(document, "features", list, place)]
    classes = distinct_labels(member(document, "classes", list, place, None), f"{place}.classes")
    starts, link = floats(document, "starts", place), member(document, "link", str, place)
    reader = TreeReader(features)
    trees = [
        tuple(
            reader.tree(tree, f"{place}.trees[{m}]")
            for tree in typed(stage, list, f"{place}.trees")
        )
        for m, stage in enumerate(member(document, "trees", list, place))
    ]
    n_scores = len(classes) if classes and len(classes) > 2 else 1
    if not features or not trees or {len(starts), *map(len, trees)} != {n_scores}:
        raise InputError(f"needs features, and {n_scores} of starts and of trees per stage", place)
    if classes is not None and len(classes) < 2:
        raise unexpected(classes, "two classes or more", f"{place}.classes")
    if link not in (LINKS[2:] if classes else LINKS):
        raise unexpected(link, "a link that suits the model", f"{place}.link")
    by_stage: dict[str, Any] = {key: floats(document, key, place) for key in BY_STAGE}
    if len(by_stage["shifts"]) not in (0, len(trees)):
        raise InputError("needs one for each stage, or none", f"{place}.shifts")
    uses_offset = member(document, "uses_offset", bool, place)
    if uses_offset and n_scores > 1:
        raise InputError("cannot be true with more than two classes", f"{place}.uses_offset")
    column_names = member(document, "column_names", dict, place)
    for role in column_names:
        member(column_names, role, str, f"{place}.column_names")
    return Fitted(
        settings=_settings(member(document, "settings", dict, place), classes is not None, place),
        features=features,
        classes=classes,
        link=link,
        starts=starts,
        rate=member(document, "rate", float, place),
        trees=trees,
        uses_exposure=member(document, "uses_exposure", bool, place),
        uses_offset=uses_offset,
        n_dropped=member(document, "n_dropped", int, place),
        column_names=column_names,
        column_readings={
            role: reading_from_json(entry, f"{place}.column_readings.{role}")
            for role, entry in member(document, "column_readings", dict, place, {}).items()
        },
        source=_source(member(document, "source", dict, place, None), f"{place}.source"),
        old_hold_out=version < 3 or member(document, "old_hold_out", bool, place),
        **by_stage,
    )


def _settings(given: dict[str, Any], classifying: bool, place: str) -> Settings:
    for name in sorted(given.keys() ^ Settings().as_dict(classifying).keys()):
        raise InputError(f"the setting {name!r} is absent or unknown", place)
    return checked(given)


def _source(entry: dict[str, Any] | None, place: str) -> Source | None:
    return (
        None if entry is None else Source(*(member(entry, k, str, place) for k in Source._fields))
    )


def _feature(entry: Any, place: str) -> Feature:
    levels = distinct_labels(member(entry, "levels", list, place, None), f"{place}.levels")
    name, float32 = member(entry, "name", str, place, None), member(entry, "float32", bool, place)
    reading = member(entry, "reading", dict, place, None)
    return Feature(
        name,
        None if levels is None else tuple(levels),
        float32,
        None if reading is None else reading_from_json(reading, f"{place}.reading"),
        NONE.or_(one_of("float32", "float64")).check(f"{place}.strict_in", entry.get("strict_in")),
        member(entry, "open_ended", bool, place, False) and bool(levels),
    )
