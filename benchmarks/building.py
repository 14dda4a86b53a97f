"""The commands, each beside the stock tool on the same pages."""

import shutil
import sys
from collections.abc import Iterator
from pathlib import Path
from subprocess import CompletedProcess

import nbformat

from benchmarks.timing import Row, alternate, duration, speed_up
from publish.book import contents
from publish.check import verify
from tests.project import JUPYTER_BOOK, Project

TEXT_ONLY = 'get_ipython().display_formatter.active_types = ["text/plain"]'
ONE_EDITION = """\
from publish import build
from publish.book import contents
from publish.outputs import handouts
handouts.write(build.read(contents.load(), build.DRAFT, site=False), build.DRAFT, topics=False)"""


def succeed(result: CompletedProcess[str]) -> str:
    if result.returncode:
        raise RuntimeError(result.stdout)
    return result.stdout


def rows(folder: Path) -> Iterator[Row]:
    ours, stock = Project.copy(folder / "ours"), Project.copy(folder / "stock")
    shutil.copyfile(Path(__file__).with_name("stock_config.yml"), stock.root / "_config.yml")
    yield from _web(ours, stock)
    yield _check(ours, stock)
    yield from _pdf(ours, stock)


def _web(ours: Project, stock: Project) -> Iterator[Row]:
    # Each edit brings a syllable that the web fonts lack, which is the slower case.
    logs, new_syllables = [], iter("똠펲햏뷁쀍")

    def clean() -> None:
        for project in (ours, stock):
            shutil.rmtree(project.build, ignore_errors=True)

    def edit() -> None:
        sentence = f"## 정리\n\n‘{next(new_syllables)}’도 넣어 문장을 고쳤다.\n"
        for project in (ours, stock):
            project.edit("chapters/proxy.md", "## 정리\n", sentence)

    builds = (
        lambda: logs.append(succeed(ours.make("html"))),
        lambda: succeed(stock.run([*JUPYTER_BOOK, "build", "."])),
    )
    mine, theirs = alternate(*builds, before=clean)
    yield speed_up("Cold `make html`", mine, theirs, 2)
    logs.clear()
    mine, theirs = alternate(*builds, before=edit, repeats=5)
    cached = all("Executing: nothing" in log for log in logs)
    yield Row(
        "`make html` after a prose edit",
        duration(mine),
        duration(theirs),
        f"{mine - theirs:+.1f} s, {'no cell' if cached else 'cells'} executed",
        "no cell, within 1 s",
        cached and mine - theirs <= 1,
    )


def _check(ours: Project, stock: Project) -> Row:
    notebooks = stock.build / "nbval"
    notebooks.mkdir()
    for page in (page for page in contents.load() if page.cells):
        cells = verify.compared_cells(page)
        for cell in cells:  # A stock kernel does not describe what its figures hold.
            if any("<Figure" in str(output) for output in cell.outputs):
                cell.execution_count, cell.outputs = None, []
        cells.insert(0, nbformat.v4.new_code_cell(TEXT_ONLY))
        nbformat.write(nbformat.v4.new_notebook(cells=cells), notebooks / f"{page.name}.ipynb")
    serial = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", str(notebooks)]
    mine, theirs = alternate(
        lambda: succeed(ours.make("check")), lambda: succeed(stock.run(serial))
    )
    return speed_up("`make check`", mine, theirs, 2)


def _pdf(ours: Project, stock: Project) -> Iterator[Row]:
    if not all(map(shutil.which, ["xelatex", "latexmk"])):
        (everything,) = alternate(lambda: succeed(ours.make("pdf")))
        yield Row("`make pdf`", duration(everything), "skipped: no XeLaTeX", "", "", None)
        return

    def clean() -> None:
        for path in (stock.build / "latex", stock.build / ".doctrees", ours.build / "draft"):
            shutil.rmtree(path, ignore_errors=True)

    def xelatex() -> None:
        log = stock.run([*JUPYTER_BOOK, "build", ".", "--builder=pdflatex"]).stdout
        if not (stock.build / "latex" / "book.pdf").exists():
            raise RuntimeError(log)

    one, everything, theirs = alternate(
        lambda: succeed(ours.run([sys.executable, "-c", ONE_EDITION])),
        lambda: succeed(ours.make("pdf")),
        xelatex,
        before=clean,
    )
    yield speed_up("One full PDF edition, cells cached", one, theirs, 4)
    yield speed_up("`make pdf`: every file, against that one", everything, theirs, None)
