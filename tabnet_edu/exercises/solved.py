"""Which exercises a reader has solved: an empty file for each, in ``.solved``."""

import json
import re
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

CHECK = re.compile(r"""^check\(\s*["']([\w-]+)["']""", re.MULTILINE)
TITLE = re.compile(r"^# (.+)", re.MULTILINE)


def course_around(folder: str | PathLike[str]) -> Path | None:
    folder = Path(folder).expanduser().resolve()
    homes = (
        p for p in (folder, *folder.parents) if (p / "book/start_here.ipynb").is_file()
    )
    return next(homes, None)


def mark_solved(name: str) -> None:
    with suppress(OSError):  # a read-only course must still give its verdict
        if course := course_around("."):
            (course / ".solved").mkdir(exist_ok=True)
            (course / ".solved" / name).touch()


@dataclass(frozen=True)
class Progress:
    """For each page's title, whether each of its exercises is solved."""

    pages: dict[str, dict[str, bool]]

    def __repr__(self) -> str:
        marks = [solved for page in self.pages.values() for solved in page.values()]
        width = max(map(len, self.pages), default=0)
        lines = [
            f"{title:<{width}}  {' '.join('✓' if done else '○' for done in page.values())}"
            for title, page in self.pages.items()
        ]
        return "\n".join([*lines, "", f"{sum(marks)} of {len(marks)} exercises solved."])


def progress(folder: str | PathLike[str] = ".") -> Progress:
    """The exercises of the course that holds this folder, ticked where solved."""
    course = course_around(folder)
    if course is None:
        raise FileNotFoundError(
            f"There is no course at {Path(folder).resolve()}. Go to your copy of it, or "
            "make one with: tabnet-edu course DIR"
        )
    pages = {}
    for page in re.findall(r"file: *(\S+)", (course / "_toc.yml").read_text("utf-8")):
        notebook = course / f"{page}.ipynb"
        cells = json.loads(notebook.read_bytes())["cells"] if notebook.exists() else []
        text = "\n".join("".join(cell["source"]) for cell in cells)
        if names := CHECK.findall(text):
            title = next(iter(TITLE.findall(text)), page)
            pages[title] = {name: (course / ".solved" / name).exists() for name in names}
    return Progress(pages)
