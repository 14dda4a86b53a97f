"""The commands, each beside the stock tool on the same pages."""

import shutil
import sys
from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from subprocess import CompletedProcess

import nbformat

from benchmarks.timing import Row, Work, alternate, duration, speed_up
from publish.book import contents
from publish.check import verify
from tests import browser
from tests.project import JUPYTER_BOOK, Project

TEXT_ONLY = 'get_ipython().display_formatter.active_types = ["text/plain"]'
ONE_EDITION = """\
from publish import build
from publish.book import contents
from publish.outputs import handouts
handouts.write(build.read(contents.load(), build.DRAFT, site=False), build.DRAFT, topics=False)"""
NEW_SYLLABLES = map(chr, count(ord("뷁"), 28))


def succeed(result: CompletedProcess[str]) -> str:
    if result.returncode:
        raise RuntimeError(result.stdout)
    return result.stdout


def rows(folder: Path) -> Iterator[Row]:
    ours, stock = Project.copy(folder / "ours"), Project.copy(folder / "stock")
    shutil.copyfile(Path(__file__).with_name("stock_config.yml"), stock.root / "_config.yml")
    yield from _web(ours, stock)
    yield from _preview(ours, stock)
    yield from _everything(ours)
    yield _check(ours, stock)
    yield from _pdf(ours, stock)


def _web(ours: Project, stock: Project) -> Iterator[Row]:
    def clean() -> None:
        for project in (ours, stock):
            shutil.rmtree(project.build, ignore_errors=True)

    builds = (lambda: succeed(ours.make("html")), partial(_stock_build, stock))
    mine, theirs = alternate(*builds, before=clean)
    yield speed_up("Cold `make html`", mine, theirs, 2)
    mine, theirs = alternate(*builds, before=lambda: (_reword(ours), _reword(stock)), repeats=5)
    yield speed_up("`make html` after a prose edit", mine, theirs, None)


def _stock_build(stock: Project) -> None:
    succeed(stock.run([*JUPYTER_BOOK, "build", "."]))


def _reword(project: Project) -> str:
    """Each edit brings a syllable that the web fonts lack, which is the slower case."""
    sentence = f"‘{next(NEW_SYLLABLES)}’도 넣어 문장을 고쳤다."
    project.edit("chapters/proxy.md", "## 정리\n", f"## 정리\n\n{sentence}\n")
    return sentence


def _preview(ours: Project, stock: Project) -> Iterator[Row]:
    work = "Prose edit to the updated page, under `make serve`"
    with (
        ours.serving("serve", "PORT=0", announces=r"http://\S+") as address,
        browser.chromium() as chromium,
    ):
        if not chromium:
            yield Row(work, "skipped: no Chromium", "", "", "", None)
            return
        page = chromium.new_page()
        page.goto(f"{address}chapters/proxy.html")

        def save_and_see() -> None:
            page.wait_for_function(
                "(s) => document.body.textContent.includes(s)", arg=_reword(ours)
            )

        def save_and_build() -> None:
            _reword(stock)
            _stock_build(stock)

        mine, theirs = alternate(save_and_see, save_and_build, repeats=7)
        yield speed_up(work, mine, theirs, 2)


def _everything(ours: Project) -> Iterator[Row]:
    befores: dict[str, Work] = {
        "`make`, cells cached, every file set anew": lambda: forget(ours),
        "`make` after a prose edit": lambda: _reword(ours),
    }
    for work, before in befores.items():
        (taken,) = alternate(lambda: succeed(ours.make("all")), before=before)
        yield Row(work, duration(taken), "", "", "", None)


def forget(project: Project) -> None:
    shutil.rmtree(project.build / "memo", ignore_errors=True)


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
        (everything,) = alternate(lambda: succeed(ours.make("pdf")), before=lambda: forget(ours))
        yield Row("`make pdf`", duration(everything), "skipped: no XeLaTeX", "", "", None)
        return

    def clean() -> None:
        forget(ours)
        for path in (stock.build / "latex", stock.build / ".doctrees", ours.build / "draft"):
            shutil.rmtree(path, ignore_errors=True)

    def xelatex() -> None:
        log = stock.run([*JUPYTER_BOOK, "build", ".", "--builder=pdflatex"]).stdout
        if not (stock.build / "latex" / "book.pdf").exists():
            raise RuntimeError(log)

    def every_file() -> None:
        forget(ours)
        succeed(ours.make("pdf"))

    one, everything, theirs = alternate(
        lambda: succeed(ours.run([sys.executable, "-c", ONE_EDITION])),
        every_file,
        xelatex,
        before=clean,
    )
    yield speed_up("One full PDF edition, cells cached", one, theirs, 4)
    yield speed_up("`make pdf`: every file, against that one", everything, theirs, None)
