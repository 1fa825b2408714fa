"""Each experiment: its rows, its score, and the settings that it is run with."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from tabnet_edu import datasets
from tabnet_edu.datasets import Split, poker
from tabnet_edu.datasets.download import Folder
from tabnet_edu.estimators import presets
from tabnet_edu.reproduce import candidates
from tabnet_edu.reproduce.budget import cut_to
from tabnet_edu.reproduce.ladder import ladder

Settings = dict[str, Any]
TABNET_RECIPES = ("paper", "default")
RECIPES = (*TABNET_RECIPES, "linear", "mlp", "trees")


@dataclass(frozen=True)
class Experiment:
    """One table and what is done with it.

    Attributes:
        load: From a recipe, a seed and a data folder to the rows.
        split: The split, in words.
        metric: ``"accuracy"``, ``"auc"`` or ``"mse"``.
        tabnet: Constructor arguments under ``"paper"`` and ``"default"``.
        baselines: For each baseline, the settings that compete on the validation rows.
        seeds: How many seeds are run unless you say otherwise.
        variants: Named changes to TabNet's settings. Each is run with every seed.
        labels: Train on only this many of the training rows, drawn by the seed.
        most_valid: Use only this many of the validation rows.
        pretraining: By recipe, the pretrainer's arguments for the variant "pretrained".
    """

    load: Callable[[str, int, Folder], Split]
    split: str
    metric: str
    tabnet: dict[str, Settings]
    baselines: dict[str, list[Settings]] = field(default_factory=lambda: candidates.SMALL)
    seeds: int = 3
    variants: dict[str, Settings] = field(default_factory=lambda: {"": {}})
    labels: int | None = None
    most_valid: int = 15_000
    pretraining: dict[str, Settings] = field(default_factory=dict)

    @property
    def recipes(self) -> list[str]:
        return [*self.tabnet, *self.baselines]


# On these tables the validation loss turns up long before the accuracy stops rising.
BY_ACCURACY: Settings = {"metric": "accuracy"}
# Labels with almost no noise call for a wider, deeper and less restrained network.
LARGE_AND_CLEAN = BY_ACCURACY | {
    "n_d": 120,
    "n_steps": 2,
    "n_independent": 3,
    "n_bins": 48,
    "dropout": 0.0,
    "learning_rate": 0.015,
    "weight_decay": 0.05,
    "lambda_sparse": 1e-4,
    "averaging": 0.03,
    "max_epochs": 50,
}
WIDER = {
    "n_d": 248,
    "n_independent": 2,
    "dropout": 0.05,
    "batch_size": 2048,
    "learning_rate": 0.01,
    "averaging": 0.05,
    "max_epochs": 40,
}
HELD_OUT = "a tenth of the training rows, drawn by the seed, for validation"


def both(preset: str, default: Settings | None = None, **paper: Any) -> dict[str, Settings]:
    return {"paper": presets.paper(preset) | paper, "default": default or {}}


def from_file(loader: Callable[..., Split], **options: Any) -> Callable[..., Split]:
    return lambda recipe, seed, folder: loader(folder, **options)


def draw_syn(number: int, recipe: str, seed: int, folder: Folder) -> Split:
    return datasets.make_syn(number, n_test=100_000, seed=seed)


def read_covertype(recipe: str, seed: int, folder: Folder) -> Split:
    return datasets.load_covertype(folder, one_hot=recipe == "paper")


def syn(number: int) -> Experiment:
    split = f"each seed draws 10,000 training and 100,000 test rows; {HELD_OUT}"
    return Experiment(partial(draw_syn, number), split, "auc", both(f"syn{number}"))


ADULT = Experiment(
    lambda *_: datasets.load_adult(),
    f"the official 32,561 training and 16,281 test rows; {HELD_OUT}",
    "accuracy",
    both("adult", **BY_ACCURACY),
)
MUSHROOM = Experiment(
    from_file(datasets.load_mushroom),
    "a fixed random 70% for training, 10% for validation and 20% for testing",
    "accuracy",
    both("mushroom"),
)
POKER = Experiment(
    from_file(datasets.load_poker, n_test=100_000),
    "the 25,010 published training hands; 2,000 validation and 100,000 test hands, dealt",
    "accuracy",
    both("poker", LARGE_AND_CLEAN | {"categorical": poker.COLUMNS, "max_epochs": 100}),
    candidates.POKER,
    seeds=1,
)
COVERTYPE = Experiment(
    read_covertype,
    "the authors' split: 309,871 training and 116,203 test rows, and the first 15,000 "
    "of their 154,937 validation rows",
    "accuracy",
    both("covertype", LARGE_AND_CLEAN | WIDER, **BY_ACCURACY),
    candidates.LARGE,
    seeds=1,
)
HIGGS = Experiment(
    from_file(datasets.load_higgs),
    "10,000,000 training rows, then 500,000 for validation and 500,000 for testing",
    "accuracy",
    {},
    candidates.LARGE,
    seeds=1,
    most_valid=500_000,
)
SARCOS = Experiment(
    from_file(datasets.load_sarcos),
    "the published training and test files; 4,500 random training rows for validation",
    "mse",
    {},
    candidates.REGRESSION,
    seeds=1,
)


def short_covertype(updates: int, batch: int) -> Settings:
    batches = {"batch_size": batch, "virtual_batch_size": min(batch, 512)}
    return cut_to(presets.paper("covertype"), updates) | batches | BY_ACCURACY


ABLATIONS = replace(
    COVERTYPE,
    tabnet={"paper": short_covertype(1_200, 1024)},
    baselines={},
    seeds=1,
    variants={
        "base": {},
        "Nd = Na = 32": {"n_d": 32, "n_a": 32},
        "3 steps": {"n_steps": 3},
        "9 steps": {"n_steps": 9},
        "all blocks shared": {"n_shared": 4, "n_independent": 0},
        "no block shared": {"n_shared": 0, "n_independent": 4},
        "gamma = 1": {"gamma": 1.0},
        "gamma = 3": {"gamma": 3.0},
        "lambda = 0": {"lambda_sparse": 0.0},
        "lambda = 0.01": {"lambda_sparse": 0.01},
    },
)


def few_labels(labels: int, updates: int) -> Experiment:
    network = short_covertype(4_000, 512)
    del network["metric"]
    return replace(
        COVERTYPE,
        split=f"{labels:,} of the authors' training rows, drawn by the seed; the first "
        "1,000 of their validation rows; their test rows. All seeds share one pretrainer, "
        "which sees every training row without its label",
        tabnet={"paper": short_covertype(updates, 250), "default": {}},
        baselines=candidates.SMALL,
        seeds=5,
        variants={"from scratch": {}, "pretrained": {}},
        labels=labels,
        most_valid=1_000,
        pretraining={
            "paper": network | {"decoder_steps": 10, "lambda_sparse": 0.0},
            "default": {"max_epochs": 8},
        },
    )


def climb(table: Experiment, **changes: Any) -> Experiment:
    trees = {"trees": candidates.SMALL["trees"]}
    start = {"paper": presets.paper()}
    return replace(table, tabnet=start, baselines=trees, variants=ladder(), **changes)


EXPERIMENTS: dict[str, Experiment] = {
    **{f"syn{number}": syn(number) for number in range(1, 7)},
    "adult": ADULT,
    "mushroom": MUSHROOM,
    "poker": POKER,
    "covertype": COVERTYPE,
    "covertype-1k": few_labels(1_000, updates=400),
    "covertype-10k": few_labels(10_000, updates=1_600),
    "covertype-ablations": ABLATIONS,
    **{f"higgs-{size}": replace(HIGGS, tabnet=both(f"higgs-{size}")) for size in "sm"},
    **{f"sarcos-{size}": replace(SARCOS, tabnet=both(f"sarcos-{size}")) for size in "sml"},
    "ladder-adult": climb(ADULT, metric="auc"),
    "ladder-adult-1k": climb(
        ADULT,
        metric="auc",
        labels=1_000,
        split=f"1,000 training rows, drawn by the seed; all test rows; {HELD_OUT}",
    ),
    "ladder-covertype": climb(
        ADULT,
        load=lambda *_: datasets.load_covertype_sample(),
        split=f"the bundled sample, 40,000 training and 10,000 test rows; {HELD_OUT}",
    ),
    "ladder-syn4": climb(syn(4)),
}
