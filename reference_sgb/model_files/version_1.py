"""Bringing a model file of format version 1 up to the present format."""

from typing import Any

from .json_fields import member, typed

# What the settings that version 1 lacks were, in effect, when it was written.
SETTINGS_THEN = {
    "level_charge": False,
    "boosting": "gradient",
    "l2_regularization": 0.0,
    "l1_regularization": 0.0,
    "min_split_gain": 0.0,
    "min_child_weight": 0.0,
    "max_delta_step": 0.0,
    "colsample_bytree": 1.0,
    "max_features": None,
    "monotonic_cst": None,
    "max_bins": None,
    "search": "auto",
}
# A year never came first unless it had four digits, and two digits meant 1969 to 2068.
DATES_THEN = {"date": True, "date_orders": ["dmy", "mdy"], "first_year": 1969}


def from_version_1(document: dict[str, Any], place: str) -> dict[str, Any]:
    """The same model as version 2. Its notes on a CSV file become each feature's reading."""
    csv, at = member(document, "csv", dict, place), f"{place}.csv"
    dates = [typed(name, str, f"{at}.dates") for name in member(csv, "dates", list, at, [])]
    options = {
        "missing": member(csv, "missing", list, at, []),
        "keep_case": member(csv, "keep_case", bool, at, False),
    }
    features = []
    for entry in member(document, "features", list, place):
        is_date = member(entry, "name", str, f"{place}.features", None) in dates
        reading = options | (DATES_THEN if is_date else {})
        features.append(entry | {"reading": reading if csv else None})
    regressors = {"balance": False} if document.get("classes") is None else {}
    return document | {
        "settings": SETTINGS_THEN | regressors | member(document, "settings", dict, place),
        "features": features,
        "uses_offset": False,
        "shifts": [],
        "column_readings": {"exposure": options} if csv.get("exposure") else {},
        "column_names": {r: csv[r] for r in ("target", "exposure") if csv.get(r) is not None},
    }
