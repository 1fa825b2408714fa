"""The settings that each baseline may choose among, by its score on the validation rows."""

from typing import Any

from sklearn.model_selection import ParameterGrid


def grid(**choices: list[Any]) -> list[dict[str, Any]]:
    return list(ParameterGrid(choices))


def mlps(epochs: int, patience: int, **choices: list[Any]) -> list[dict[str, Any]]:
    stopping = {"early_stopping": True, "max_iter": epochs, "n_iter_no_change": patience}
    return [stopping | {"learning_rate_init": 0.003} | one for one in grid(**choices)]


SMALL = {
    "linear": grid(C=[0.01, 1.0, 100.0]),
    "mlp": mlps(200, 10, hidden_layer_sizes=[(32, 32), (128, 128)], alpha=[1e-3, 1e-1]),
    "trees": grid(max_leaf_nodes=[6, 16, 48], max_iter=[80, 320], learning_rate=[0.06]),
}
POKER = {
    "linear": SMALL["linear"],
    "mlp": mlps(300, 40, hidden_layer_sizes=[(64, 64, 64), (128, 128)], alpha=[1e-2]),
    "trees": grid(max_leaf_nodes=[16, 64], max_iter=[500], learning_rate=[0.1, 0.3]),
}
LARGE = {
    "linear": grid(C=[0.1, 10.0]),
    "mlp": mlps(40, 8, hidden_layer_sizes=[(128, 128), (384, 256, 128)], batch_size=[1024]),
    "trees": [
        {"max_leaf_nodes": 31, "max_iter": 100, "learning_rate": 0.1},
        {"max_leaf_nodes": 127, "max_iter": 100, "learning_rate": 0.2},
        {"max_leaf_nodes": 511, "max_iter": 250, "learning_rate": 0.2},
    ],
}
REGRESSION = {
    "linear": grid(alpha=[0.01, 1.0, 100.0]),
    "mlp": mlps(500, 30, hidden_layer_sizes=[(128, 128), (512, 256, 128)]),
    "trees": grid(max_leaf_nodes=[31, 255], max_iter=[1_000], learning_rate=[0.1]),
}
