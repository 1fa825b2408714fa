"""Laying out the course, and a reader's progress through it."""

import pytest

from tabnet_edu import cli, course
from tabnet_edu.exercises import Status, all_exercises, check, progress


def test_the_course_has_every_page_of_its_contents(tmp_path):
    cli.main(["course", "my course"])
    contents = (tmp_path / "my course/_toc.yml").read_text()
    pages = [line.split()[-1] for line in contents.splitlines() if "book/" in line]
    assert len(pages) > 20
    assert all(list((tmp_path / "my course").glob(f"{page}.*")) for page in pages)
    assert not list(tmp_path.rglob("__pycache__"))


@pytest.mark.parametrize("mine", ["_toc.yml", "_config.yml", "book/notes.txt"])
def test_nobodys_work_is_overwritten(tmp_path, mine):
    (tmp_path / mine).parent.mkdir(exist_ok=True)
    (tmp_path / mine).write_text("mine")
    before = sorted(tmp_path.rglob("*"))
    with pytest.raises(SystemExit, match="Nothing was changed"):
        cli.main(["course", "."])
    assert sorted(tmp_path.rglob("*")) == before
    assert (tmp_path / mine).read_text() == "mine"


def test_only_right_answers_count_as_progress(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(course.lay_out("course") / "book/model")
    check("importance-by-hand", [0.8, 0.2, 0])
    check("lazy-loss", 20)
    marks = {
        name: done for page in progress().pages.values() for name, done in page.items()
    }
    assert marks == {name: name == "importance-by-hand" for name in all_exercises()}
    cli.main(["progress", str(tmp_path / "course")])
    assert f"1 of {len(marks)} exercises solved" in capsys.readouterr().out


def test_outside_a_course_nothing_is_written(tmp_path):
    assert check("lazy-loss", 5).status is Status.CORRECT
    assert list(tmp_path.iterdir()) == []
    with pytest.raises(SystemExit, match="tabnet-edu course DIR"):
        cli.main(["progress"])
