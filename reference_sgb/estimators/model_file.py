"""The model file: versioned JSON. Python writes a float so that it reads back bit for bit."""

import json
from typing import Any

from ..errors import InputError, unexpected
from ..files import MAX_BYTES, PathLike, write_text
from .encoding import Feature
from .fitted import Fitted
from .json_fields import distinct_labels, floats, member, typed
from .settings import checked
from .tree_json import TreeReader, tree_to_json
from .vectors import as_list, plain

FORMAT, VERSION = "reference_sgb model", 1
CURVES = "train_score", "validation_score", "oob_improvement"


def write_model(fitted: Fitted, path: PathLike) -> None:
    """Write the file, or leave whatever was there untouched."""
    settings = dict(fitted.settings)
    if not isinstance(settings["loss"], str):  # predicting needs only its link, not its code
        settings["loss"] = f"custom: {type(settings['loss']).__name__}"
    if (declared := settings["categorical_features"]) is not None:
        settings["categorical_features"] = [*map(plain, as_list(declared, "categorical_features"))]
    document = {
        "format": FORMAT,
        "version": VERSION,
        "settings": settings,
        "features": [feature._asdict() for feature in fitted.features],
        "classes": distinct_labels(fitted.classes, "a class to be saved"),
        **{key: getattr(fitted, key) for key in ("link", "uses_exposure", "starts", "rate")},
        **{key: getattr(fitted, key) for key in ("n_dropped", "csv", *CURVES)},
        "trees": [[tree_to_json(t, fitted.features) for t in trees] for trees in fitted.trees],
    }
    members = (f"{json.dumps(k)}: {json.dumps(v, allow_nan=False)}" for k, v in document.items())
    text = "{\n" + ",\n".join(members) + "\n}\n"
    if len(text) > MAX_BYTES:
        raise InputError(f"the model is over the file limit of {MAX_BYTES // 2**20} MB", str(path))
    write_text(path, text)


def fitted_from_json(document: Any, place: str) -> Fitted:
    """Check every part of a parsed file, and build the model."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError("is not a reference_sgb model file", place)
    version = member(document, "version", int, place)
    if version != VERSION:
        advice = "; upgrade reference_sgb" if version > VERSION else ""
        raise InputError(
            f"has format version {version}, and this release reads {VERSION}{advice}", place
        )
    place += ": model"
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
    if link not in (("logit",) if classes else ("identity", "log", "logit")):
        raise unexpected(link, "a link that suits the model", f"{place}.link")
    train_score, validation_score, oob_improvement = (
        floats(document, key, place) for key in CURVES
    )
    return Fitted(
        settings=checked(member(document, "settings", dict, place)),
        features=features,
        classes=classes,
        link=link,
        uses_exposure=member(document, "uses_exposure", bool, place),
        starts=starts,
        rate=member(document, "rate", float, place),
        trees=trees,
        train_score=train_score,
        validation_score=validation_score,
        oob_improvement=oob_improvement,
        n_dropped=member(document, "n_dropped", int, place),
        csv=_csv(member(document, "csv", dict, place), f"{place}.csv"),
    )


def _csv(notes: dict[str, Any], place: str) -> dict[str, Any]:
    for key, kind in ("target", str), ("exposure", str), ("keep_case", bool):
        member(notes, key, kind, place, None)
    for key in "dates", "missing":
        for text in typed(notes.get(key, []), list, f"{place}.{key}"):
            typed(text, str, f"{place}.{key}")
    return notes


def _feature(entry: Any, place: str) -> Feature:
    levels = distinct_labels(member(entry, "levels", list, place, None), f"{place}.levels")
    name, float32 = member(entry, "name", str, place, None), member(entry, "float32", bool, place)
    return Feature(name, None if levels is None else tuple(levels), float32)
