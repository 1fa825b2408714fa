"""Exercises of chapter 11."""

import torch
from torch import Tensor

from tabnet_edu.exercises.exercise import implement, predict, slips


def ramps(numbers: Tensor, edges: Tensor, slip: str = "") -> Tensor:
    climbed = (numbers[:, None] - edges[:-1]) / (1 if slip == "widths" else edges.diff())
    if slip == "steps":
        return (climbed > 0).float()
    return climbed.clamp(0, None if slip == "no ceiling" else 1)


def averaged(history: Tensor, share: float, slip: str = "") -> Tensor:
    average = torch.zeros_like(history[0]) if slip == "from zero" else history[0]
    for weights in history:
        average = average.lerp(weights, 1 - share if slip == "backwards" else share)
    return average


EXERCISES = [
    predict(
        "beyond-the-last-bin",
        [1, 1, 1],
        [
            ([1, 1, 8], "Each ramp stops at 1."),
            ([0, 0, 1], "A ramp that has been climbed stays at 1."),
            ([0, 0, 0], "A number past a bin has climbed all of its ramp."),
        ],
    ),
    implement(
        "ramps",
        ramps,
        lambda: [
            (torch.tensor([5.0, 30]), torch.tensor([0.0, 10, 50])),
            (torch.randn(8), torch.tensor([-1.0, -0.2, 0.1, 1.5])),
        ],
        slips(
            ramps,
            {
                "widths": "Divide by each bin's own width.",
                "steps": "A ramp climbs gradually across its bin.",
                "no ceiling": "A ramp stops at 1.",
            },
        ),
    ),
    implement(
        "averaged-weights",
        averaged,
        lambda: [(torch.tensor([[4.0], [4.0]]), 0.1), (torch.randn(6, 3), 0.25)],
        slips(
            averaged,
            {
                "from zero": "The average of weights that never change should equal them.",
                "backwards": "share is the weight of the newest value.",
            },
        ),
    ),
]
