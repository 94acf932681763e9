"""The check of the built HTML, which a strict build runs."""

from docs.tooling import links
from tests.helpers import python


def test_a_missing_file_or_anchor_is_found(tmp_path):
    good = ["#top", "../b/", "../b/?x=1#here", "../b/data%20file.json", "https://example.org/x"]
    bad = ["#bottom", "../../outside.txt", "../b/#there", "../c/", "/b/", "b.md"]
    site = tmp_path / "site"
    for folder in "ab":
        (site / folder).mkdir(parents=True)
    anchors = "".join(f'<a href="{address}"></a>' for address in good + bad)
    (site / "a" / "index.html").write_text(f'<h1 id="top"></h1>{anchors}<img src="x.png">')
    (site / "b" / "index.html").write_text('<p id="here"></p>')
    (site / "b" / "data file.json").touch()
    (tmp_path / "outside.txt").touch()
    assert list(links.broken(site)) == [("a/index.html", link) for link in [*bad, "x.png"]]


def test_a_printed_link_is_mended_or_else_fails_a_strict_build(tmp_path):
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text("# Home\n\n## Ties\n")
    (tmp_path / "docs" / "page.md").write_text(
        '```python exec="on"\nprint("[good](index.md#ties) [bad](index.md#knots)")\n```\n'
    )
    (tmp_path / "hook.py").write_text(
        "from docs.tooling.hooks import on_page_content, on_post_build\n"
    )
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: x\ntheme: material\nhooks: [hook.py]\nplugins: [search, markdown-exec]\n"
        "markdown_extensions: [pymdownx.superfences]\n"
    )
    build = python("-m", "mkdocs", "build", "--strict", "-f", tmp_path / "mkdocs.yml")
    warnings = [line for line in build.stderr.splitlines() if "leads nowhere" in line]
    assert (build.returncode, len(warnings)) == (1, 1), build.stderr
    assert "page/index.html: the link ../#knots" in warnings[0]
