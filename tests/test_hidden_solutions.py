"""`show_solutions: false`, set after a build that had them, leaves nothing behind."""

import zipfile

import pymupdf
import pytest

from tests.book import PAGES, solution_marks, squash, web_body
from tests.project import JUPYTER_BOOK


def text_of_file(path):
    if path.suffix == ".pdf":
        return "".join(page.get_text() for page in pymupdf.open(path))
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as pack:
            return "".join(pack.read(name).decode("utf-8", "ignore") for name in pack.namelist())
    return path.read_bytes().decode("utf-8", "ignore")


def site_text(project):
    files = [path for path in (project.build / "html").rglob("*") if path.is_file()]
    return squash("".join(path.name + text_of_file(path) for path in files))


@pytest.mark.parametrize("plain", [False, True], ids=["make", "jupyter-book"])
def test_no_solution_is_anywhere_in_the_site(built, project, plain):
    project.edit("_config.yml", "show_solutions: true", "show_solutions: false")
    result = project.run([*JUPYTER_BOOK, "build", ".", "-W"]) if plain else project.make("all")
    assert result.returncode == 0, result.stdout
    marks = [mark for name in PAGES for own in solution_marks(name) for mark in own]
    before, after = site_text(built), site_text(project)
    assert all(mark in before for mark in marks)
    assert [mark for mark in marks if mark in after] == []
    assert not list((project.build / "html").rglob("*instructor*"))

    figure = web_body(built, "feedback").select_one("details img")["src"].rpartition("/")[2]
    assert figure in before and figure not in after
    for name in PAGES:
        numbers = [
            [
                title.text
                for title in web_body(book, name).select(".admonition-title, .caption-number")
            ]
            for book in (built, project)
        ]
        assert numbers[0] == numbers[1]
