"""``fit``, from a checked table to a trained network, for every estimator."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from numbers import Integral
from os import PathLike
from typing import Any, ClassVar

import numpy as np
import pandas as pd
import torch
from torch import Tensor
from tqdm.auto import tqdm

from tabnet_edu.estimators.base import FittedTabNet
from tabnet_edu.estimators.checkpoint import Checkpoint
from tabnet_edu.estimators.columns import mask_groups
from tabnet_edu.estimators.inheritance import (
    check_same_columns,
    inherited_settings,
    take_encoder,
    warn_of_new_categories,
)
from tabnet_edu.estimators.loop import BestEpoch, Trainer, refuse_nan
from tabnet_edu.estimators.parameters import check_device, check_parameters
from tabnet_edu.estimators.recipe import (
    Task,
    bin_edges,
    choose_settings,
    fine_tuning_bins,
    near_tie,
)
from tabnet_edu.estimators.rows import Batch, Cells, Rows, chunk_size
from tabnet_edu.nn import GhostBatchNorm, TabNetConfig, Trace
from tabnet_edu.tables import Schema, check_table

IMPORTANCE_ROWS = 4_000
CONFIG_FIELDS = {field.name for field in fields(TabNetConfig)} - {"groups"}
# torch has one random generator for the process, so fits in threads must take turns.
ONE_FIT_AT_A_TIME = threading.RLock()


class TabNetEstimator(FittedTabNet):
    """Subclasses say what the network is and what its loss is."""

    task: ClassVar[Task]

    def _new_network(self, config: TabNetConfig) -> Any:
        raise NotImplementedError

    def _task_loss(self, network: Any, batch: Batch) -> tuple[Tensor, Trace]:
        raise NotImplementedError

    def _blind_loss(self, train: Rows) -> float:
        """The loss of a guess made with no column. Infinity turns the auto fine off."""
        return np.inf

    def _head(self) -> dict[str, Any]:
        """The fields of the config that depend on the target."""
        raise NotImplementedError

    def _settle(self, device: torch.device) -> None:
        """Put the finished network where, and how, it will predict."""
        self.network_.to(device).eval()

    def _continues(self) -> bool:
        return bool(self.warm_start) and self.__sklearn_is_fitted__()

    @contextmanager
    def _fitting(self) -> Iterator[None]:
        """Keep fit's random numbers to itself, and a failed fit from leaving a mark."""
        check_parameters(self.get_params(deep=False))
        device, before = check_device(self.device), dict(vars(self))
        others = [] if device.type == "cpu" else [device.index or 0]
        own_seed = torch.random.fork_rng(
            others, device_type=device.type if others else "cuda"
        )
        with ONE_FIT_AT_A_TIME, own_seed, torch.inference_mode(False), torch.enable_grad():
            try:
                if not self._continues():
                    self.seed_ = draw_seed(self.random_state)
                seed = self.seed_ + (len(self.history_) if self._continues() else 0)
                (torch if others else torch.default_generator).manual_seed(seed)
                yield
            except BaseException as error:
                has_learned = vars(self).get("history_") is not before.get("history_")
                if not (isinstance(error, KeyboardInterrupt) and has_learned):
                    self.__dict__ = before
                raise

    def _read(self, X: Any, source: "TabNetEstimator | None") -> Cells:
        """Learn how to read the columns, or take that from the model being continued."""
        table = check_table(X)
        if source is None:
            self.schema_ = Schema.fit(table, self.categorical, self.keep)
        else:
            source._check_fitted()
            check_same_columns(table, source)
            self.schema_ = source.schema_
        return self._cells(table)

    def _cells(self, X: Any) -> Cells:
        return Cells(self.schema_, check_table(X), check_device(self.device))

    def _build(self, train: Rows, source: "TabNetEstimator | None") -> None:
        """A new network, with whatever weights ``source`` has for it."""
        if len(train) < 2:
            raise ValueError(
                "Only 1 sample is left to train on. Pass more rows with weight."
            )
        given = self.get_params(deep=False) | {"from_pretrainer": []}
        size = len(train), len(self.schema_.sources)
        is_warm = source is self
        if source is not None:
            given |= inherited_settings(self, source)
            if not is_warm and self.n_bins == source.n_bins == "auto":
                given["n_bins"] = fine_tuning_bins(given["n_bins"], *size)
            warn_of_new_categories(train, self.schema_)
        settings = choose_settings(given, self.task, *size, is_warm)
        self.settings_ = settings
        config = TabNetConfig(
            n_features=len(self.schema_.sources),
            cardinalities=self.schema_.cardinalities,
            groups=mask_groups(self.schema_, settings["groups"]),
            **{name: settings[name] for name in CONFIG_FIELDS & settings.keys()},
            **self._head(),
        )
        trained = None if source is None else source.network_
        self.network_ = self._new_network(config).to(train.cells.device)
        if trained is None:
            self._adapt(train)
        elif is_warm:
            self.network_.load_state_dict(trained.state_dict())
        else:
            take_encoder(self.network_, trained, train)
        self.network_.eval()

    @torch.no_grad()
    def _adapt(self, train: Rows) -> None:
        """Set what a new network measures from the table, before it learns anything."""
        embedding, config = self.network_.embedding, self.network_.config
        if config.n_bins:
            numbers = train.numbers_to_bin(self.network_)
            embedding.pieces.set_edges(bin_edges(numbers, config.n_bins))
        # Masked features vary far less than 1, and a short run would never forget that 1.
        norms = [m for m in self.network_.modules() if isinstance(m, GhostBatchNorm)]
        for norm in norms:
            norm.momentum = 1.0
        self._task_loss(self.network_, next(train.shuffled(self.settings_["batch_size"])))
        for norm in norms:
            norm.momentum = config.momentum

    def _train(
        self,
        train: Rows,
        valid: Rows | None,
        goes_on: bool,
        checkpoint: str | PathLike[str] | None,
    ) -> None:
        blind_loss = self._blind_loss(train)
        trainer = Trainer(self.network_, self._task_loss, blind_loss, train, self.settings_)
        is_lenient = self.lambda_sparse == "auto" and self.settings_.get("metric") is None
        best = BestEpoch(self.network_, near_tie(len(valid)) if valid and is_lenient else 0)
        records = self.history_.to_dict("records") if goes_on else []
        if goes_on and valid:  # the new epochs must beat the model that they started from
            best.consider(self.best_epoch_, self._validate(valid, {}))
        on_disk = self._resume(checkpoint, trainer, best, records, valid)
        bar = progress_bar(trainer, self.verbose)
        try:
            for epoch, record in enumerate(bar, start=len(records) + 1):
                error = self._validate(valid, record) if valid else record["loss"]
                refuse_nan(error)
                trainer.hear(error)
                records.append(record)
                best.consider(epoch, error if valid else -epoch)
                bar.set_postfix(record, refresh=False)
                if on_disk:
                    on_disk.save_if_due()
                if self.callback:
                    self._describe(train, records, epoch)  # so that it may save the model
                    if self.callback(self, {"epoch": epoch} | record):
                        break
                if best.epochs_since_lowest >= (self.patience or np.inf):
                    break
        finally:  # an interrupted fit keeps its best epoch too
            bar.close()
            if best.saved:
                best.restore()
                self._describe(train, records, best.epoch)
                self._settle(train.cells.device)
        if on_disk:
            on_disk.discard()

    def _resume(self, path: str | PathLike[str] | None, *state: Any) -> Checkpoint | None:
        if path is None:
            return None
        if not isinstance(self.random_state, Integral):
            raise ValueError(
                "checkpoint needs a whole number as random_state, so that the fit which "
                "resumes holds out the same rows."
            )
        checkpoint = Checkpoint(path, *state)
        checkpoint.resume()
        return checkpoint

    @torch.inference_mode()
    def _validate(self, valid: Rows, record: dict[str, float]) -> float:
        """Add the validation scores to the record, and return the error to minimise."""
        batches = valid.in_order(chunk_size(self.network_.config))
        losses = [self._task_loss(self.network_, b)[0] * len(b.cells) for b in batches]
        record["valid_loss"] = torch.stack(losses).sum().item() / len(valid)
        return record["valid_loss"]

    @torch.inference_mode()
    def _describe(self, train: Rows, records: list[dict[str, float]], epoch: int) -> None:
        """Set the fitted attributes for the weights that the network now holds."""
        total = np.zeros(len(self.schema_.columns))
        for at in train.sample(IMPORTANCE_ROWS).split(chunk_size(self.network_.config)):
            told = self._explain(iter([train.cells[at]]), pd.RangeIndex(len(at)))
            total += told.importance.to_numpy().sum(axis=0)
        self.feature_importances_, self.best_epoch_ = total / total.sum(), epoch
        self.history_ = pd.DataFrame(
            records, pd.RangeIndex(1, len(records) + 1, name="epoch")
        )


def progress_bar(trainer: Trainer, verbose: bool | int) -> Any:
    quiet: dict[str, Any] = {} if verbose else {"disable": True}
    counts: dict[str, Any] = {"initial": trainer.epochs_done, "total": trainer.n_epochs}
    return tqdm(trainer.epochs(), unit="epoch", leave=False, **counts, **quiet)


def draw_seed(random_state: int | np.random.RandomState | None) -> int:
    if isinstance(random_state, np.random.RandomState):
        return int(random_state.randint(2**31))
    return int(
        np.random.default_rng().integers(2**31) if random_state is None else random_state
    )
