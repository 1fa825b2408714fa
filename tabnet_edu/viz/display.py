"""Figures, source and diagrams that read the same in JupyterLab and in the built book."""

import inspect
import textwrap
from html import escape
from os import PathLike
from pathlib import Path
from typing import Any

from tabnet_edu.viz.diagrams import diagram_source
from tabnet_edu.viz.picture import Drawing, Picture


def show(drawing: Drawing, alt: str) -> None:
    """Display a figure, or the figure of some axes, once, with alt text."""
    publish("text/html", Picture.take(drawing).html(alt), summary=alt)


def show_page(path: str | PathLike[str], title: str) -> None:
    """Display a self-contained HTML file, such as a model report, in a frame."""
    page = escape(Path(path).read_text(encoding="utf-8"))
    style = "width: 100%; height: 36em; border: 1px solid #8888; border-radius: 6px"
    frame = f'<iframe sandbox title="{escape(title)}" style="{style}" srcdoc="{page}">'
    publish("text/html", f"{frame}</iframe>", summary=title)


def show_source(*objects: Any) -> None:
    """Display the source of functions, classes or methods, each under its file's name."""
    for item in objects:
        code: Any = item.fget if isinstance(item, property) else item
        source = textwrap.dedent(inspect.getsource(code))
        file = code.__module__.replace(".", "/") + ".py"
        listing = f"`{code.__qualname__}` in `{file}`\n\n````python\n{source}````"
        publish("text/markdown", listing, summary=source)


def diagram(name: str) -> None:
    """Display one of the book's Mermaid diagrams."""
    mermaid(diagram_source(name), summary=f"Diagram: {name}")


def mermaid(source: str, summary: str = "") -> None:
    """Display any Mermaid source, such as that of ``model_diagram``."""
    publish("text/markdown", f"```mermaid\n{source.strip()}\n```", summary or source)


def publish(mime_type: str, content: str, summary: str) -> None:
    """Send content to the notebook; a terminal prints the summary instead."""
    from IPython.display import display  # late, so that plots need only matplotlib

    display({mime_type: content, "text/plain": summary}, raw=True)
