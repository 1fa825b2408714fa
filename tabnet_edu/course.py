"""Laying out a working copy of the course from the installed package."""

import os
import shutil
from os import PathLike
from pathlib import Path

PARTS = ("book", "_config.yml", "_toc.yml")
BESIDE_THE_PACKAGE = Path(__file__).parents[1]


def original() -> Path:
    """A wheel carries the course in a folder of its own. In a checkout it is at the top."""
    shipped = BESIDE_THE_PACKAGE / "tabnet_edu_course"
    return shipped if shipped.is_dir() else BESIDE_THE_PACKAGE


def lay_out(folder: str | PathLike[str]) -> Path:
    """Copy the course into a folder. If any part is already there, nothing is written."""
    folder = Path(folder).expanduser()
    if taken := [part for part in PARTS if os.path.lexists(folder / part)]:
        raise FileExistsError(
            f"{folder} already has {', '.join(taken)}, which may hold someone's work. "
            "Nothing was changed. Choose a new folder."
        )
    book, *files = PARTS
    if folder.resolve().is_relative_to((original() / book).resolve()):
        raise ValueError(
            f"{folder} is inside the course itself. Choose a folder outside it."
        )
    clutter = shutil.ignore_patterns("__pycache__", ".*", "_output")
    # Contents only: an installed file may be read-only, and the reader must edit the copy.
    shutil.copytree(original() / book, folder / book, False, clutter, shutil.copyfile)
    for file in files:
        shutil.copyfile(original() / file, folder / file)
    return folder
