"""Where a long fit has got to, kept on disk so that it can go on after an interruption."""

import hashlib
import time
from os import PathLike
from pathlib import Path
from typing import Any

import torch

from tabnet_edu.estimators.loop import BestEpoch, Trainer
from tabnet_edu.estimators.rows import Rows

SECONDS_BETWEEN_SAVES = 20
NO_EFFECT_ON_RESULT = ("verbose", "callback", "compile")


class Checkpoint:
    """All that the next epoch depends on: weights, optimiser, schedule, random numbers."""

    def __init__(
        self,
        path: str | PathLike[str],
        trainer: Trainer,
        best: BestEpoch,
        records: list[dict[str, float]],
        valid: Rows | None,
    ) -> None:
        self.path, self.trainer, self.best, self.records = (
            Path(path),
            trainer,
            best,
            records,
        )
        self.fit = fingerprint(trainer.settings, trainer.rows, valid)
        self.last_save = time.monotonic()
        self.device = trainer.rows.cells.device
        self.path.parent.mkdir(parents=True, exist_ok=True)

    def resume(self) -> None:
        if not self.path.exists():
            return
        state = self._read()
        trainer = self.trainer
        torch._foreach_copy_(trainer.kept + trainer.learned, state["weights"])
        trainer.optimizer.load_state_dict(state["optimizer"])
        trainer.scheduler.load_state_dict(state["scheduler"])
        trainer.iteration, self.records[:] = state["iteration"], state["records"]
        vars(self.best).update(state["best"])
        for generator, stored in zip(self._generators(), state["random"], strict=True):
            generator.set_rng_state(stored)

    def save_if_due(self) -> None:
        if time.monotonic() - self.last_save < SECONDS_BETWEEN_SAVES:
            return
        trainer = self.trainer
        state = {
            "fit": self.fit,
            "weights": trainer.kept + trainer.learned,
            "optimizer": trainer.optimizer.state_dict(),
            "scheduler": trainer.scheduler.state_dict(),
            "iteration": trainer.iteration,
            "records": self.records,
            "best": {name: v for name, v in vars(self.best).items() if name != "weights"},
            "random": [generator.get_rng_state() for generator in self._generators()],
        }
        draft = self.path.with_name(self.path.name + ".part")
        torch.save(state, draft)
        draft.replace(self.path)  # so that a crash never leaves half a file
        self.last_save = time.monotonic()

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)

    def _read(self) -> dict[str, Any]:
        try:
            state = torch.load(self.path, map_location="cpu", weights_only=True)
            fit = state["fit"]
        except Exception as error:  # torch has no one error for a file that is not its own
            raise ValueError(
                f"{self.path} exists and is not a checkpoint. Choose another path."
            ) from error
        if fit != self.fit:
            raise ValueError(
                f"{self.path} is the checkpoint of a fit with other rows, settings or "
                "random_state. Repeat that fit, or delete the file to start afresh."
            )
        return state

    def _generators(self) -> list[Any]:
        on_cpu = self.device.type == "cpu"
        return [torch] if on_cpu else [torch, torch.get_device_module(self.device)]


def fingerprint(settings: dict[str, Any], train: Rows, valid: Rows | None) -> str:
    """A hash of the settings and the rows. A function counts only as being one."""
    named = {
        name: "a function" if callable(value) else value
        for name, value in settings.items()
        if name not in NO_EFFECT_ON_RESULT
    }
    digest = hashlib.sha256(repr(named).encode())
    for rows in filter(None, (train, valid)):
        for batch in rows.in_order(1024):
            for part in (part for part in batch if part is not None):
                digest.update(part.cpu().numpy().tobytes())
    return digest.hexdigest()
