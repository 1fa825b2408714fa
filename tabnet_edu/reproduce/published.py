"""Figures from Arık and Pfister, "TabNet" (AAAI 2021), to set beside our own."""

import pandas as pd

SYN = [f"syn{number}" for number in range(1, 7)]

# Table 1: test AUC.
SYN_AUC = pd.DataFrame.from_dict(
    {
        "no selection": [0.578, 0.789, 0.854, 0.558, 0.662, 0.692],
        "tree": [0.574, 0.872, 0.899, 0.684, 0.741, 0.771],
        "lasso": [0.498, 0.555, 0.886, 0.512, 0.691, 0.727],
        "L2X": [0.498, 0.823, 0.862, 0.678, 0.709, 0.827],
        "INVASE": [0.690, 0.877, 0.902, 0.787, 0.784, 0.877],
        "global": [0.686, 0.873, 0.900, 0.774, 0.784, 0.858],
        "TabNet": [0.682, 0.892, 0.897, 0.776, 0.789, 0.878],
    },
    orient="index",
    columns=SYN,
)
SYN_TABNET_SD = pd.Series([0.005, 0.004, 0.003, 0.017, 0.009, 0.004], SYN)

# Tables 2 and 3, and the text: test accuracy.
ACCURACY = {
    "adult": {"TabNet": 0.857},
    "mushroom": {"TabNet": 1.0},
    "poker": {"TabNet": 0.992, "XGBoost": 0.711, "MLP": 0.5},
    "covertype": {"TabNet": 0.9699, "XGBoost": 0.8934, "LightGBM": 0.8928},
}
ODOR_SHARE = 0.43

# Table 9: TabNet's ranking of Adult's columns, the most important first.
ADULT_RANKING = [
    *("age", "education", "occupation", "capital_loss", "relationship", "capital_gain"),
    *("hours_per_week", "sex", "marital_status", "workclass", "race", "native_country"),
]

# Table 10: accuracy on Covertype, as the mean and deviation of 15 runs.
PRETRAINING = {
    ("covertype-1k", "from scratch"): (0.6591, 0.0102),
    ("covertype-1k", "pretrained"): (0.6786, 0.0063),
    ("covertype-10k", "from scratch"): (0.7885, 0.0124),
    ("covertype-10k", "pretrained"): (0.7922, 0.0078),
}

# Table 11: accuracy on Covertype, for the changes that the package runs.
ABLATIONS = pd.Series(
    {
        "base": 0.9699,
        "Nd = Na = 32": 0.9499,
        "3 steps": 0.9622,
        "9 steps": 0.9548,
        "all blocks shared": 0.9674,
        "no block shared": 0.9676,
        "gamma = 1": 0.9667,
        "gamma = 3": 0.9649,
        "lambda = 0": 0.9650,
        "lambda = 0.01": 0.9387,
    }
)
