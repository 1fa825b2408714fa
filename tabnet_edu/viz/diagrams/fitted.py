"""The four core diagrams, relabelled with one model's steps, shapes and top columns."""

import re
import tomllib
from typing import Any

import numpy as np

from tabnet_edu.viz.diagrams import FOLDER, styled
from tabnet_edu.viz.plots import shorten

VIEWS = ("training_flow", "decision_step", "aggregation", "split_and_merge")
LANGUAGES = ("en", "zh", "ko")

NODE_OR_STAGE = re.compile(r'^(\s*(?:subgraph )?(\w+) ?[(\[{/]+").*("[)\]}/]+.*)$')
LABELLED_LINK = re.compile(r"^(\s*(\w+) \S+>\|).*(\| (\w+))$")
DESCRIPTION = re.compile(r"^(\s*(accTitle|accDescr): ).*()$")
LONE_UNDERSCORE = r"(?<![^\W_])_|_(?![^\W_])"  # one within a word is harmless
# All that Mermaid or its Markdown could act on.
ACTIVE = re.compile(rf"[^\w ]|{LONE_UNDERSCORE}|(?<=direction) ")
# Emphasis, maths and icons are found even when escaped. An invisible space parts them.
STILL_ACTIVE = re.compile(rf"\*|{LONE_UNDERSCORE}|\$(?=\$)|:(?=fa-)")
JOINER = "\ufeff"


def model_diagram(
    model: Any, view: str = "training_flow", language: str = "en", *, top: int = 3
) -> str:
    """Mermaid source for a fitted classifier or regressor, to paste in a ``mermaid`` fence.

    Args:
        model: The fitted model.
        view: ``"training_flow"``, ``"decision_step"``, ``"aggregation"`` or
            ``"split_and_merge"``.
        language: ``"en"``, ``"zh"`` (simplified Chinese) or ``"ko"`` (Korean).
        top: How many of the most important columns to name.
    """
    if view not in VIEWS:
        raise ValueError(f"view must be one of {', '.join(VIEWS)}; got {view!r}.")
    if language not in LANGUAGES:
        raise ValueError(
            f"language must be one of {', '.join(LANGUAGES)}; got {language!r}."
        )
    facts = facts_of(model, top)
    words = tomllib.loads((FOLDER / f"labels/{language}.toml").read_text("utf-8"))[view]
    labels = {key: text.format(**facts) for key, text in words.items()}
    absent = {"%%"}
    if model.settings_["strict_masks"]:
        absent |= {"first_pass"}
    if facts["ghosts"] < 3:
        absent |= {"ghost_g", "norm_g"}
    if facts["ghosts"] < 2:
        absent |= {"ghost_2", "norm_2"}
    lines = (FOLDER / f"{view}.mmd").read_text("utf-8").splitlines()
    kept = (line for line in lines if not absent & set(re.findall(r"%%|\w+", line)))
    return styled("".join(relabel(line, labels) + "\n" for line in kept))


def facts_of(model: Any, top: int) -> dict[str, Any]:
    model._check_fitted()
    if not hasattr(type(model), "predict") or type(model).__name__ == "ExpertsClassifier":
        raise ValueError("These diagrams draw a TabNetClassifier or a TabNetRegressor.")
    if top < 1:
        raise ValueError(f"top must be 1 or more, got {top}.")
    config, settings = model.network_.config, model.settings_
    shares, names = model.feature_importances_, model.schema_.names
    leaders = [at for at in np.argsort(-shares, kind="stable")[:top] if shares[at] > 0]
    return settings | {
        "columns": len(names),
        "inputs": config.n_features,
        "choices": config.n_choices,
        "outputs": config.n_outputs,
        "ghosts": settings["batch_size"] // settings["virtual_batch_size"],
        "leaders": "<br/>".join(
            f"{as_text(shorten(str(names[at])))} {shares[at]:.0%}" for at in leaders
        ),
    }


def relabel(line: str, labels: dict[str, str]) -> str:
    if link := LABELLED_LINK.match(line):
        return f'{link[1]}"{labels[f"{link[2]}-{link[4]}"]}"{link[3]}'
    if found := NODE_OR_STAGE.match(line) or DESCRIPTION.match(line):
        return found[1] + labels[found[2]] + found[3]
    return line


def as_text(name: str) -> str:
    """A name that Mermaid will print and not obey.

    >>> as_text('price ("net")')
    'price #40;#34;net#34;#41;'
    """
    name = STILL_ACTIVE.sub(rf"{JOINER}\g<0>{JOINER}", name)
    return ACTIVE.sub(lambda found: f"#{ord(found[0])};", name)
