"""What Mermaid really draws: users' names, the gallery's files, and chapter 12's claims."""

import re
from urllib.parse import unquote
from xml.etree import ElementTree

import nbformat
import numpy as np
import pandas as pd
import pytest

from tabnet_edu import TabNetClassifier, viz
from tabnet_edu.viz.diagrams import diagram_names, diagram_source
from tabnet_edu.viz.diagrams.fitted import JOINER, LANGUAGES, VIEWS
from tools.pdf import ROOT, SITE

pytestmark = pytest.mark.browser

NAMES = ["<b>x</b>", 'a"]; b', "$$ per $$", "_a_ *b* `c`", "direction LR", "style:#f00;"]
NAMES += ["fa:fa-car", "a --> b %%", "&amp; #35;", "收入 소득", "a\\nb", "www.example.org"]
NAMES += ["[a](b) ~~c~~", "__init__", "**", "1. <img src=x>"]
DRAW = """async (source) => {
    try {
        document.body.innerHTML = (await mermaid.render("drawing", source)).svg;
    } catch { return null; }
    return Object.fromEntries([...document.querySelectorAll(".node")].map((node) => {
        const { x, y, width } = node.getBoundingClientRect();
        const id = node.id.replace(/.*flowchart-|-\\d+$/g, "");
        return [id, { x, y, width, text: node.textContent, kind: node.classList.value }];
    }));
}"""


@pytest.fixture
def draw(browser):
    """Mermaid with its own defaults, as another tool has it. None is a parse error."""
    page = browser.new_page()
    page.add_script_tag(path=SITE / "_static/mermaid/mermaid.min.js")
    yield lambda *lines: page.evaluate(DRAW, "\n".join(lines))
    page.close()


def test_a_models_diagrams_show_any_column_name_as_it_is(draw):
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(100, len(NAMES))), columns=NAMES)
    model = TabNetClassifier(max_epochs=1).fit(X, X[NAMES[0]] > 0)
    for view in VIEWS:
        for language in LANGUAGES:
            nodes = draw(viz.model_diagram(model, view, language, top=len(NAMES)))
            text = " ".join(node["text"] for node in nodes.values()).replace(JOINER, "")
            assert [name for name in NAMES if name not in text] == [], (view, language)


def test_the_gallery_offers_each_source_and_a_plain_svg(visit):
    page = visit("book/reference/diagrams")
    for name in diagram_names():
        source, svg = (
            unquote(page.locator(f"a[download='{name}.{kind}']").get_attribute("href"))
            for kind in ("mmd", "svg")
        )
        assert source.partition(",")[2] == diagram_source(name)
        tags = [part.tag for part in ElementTree.fromstring(svg.partition(",")[2]).iter()]
        assert sum(tag.endswith("}text") for tag in tags) >= 3
        assert not any(tag.endswith("foreignObject") for tag in tags)


def test_chapter_twelves_pitfalls_break_and_mend_as_it_says(draw):
    cells = nbformat.read(ROOT / "book/teaching/12_drawing_tabnet.ipynb", 4).cells
    sources = re.findall(
        r"```\w+\n(flowchart.*?)```", "".join(c.source for c in cells), re.S
    )
    drawn = list(map(draw, sources))
    brackets, end, misspelt, long, direction, back = zip(
        drawn[:12:2], drawn[1:12:2], strict=True
    )

    assert [one is None for one in (*brackets, *end)] == [True, False, True, False]
    assert list(map(len, misspelt)) == [3, 2]
    assert long[0]["attn"]["width"] > 1.5 * long[1]["attn"]["width"]
    assert [one["feat"]["y"] > one["attn"]["y"] + 30 for one in direction] == [False, True]
    assert [min(one, key=lambda id: one[id]["x"]) for one in back] == ["mask", "prior"]
    assert len(drawn[12]) == 4  # exercise 12.1


def test_chapter_twelves_other_claims(draw):
    start, red = "flowchart LR", "classDef red fill:red"
    assert "red" not in draw(start, "class a red", "a --> b", red)["a"]["kind"]
    assert "red" in draw(start, red, "a --> b", "class a red")["a"]["kind"]
    late = draw(start, "subgraph s", "a --> b", "direction TB", "end")
    assert late["b"]["y"] > late["a"]["y"] + 30
    assert len(draw(start, "subgraph s", "subgraph t", "a --> b", "end", "end")) == 2
    assert draw(start, "a[x; y + z]")["a"]["text"] == "x; y + z"
    solid, *others = (draw(start, f"a {link} b") for link in ("-->", "-.->", "~~~"))
    assert all(other["b"]["x"] == solid["b"]["x"] for other in others)
