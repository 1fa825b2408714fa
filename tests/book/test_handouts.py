"""The talk, the PDF and the cheat sheet."""

import re

import pytest
from pypdf import PdfReader

from tools import pdf

pytestmark = pytest.mark.browser

SPILLS = """() => [...document.querySelectorAll(".slide")].filter((slide) =>
    slide.scrollHeight > slide.clientHeight + 1 || slide.scrollWidth > slide.clientWidth + 1
).map((slide) => slide.textContent.slice(0, 40))"""
UNPRINTABLE = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const edge = document.documentElement.clientWidth + 1;
    return [
        ...all(".mermaid").filter((e) => !e.querySelector("svg .node")),
        ...all(".edge-pattern-solid:not(.edge-thickness-invisible)")
            .filter((e) => getComputedStyle(e).stroke === "none"),
        ...all(".math").filter((e) => !e.querySelector("mjx-container")),
        ...all("pre, div.math").filter((e) => e.scrollWidth > e.clientWidth + 1),
        ...all("pre, table, img").filter((e) => e.getBoundingClientRect().right > edge),
        ...all("a[href^='#']").filter((e) => !document.getElementById(e.hash.slice(1))),
    ].map((e) => e.outerHTML.slice(0, 200));
}"""


def test_the_talk_is_drawn_fits_its_slides_and_lasts_half_an_hour(visit):
    page = visit("slides")
    talk = (pdf.ROOT / "book/teaching/talk.md").read_text("utf-8")
    assert page.locator(".mermaid svg, .slide img").count() == talk.count("![")
    assert not page.locator("script[src], link[rel=stylesheet]").count()
    assert page.evaluate(SPILLS) == []
    notes = page.locator(".notes").all_text_contents()
    assert sum(int(re.search(r"(\d+) min", note)[1]) for note in notes) == 30


def test_the_presenters_window_keeps_in_step(visit):
    page = visit("slides")
    assert not page.locator(".current .notes").is_visible()
    with page.expect_popup() as opened:
        page.keyboard.press("p")
    presenter = opened.value
    presenter.locator(".current .notes").wait_for()
    presenter.keyboard.press("ArrowRight")
    page.wait_for_url("**#2")
    presenter.close()


def test_nothing_in_the_printed_book_is_undrawn_or_clipped(browser):
    with pdf.laid_out(browser, pdf.PAGES) as tab:
        assert tab.locator("article").count() == len(pdf.PAGES) + 1
        assert tab.evaluate(UNPRINTABLE) == []


def test_the_cheat_sheet_is_one_page(browser, tmp_path):
    with pdf.laid_out(browser, [pdf.CHEAT_SHEET]) as tab:
        pdf.print_to(tab, tmp_path / "sheet.pdf", numbered=False)
    (page,) = PdfReader(tmp_path / "sheet.pdf").pages
    assert "Before you trust a ranking" in page.extract_text()
