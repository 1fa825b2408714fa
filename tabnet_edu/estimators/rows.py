"""Encoded rows, handed to the network a batch at a time."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
import torch
from scipy import sparse
from torch import Tensor

from tabnet_edu.nn import TabNetConfig
from tabnet_edu.nn.ghost import TILE_ROWS
from tabnet_edu.tables import Schema, Table

FEWEST_ROWS_TO_VALIDATE = 50
CHUNK_VALUES = 2**20  # in the widest tensor of a chunk, so that it stays in the cache


class Cells:
    """A table as the network's input. A sparse one is made dense a batch at a time."""

    def __init__(self, schema: Schema, table: Table, device: torch.device) -> None:
        self.schema, self.table, self.device = schema, table, device
        self.dense = None if sparse.issparse(table) else self._encode(table)

    def __len__(self) -> int:
        return self.table.shape[0]

    def __getitem__(self, at: Tensor) -> Tensor:
        if self.dense is None:
            return self._encode(self.table[at.cpu().numpy()])
        return self.dense.index_select(0, at)

    def _encode(self, table: Table) -> Tensor:
        return torch.from_numpy(self.schema.encode(table)).to(self.device)


class Batch(NamedTuple):
    cells: Tensor
    target: Tensor | None
    weight: Tensor | None


@dataclass(frozen=True)
class Rows:
    """Some ``positions`` of a table. Training and validation rows share its memory."""

    cells: Cells
    positions: Tensor
    target: Tensor | None = None
    weight: Tensor | None = None

    def __len__(self) -> int:
        return len(self.positions)

    def subset(self, positions: np.ndarray) -> Self:
        return replace(self, positions=torch.from_numpy(positions).to(self.cells.device))

    def batch(self, at: Tensor) -> Batch:
        rest = (
            t if t is None else t.index_select(0, at) for t in (self.target, self.weight)
        )
        return Batch(self.cells[at], *rest)

    def shuffled(self, size: int) -> Iterator[Batch]:
        """Full batches only. The rows left over differ from one epoch to the next."""
        order = self.positions[torch.randperm(len(self), device=self.positions.device)]
        return map(self.batch, order[: len(self) // size * size].view(-1, size))

    def in_order(self, size: int) -> Iterator[Batch]:
        return map(self.batch, self.positions.split(size))

    def sample(self, most: int) -> Tensor:
        """Some positions, always the same. Every k-th would miss a pattern of period k."""
        picks = np.random.default_rng(0).choice(
            len(self), min(most, len(self)), replace=False
        )
        return self.positions[np.sort(picks)]

    def some_cells(self) -> Tensor:
        """Enough rows to measure each column's distribution, in bounded memory."""
        return self.cells[self.sample(min(20_000, 2**24 // len(self.cells.schema.sources)))]

    def numbers_to_bin(self, network: Any) -> np.ndarray:
        """A sample can miss a rare flag, so every row has a say in the outer edges."""
        cells = torch.cat([self.some_cells(), self.extremes(chunk_size(network.config))])
        return cells[:, network.embedding.numbers].cpu().numpy()

    def extremes(self, chunk: int) -> Tensor:
        """Two rows: each column's least and greatest value, with a gap read as 0."""
        first = self.cells[self.positions[:1]].nan_to_num()[0]
        least = greatest = first
        for batch in self.in_order(chunk):
            cells = batch.cells.nan_to_num()
            least, greatest = least.minimum(cells.amin(0)), greatest.maximum(cells.amax(0))
        return torch.stack([least, greatest])


def all_rows(
    cells: Cells, target: np.ndarray | None = None, weight: np.ndarray | None = None
) -> Rows:
    """Every row that counts: a row of weight 0 should not even move the batch norms."""
    positions = np.arange(len(cells)) if weight is None else np.flatnonzero(weight)
    if weight is not None:
        weight = (weight / weight[positions].mean()).astype(np.float32)
    tensors = (
        array if array is None else torch.from_numpy(array).to(cells.device)
        for array in (target, weight)
    )
    return Rows(cells, torch.from_numpy(positions).to(cells.device), *tensors)


def hold_out(rows: Rows, fraction: float, seed: int) -> tuple[Rows, Rows | None]:
    """Split off validation rows, in proportion to the classes of the first target.

    scikit-learn's stratified split refuses a class of one row; here that row trains.
    """
    if fraction == 0 or len(rows) < FEWEST_ROWS_TO_VALIDATE:
        return rows, None
    positions = np.random.default_rng(seed).permutation(rows.positions.cpu().numpy())
    strata = np.zeros(len(positions), np.int64)
    if rows.target is not None and not rows.target.is_floating_point():
        strata = rows.target[:, 0].cpu().numpy()[positions]
    order, counts = np.argsort(strata, kind="stable"), np.bincount(strata)
    # A metric needs every class, so a class of five rows or more spares at least one.
    spared = np.round(counts * fraction).clip(counts >= 5, counts - 1)
    rank = np.arange(len(order)) - (counts.cumsum() - counts)[strata[order]]
    held = rank < spared[strata[order]]
    train, valid = np.sort(positions[order[~held]]), np.sort(positions[order[held]])
    return rows.subset(train), rows.subset(valid) if len(valid) else None


def chunk_size(config: TabNetConfig) -> int:
    """Rows to pass through the network at once when nothing is being learned."""
    inputs = config.n_features * max(config.embedding_dim, config.n_bins)
    widest = max(inputs, 2 * (config.n_d + config.n_a), config.n_outputs)
    rows, pair = CHUNK_VALUES // widest, 2 * TILE_ROWS
    return min(rows // pair * pair, 8192) or max(rows, 64)


def check_weights(weights: Any, n_rows: int) -> np.ndarray | None:
    if weights is None:
        return None
    weights = np.asarray(weights, dtype=np.float64)
    if weights.shape != (n_rows,):
        raise ValueError(
            f"sample_weight has shape {weights.shape}; pass one weight for each of the "
            f"{n_rows:,} rows."
        )
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise ValueError("sample_weight and class_weight must be finite and at least 0.")
    if not weights.any():
        raise ValueError("The weights are all zero. Give some rows a weight above zero.")
    return weights
