"""TabNet, written to be read and fit to be used."""

from tabnet_edu import datasets, explain
from tabnet_edu.estimators import (
    ExpertsClassifier,
    TabNetClassifier,
    TabNetPretrainer,
    TabNetRegressor,
    load,
    presets,
)
from tabnet_edu.nn import TabNet, TabNetConfig, sparsemax

__all__ = [
    "ExpertsClassifier",
    "TabNet",
    "TabNetClassifier",
    "TabNetConfig",
    "TabNetPretrainer",
    "TabNetRegressor",
    "datasets",
    "explain",
    "load",
    "presets",
    "sparsemax",
]
