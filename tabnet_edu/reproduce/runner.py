"""Running an experiment, so that an interruption loses little of the training."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from tqdm.auto import tqdm

from tabnet_edu.datasets import Split, ValidatedSplit
from tabnet_edu.datasets.download import Folder
from tabnet_edu.estimators import TabNetClassifier, TabNetPretrainer, TabNetRegressor, load
from tabnet_edu.estimators.parameters import check_device, check_parameters
from tabnet_edu.machine import hardware, versions
from tabnet_edu.reproduce.budget import Budget, cut_to, updates_in
from tabnet_edu.reproduce.experiments import EXPERIMENTS, Experiment, Settings
from tabnet_edu.reproduce.result_files import open_result, write_result
from tabnet_edu.reproduce.trials import (
    Record,
    describe_tabnet,
    rows_for,
    timed,
    try_baseline,
)

PACKAGES = ("tabnet-edu", "torch", "scikit-learn", "numpy", "pandas")
NOT_WORTH_NOTING = ("random_state", "verbose", "callback", "from_pretrainer")


def run(
    name: str,
    recipe: str = "paper",
    *,
    seeds: int | Iterable[int] | None = None,
    budget: int | str | None = None,
    device: str = "cpu",
    changes: Settings | None = None,
    data: Folder = None,
    out: str | PathLike[str] = "results",
    verbose: bool = True,
) -> Path:
    """Run an experiment, or what is left of it, and return the path of its JSON result.

    Args:
        name: A key of ``EXPERIMENTS``, such as ``"syn4"`` or ``"covertype"``.
        recipe: ``"paper"``, ``"default"``, ``"linear"``, ``"mlp"`` or ``"trees"``.
        seeds: How many, counting from 0, or a list of them.
        budget: For each fit, a number of updates or a time such as ``"45m"``.
        device: Where TabNet trains.
        changes: Constructor arguments that replace the recipe's.
        data: The folder that holds, or will get, the data files.
        out: The folder for results. Runs that are already there are not repeated.
        verbose: Show progress and the time left.
    """
    experiment = find(name, recipe)
    changes = changes or {}
    if recipe in experiment.baselines and (budget or changes or device != "cpu"):
        raise ValueError("A budget, a device and changed settings apply to TabNet alone.")
    limit = None if budget is None else Budget.parse(budget)
    job = Job(name, recipe, limit, changes | {"device": device}, Path(out), verbose)
    job.check()
    request = {"budget": budget and str(budget), "device": device, "changes": changes}
    path = Path(out) / f"{name}.{recipe}.json"
    heading = {"metric": experiment.metric, "split": experiment.split}
    result = open_result(path, {"experiment": name, "recipe": recipe} | request, heading)

    done = {(record["variant"], record["seed"]) for record in result["runs"]}
    variants = experiment.variants if recipe in experiment.tabnet else [""]
    todo = [
        (variant, seed)
        for seed in listed(experiment.seeds if seeds is None else seeds)
        for variant in variants
        if (variant, seed) not in done
    ]
    for variant, seed in tqdm(todo, f"{name}, {recipe}", unit="fit", disable=not verbose):
        record, settings = job.fit(variant, seed, experiment.load(recipe, seed, data))
        result["settings"][variant] = settings
        result["versions"] = versions(*PACKAGES)
        origin = {"variant": variant, "seed": seed, "hardware": hardware(device)}
        result["runs"].append(origin | record)
        write_result(path, result)
    return path


def find(name: str, recipe: str) -> Experiment:
    if name not in EXPERIMENTS:
        raise ValueError(f"No experiment is named {name!r}. Try {', '.join(EXPERIMENTS)}.")
    if recipe not in (recipes := EXPERIMENTS[name].recipes):
        raise ValueError(f"{name} has no recipe {recipe!r}. Try {', '.join(recipes)}.")
    return EXPERIMENTS[name]


def listed(seeds: int | Iterable[int]) -> list[int]:
    chosen = [*dict.fromkeys(map(int, range(seeds) if isinstance(seeds, int) else seeds))]
    if not chosen or min(chosen) < 0:
        raise ValueError("Ask for at least one seed, and none below 0.")
    return chosen


@dataclass
class Job:
    """What the fits of one request share."""

    name: str
    recipe: str
    budget: Budget | None
    changes: Settings
    out: Path
    verbose: bool

    @property
    def experiment(self) -> Experiment:
        return EXPERIMENTS[self.name]

    @property
    def estimator(self) -> Any:
        return TabNetRegressor if self.experiment.metric == "mse" else TabNetClassifier

    def check(self) -> None:
        """Refuse a wrong request before any data is fetched."""
        if unknown := set(self.changes) - (
            set(self.estimator().get_params()) - {"random_state"}
        ):
            raise ValueError(
                f"These are not settings that you can change: {sorted(unknown)}."
            )
        check_parameters(self.changes)
        check_device(self.changes["device"])

    def fit(self, variant: str, seed: int, split: Split) -> tuple[Record, Any]:
        """The record of one fit, and the settings that it had."""
        rows, metric = rows_for(self.experiment, split, seed), self.experiment.metric
        if choices := self.experiment.baselines.get(self.recipe):
            return try_baseline(self.recipe, choices, rows, metric, seed), choices

        settings = self.experiment.tabnet[self.recipe] | self.experiment.variants[variant]
        settings |= {"random_state": seed} | self.changes
        options: Settings = {"eval_set": (rows.X_valid, rows.y_valid)}
        if variant == "pretrained":
            options["pretrainer"] = self.pretrainer(split)
        stem = self.scratch(self.name, settings, self.budget, variant)
        if self.budget:
            settings = cut_to(settings, self.updates(settings, rows, options, stem))
        checkpoint = stem.with_suffix(".checkpoint")
        record: Record = {"resumed": checkpoint.exists()}
        with timed(record):
            model = self.estimator(**settings | {"verbose": self.verbose})
            model.fit(rows.X_train, rows.y_train, checkpoint=checkpoint, **options)
        stem.with_suffix(".updates").unlink(missing_ok=True)
        used = {k: v for k, v in model.settings_.items() if k not in NOT_WORTH_NOTING}
        if variant == "pretrained":
            used["pretraining"] = self.experiment.pretraining[self.recipe]
        return record | describe_tabnet(model, rows, split, metric), used

    def updates(
        self, settings: Settings, rows: ValidatedSplit, options: Settings, stem: Path
    ) -> int:
        """The budget in updates. A time is converted once, so that a resumed fit agrees."""
        assert self.budget is not None
        if not self.budget.in_minutes:
            return int(self.budget.amount)
        note = stem.with_suffix(".updates")
        if not note.exists():
            model, X, y = self.estimator(**settings), rows.X_train, rows.y_train
            note.write_text(str(updates_in(self.budget.amount, model, X, y, **options)))
        return int(note.read_text())

    def pretrainer(self, split: Split) -> TabNetPretrainer:
        """Trained once, on all the training rows, and kept for the other seeds."""
        allowed = TabNetPretrainer().get_params().keys()
        settings = self.experiment.pretraining[self.recipe] | {
            name: value for name, value in self.changes.items() if name in allowed
        }
        path = self.scratch(settings).with_suffix(".tabnet")
        if not path.exists():
            model = TabNetPretrainer(**settings).set_params(
                validation_fraction=0, random_state=0, verbose=self.verbose
            )
            model.fit(split.X_train, checkpoint=path.with_suffix(".checkpoint")).save(path)
        return load(path)

    def scratch(self, *identity: Any) -> Path:
        """A path for work in progress, which only the same work will find again."""
        folder = self.out / "unfinished"
        folder.mkdir(parents=True, exist_ok=True)
        return folder / hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
