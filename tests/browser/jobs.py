"""The Python that the pages call, run here without a browser."""

import html
import json
import re
import sys
from importlib import import_module

from docs.tooling import DOCS, forms

sys.path.append(str(DOCS / "browser"))

FORMS = {"playground": forms.playground_form(), "debugger": forms.debugger_form()}


def form_of(app, **changes):
    """What the app's page would send, with some fields changed."""
    defaults = json.loads(html.unescape(re.search('data-defaults="(.*?)"', FORMS[app])[1]))
    data = changes.setdefault("data", "csv" if "csv" in changes else "six-rows")
    return defaults[""] | defaults.get(data, {}) | {k: str(v) for k, v in changes.items()}


def ask(job, request):
    """A job's messages, as the page gets them."""
    return [json.loads(text) for text in import_module("dispatch").start(job, json.dumps(request))]


def play(**changes):
    return ask("playground", form_of("playground", **changes))


class Debugging:
    """One recording. `refusal` is the message, if there is none."""

    def __init__(self, **changes):
        self.form = form_of("debugger", **changes)
        *_, self.outline = ask("debugger", {"form": self.form})
        self.refusal = self.outline.get("text")

    def view(self, step, depth=-1, opened=()):
        request = {"form": self.form, "step": step, "depth": depth, "opened": list(opened)}
        [view] = ask("debugger", request)
        assert "narration" in view, (self.form, step, view)
        return view

    def at(self, landmark, which=0, **options):
        return self.view(self.outline["landmarks"][landmark][which], **options)

    def views(self):
        return map(self.view, range(len(self.outline["depths"])))


def column(table, name):
    return [row["cells"][table["header"].index(name)] for row in table["rows"]]
