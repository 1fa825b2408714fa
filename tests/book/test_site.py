"""Every page of the built site, in Chromium. ``make browser`` builds it first."""

from pathlib import Path

import pytest

from tools.pdf import PAGES

pytestmark = pytest.mark.browser

DESKTOP, PHONE = 1280, 375
SMALLEST_TEXT = {DESKTOP: 12, PHONE: 9}  # pixels
FAULTS = """smallest => {
    const all = (selector) => [...document.querySelectorAll(`article ${selector}`)];
    const textSize = (svg) => parseFloat(getComputedStyle(svg).fontSize)
        * svg.getBoundingClientRect().width / svg.viewBox.baseVal.width;
    const overflows = (e) => e.scrollWidth > e.clientWidth + 1;
    const faults = {
        "diagram not drawn": all(".mermaid").filter((e) => !e.querySelector("svg .node")),
        "diagram too small": all(".mermaid svg").filter((e) => textSize(e) < smallest),
        "diagram cut off": all(".mermaid").filter(overflows),
        "maths not drawn": all(".math").filter((e) => !e.querySelector("mjx-container")),
        "maths error": all(":is(mjx-merror, mjx-mtext[style*=red])"),
        "no alt text": all("img").filter((e) => /^\\s*$|_images/.test(e.alt)),
        "broken image": all("img").filter((e) => !e.naturalWidth),
        "error output": all(":is(.stderr, .traceback)"),
        "scrolls sideways": [document.documentElement, ...all("")].filter(overflows),
    };
    return Object.entries(faults).flatMap(
        ([fault, found]) => found.map((e) => `${fault}: ${e.outerHTML.slice(0, 200)}`));
}"""


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize(
    ("scheme", "theme", "width"),
    [
        ("file", "light", DESKTOP),
        ("file", "dark", PHONE),
        ("http", "dark", DESKTOP),
        ("http", "light", PHONE),
    ],
)
def test_a_page_is_drawn_whole(visit, name, scheme, theme, width):
    page = visit(name, scheme, theme, width)
    page.evaluate(
        "document.querySelectorAll('article details').forEach(d => d.open = true)"
    )
    assert page.locator("html").get_attribute("data-theme") == theme
    assert page.evaluate(FAULTS, SMALLEST_TEXT[width]) == []


@pytest.mark.parametrize("name", PAGES)
def test_every_control_changes_its_picture_from_the_keyboard(visit, name):
    for explorable in visit(name).locator(".explorable").all():
        picture = explorable.locator("img")
        for label in explorable.locator("label").all():
            control, frames, heights = label.locator("input, select"), set(), set()
            start = control.input_value()
            for key in ("Home", "ArrowRight", "End"):
                control.press(key)
                picture.evaluate("image => image.decode()")
                frames.add(picture.get_attribute("src"))
                heights.add(round(explorable.bounding_box()["height"]))
            assert len(frames) > 1, f"{label.inner_text()} changes nothing"
            assert len(heights) == 1
            control.evaluate("(control, start) => { control.value = start }", start)


def test_the_contents_open_on_a_phone(visit):
    page = visit(PAGES[0], width=PHONE)
    page.locator(".primary-toggle:visible").click()
    page.locator(f".bd-docs-nav a[href$='{Path(PAGES[-1]).name}.html']").click(timeout=5000)
    page.wait_for_url(f"**/{PAGES[-1]}.html")
