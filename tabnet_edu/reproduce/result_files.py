"""The JSON file of one experiment and recipe, and reading many of them as a table."""

import json
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

RECORDED = Path(__file__).parent / "results"


def open_result(path: Path, request: dict[str, Any], heading: dict[str, Any]) -> Any:
    """The result so far. One file holds the runs of one request, and never a mixture."""
    if not path.exists():
        return request | heading | {"versions": {}, "settings": {}, "runs": []}
    result = read_result(path)
    for name, asked in json.loads(json.dumps(request)).items():
        if result.get(name) != asked:
            raise ValueError(
                f"{path} holds runs with {name}={result.get(name)!r}, and you asked for "
                f"{asked!r}. Choose another folder for the results, or delete that file."
            )
    return result


def read_result(path: Path) -> dict[str, Any]:
    try:
        result = json.loads(path.read_bytes())
    except ValueError:
        result = None
    if not isinstance(result, dict) or not {"experiment", "runs"} <= result.keys():
        raise ValueError(f"{path} is not a result of tabnet-edu reproduce. Move it away.")
    return result


def write_result(path: Path, result: dict[str, Any]) -> None:
    """A line for each field and for each run, so that the file is short and diffs well."""
    fields = [f' "{k}": {json.dumps(v)},\n' for k, v in result.items() if k != "runs"]
    runs = ",\n".join(f"  {json.dumps(record)}" for record in result["runs"])
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_suffix(".part")
    draft.write_text(f'{{\n{"".join(fields)} "runs": [\n{runs}\n ]\n}}\n')
    draft.replace(path)


def results(folder: str | PathLike[str] | None = None, name: str = "*") -> pd.DataFrame:
    """One line per fit: the book's recorded runs, or those in a folder of your own.

    Args:
        folder: Where ``run`` wrote them.
        name: One experiment, if not all.
    """
    place = RECORDED if folder is None else Path(folder)
    paths = sorted(place.glob(f"{name}.*.json"))
    if not paths:
        raise FileNotFoundError(f"{folder} holds no result of tabnet-edu reproduce.")
    return pd.DataFrame(
        {field: result[field] for field in ("experiment", "recipe", "metric")}
        | record
        | {"settings": result["settings"][record["variant"]]}
        for result in map(read_result, paths)
        for record in result["runs"]
    )


def summary(runs: pd.DataFrame) -> pd.DataFrame:
    """For each experiment, recipe and variant: the test score over seeds, and the cost."""
    return runs.groupby(["experiment", "recipe", "variant"], sort=False).agg(
        mean=("test", "mean"),
        sd=("test", "std"),
        seeds=("seed", "count"),
        cpu_seconds=("cpu_seconds", "mean"),
    )
