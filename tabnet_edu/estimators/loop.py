"""The one training loop."""

import copy
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import ReduceLROnPlateau

from tabnet_edu.estimators.recipe import automatic_lambda
from tabnet_edu.estimators.rows import Batch, Rows
from tabnet_edu.estimators.schedules import make_optimizer, make_scheduler
from tabnet_edu.nn import Trace, footprint_loss, sparsity_loss

# Up to this many values, sharing work among threads costs more than it saves.
SMALL_TENSOR = 2**16

TaskLoss = Callable[[Any, Batch], tuple[Tensor, Trace]]


class Trainer:
    """Trains a copy of ``network``. After each epoch, ``network`` holds the result."""

    def __init__(
        self,
        network: Any,
        task_loss: TaskLoss,
        blind_loss: float,
        rows: Rows,
        settings: dict[str, Any],
    ) -> None:
        self.task_loss, self.blind_loss = task_loss, blind_loss
        self.rows, self.settings = rows, settings
        self.learner = copy.deepcopy(network).train().requires_grad_()
        self.optimizer = make_optimizer(self.learner, settings)
        self.kept, self.learned = weights_of(network), weights_of(self.learner)

        self.per_epoch: int = len(rows) // settings["batch_size"]
        planned: int = settings["max_epochs"] * self.per_epoch
        self.n_iterations: int = min(planned, settings["max_iterations"] or planned)
        self.n_epochs = math.ceil(self.n_iterations / self.per_epoch)
        self.iteration = 0
        widest = max(network.config.n_embedded, 2 * (settings["n_d"] + settings["n_a"]))
        self.is_small = settings["batch_size"] * widest <= SMALL_TENSOR

        self.scheduler = make_scheduler(
            self.optimizer, settings["schedule"], self.n_iterations
        )
        self.forward = compiled(self.losses) if settings["compile"] else self.losses

    @property
    def epochs_done(self) -> int:
        return math.ceil(self.iteration / self.per_epoch)

    def epochs(self) -> Iterator[dict[str, float]]:
        """Train, pausing after each epoch with its line of the history."""
        while self.iteration < self.n_iterations:
            rate = float(self.optimizer.param_groups[0]["lr"])
            batches = self.rows.shuffled(self.settings["batch_size"])
            batches = islice(batches, self.n_iterations - self.iteration)
            totals, count = torch.zeros(2, device=self.rows.cells.device), 0
            with using_threads(1) if self.is_small else nullcontext():
                for batch in batches:
                    totals, count = totals + self.update(batch), count + 1
            loss, sparsity = (totals / count).tolist()  # the loop's only wait for a number
            refuse_nan(loss + sparsity)
            if not self.settings["averaging"]:
                torch._foreach_copy_(self.kept, self.learned)
            yield {"loss": loss, "sparsity_loss": sparsity, "learning_rate": rate}

    def update(self, batch: Batch) -> Tensor:
        """One step of gradient descent. Returns the two losses, for the record."""
        loss, sparsity = self.forward(batch)
        self.optimizer.zero_grad(set_to_none=False)
        loss.add(self.sparsity_weight(loss.detach()) * sparsity).backward()
        self.optimizer.step()
        if not isinstance(self.scheduler, ReduceLROnPlateau):
            self.scheduler.step()
        self.iteration += 1
        if self.settings["averaging"]:
            span = min(self.settings["averaging"] * self.n_iterations, self.iteration)
            torch._foreach_lerp_(self.kept, self.learned, min(1, 1 / span))
        return torch.stack([loss.detach(), sparsity.detach()])

    def losses(self, batch: Batch) -> tuple[Tensor, Tensor]:
        loss, trace = self.task_loss(self.learner, batch)
        fine = footprint_loss if self.settings["strict_masks"] else sparsity_loss
        return loss, fine(trace)

    def sparsity_weight(self, loss: Tensor) -> Tensor | float:
        if self.settings["lambda_sparse"] != "auto":
            return self.settings["lambda_sparse"]
        # Rise over half the run: a column must show its worth before it is fined.
        rise = min(1, 2 * self.iteration / self.n_iterations)
        return rise * automatic_lambda(loss, self.blind_loss, len(self.rows))

    def hear(self, error: float) -> None:
        """Pass the epoch's error to a schedule that waits for it."""
        if isinstance(self.scheduler, ReduceLROnPlateau):
            self.scheduler.step(error if self.scheduler.mode == "min" else -error)


class BestEpoch:
    """The weights of the last epoch whose error is within ``slack`` of the lowest."""

    def __init__(self, network: nn.Module, slack: float) -> None:
        self.weights, self.slack = weights_of(network), slack
        self.saved: list[Tensor] = []
        self.lowest, self.epoch, self.epochs_since_lowest = math.inf, 0, 0

    def consider(self, epoch: int, error: float) -> None:
        self.epochs_since_lowest = (
            0 if error < self.lowest else self.epochs_since_lowest + 1
        )
        self.lowest = min(self.lowest, error)
        if error <= self.lowest + self.slack * abs(self.lowest):
            self.saved, self.epoch = [weight.clone() for weight in self.weights], epoch

    def restore(self) -> None:
        torch._foreach_copy_(self.weights, self.saved)


def weights_of(network: nn.Module) -> list[Tensor]:
    """All that training changes: the parameters and the norms' running statistics."""
    statistics = [b for name, b in network.named_buffers() if ".running_" in name]
    return [tensor.detach() for tensor in (*network.parameters(), *statistics)]


@contextmanager
def using_threads(count: int) -> Iterator[None]:
    before = torch.get_num_threads()
    torch.set_num_threads(count)
    try:
        yield
    finally:
        torch.set_num_threads(before)


def refuse_nan(loss: float) -> None:
    if not math.isfinite(loss):
        raise ValueError(
            f"The loss became {loss}. Lower learning_rate or, if you passed your own loss "
            "or metric, check that it is always finite."
        )


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """``torch.compile``, with a failure put in terms of what to do about it."""
    from torch._dynamo.exc import BackendCompilerFailed

    fast = torch.compile(function, dynamic=False)

    def call(*arguments: Any) -> Any:
        try:
            return fast(*arguments)
        except BackendCompilerFailed as error:
            raise RuntimeError(
                "compile=True needs a C++ compiler (g++, clang++ or MSVC) and Python's "
                "headers, and Triton on a GPU. Install what is missing, or use "
                f"compile=False. torch reported: {str(error).splitlines()[0]}"
            ) from error

    return call
