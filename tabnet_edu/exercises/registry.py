"""Finding an exercise by its name."""

import pkgutil
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from tabnet_edu.exercises.exercise import Exercise
from tabnet_edu.exercises.solved import mark_solved
from tabnet_edu.exercises.verdict import Status, Verdict


def check(name: str, answer: Any) -> Verdict:
    """Judge an answer. End a cell with this call, and the notebook shows the verdict.

    Nothing that the answer does makes this raise, so a notebook always runs to its end.
    """
    exercises = all_exercises()
    if str(name) in exercises:
        verdict = exercises[name].judge(answer)
        if verdict.status is Status.CORRECT:
            mark_solved(name)
        return verdict
    nearest = get_close_matches(str(name), exercises, n=1)
    hint = f"Did you mean {nearest[0]!r}?" if nearest else ""
    return Verdict(Status.UNKNOWN, f"Nothing is named {name!r}.", hint)


@cache
def all_exercises() -> dict[str, Exercise]:
    """Every exercise that a module of this package lists in ``EXERCISES``, by name."""
    found: dict[str, Exercise] = {}
    for module in pkgutil.iter_modules([str(Path(__file__).parent)], f"{__package__}."):
        for exercise in getattr(import_module(module.name), "EXERCISES", []):
            if found.setdefault(exercise.name, exercise) is not exercise:
                raise ValueError(f"Two exercises are named {exercise.name!r}.")
    return found
