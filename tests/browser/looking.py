"""What the tests of both apps look for on a page."""

from contextlib import contextmanager

IN_SIGHT = """selector => {
    const element = [...document.querySelectorAll(selector)].at(-1);
    const { left, top, width, height } = element.getBoundingClientRect();
    const [x, ys] = [left + Math.min(width / 2, 40), [top + 2, top + Math.min(height, 16) - 2]];
    return ys.every(y => element.contains(document.elementFromPoint(x, y)));
}"""


def in_sight(page, selector):
    """Whether the last such element starts on the screen, with nothing over it."""
    return page.evaluate(IN_SIGHT, selector)


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@contextmanager
def in_the_dark(page):
    toggle = page.locator("[data-md-component=palette] label:visible")
    toggle.click()
    page.wait_for_function("document.body.dataset.mdColorScheme === 'slate'")
    try:
        yield
    finally:
        toggle.click()
