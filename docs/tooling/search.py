"""Tunes the search index that the theme writes, and adds the glossary's terms beside it."""

import json
import re
from pathlib import Path

from . import terms

# A learner wants the lesson first, and the source last.
BOOSTS = {"chapters/": 3.0, "reference/": 0.1, "ledger/": 0.3}
DISPLAYED = re.compile(r"\\\[.*?\\\]", re.S)
INLINE = re.compile(r"\\\((.*?)\\\)", re.S)
PLAIN = [
    (r"\\(?:text|mathrm|operatorname)\{([^{}]*)\}", r"\1"),
    (r"\\(log|ln|exp|min|max|arg)(?![a-z])", r"\1"),
    (r"\\bar ?\{?(\w)\}?", "\\1\N{COMBINING MACRON}"),
    (r"\\hat ?\{?(\w)\}?", "\\1\N{COMBINING CIRCUMFLEX ACCENT}"),
    (r"\\tilde ?\{?(\w)\}?", "\\1\N{COMBINING TILDE}"),
    (r"\\lvert | ?\\rvert", "|"),
    (r"\\[,; ]", " "),
    (r"_(?:(\w)|\{([^{}]*)\})", r"<sub>\1\2</sub>"),
    (r"\^(?:([\w*])|\{([^{}]*)\})", r"<sup>\1\2</sup>"),
]


def without_tex(text: str) -> str:
    """Short formulas as plain text, and an ellipsis for any that needs typesetting."""

    def plain(match: re.Match[str]) -> str:
        formula = match[1]
        for pattern, replacement in PLAIN:
            formula = re.sub(pattern, replacement, formula)
        return "…" if re.search(r"[\\{}^_]", formula) else formula

    return INLINE.sub(plain, DISPLAYED.sub(" … ", text))


def tune(site: Path, glossary: str) -> None:
    """Rewrite the index of a built site, and write `terms.json` for `js/search.js`."""
    path = site / "search" / "search_index.json"
    index = json.loads(path.read_text(encoding="utf-8"))
    for section in index["docs"]:
        location, text = section["location"], section["text"]
        if location.startswith("reference/"):  # the source repeats each docstring, TeX and all
            text = re.sub(r"(?s)(Source code in <code>[^<]*</code>\s*)?<pre>.*?</pre>", "", text)
        section.update(title=without_tex(section["title"]), text=without_tex(text))
        section["boost"] = next((b for f, b in BOOSTS.items() if location.startswith(f)), 1.0)
    path.write_text(json.dumps(index, ensure_ascii=False), encoding="utf-8")

    titles = {section["location"]: section["title"] for section in index["docs"]}
    entries = [
        {
            **term._asdict(),
            "meaning": without_tex(term.meaning),
            "chapter": titles.get(term.location.partition("#")[0]),
        }
        for term in terms.read(glossary)
    ]
    path.with_name("terms.json").write_text(json.dumps(entries), encoding="utf-8")
