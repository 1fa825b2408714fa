"""Learning from rows that have no labels, by hiding cells and guessing them back."""

from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, Self

import torch
from torch import Tensor

from tabnet_edu.estimators.base import join
from tabnet_edu.estimators.fitting import TabNetEstimator
from tabnet_edu.estimators.rows import Batch, Rows, all_rows, hold_out
from tabnet_edu.nn import Reconstructor, TabNetConfig, Trace


@dataclass(eq=False, repr=False, kw_only=True)
class TabNetPretrainer(TabNetEstimator):
    """Learns how a table's columns depend on each other.

    Pass it to a classifier's or a regressor's ``fit`` as ``pretrainer``, or fill a
    table's gaps with ``impute``.

    Args:
        hidden_fraction: Chance that training hides a cell.
        decoder_steps: Steps in the decoder, each with one shared and one own GLU block.
    """

    hidden_fraction: float = 0.4
    decoder_steps: int = 1

    task = "pretraining"

    def fit(
        self,
        X: Any,
        y: Any = None,
        *,
        eval_set: Any = None,
        checkpoint: str | PathLike[str] | None = None,
    ) -> Self:
        """Train on X. ``eval_set`` is a table of your own validation rows.

        ``y`` is accepted for pipelines, and not used. ``checkpoint`` is as for the
        classifier.
        """
        with self._fitting():
            source = self if self._continues() else None
            rows = all_rows(self._read(X, source))
            if isinstance(eval_set, tuple):
                raise ValueError("A pretrainer's eval_set is a table alone, with no y.")
            if eval_set is None:
                train, valid = hold_out(rows, self.validation_fraction, self.seed_)
            else:
                train, valid = rows, all_rows(self._cells(eval_set))
            self._build(train, source)
            if valid is not None:
                # Drawn once, so that every epoch sits the same exam.
                hidden = self._hide(len(valid.cells), valid.cells.device, torch.bool)
                valid = replace(valid, target=hidden)
            self._train(train, valid, source is self, checkpoint)
        return self

    @torch.inference_mode()
    def impute(self, X: Any) -> Any:
        """A copy of X with each gap filled, in X's own units and categories.

        Cells that are not gaps stay as they are, and so do columns that were left out.
        """
        chunks = self._chunks(self._check(X))
        guesses = (self.network_(cells, cells.isnan())[0] for cells in chunks)
        return self.schema_.fill(X, join(map(self.network_.best_cells, guesses)))

    def _hide(self, n_rows: int, device: torch.device, dtype: torch.dtype) -> Tensor:
        """Inputs that share a mask entry, such as the parts of a date, hide together."""
        config = self.network_.config
        hidden = torch.empty(n_rows, config.n_choices, dtype=dtype, device=device)
        hidden.bernoulli_(self.hidden_fraction)
        return hidden[:, list(config.groups)] if config.groups else hidden

    def _adapt(self, train: Rows) -> None:
        cells = train.some_cells()
        variance = (cells - cells.nanmean(dim=0)).square().nanmean(dim=0)
        self.network_.spread.copy_(variance.nan_to_num().sqrt())
        super()._adapt(train)

    def _head(self) -> dict[str, Any]:
        return {"n_outputs": sum(codes or 1 for codes in self.schema_.cardinalities)}

    def _new_network(self, config: TabNetConfig) -> Reconstructor:
        return Reconstructor(config, self.settings_["decoder_steps"])

    def _task_loss(self, network: Reconstructor, batch: Batch) -> tuple[Tensor, Trace]:
        cells, hidden, _ = batch
        if hidden is None:
            hidden = self._hide(len(cells), cells.device, cells.dtype)
        guess, trace = network(cells, hidden)
        return network.loss(guess, cells, hidden), trace
