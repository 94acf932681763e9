"""Which of a classifier's classes the report describes."""

from collections import Counter
from typing import Any

from ...inputs.dataset import Dataset

MOST_CLASSES = 5


def described_classes(data: Dataset) -> list[Any]:
    """The second of two classes; of more, the commonest few, in order. A regressor has [None]."""
    if not data.classes:
        return [None]
    if len(data.classes) == 2:
        return data.classes[1:]
    commonest = Counter(data.y).most_common(MOST_CLASSES)
    return [data.classes[int(code)] for code, _ in sorted(commonest)]


def for_class(label: Any, data: Dataset) -> str:
    """The end of a caption, where there is a plot for each of several classes."""
    return f" The class is {label}." if data.n_outputs > 1 else ""


def class_note(data: Dataset) -> list[str]:
    """What a section must say about the classes in its plots, beyond their captions."""
    classes = data.classes or []
    if len(classes) > MOST_CLASSES:
        return [f"Only the {MOST_CLASSES} commonest of the {len(classes)} classes are shown."]
    return [f"The class is {classes[1]}."] if len(classes) == 2 else []
