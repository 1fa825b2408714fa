"""What the report says, and what it must never hold."""

import re

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup

from tabnet_edu import TabNetClassifier, TabNetRegressor, load, presets

MARKUP = ["<script>alert(1)</script>", 'a"]; b', "$ per $", "{{ 7 * 7 }}", "收入"]


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def words(page):
    return " ".join(page.body.get_text().split())


def test_the_figures_are_the_models_own(rows, model):
    page = read(model.report(*rows, refits=1))
    *_, X, y = rows
    scores, ranking = page.select("table")[:2]
    assert float(scores.select("tbody tr")[0].select("td")[1].text) == pytest.approx(
        model.score(X, y), abs=6e-4
    )
    assert ranking.select_one("tbody th").text == "strong"
    share = model.explain(X).importance.strong.mean()
    assert ranking.select_one("tbody td").text == f"{share:.0%}"
    cases = re.findall(r"Row (\d+)\. The model predicts (\w+)", words(page))
    assert len(cases) == 5
    assert all(model.predict(X.iloc[[int(row) - 1]])[0] == label for row, label in cases)
    assert "No prediction moved" in words(page)
    assert "seed 1" in words(page)
    assert "constantleft outconstant" in words(page)
    assert "identical to a training row" not in words(page)
    assert "It never reads constant" in words(page)
    assert "Do not rely" not in words(page)
    assert not page.select("script, link, [src], [href]")


def test_cells_appear_only_on_request_and_row_labels_never(rows, model):
    X = rows[2]
    private = model.report(*rows, "private.html", refits=0).read_text("utf-8")
    shown = model.report(*rows, "shown.html", refits=0, show_rows=True).read_text("utf-8")
    assert sum(str(value) in shown for value in X.strong) == 5
    cells = [*map(str, X.strong), "vermilion", "patient-"]
    assert [cell for cell in cells if cell in private] == []
    assert "patient-" not in shown


def test_names_and_values_stay_text():
    random = np.random.default_rng(0)
    X = pd.DataFrame(random.choice(MARKUP, (300, 5)), columns=MARKUP)
    y = X[MARKUP[0]].rename("<i>y</i>")
    model = TabNetClassifier(max_epochs=2).fit(X, y)
    page = read(model.report(X, y, X, y, title="<u>t</u>", show_rows=True, refits=0))
    assert not page.select("script, i, u")
    assert all(name in words(page) for name in [*MARKUP, "<i>y</i>", "<u>t</u>"])
    assert "100% of the held-out rows examined are identical" in words(page)


def test_a_leaking_model_is_said_to_leak(rows):
    model = TabNetClassifier(**presets.paper(), max_epochs=2).fit(*rows[:2])
    assert "does not mean “irrelevant”" in words(read(model.report(*rows, refits=0)))


@pytest.mark.parametrize("n_targets", [1, 2])
@pytest.mark.parametrize("kind", [TabNetClassifier, TabNetRegressor])
def test_any_loaded_model_can_report_on_arrays(kind, n_targets):
    X = np.random.default_rng(0).normal(size=(200, 2))
    y = np.digitize(X[:, :n_targets], [-0.5, 0.5]).squeeze()
    kind(max_epochs=2).fit(X[:150], y[:150]).save("model.tabnet")
    text = words(read(load("model.tabnet").report(X[:150], y[:150], X[150:], y[150:])))
    assert ("Its accuracy is" if kind is TabNetClassifier else "Its R² is") in text
    assert not re.search(r"\bnan\b", text)


def test_a_failure_leaves_the_old_report(rows, model, tmp_path):
    (tmp_path / "report.html").write_text("old")
    with pytest.raises(ValueError, match="rows but y has"):
        model.report(*rows[:3], rows[3][:5])
    assert (tmp_path / "report.html").read_text() == "old"


def test_a_useless_model_is_said_to_be_one(rows):
    X, y, X_test, y_test = rows
    model = TabNetClassifier(max_epochs=1, learning_rate=1e-9, random_state=0).fit(X, y)
    assert re.search(
        "A simpler model does better|no better than",
        words(read(model.report(X, y, X_test, y_test, refits=0))),
    )


def test_a_rare_new_class_counts_as_wrong_and_many_are_refused(rows, model):
    X, y, X_test, y_test = rows
    y_test = y_test.copy()
    y_test.iloc[:6] = "maybe"
    text = words(read(model.report(X, y, X_test, y_test, refits=0)))
    assert f"Its accuracy is {model.score(X_test, y_test):.3f}" in text
    assert "never saw, which counts as wrong, in 1%" in text
    with pytest.raises(ValueError, match="not among the classes"):
        model.report(X, y, X_test, y_test.str.upper())
