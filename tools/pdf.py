"""Print the built site as one PDF, and the cheat sheet as another, with Chromium."""

import os
import re
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup
from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).parents[1]
SITE = ROOT / "_build/html"
PAGES = re.findall(r"(?:root|file): *([\w/-]+)", (ROOT / "_toc.yml").read_text("utf-8"))
CHEAT_SHEET = "book/teaching/cheat_sheet"
FRAME = "book/model/1_architecture"  # a page whose head loads both Mermaid and MathJax
PRINTED_WIDTH = 680  # pixels between A4's margins
PAGE_NUMBER = (
    '<div style="width: 100%; font-size: 8px; text-align: center" class="pageNumber"></div>'
)


def find_chromium() -> str | None:
    programs = ("chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, programs)), None)


def read(page: str) -> Any:
    return BeautifulSoup((SITE / f"{page}.html").read_bytes(), "html.parser")


def anchor(page: str, fragment: str = "") -> str:
    return re.sub(r"\W", "-", f"{page}/{fragment}")


def article(page: str, included: list[str]) -> Any:
    """A page's content, with its ids and links made to work inside one long document."""
    content = read(page).select_one("article.bd-article")
    for element in content.select("[id]"):
        element["id"] = anchor(page, element["id"])
    content["id"], content["style"] = anchor(page), "break-before: page"
    for link in content.select("a[href]"):
        if urlsplit(link["href"]).scheme:
            continue
        target, fragment = urldefrag(urljoin(f"{page}.html", link["href"]))
        if (target := target.removesuffix(".html")) in included:
            link["href"] = "#" + anchor(target, fragment)
        else:
            link.unwrap()
    for fold in content.select("details"):
        fold["open"] = ""
    for screen_only in content.select(".offer"):
        screen_only.decompose()
    return content


def contents(pages: list[str], articles: list[Any]) -> Any:
    lines = "".join(
        f'<p style="margin: 0.3em 0"><a href="#{anchor(page)}">'
        f"{content.h1.find(string=True)}</a></p>"
        for page, content in zip(pages, articles, strict=True)
    )
    html = f'<article class="bd-article"><h1>TabNet, step by step</h1>{lines}</article>'
    return BeautifulSoup(html, "html.parser")


@contextmanager
def laid_out(browser: Browser, pages: list[str]) -> Iterator[Page]:
    """The pages as one document, as wide as the paper, with everything drawn."""
    document = read(FRAME)
    articles = [article(page, pages) for page in pages]
    document.body.clear()
    document.body.extend([contents(pages, articles), *articles] if pages[1:] else articles)
    document.body["class"], document.title.string = "bd-content", "TabNet, step by step"
    for script in document.select("head script[src]"):
        if not re.search("mermaid|diagrams|mathjax|explorable", script["src"]):
            script.decompose()
    file = (SITE / FRAME).with_name(f"print-{os.getpid()}.html")
    tab = browser.new_page(viewport={"width": PRINTED_WIDTH, "height": 1000})
    try:
        file.write_text(str(document), encoding="utf-8")
        tab.emulate_media(media="print", color_scheme="light")
        tab.goto(file.as_uri(), timeout=300_000)
        tab.evaluate("document.documentElement.dataset.theme = 'light'")
        tab.evaluate("Promise.all([window.diagramsDrawn, MathJax.startup.promise])")
        tab.evaluate("document.fonts.ready")
        yield tab
    finally:
        file.unlink()
        tab.close()


def print_to(tab: Page, path: Path, numbered: bool) -> None:
    tab.pdf(
        path=path,
        format="A4",
        margin={"top": "14mm", "bottom": "16mm", "left": "15mm", "right": "15mm"},
        display_header_footer=numbered,
        header_template="<span></span>",
        footer_template=PAGE_NUMBER,
        outline=True,
        tagged=True,
    )


def main() -> None:
    chromium = find_chromium() or sys.exit("make pdf needs Chromium or Chrome on the PATH.")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        for name, pages in {"tabnet-edu": PAGES, "cheat-sheet": [CHEAT_SHEET]}.items():
            with laid_out(browser, pages) as tab:
                print_to(tab, SITE.parent / f"{name}.pdf", numbered=len(pages) > 1)
            print(f"Wrote _build/{name}.pdf")


if __name__ == "__main__":
    main()
