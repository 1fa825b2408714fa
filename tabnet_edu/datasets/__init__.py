"""Tables to learn on: bundled, generated, downloaded, or read from your disk."""

from tabnet_edu.datasets.bundled import load_adult, load_covertype_sample
from tabnet_edu.datasets.paper import (
    load_covertype,
    load_higgs,
    load_mushroom,
    load_poker,
    load_sarcos,
)
from tabnet_edu.datasets.poker import deal_poker
from tabnet_edu.datasets.practice import PRACTICE_TABLES, PracticeTable, load_practice
from tabnet_edu.datasets.split import Split, ValidatedSplit
from tabnet_edu.datasets.synthetic import SyntheticSplit, make_syn

__all__ = [
    "PRACTICE_TABLES",
    "PracticeTable",
    "Split",
    "SyntheticSplit",
    "ValidatedSplit",
    "deal_poker",
    "load_adult",
    "load_covertype",
    "load_covertype_sample",
    "load_higgs",
    "load_mushroom",
    "load_poker",
    "load_practice",
    "load_sarcos",
    "make_syn",
]
