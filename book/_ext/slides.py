"""The talk, as one HTML file made from the book's own diagrams and figures.

In ``talk.md``, ``---`` parts the slides and ``Notes:`` begins a slide's notes. An image
whose address is ``diagram:NAME`` is that diagram. One whose address is a notebook is the
figure on that page whose alt text begins with the image's own.
"""

from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from diagrams import drawing_html
from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from sphinx.application import Sphinx
from sphinx.util import logging

from tabnet_edu.viz.diagrams import diagram_source

TALK = Path("book/teaching/talk.md")
logger = logging.getLogger(__name__)


def write_slides(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html" or not (app.srcdir / TALK).exists():
        return
    text = (app.srcdir / TALK).read_text(encoding="utf-8")
    parts = (slide.partition("\nNotes:") for slide in text.split("\n---\n"))
    slides = [
        (render(body, app.outdir), render(notes, app.outdir)) for body, _, notes in parts
    ]
    folder = Path(__file__).parent / "templates"
    templates = Environment(loader=FileSystemLoader(folder), autoescape=True)
    page = templates.get_template("slides.html").render(
        slides=slides,
        title=app.config.html_title,
        asset=lambda name: (app.outdir / "_static" / name).read_text(encoding="utf-8"),
    )
    (app.outdir / "slides.html").write_text(page, encoding="utf-8")


def render(markdown: str, site: Path) -> str:
    slide = BeautifulSoup(MarkdownIt().enable("table").render(markdown), "html.parser")
    for image in slide.find_all("img"):
        assert image.parent is not None
        image.parent.replace_with(picture(str(image["src"]), str(image["alt"]), site))
    return str(slide)


def picture(address: str, alt: str, site: Path) -> Any:
    if address.startswith("diagram:"):
        source = diagram_source(address.removeprefix("diagram:"))
        return BeautifulSoup(drawing_html(source), "html.parser")
    page = (site / TALK.parent / address).with_suffix(".html").resolve()
    for figure in BeautifulSoup(page.read_bytes(), "html.parser").select("img.plot"):
        if str(figure["alt"]).startswith(alt):
            del figure["style"], figure["width"]
            return figure.find_parent(class_="explorable") or figure
    logger.warning("%s: no figure in %s has alt text that begins %r", TALK, address, alt)
    return ""


def setup(app: Sphinx) -> dict[str, bool]:
    app.connect("build-finished", write_slides)
    return {"parallel_read_safe": True}
