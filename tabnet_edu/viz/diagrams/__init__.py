"""The book's Mermaid diagrams: one ``.mmd`` file each, and the styles they share.

A file gives each node a role (``:::data``) and writes one link on each line. Colours and
dashes are added here, so they mean the same in every diagram.
"""

import json
import re
from pathlib import Path

from matplotlib.colors import to_hex, to_rgb

from tabnet_edu.viz.style import ATTENTION, DATA, INK, OUTPUT, TRAINING

FOLDER = Path(__file__).parent
ROLES = {"data": DATA, "attention": ATTENTION, "training": TRAINING, "output": OUTPUT}
LINK = re.compile(r"-->|-\.->|~~~")
DASHES = f"stroke:{TRAINING},stroke-width:2px,stroke-dasharray:8 5"
DOTS = f"stroke:{ATTENTION},stroke-width:2.5px,stroke-dasharray:2 3"
SPACING = {
    "nodeSpacing": 22,
    "rankSpacing": 32,
    "padding": 10,
    "wrappingWidth": 260,
    "subGraphTitleMargin": {"top": 6, "bottom": 6},
}


def diagram_names() -> list[str]:
    """The name of every diagram."""
    return sorted(path.stem for path in FOLDER.glob("*.mmd"))


def diagram_source(name: str) -> str:
    """A diagram's complete Mermaid source, ready to paste anywhere that draws Mermaid."""
    if name not in diagram_names():
        raise ValueError(f"No diagram is named {name!r}. Choose from {diagram_names()}.")
    return styled((FOLDER / f"{name}.mmd").read_text(encoding="utf-8"))


def styled(source: str) -> str:
    """A flowchart in the book's conventions, with its spacing, colours and dashes added."""
    styles = [*_node_styles(), *_stage_styles(source), *_link_styles(source)]
    settings = "%%{init: " + json.dumps({"flowchart": SPACING}) + "}%%\n"
    return settings + source + "".join(f"    {style}\n" for style in styles)


def _node_styles() -> list[str]:
    # A fill without a text colour would vanish in a dark theme.
    return [
        f"classDef {role} fill:{_tint(colour)},stroke:{colour},color:{INK}"
        for role, colour in ROLES.items()
    ]


def _stage_styles(source: str) -> list[str]:
    stages = re.findall(r"^\s*subgraph (\w+)", source, flags=re.MULTILINE)
    return [f"style {stage} fill:{OUTPUT}14,stroke:{OUTPUT}66" for stage in stages]


def _link_styles(source: str) -> list[str]:
    """Dot the broken lines that update a prior, and dash the other broken lines."""
    links = [line for line in source.splitlines() if LINK.search(line)]
    return [
        f"linkStyle {index} {DOTS if 'prior' in link else DASHES}"
        for index, link in enumerate(links)
        if "-.->" in link
    ]


def _tint(colour: str) -> str:
    red, green, blue = (0.82 + 0.18 * channel for channel in to_rgb(colour))
    return to_hex((red, green, blue))
