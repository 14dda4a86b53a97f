"""The class pack, run as a class would run it."""

import re
import shutil
import sys
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell

from publish.check import recorded
from publish.marking.cells import RAN
from tests import optional
from tests.book import PAGES, WITH_CELLS, solution_marks, squash, web_body
from tests.conftest import KOREAN_FOLDER
from tests.kernels import run

# An ASCII locale stands in for Korean Windows, but cannot spell a Korean path to the libraries.
NOT_UTF8 = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0"} if sys.prefix.isascii() else {}
NOT_UTF8["PYTHONUTF8"] = "0"
every_page = pytest.mark.parametrize("name", WITH_CELLS)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def load(folder, name):
    return nbformat.read(folder / f"{name}.ipynb", 4)


def faults(results):
    outputs = [output for result in results for output in result]
    return [o for o in outputs if o.output_type == "error" or o.get("name") == "stderr"]


def printed(results):
    return "".join(output.get("text", "") for result in results for output in result)


def appearance(outputs):
    shown = [output.data for output in outputs if "data" in output]
    return printed([outputs]), [own for own in shown if not RAN.fullmatch(own.get("text/html", ""))]


@pytest.fixture
def unpacked(built, tmp_path):
    shutil.unpack_archive(built.build / "class.zip", tmp_path / KOREAN_FOLDER)
    return tmp_path / KOREAN_FOLDER


@every_page
def test_run_all_then_any_cell_again_gives_the_same(unpacked, name):
    cells = code_cells(load(unpacked, name))
    results = run([*cells, *reversed(cells)], unpacked)
    assert faults(results) == []
    first, again = results[: len(cells)], results[len(cells) :][::-1]
    assert list(map(appearance, first)) == list(map(appearance, again))
    checks = (result for cell, result in zip(cells, first, strict=True) if "check(" in cell.source)
    assert set(re.findall(r"^[a-z_\d]+: (.*)", printed(checks), re.M)) <= {"아직 답을 적지 않았다."}


@every_page
def test_solved_notebooks_print_the_books_numbers_and_pass_their_checks(built, tmp_path, name):
    folder = shutil.copytree(built.build / "class" / "instructor", tmp_path / "solved")
    cells = code_cells(load(folder, name))
    results = run(cells, folder, **NOT_UTF8)
    assert faults(results) == []
    answers = sum(len(cell.metadata.get("check", {})) for cell in PAGES[name].cells)
    assert printed(results).count(": 맞았다.") == answers
    texts = {cell.source: recorded.text_of(out) for cell, out in zip(cells, results, strict=True)}
    for cell, record in zip(PAGES[name].cells, recorded.read(PAGES[name]), strict=True):
        # A class's own kernel does not describe what its figures hold.
        ours, theirs = (
            [(kind, "" if kind == "drawn" else text) for kind, text in each]
            for each in (texts[cell.source], record.texts)
        )
        assert ours == theirs


def test_no_formula_runs_over_the_lines_of_a_quotation(unpacked):
    text = "\n".join(cell.source for cell in load(unpacked, "credit").cells)
    assert "> $$r = (1-p) + p\\,r^2$$" in text
    assert not any("\n" in formula for formula in text.split("$$")[1::2])


def test_a_notebook_alone_names_one_file_and_then_runs(built, tmp_path):
    cells = code_cells(load(built.build / "html" / "downloads", "compas"))
    (fault,) = faults(run(cells[:1], tmp_path))
    assert "class.zip 파일 하나를" in fault.evalue
    shutil.copy(built.build / "class.zip", tmp_path)
    results = run([*cells, new_code_cell("print(compas.__file__)")], tmp_path)
    assert faults(results) == []
    assert "class.zip" in printed(results[-1:])


def test_on_a_published_site_a_notebook_fetches_its_pack(small, tmp_path):
    browser, empty = optional.browser(), tmp_path / "colab"
    empty.mkdir()
    with browser.serve(small.build / "html") as address:
        result = small.make("all", SITE_URL=address, COLAB_REPOSITORY="owner/notebooks")
        assert result.returncode == 0, result.stdout
        cells = code_cells(load(small.build / "html" / "downloads", "sample"))
        results = run([*cells, new_code_cell("print(feedback.__file__)")], empty, no_proxy="*")
    assert faults(results) == [] and "순찰 0.125" in printed(results)
    assert "class.zip" in printed(results[-1:])
    (empty / "class.zip").unlink()
    (fault,) = faults(run(cells[:1], empty, no_proxy="*"))
    assert "꾸러미를 받지 못했다" in fault.evalue
    assert (
        web_body(small, "sample")
        .find("a", string="Colab")["href"]
        .endswith("/github/owner/notebooks/blob/colab-notebooks/sample.ipynb")
    )


@every_page
def test_a_notebook_reads_as_a_document(built, name):
    for folder, solved in [("class", False), ("class/instructor", True)]:
        notebook = load(built.build / folder, name)
        text = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
        leftovers = (
            r":::|```\{|\{(cite|numref|term)\}|\]\([^)]*\.(md|html)\b|\*\*|<(div|span|math|table)"
        )
        assert not re.search(leftovers, re.sub(r"`[^`\n]+`|https://\S+", "", text))
        body = web_body(built, name)
        for title in body.select(".exercise > .admonition-title, .caption-number"):
            assert title.text.strip() in text
        for math in body.select("annotation"):
            assert squash(math.text) in squash(text) or (math.find_parent("details") and not solved)
        everything = squash("".join(cell.source for cell in notebook.cells))
        assert all((mark in everything) == solved for own in solution_marks(name) for mark in own)


def test_an_interactive_figure_takes_its_settings_as_arguments(built):
    cells = load(built.build / "class", "compas").cells
    (at,) = (i for i, cell in enumerate(cells) if "explorers.compas().draw(black=" in cell.source)
    assert (
        not cells[at].metadata
        and "`white`: 백인의 임계값. `1`부터 `10`까지" in cells[at + 1].source
    )


def test_the_zip_holds_the_student_set_only(built):
    with zipfile.ZipFile(built.build / "class.zip") as pack:
        notebooks = {name: pack.read(name) for name in pack.namelist() if name.endswith(".ipynb")}
        assert "biaslab" not in pack.read("requirements.txt").decode("utf-8")
    assert set(notebooks) == {f"{name}.ipynb" for name in [*WITH_CELLS, "summary", "00-start"]}
    assert all(
        data == (built.build / "class" / name).read_bytes() for name, data in notebooks.items()
    )
