"""From the text in a form to settings, and from the library's refusals back to the form's words."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any

from fields import FIELDS, SETTINGS

from reference_sgb.cli.inputs import ZERO_MEANS_NONE
from reference_sgb.errors import InputError, unexpected

Form = Mapping[str, str]
WORDS = {"none": None, "true": True, "false": False}


def value_of(text: str) -> Any:
    """A number such as 0.5, 0,5 or 1/2, or None, True or False. Other text is left as it is."""
    text = text.strip().replace("−", "-")
    if text.lower() in WORDS:
        return WORDS[text.lower()]
    with suppress(ValueError):
        return int(text.replace(",", "") if re.fullmatch(r"[1-9]\d*(,000)+", text) else text)
    with suppress(ValueError, ZeroDivisionError):
        top, slash, bottom = text.replace(",", ".").partition("/")
        return float(top) / float(bottom if slash else 1)
    return text


def list_of(text: str) -> list[Any]:
    """Values that are parted by commas or spaces."""
    return [value_of(part) for part in re.findall(r"[^\s,;()\[\]]+", text)]


def choice(form: Form, name: str, choices: Mapping[str, str]) -> str:
    """What a menu is set to. An address can ask for something that is not on it."""
    chosen = form.get(name) or next(iter(choices))
    if chosen not in choices:
        raise InputError(f"{chosen!r} is not on the menu; choose another", name)
    return chosen


def count(form: Form, name: str, most: int, usual: int = 1) -> int:
    """A whole number from 1 up to the most that a browser can be asked for."""
    value = value_of(form.get(name, "").strip() or str(usual))
    if type(value) is not int or not 1 <= value <= most:
        raise unexpected(value, f"a whole number from 1 to {most:,}", name)
    return value


def settings_in(form: Form) -> dict[str, Any]:
    """The settings that have been filled in. The library checks them."""
    settings: dict[str, Any] = {"max_depth": None} if "max_depth" in form else {}
    for name, _, _, choices, *_ in SETTINGS:
        text = form.get(name, "").strip()
        if not text or (choices and choice(form, name, choices) == next(iter(choices))):
            continue
        value = value_of(text)
        if name == "monotonic_cst" and value is not None:
            value = list_of(text)
        settings[name] = None if value == 0 and name in ZERO_MEANS_NONE else value
    return settings


@contextmanager
def refusals_in_the_forms_words() -> Iterator[None]:
    """Make refusals name fields and menu entries, and not Python's settings and values."""
    try:
        yield
    except InputError as error:
        raise _reworded(error) from None
    except OverflowError:
        problem = "The numbers grow too large to show. Lower learning_rate, or check init and y."
        raise _reworded(InputError(problem)) from None


def _reworded(error: InputError) -> InputError:
    if error.argument is not None and error.argument not in FIELDS:
        return error  # it names a line or a column of the reader's table
    problem = error.problem.replace("None or ", "an empty field, or ")
    problem = problem.replace("found None", "found “none”")
    problem = re.sub(r"(?:--loss |boosting=)'?(\w+)'?", _set_to, problem)
    problem = re.sub(r"'(\w+)'|\b(\w+_\w+|init)\b", _on_the_page, problem)
    return InputError(problem, error.argument and FIELDS[error.argument].label)


def _set_to(found: re.Match[str]) -> str:
    field = FIELDS["loss" if found[0].startswith("--") else "boosting"]
    return f"{field.label} “{(field.choices or {})[found[1]]}”"


def _on_the_page(found: re.Match[str]) -> str:
    entries = {**(FIELDS["loss"].choices or {}), **(FIELDS["boosting"].choices or {})}
    word = found[1] or found[2]
    if word in entries:
        return f"“{entries[word]}”"
    return f"“{FIELDS[word].label}”" if found[2] in FIELDS else found[0]
