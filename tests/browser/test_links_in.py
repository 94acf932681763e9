"""Every link that the site's pages make into the two apps opens without a complaint."""

import html
import re
from urllib.request import ProxyHandler, build_opener

import pytest
from playwright.sync_api import expect

from .test_pages import PAGES

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]


def test_the_chapters_links(app, site):
    links = set()
    for name in (name for name in PAGES if name.startswith("chapters/")):
        with build_opener(ProxyHandler({})).open(f"{site}{name}/") as response:
            text = response.read().decode()
        links |= set(re.findall(r'href="[./]*((?:debugger|playground)/\?[^"]*)"', text))
    assert links
    for link in sorted(map(html.unescape, links)):
        page = app(link + "&n_estimators=2")  # the debugger has no use for that
        status = page.locator(".app .status")
        expect(status).to_have_attribute("data-state", re.compile("done|error"))
        assert (status.text_content(), page.text_content("#ignored")) == ("", ""), link
