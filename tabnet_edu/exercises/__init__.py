"""Self-checking exercises.

Each chapter has a module here with a list named ``EXERCISES``, made with
:func:`implement` and :func:`predict`. A notebook calls :func:`check`.
"""

from tabnet_edu.exercises.exercise import Exercise, implement, predict
from tabnet_edu.exercises.registry import all_exercises, check
from tabnet_edu.exercises.solved import progress
from tabnet_edu.exercises.verdict import Status, Verdict

__all__ = [
    "Exercise",
    "Status",
    "Verdict",
    "all_exercises",
    "check",
    "implement",
    "predict",
    "progress",
]
