"""The class pack of one edition: its notebooks, with the code and the files that they use."""

import json
import re
import shutil
import tomllib
from collections.abc import Iterator
from pathlib import Path

import nbformat

from publish import ROOT, BuildError, pandoc
from publish.book import model
from publish.book.model import Book, Page, find
from publish.files import LITTER, project_files, write_whole
from publish.outputs import notebooks
from publish.outputs.markdown import Markdown
from selfcheck import seal
from start import FIRST

PACKAGES = ["biaslab", "selfcheck"]
TOOLS = ["jupyterlab", "jupyterlab-language-pack-ko-KR", "openpyxl"]


def write(book: Book, folder: Path) -> None:
    for package in PACKAGES:
        ignore = shutil.ignore_patterns(*LITTER)
        shutil.copytree(ROOT / "code" / package, folder / package, ignore=ignore)
    keys = {
        exercise.label: {name: seal(verdicts) for name, verdicts in exercise.keys.verdicts.items()}
        for exercise in find(book.pages, model.Exercise)
    }
    write_whole(folder / "selfcheck" / "keys.json", json.dumps(keys).encode("utf-8"))
    pages = [page for page in book.pages if page.has_notebook]
    for page in pages:
        files = dict(_files_of(page))
        for name, path in files.items():
            target, content = folder / name, path.read_bytes()
            if target.exists() and target.read_bytes() != content:
                raise BuildError(f"{page.place}: the class pack has another {name}. Rename one.")
            write_whole(target, content)
        notebook = notebooks.Converter(book, page).notebook(sorted(files))
        write_whole(folder / f"{page.name}.ipynb", nbformat.writes(notebook).encode("utf-8"))
    opening = notebooks.first(book, pages)
    write_whole(folder / FIRST, nbformat.writes(opening).encode("utf-8"))
    if not book.solved:
        shutil.copyfile(ROOT / "code" / "start.py", folder / "start.py")
        project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
        requirements = "\n".join([*project["dependencies"], *TOOLS, ""])
        (folder / "requirements.txt").write_text(requirements, encoding="utf-8")
        (folder / "README.txt").write_text(_readme(book, pages), encoding="utf-8")
        shutil.copyfile(ROOT / "LICENSE", folder / "LICENSE.txt")


def _files_of(page: Page) -> Iterator[tuple[str, Path]]:
    """What this edition's cells read, and what it names. A solution's own files stay with it."""
    packages = [ROOT / "code" / package for package in PACKAGES]
    for cell in find(page, model.Cell):
        for path in (ROOT / name for name in cell.read):
            if not path.is_file() or any(map(path.is_relative_to, packages)):
                continue
            home = next(filter(path.is_relative_to, [page.folder, ROOT / "code"]), None)
            if home:
                yield path.relative_to(home).as_posix(), path
            elif path.is_relative_to(ROOT):
                name = path.relative_to(ROOT).as_posix()
                raise BuildError(
                    f"{cell.place}: the notebooks cannot carry {name}. "
                    "Put it in the page's folder, or in a folder within that."
                )
    text = _everything_written(page)
    for path in (ROOT / name for name in project_files(page.folder)):
        name = path.relative_to(page.folder).as_posix()
        module = rf"|(?:import|from) {re.escape(path.stem)}\b" * (path.suffix == ".py")
        named = re.search(rf"(?<![\w.-]){re.escape(name)}(?![A-Za-z0-9]){module}", text)
        if named and path.suffix not in (".md", ".ipynb"):  # A page holds its solutions.
            yield name, path


def _everything_written(page: Page) -> str:
    pieces = []
    for node in find(page, model.Node):
        match node:
            case model.Paragraph(content):
                pieces.append(model.text_of(content))
            case model.Cell(code) | model.Starter(code) | model.Listing(code):
                pieces.append(code)
    return "\n".join(pieces)


def _readme(book: Book, pages: list[Page]) -> str:
    """The reading order, then the guide's own section on running the notebooks."""
    order = model.Items([[model.Paragraph([f"{page.name}.ipynb"])] for page in pages], None)
    opening = [model.Paragraph([line]) for line in (book.byline, "읽는 순서")]
    text = Markdown(lambda link: link.url).blocks([*opening, order, *book.how_to_run])
    return pandoc.convert(text, "gfm", "plain")
