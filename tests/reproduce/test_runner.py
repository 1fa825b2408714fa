"""``tabnet-edu reproduce``, on a small stand-in for Syn2."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

from tabnet_edu import TabNetClassifier, cli, datasets, presets, reproduce
from tabnet_edu.estimators import checkpoint, loop
from tabnet_edu.reproduce import budget, candidates, trials
from tabnet_edu.reproduce.ladder import ladder


def load(recipe, seed, folder):
    return datasets.make_syn(2, n_train=600, n_test=300, seed=seed)


@pytest.fixture(autouse=True)
def tiny(monkeypatch):
    paper = presets.paper("syn2") | {"batch_size": 200, "max_iterations": 12}
    experiment = replace(
        reproduce.EXPERIMENTS["syn2"],
        load=load,
        tabnet={"paper": paper, "default": {"max_epochs": 2}},
        baselines={"trees": candidates.grid(max_iter=[1, 30, 2])},
    )
    monkeypatch.setitem(reproduce.EXPERIMENTS, "tiny", experiment)
    return experiment


def result(recipe="paper", out="results", **options):
    path = reproduce.run("tiny", recipe, out=out, verbose=False, **options)
    return json.loads(path.read_text())


def test_the_command_records_what_a_fit_by_hand_gives(tiny, capsys):
    cli.main(
        ["reproduce", "tiny", "--seeds", "2", "--set", "n_d=4", "--set", "mask_type=entmax"]
    )
    assert "tiny.paper.json" in capsys.readouterr().out
    record = reproduce.results("results").set_index("seed").loc[1]

    rows = trials.rows_for(tiny, load("paper", 1, None), seed=1)
    settings = tiny.tabnet["paper"] | {"n_d": 4, "mask_type": "entmax", "random_state": 1}
    model = TabNetClassifier(**settings)
    model.fit(rows.X_train, rows.y_train, eval_set=(rows.X_valid, rows.y_valid))
    auc = roc_auc_score(rows.y_test, model.predict_proba(rows.X_test)[:, 1])
    assert record.test == pytest.approx(auc, abs=1e-5)
    assert record.settings["n_d"] == 4
    assert not set(rows.X_train.index) & set(rows.X_valid.index)


def test_other_files_among_the_results_do_not_stop_the_command(tiny, tmp_path, capsys):
    (tmp_path / "my.notes.json").write_text("[]")
    cli.main(["reproduce", "tiny", "--seeds", "1", "--quiet", "--out", str(tmp_path)])
    assert "tiny.paper.json" in capsys.readouterr().out


def test_an_interrupted_run_goes_on_to_the_same_result(monkeypatch):
    whole = result(seeds=2, out="whole")
    monkeypatch.setattr(checkpoint, "SECONDS_BETWEEN_SAVES", 0)
    update, updates = loop.Trainer.update, []

    def counted(trainer, batch):
        updates.append(trainer.iteration)
        if len(updates) == 12 + 8:
            raise KeyboardInterrupt
        return update(trainer, batch)

    monkeypatch.setattr(loop.Trainer, "update", counted)
    with pytest.raises(SystemExit) as stopped:
        cli.main(["reproduce", "tiny", "--seeds", "2"])
    assert stopped.value.code == 130
    runs = result(seeds=2)["runs"]
    assert updates[20:] == list(range(6, 12))  # from the last whole epoch of seed 1
    assert [run["resumed"] for run in runs] == [False, True]
    assert [run["curve"] for run in runs] == [run["curve"] for run in whole["runs"]]


def test_runs_of_another_request_are_neither_mixed_in_nor_lost():
    before = result(seeds=1, budget=4)
    with pytest.raises(ValueError, match="budget='4'"):
        result(seeds=1, budget=6)
    assert result(seeds=1, budget=4) == before
    assert before["settings"][""]["max_iterations"] == 4


def test_a_time_becomes_a_number_of_updates(monkeypatch):
    clock = iter([0.0, 3.0])  # an epoch of two updates takes three seconds
    monkeypatch.setattr(budget, "time", type("Time", (), {"perf_counter": clock.__next__}))
    assert result(seeds=1, budget="0.25m")["settings"][""]["max_iterations"] == 10


def test_a_baseline_is_chosen_on_the_validation_rows():
    (run,) = result("trees", seeds=1)["runs"]
    assert run["chosen"] == np.argmax(run["candidates"]) == 1


def test_a_pretrainer_is_trained_once_for_all_seeds(tiny, monkeypatch, tmp_path):
    pretraining = {"default": {"max_epochs": 1, "n_d": 5}}
    few = replace(tiny, labels=100, variants={"pretrained": {}}, pretraining=pretraining)
    monkeypatch.setitem(reproduce.EXPERIMENTS, "tiny", few)
    assert result("default", seeds=2)["settings"]["pretrained"]["n_d"] == 5
    assert len(list(tmp_path.rglob("*.tabnet"))) == 1


@pytest.mark.parametrize("recipe", ["paper", "linear", "mlp", "trees"])
def test_several_numbers_are_scored_by_their_squared_error(tiny, monkeypatch, recipe):
    X = load(recipe, 0, None).X_train
    parts = [
        t for rows in (X[:400], X[400:500], X[500:]) for t in (rows, 3 * rows[["X1", "X2"]])
    ]
    sarcos = replace(
        reproduce.EXPERIMENTS["sarcos-s"],
        load=lambda *_: datasets.ValidatedSplit(*parts),
        tabnet={"paper": presets.paper()},
        baselines={"linear": [{}], "mlp": [{"max_iter": 60}], "trees": [{"max_iter": 30}]},
    )
    monkeypatch.setitem(reproduce.EXPERIMENTS, "tiny", sarcos)
    assert 0 < result(recipe)["runs"][0]["test"] < 4  # a blind guess gives 9


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["syn9"], "No experiment is named"),
        (["tiny", "--recipe", "mlp"], "no recipe"),
        (["tiny", "--budget", "soon"], "such as 45m"),
        (["tiny", "--budget", "0"], "such as 45m"),
        (["tiny", "--seeds", "0"], "at least one seed"),
        (["tiny", "--device", "abacus"], "not available"),
        (["tiny", "--set", "n_step=2"], "n_step"),
        (["tiny", "--set", "gamma=0"], "gamma must be"),
        (["tiny", "--recipe", "trees", "--budget", "9"], "TabNet alone"),
    ],
)
def test_a_wrong_request_gets_a_message(arguments, words):
    with pytest.raises(SystemExit, match=words):
        cli.main(["reproduce", *arguments])


def test_the_ladder_runs_from_the_papers_recipe_to_the_default():
    first, *_, last = (presets.paper() | rung for rung in ladder().values())
    assert first == presets.paper()
    assert TabNetClassifier(**last).get_params() == TabNetClassifier().get_params()


def test_recorded_runs_had_the_settings_that_the_code_still_gives():
    for path in reproduce.result_files.RECORDED.glob("*.json"):
        recorded = json.loads(path.read_text())
        experiment, recipe = (
            reproduce.EXPERIMENTS[recorded["experiment"]],
            recorded["recipe"],
        )
        assert recorded["split"] == experiment.split
        if recipe in experiment.baselines:
            assert recorded["settings"][""] == json.loads(
                json.dumps(experiment.baselines[recipe])
            )
            continue
        for variant, used in recorded["settings"].items():
            asked = (
                experiment.tabnet[recipe]
                | experiment.variants[variant]
                | recorded["changes"]
            )
            if recorded["budget"]:
                asked = budget.cut_to(asked, used["max_iterations"])
            if "virtual_batch_size" in asked:  # a ghost is never larger than its batch
                asked["virtual_batch_size"] = min(
                    asked["virtual_batch_size"], used["batch_size"]
                )
            fixed = pd.Series(json.loads(json.dumps(asked)), dtype=object)
            fixed = fixed[fixed != "auto"].to_dict()
            assert fixed == {name: used[name] for name in fixed}, (path.name, variant)
    assert len(reproduce.results()) > 0
