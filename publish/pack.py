"""The class pack: student notebooks with the code they import, as a folder and as one zip."""

import json
import shutil
import tomllib
from pathlib import Path

import nbformat

from publish import ROOT, markup, notebooks, pages, pandoc
from publish.backmatter import Backmatter

TOOLS = ["jupyterlab", "openpyxl"]


def write(parts: Path, folder: Path, archive: Path) -> None:
    book = [page for page in pages.load() if page.cells]
    names, back = {page.name for page in book}, Backmatter(parts)
    student, instructor = {}, {}
    keys: dict[str, dict] = {}
    for page in book:
        body = markup.read_part(parts, page.name, solutions=True)
        converter = notebooks.Converter(page, body, names, back)
        student[page.name] = converter.notebook(solutions=False)
        instructor[page.name] = converter.notebook(solutions=True)
        keys |= converter.keys
    notebooks.to_markdown([*student.values(), *instructor.values()])

    _write_set(folder, student, keys)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    (folder / "requirements.txt").write_text(
        "\n".join([*project["dependencies"], *TOOLS, ""]), encoding="utf-8"
    )
    (folder / "README.txt").write_text(_readme(parts, book), encoding="utf-8")
    shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")
    # Zipped before the solved notebooks exist, so that they cannot be in it.
    shutil.make_archive(str(archive.with_suffix("")), "zip", folder)
    _write_set(folder / "instructor", instructor, keys)


def _write_set(folder: Path, books: dict[str, nbformat.NotebookNode], keys: dict) -> None:
    for package in ("biaslab", "selfcheck"):
        shutil.copytree(
            ROOT / "code" / package, folder / package, ignore=shutil.ignore_patterns("__pycache__")
        )
    (folder / "selfcheck" / "keys.json").write_text(json.dumps(keys), encoding="utf-8")
    for name, notebook in books.items():
        (folder / f"{name}.ipynb").write_text(nbformat.writes(notebook), encoding="utf-8")


def _readme(parts: Path, book: list[pages.Page]) -> str:
    """The reading order, then the guide's own section on running the notebooks."""
    order = "".join(f"<li>{page.name}.ipynb</li>" for page in book)
    running = markup.read_part(parts, "guide", solutions=False).find(id="running")
    text = f"<p>읽는 순서</p><ul>{order}</ul><p>맺음과 용어집은 웹 책과 PDF에 있다.</p>{running}"
    return pandoc.convert([text], "html", "plain")[0] + "\n"
