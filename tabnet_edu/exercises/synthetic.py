"""Exercises of chapter 9."""

from typing import Any

import torch
from torch import Tensor

from tabnet_edu.exercises.exercise import implement, predict, slips


def auc(scores: Tensor, labels: Tensor, slip: str = "") -> Tensor:
    lead = scores[labels == 1, None] - scores[labels == 0]
    lead = -lead if slip == "backwards" else lead
    tie = {"ties lose": 0.0, "ties win": 1.0}.get(slip, 0.5)
    return ((lead > 0) + (lead == 0) * tie).mean()


def convert(theirs: dict[str, Any], slip: str = "") -> dict[str, Any]:
    old_weight = theirs["batch_momentum"]
    return {
        "n_steps": theirs["num_decision_steps"] - ("steps" not in slip),
        "n_d": theirs["output_dim"],
        "n_a": theirs["feature_dim"] - theirs["output_dim"],
        "momentum": old_weight if "momentum" in slip else 1 - old_weight,
    }


def flags(steps: int, width: int, n_d: int, momentum: float) -> tuple[dict[str, Any]]:
    names = ("num_decision_steps", "feature_dim", "output_dim", "batch_momentum")
    return (dict(zip(names, (steps, width, n_d, momentum), strict=True)),)


EXERCISES = [
    predict(
        "best-accuracy",
        0.7,
        [
            (1, "The labels are coin flips. Even the true rule loses some of them."),
            (0.55, "That is how often the label is 1. In half the rows you should say 0."),
            (0.5, "You know each row's chance, so you can beat a blind guess."),
        ],
    ),
    implement(
        "auc",
        auc,
        lambda: [
            (torch.tensor([0.1, 0.4, 0.3, 0.9]), torch.tensor([0, 0, 1, 1])),
            (torch.tensor([0.5, 0.5, 0.2]), torch.tensor([1, 0, 0])),
            (torch.rand(20), torch.arange(20) % 2),
        ],
        slips(
            auc,
            {
                "backwards": "The row with label 1 should have the higher score.",
                "ties lose": "A tie is worth a half.",
                "ties win": "A tie is worth only a half.",
            },
        ),
    ),
    implement(
        "convert-the-settings",
        convert,
        lambda: [flags(6, 128, 64, 0.7), flags(4, 50, 24, 0.98)],
        slips(
            convert,
            {
                "steps and momentum": "Look at what counts as a step, and at the momentum.",
                "steps": "The momentum is mended. They count the first pass as a step.",
                "momentum": "The steps are mended. Theirs is the weight of the old value.",
            },
        ),
    ),
]
