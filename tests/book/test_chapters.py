"""What every notebook must hold, and that its exercises can be solved."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

import nbformat
import pytest

from tabnet_edu.exercises import Status, all_exercises, check

BOOK = Path(__file__).parents[2] / "book"
NOTEBOOKS = {
    path.relative_to(BOOK).as_posix(): nbformat.read(path, as_version=4).cells
    for path in sorted(BOOK.rglob("*.ipynb"))
    if ".ipynb_checkpoints" not in path.parts
}
CHAPTERS = [name for name in NOTEBOOKS if "/" in name]
PART_ONE = [name for name in CHAPTERS if name.startswith("model/")]
SOLUTION = re.compile(r"<summary>Solution</summary>.*?```python\n(.*?)```", re.DOTALL)


def syntax(cells):
    return [ast.parse(cell.source) for cell in cells if cell.cell_type == "code"]


def calls(cells, function):
    return [
        node
        for tree in syntax(cells)
        for node in ast.walk(tree)
        if isinstance(node, ast.Call)
        and ast.unparse(node.func).removeprefix("viz.") == function
    ]


def imports(cells):
    statements = (node for tree in syntax(cells) for node in tree.body)
    kinds = ast.Import | ast.ImportFrom
    return "\n".join(ast.unparse(node) for node in statements if isinstance(node, kinds))


@dataclass
class Appearance:
    """An exercise as a notebook sets it."""

    name: str
    imports: str
    cell: str
    call: str
    folds: str

    def verdict(self, answer=""):
        namespace = {}
        for code in (self.imports, self.cell, answer):
            exec(code, namespace)
        return eval(self.call, namespace)


APPEARANCES = [
    Appearance(
        name=call.args[0].value,
        imports=imports(cells),
        cell=cell.source,
        call=ast.unparse(call),
        folds="".join(after.source for after in cells[position + 1 : position + 2]),
    )
    for cells in NOTEBOOKS.values()
    for position, cell in enumerate(cells)
    for call in calls([cell], "check")
]
each_appearance = pytest.mark.parametrize("exercise", APPEARANCES, ids=lambda e: e.name)


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_a_notebook_stores_no_output(name):
    assert not any(c.get("outputs") or c.get("execution_count") for c in NOTEBOOKS[name])


@pytest.mark.parametrize("name", CHAPTERS)
def test_a_chapter_has_a_question_exercises_and_a_recap(name):
    text = "".join(cell.source for cell in NOTEBOOKS[name])
    assert all(part in text for part in ("**Goal.**", "**Predict first.**", "## Recap"))
    assert len(calls(NOTEBOOKS[name], "check")) >= 3


def test_the_book_has_enough_to_see_and_do():
    cells = [cell for cells in NOTEBOOKS.values() for cell in cells]
    assert len({call.args[0].value for call in calls(cells, "diagram")}) >= 14
    assert len(calls(cells, "explore")) >= 10
    assert len(APPEARANCES) >= 45


@pytest.mark.parametrize("name", PART_ONE)
@pytest.mark.parametrize("function", ["diagram", "explore", "show_source"])
def test_a_chapter_on_the_model_has_every_ingredient(name, function):
    assert calls(NOTEBOOKS[name], function)


def test_each_exercise_appears_in_exactly_one_notebook():
    assert sorted(exercise.name for exercise in APPEARANCES) == sorted(all_exercises())


@each_appearance
def test_the_cell_as_given_shows_a_verdict_and_does_not_pass(exercise):
    assert ast.unparse(ast.parse(exercise.cell).body[-1]) == exercise.call
    assert exercise.verdict().status in (Status.UNANSWERED, Status.WRONG)


@each_appearance
def test_a_hint_and_a_passing_solution_are_folded_below(exercise):
    assert "<summary>Hint</summary>" in exercise.folds
    (solution,) = SOLUTION.findall(exercise.folds)
    verdict = exercise.verdict(solution)
    assert verdict.status is Status.CORRECT, verdict


@pytest.mark.parametrize("name", all_exercises())
def test_each_known_mistake_fails_with_its_own_hint(name):
    exercise = all_exercises()[name]
    assert check(name, exercise.solution).status is Status.CORRECT
    for wrong, hint in exercise.mistakes:
        verdict = check(name, wrong)
        assert (verdict.status, verdict.hint) == (Status.WRONG, hint)
