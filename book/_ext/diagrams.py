"""Directives that draw Mermaid: ``mermaid`` from its content, ``diagram`` from a name."""

from html import escape
from typing import Any
from urllib.parse import quote

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

from tabnet_edu.viz.diagrams import diagram_source


class Mermaid(SphinxDirective):
    has_content = True

    def run(self) -> list[nodes.Node]:
        return [_drawing("\n".join(self.content))]


class Diagram(SphinxDirective):
    """With ``:offer:``, the drawing is followed by its source and its downloads."""

    required_arguments = 1
    option_spec = {"offer": directives.flag}  # noqa: RUF012

    def run(self) -> list[nodes.Node]:
        (name,) = self.arguments
        try:
            source = diagram_source(name)
        except ValueError as error:
            raise self.error(str(error)) from error
        return [
            _drawing(source),
            *(_offer(name, source) if "offer" in self.options else ()),
        ]


def _offer(name: str, source: str) -> list[nodes.Node]:
    """``diagrams.js`` draws the SVG and gives its link an address."""
    opening = (
        f'<div class="offer" data-source="{escape(source)}">'
        f'<p>Download <a download="{name}.svg">{name}.svg</a> or '
        f'<a download="{name}.mmd" href="data:text/plain;charset=utf-8,{quote(source)}">'
        f"{name}.mmd</a></p><details><summary>Mermaid source</summary>"
    )
    return [
        nodes.raw(text=opening, format="html"),
        nodes.literal_block(source, source, language="text"),
        nodes.raw(text="</details></div>", format="html"),
    ]


def drawing_html(source: str) -> str:
    return f'<div class="mermaid" data-source="{escape(source)}"></div>'


def _drawing(source: str) -> nodes.raw:
    return nodes.raw(text=drawing_html(source), format="html", mermaid=True)


def load_mermaid(
    app: Sphinx, page: str, template: str, context: Any, doctree: nodes.document | None
) -> None:
    """Mermaid is large, so only pages with a diagram load it."""
    if doctree and any(node.get("mermaid") for node in doctree.findall(nodes.raw)):
        app.add_js_file("mermaid/mermaid.min.js", loading_method="defer")
        app.add_js_file("diagrams.js", loading_method="defer")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("mermaid", Mermaid)
    app.add_directive("diagram", Diagram)
    app.connect("html-page-context", load_mermaid)
    return {"parallel_read_safe": True}
