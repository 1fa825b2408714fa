"""A fitted model's diagrams say what that model is. The site's tests draw them."""

import re
import tomllib

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tabnet_edu import TabNetClassifier, TabNetPretrainer, presets, viz
from tabnet_edu.viz.diagrams import FOLDER, diagram_source
from tabnet_edu.viz.diagrams.fitted import JOINER, LANGUAGES, VIEWS, as_text

X = pd.DataFrame(np.random.default_rng(0).normal(size=(400, 3)), columns=["u", "key", "v"])
SIZES = {"n_d": 11, "n_a": 13, "n_steps": 7, "batch_size": 85, "virtual_batch_size": 17}


@pytest.fixture(scope="module")
def paper():
    return TabNetClassifier(**presets.paper() | SIZES, max_epochs=1).fit(X, X.key > 0)


def links(source):
    return re.findall(r"^\s*(\w+) (\S+>|~~~)(?:\|.*\|)? (\w+)$", source, re.MULTILINE)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("view", VIEWS)
def test_the_papers_network_has_the_books_links_and_its_own_facts(paper, view, language):
    source = viz.model_diagram(paper, view, language)
    assert links(source) == links(diagram_source(view))
    labels = " ".join(re.findall(r'"(.*)"', source.split("\n", 1)[1]))
    sizes = {"decision_step": {11, 13}, "aggregation": {11}}.get(view, {85})
    assert sizes | {7} <= set(map(int, re.findall(r"\d+", labels)))
    top = paper.feature_importances_.argmax()
    assert f"{X.columns[top]} {paper.feature_importances_[top]:.0%}" in labels


@pytest.mark.parametrize(("language", "script"), [("zh", "[一-龥]"), ("ko", "[가-힣]")])
def test_every_label_with_words_is_translated(language, script):
    english, other = (
        tomllib.loads((FOLDER / f"labels/{name}.toml").read_text("utf-8"))
        for name in ("en", language)
    )
    for view, labels in english.items():
        assert other[view].keys() == labels.keys()
        for key, label in labels.items():
            if re.search("[a-z]{3}", re.sub(r"{.*?}|mask_k", "", label)):
                assert re.search(script, other[view][key]), (view, key)


def test_parts_that_a_model_lacks_are_not_drawn():
    model = TabNetClassifier(max_epochs=1).fit(X, X.key > 0)  # strict, with one ghost
    assert "first_pass" not in viz.model_diagram(model)
    assert set(re.findall(r"ghost_\w", viz.model_diagram(model, "split_and_merge"))) == {
        "ghost_1"
    }


@given(st.text().filter(lambda name: JOINER not in name))
def test_an_escaped_name_is_inert_and_decodes_to_itself(name):
    escaped = as_text(name)
    assert re.fullmatch(r"(\w| |#\d+;)*", escaped)
    decoded = re.sub(r"#(\d+);", lambda found: chr(int(found[1])), escaped)
    assert decoded.replace(JOINER, "") == name


def test_wrong_requests_are_refused(paper):
    with pytest.raises(ValueError, match="view must be"):
        viz.model_diagram(paper, "encoder")
    with pytest.raises(ValueError, match="en, zh, ko"):
        viz.model_diagram(paper, language="fr")
    with pytest.raises(ValueError, match="TabNetClassifier"):
        viz.model_diagram(TabNetPretrainer(max_epochs=1).fit(X))
