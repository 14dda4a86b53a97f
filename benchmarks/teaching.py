"""A lecturer's commands, at their usual size and at ten times that. There is no stock tool."""

import json
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from subprocess import DEVNULL

import nbformat
from nbclient import NotebookClient

from benchmarks.building import forget, succeed
from benchmarks.timing import Row, alternate, duration
from tests.handing_in import RIGHT, worked
from tests.project import Project

AS_MANY_AGAIN = """
from dataclasses import replace
def again(question):
    if callable(question):
        return lambda rng: again(question(rng))
    return replace(question, text=f"다시 묻는다. {question.text}")
QUESTIONS += [again(question) for question in QUESTIONS]
"""


def rows(folder: Path) -> Iterator[Row]:
    project = Project.copy(folder / "teaching")
    succeed(project.make("notebooks"))

    def timed(*command: str) -> float:
        return alternate(lambda: succeed(project.make(*command)), before=lambda: forget(project))[0]

    def pair(work: str, usual: float, grow: Callable[[], float], limit: float = 0) -> Iterator[Row]:
        target = (f"{limit:g} s", usual <= limit) if limit else ("", None)
        yield Row(work, duration(usual), "", "", *target)
        large = grow()
        result = f"{large / usual:.1f}× time"
        yield Row(
            "The same, 10 times as many",
            duration(large),
            duration(usual),
            result,
            "12×",
            large <= 12 * usual,
        )

    def more_slides() -> float:
        for deck in (project.root / "teaching" / "slides").glob("*.md"):
            cover, mark, slides = deck.read_text(encoding="utf-8").partition("\n## ")
            deck.write_text(cover + (mark + slides) * 10, encoding="utf-8")
        return timed("slides")

    def more_questions() -> float:
        for bank in (project.root / "teaching" / "questions").glob("*.py"):
            bank.write_text(f"{bank.read_text(encoding='utf-8')}{AS_MANY_AGAIN}", encoding="utf-8")
        return timed("quiz", "LENGTH=80")

    def marking(students: int) -> float:
        return timed("grade", f"FROM={_handed_in(project.build / 'class', students, folder)}")

    yield from pair("`make slides`, 7 decks in both forms", timed("slides"), more_slides)
    yield from pair("`make quiz`, 8 questions", timed("quiz"), more_questions)
    _run(project.build / "class" / "compas.ipynb")
    yield from pair("`make grade`, a zip of 60 notebooks", marking(60), lambda: marking(600), 5)


def _run(path: Path) -> None:
    """So that what is handed in has the weight of its figures."""
    notebook = nbformat.read(path, 4)
    NotebookClient(notebook, resources={"metadata": {"path": path.parent}}).execute(stderr=DEVNULL)
    nbformat.write(notebook, path)


def _handed_in(pack: Path, students: int, folder: Path) -> Path:
    path = folder / f"{students}.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(students):
            notebook = worked(pack, str(number), "학생", RIGHT, "두 기준은 분모가 다르다. " * 30)
            archive.writestr(f"{number}/compas.ipynb", json.dumps(notebook))
    return path
