"""Cutting a run down to a number of updates, or of minutes."""

import re
import time
from typing import Any, NamedTuple, Self

from sklearn.base import clone

DEEPEST_DECAY = 0.01


class Budget(NamedTuple):
    """For each fit: so many updates, or so many minutes."""

    amount: float
    in_minutes: bool

    @classmethod
    def parse(cls, text: str | int) -> Self:
        """``5000`` is updates; ``45m`` and ``2h`` are times."""
        found = re.fullmatch(r"(\d+)|(\d+\.?\d*)\s*(m|min|h)", str(text).strip())
        if not found or not float(found[1] or found[2]):
            raise ValueError(
                "A budget is a number of updates, such as 5000, or a time, such as 45m or "
                f"2h; got {text!r}."
            )
        if found[1]:
            return cls(int(found[1]), in_minutes=False)
        return cls(float(found[2]) * (60 if found[3] == "h" else 1), in_minutes=True)


def cut_to(settings: dict[str, Any], updates: int) -> dict[str, Any]:
    """The same run in this many updates, with its schedule squeezed to fit.

    The rate falls as far as it did, but no further than to a hundredth: a short run
    cannot afford to spend most of its updates standing still.

    >>> cut_to({"schedule": (0.5, 100), "max_iterations": 300}, 30)["schedule"]
    (0.125, 30)
    """
    cut = settings | {"max_iterations": updates, "max_epochs": "auto"}
    if isinstance(settings.get("schedule"), tuple | list):
        rate, every = settings["schedule"]
        fall = rate ** (settings["max_iterations"] / every)
        cut["schedule"] = (max(fall, DEEPEST_DECAY), updates)
    return cut


def updates_in(minutes: float, model: Any, X: Any, y: Any, **fit_options: Any) -> int:
    """How many updates this model makes in that time, going by its second epoch."""
    ends: list[float] = []
    trial = clone(model).set_params(
        max_epochs=2,
        max_iterations=None,
        verbose=False,
        callback=lambda *_: ends.append(time.perf_counter()),
    )
    per_epoch = len(X) // trial.fit(X, y, **fit_options).settings_["batch_size"]
    return max(int(60 * minutes / (ends[1] - ends[0]) * per_epoch), 1)
