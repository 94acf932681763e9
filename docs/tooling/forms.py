"""The forms of the playground and the debugger, with each data set's settings and the presets."""

import json
from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from docs.browser.fields import FIELDS, SMALL_DATA, TABLE, Field
from reference_sgb.explain.examples import EXAMPLES
from reference_sgb.explain.numbers import short

Values = dict[str, str]


class Preset(NamedTuple):
    """One lesson: its button, its address and what to look for."""

    title: str
    address: Values
    lesson: str


PRESETS = {
    "overfit": Preset(
        "Overfitting at ν = 1",
        {"data": "sine", "learning_rate": "1", "pin": "learning_rate=0.1"},
        "With full steps the fit chases single points. The training loss falls almost to zero, "
        "while the validation loss turns up within ten stages. The pinned run, at ν = 0.1, "
        "gets lower and stays lower.",
    ),
    "bag": Preset(
        "What a bag does",
        {"data": "sine", "subsample": "0.3", "seeds": "5", "stage": "20", "pin": "subsample=1"},
        "Each tree sees only the dots, and never the crosses. Press Play to see a fresh bag at "
        "every stage. Five seeds give five different fits, scattered around the pinned run, "
        "which uses every row.",
    ),
    "interaction": Preset(
        "Stumps miss an interaction",
        {"data": "product", "max_depth": "1", "pin": "max_depth=3"},
        "The target is x₁ times x₂: high in two opposite corners, and low in the other two. A "
        "stump asks about one feature, so stumps can only add up stripes, and their validation "
        "loss does not fall. The pinned run has depth 3. Raise Depth to see the corners appear.",
    ),
    "monotone": Preset(
        "A monotone constraint",
        {"data": "bmi", "learning_rate": "0.3", "monotonic_cst": "1", "pin": "learning_rate=0.3"},
        "The fit may only rise with BMI. The pinned run is free, and follows the noise down as "
        "well as up. The constraint costs some training loss, and ends with a lower validation "
        "loss.",
    ),
}
GROUPS = {
    "Newton boosting": "boosting l2_regularization l1_regularization min_split_gain "
    "min_child_weight max_delta_step",
    "Trees": "max_leaf_nodes min_samples_leaf max_bins monotonic_cst colsample_bytree "
    "max_features level_charge",
    "Loss": "init alpha power balance",
}
SAMPLE = "size,price\n48,110\n54,120\n61,135\n75,190\n82,205\n95,260"


def playground_form() -> str:
    """Its first view has only the settings of the first seven chapters."""
    usual = {"learning_rate": "0.1", "max_depth": "2", "subsample": "1", "n_estimators": "100"}
    examples = {name: _own(name) | {"n_estimators": "30", "stage": "1"} for name in EXAMPLES}
    main = _fields("learning_rate max_depth subsample", sliders=True)
    main += _fields("n_estimators n_iter_no_change random_state seeds")
    groups = GROUPS | {"Other": "tol label"}
    return _form(_fields("data loss"), main, groups, {"": usual} | examples, share_table=False)


def debugger_form() -> str:
    """The reader's own table starts from the library's defaults."""
    usual = {"stage": "1", "learning_rate": "0.1", "max_depth": "3", "subsample": "1"}
    first = _field(FIELDS["data"]._replace(choices=SMALL_DATA))
    first += _fields("loss stage learning_rate max_depth subsample")
    examples = {name: _own(name) for name in EXAMPLES}
    groups = GROUPS | {"Bag": "bag random_state"}
    return _form(first, "", groups, {"": usual} | examples, share_table=True)


def preset_buttons() -> str:
    """Each button holds its address and its lesson."""
    return "".join(
        _tag(
            "button",
            escape(title),
            value=name,
            data_address=json.dumps(address),
            data_lesson=lesson,
        )
        for name, (title, address, lesson) in PRESETS.items()
    )


def _own(example: str) -> Values:
    settings = EXAMPLES[example].settings
    return {
        name: short(settings.get(name, 1)) for name in ("learning_rate", "max_depth", "subsample")
    }


def _form(
    first: str, main: str, groups: Values, defaults: Mapping[str, Values], share_table: bool
) -> str:
    table = f"""<div id="pasted" hidden>
<label class="table">Paste a table, with a header
<textarea name="csv" rows="7" spellcheck="false" wrap="off">{SAMPLE}</textarea></label>
<div id="reading" role="region" aria-label="How the table was read" tabindex="0"></div>
<div class="fields">{"".join(map(_field, TABLE))}</div>
<label><input id="share" type="checkbox"{" checked" * share_table}>
Keep the table in the address</label>
</div>"""
    more = "".join(
        f'<fieldset><legend>{title}</legend><div class="fields">{_fields(names)}</div></fieldset>'
        for title, names in groups.items()
    )
    content = f'<div class="fields">{first}</div>{table}'
    content += f'<div class="fields">{main}</div>' * bool(main)
    content += (
        f'<details id="more"><summary>More settings<span id="set"></span></summary>{more}</details>'
    )
    return _tag(
        "form",
        content,
        id="settings",
        autocomplete="off",
        data_defaults=json.dumps(defaults),
        data_search_exclude="",
    )


def _fields(names: str, sliders: bool = False) -> str:
    return "".join(_field(FIELDS[name], sliders) for name in names.split())


def _field(field: Field, with_slider: bool = False) -> str:
    name, label, hint, choices, slider, keys = field
    identity = {"id": f"field-{name}", "name": name}
    if choices:
        options = (_tag("option", words, value=value) for value, words in choices.items())
        control = _tag("select", "".join(options), **identity)
    else:
        manner = {"inputmode": keys, "autocapitalize": "off", "spellcheck": "false"}
        control = _tag("input", None, **identity, placeholder=hint, **manner)
    if slider and with_slider:
        ends = dict(zip(("min", "max", "step"), map(str, slider)))
        named = {"aria_label": f"{label}, as a slider", "data_for": name}
        control = _tag("input", None, type="range", **ends, **named) + control
    kind = "field sliding" if slider and with_slider else "field"
    caption = _tag("label", escape(label), title=name, **{"for": identity["id"]})
    return f'<div class="{kind}">{caption}{control}</div>'


def _tag(tag: str, content: str | None, /, **attributes: str) -> str:
    pairs = (f' {name.replace("_", "-")}="{escape(value)}"' for name, value in attributes.items())
    return f"<{tag}{''.join(pairs)}>" + ("" if content is None else f"{content}</{tag}>")
