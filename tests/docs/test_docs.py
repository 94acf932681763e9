"""The site's tooling, and the promises that the pages make."""

import json
import re

import pytest

from docs.tooling import DOCS, assets, block_cache, readme, terms, walk
from tests.helpers import ROOT, python

PAGES = [path for path in DOCS.rglob("*.md") if "node_modules" not in path.parts]


def test_real_pdb_shows_the_values_that_the_walk_describes():
    seen = {
        name: [answer for _, answer in session[2:]] for name, session in walk.transcript().items()
    }
    assert seen == {
        "bag": [
            "(0, 1, 3, 4)",
            f"Sample(y={[12.0, 10.0, 8.0, 14.0, 11.0, 9.0]}, scores={[10.0] * 6}, weights=None)",
        ],
        "gradients": [
            "[2.0, 0.0, -2.0, 4.0, 1.0, -1.0]",
            "Leaf(rows=[0, 1, 3, 4], value=1.75)",
            "Totals(G=7, H=4, n=4)",
        ],
        "histogram": [
            "{1.0: Totals(G=2, H=1, n=1), 2.0: Totals(G=0, H=1, n=1), "
            "4.0: Totals(G=4, H=1, n=1), 5.0: Totals(G=1, H=1, n=1)}"
        ],
        "candidates": [
            "Candidate(rule=x0 ≤ 1.5, left=Totals(G=2, H=1, n=1), right=Totals(G=5, H=3, n=3))",
            "Candidate(rule=x0 ≤ 3.0, left=Totals(G=2, H=2, n=2), right=Totals(G=5, H=2, n=2))",
            "Candidate(rule=x0 ≤ 4.5, left=Totals(G=6, H=3, n=3), right=Totals(G=1, H=1, n=1))",
        ],
        "gains": ["{x0 ≤ 1.5: 0.0833, x0 ≤ 3.0: 2.25, x0 ≤ 4.5: 0.75}"],
        "leaves": [
            "[Node(rows=[0, 1, 3, 4], rule=x0 ≤ 3.0, value=1.75), "
            "Leaf(rows=[0, 1], value=1.0), Leaf(rows=[3, 4], value=2.5)]",
            "Split(x0 ≤ 3.0, Leaf(value=1.0, n_rows=2), Leaf(value=2.5, n_rows=2))",
        ],
        "update": ["[10.2, 10.2, 10.2, 10.5, 10.5, 10.5]"],
    }


def test_every_code_block_is_executed():
    for page in PAGES:
        fences = re.findall(r"^ *```(.*)$", page.read_text(encoding="utf-8"), re.M)
        assert all('exec="on"' in opening for opening in fences[::2]), page


def test_a_failing_block_fails_a_strict_build(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text('```python exec="on"\n1 / 0\n```\n')
    (tmp_path / "hook.py").write_text(
        "from docs.tooling import block_cache\nblock_cache.begin_build()\n"
    )
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: x\nhooks: [hook.py]\nplugins: [markdown-exec]\n"
        "markdown_extensions: [pymdownx.superfences]\n"
    )
    build = python("-m", "mkdocs", "build", "--strict", "-f", tmp_path / "mkdocs.yml")
    assert (build.returncode, "ZeroDivisionError" in build.stderr) == (1, True)


def test_an_edited_block_still_sees_the_remembered_blocks_before_it():
    def build(*blocks):
        block_cache.begin_build()
        return [block_cache.python._run_python(code, session="test") for code in blocks]

    assert build("x = 1", "x += 1; print(x)") == ["", "2\n"]
    assert build("x = 1", "x += 5; print(x)") == ["", "6\n"]
    assert build("x = 3", "x += 5; print(x)") == ["", "8\n"]


def test_search_knows_every_term_of_the_glossary():
    glossary = (DOCS / "glossary.md").read_text(encoding="utf-8")
    names = [term.name for term in terms.read(glossary)]
    assert names == re.findall(r"(?m)^\*\*(.+?)\.\*\*", glossary)
    assert terms.ALSO.keys() - set(names) == set()


def test_a_broken_readme_block_is_an_error():
    assert [language for language, _ in readme.blocks()] == ["sh", "python"]
    with pytest.raises(RuntimeError):
        readme.output_of("sh", "python -m reference_sgb audit absent.json")


def test_without_npm_the_pinned_versions_come_from_a_cdn():
    pinned = json.loads((DOCS / "package.json").read_text())["dependencies"]
    assert all(re.fullmatch(r"[\d.]+", version) for version in pinned.values())
    assert (
        assets.library_urls(npm=None)["katex"]
        == f"https://cdn.jsdelivr.net/npm/katex@{pinned['katex']}/"
    )


def test_the_readmes_links_lead_somewhere():
    links = re.findall(r"\]\(([^)]+)\)", (ROOT / "README.md").read_text(encoding="utf-8"))
    assert links
    assert [link for link in links if not (ROOT / link).exists()] == []
