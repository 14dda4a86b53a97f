"""`show_solutions: false`, set after a build that had them, leaves nothing behind."""

import json
import shutil
import sys
import zipfile
from functools import cache
from io import BytesIO

import pytest

from selfcheck import RECORDED, seal
from tests import optional, pdf
from tests import project as project_module
from tests.book import PAGES, solution_marks, squash, web_body
from tests.project import JUPYTER_BOOK


@cache  # Most files are the same from one site to the next.
def text_of_file(suffix, content):
    if suffix == ".pdf":
        return squash("".join(map(pdf.body_text, optional.need("pypdfium2").PdfDocument(content))))
    if suffix == ".zip":
        with zipfile.ZipFile(BytesIO(content)) as pack:
            return "".join(text_of_file("", pack.read(name)) for name in pack.namelist())
    return squash(content.decode("utf-8", "ignore"))


def site_text(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return "".join(text_of_file(path.suffix, path.read_bytes()) for path in files)


@pytest.mark.parametrize("plain", [False, True], ids=["make", "jupyter-book"])
def test_no_solution_is_left_after_an_upload_that_only_overwrites(built, project, tmp_path, plain):
    server = shutil.copytree(built.build / "html", tmp_path / "server")
    project.configure(show_solutions=False)
    result = project.run([*JUPYTER_BOOK, "build", ".", "-W"]) if plain else project.make("all")
    assert result.returncode == 0, result.stdout
    marks = [mark for name in PAGES for own in solution_marks(name) for mark in own]
    marks.append(web_body(built, "feedback").select_one(".solution img")["src"])
    before = site_text(server)
    shutil.copytree(project.build / "html", server, dirs_exist_ok=True)
    assert all(mark in before for mark in marks)
    for folder in (project.build / "html", server):
        after = site_text(folder)
        assert [mark for mark in marks if mark in after] == []
        assert "downloads/instructor.pdf" not in after
    for name in PAGES:
        numbers = [
            [
                title.text
                for title in web_body(book, name).select(".admonition-title, .caption-number")
            ]
            for book in (built, project)
        ]
        assert numbers[0] == numbers[1]


def test_solutions_and_keys_are_released_page_by_page(project):
    project.configure(show_solutions=["feedback", "chapters/proxy.md"])
    result = project.make("all")
    assert result.returncode == 0, result.stdout
    site = site_text(project.build / "html")
    for name in PAGES:
        shown = {any(mark in site for mark in own) for own in solution_marks(name)}
        assert shown <= {name in ("feedback", "proxy")}, name
    assert "downloads/instructor.pdf" not in site and "분모는재체포되지않은사람이다" not in site
    boxes = web_body(project, "compas").select(".answers input")
    assert {box["data-verdicts"] for box in boxes} == {"[]"}
    with zipfile.ZipFile(project.build / "html" / "downloads" / "class.zip") as pack:
        keys = json.loads(pack.read("selfcheck/keys.json"))
    assert set(keys["ex-confusion"].values()) == {seal([])} != set(keys["ex-gap"].values())
    calls = "check('ex-confusion', fpr=0.25); check('ex-gap', gap=1202)"
    code = f"import sys; sys.path[:0] = ['_build/class.zip']; from selfcheck import *; {calls}"
    assert project.run([sys.executable, "-X", "utf8", "-c", code]).stdout.splitlines() == [
        f"fpr: {RECORDED} [적은 답: 0.25]",
        "gap: 맞았다. [적은 답: 1202]",
    ]


@pytest.mark.parametrize("builder", ["singlehtml", "dirhtml", "latex", "pdfhtml"])
def test_another_builder_is_refused(small, builder):
    small.configure(show_solutions=False)
    result = small.run([*JUPYTER_BOOK, "build", ".", f"--builder={builder}"])
    assert result.returncode and "would show the solutions" in result.stdout
    assert "비밀의답은" not in site_text(small.build)


def test_another_configuration_file_is_obeyed(small):
    small.write(
        "exam.yml", small.read("_config.yml").replace("solutions: true", "solutions: false")
    )
    assert small.run([*JUPYTER_BOOK, "build", ".", "--config=exam.yml"]).returncode == 0
    site = site_text(small.build / "html")
    assert "둘에셋을" in site and "비밀의답은" not in site


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("show_solution: false", "show_solutions must be true or false"),
        ("show_solutions: [sampel]", "lists sampel, but the pages are"),
        ("show_solutions: sample", "or a list of pages"),
        ("show_solutions: false\nshow_solutions: true", "show_solutions is also set on line"),
        ("show_solutions: true\nother: {name: 1, name: 2}", "name is also set"),
    ],
)
def test_a_doubtful_setting_publishes_nothing(small, typed, message):
    small.edit("_config.yml", "show_solutions: true", typed)
    assert message in small.make("html").stdout
    assert not (small.build / "html").exists()


def test_a_lecturers_settings_do_not_reach_the_tests(small, tmp_path):
    small.configure(show_solutions=False, course={"name": "통계학 개론"})
    shutil.copy(project_module.__file__, small.root)
    copy = (
        f"import pathlib, project; project.Project.copy(pathlib.Path({str(tmp_path / 'copy')!r}))"
    )
    assert small.run([sys.executable, "-c", copy]).returncode == 0
    config = (tmp_path / "copy" / "_config.yml").read_text(encoding="utf-8")
    assert "show_solutions: true" in config and "개론" not in config


@pytest.mark.parametrize(
    ("inside", "after", "message"),
    [
        ("data = 5", "```{code-cell}\nprint(type(data))\n```", "output differs when run without"),
        ("import math", "```{code-cell}\nmath.pi\n```", "failed when run without"),
        ("from myst_nb import glue; glue('five', 5)", "답은 {glue:text}`five:d`", "five is glued"),
        ("pass", "{download}`원고 <sample.md>`", "would give away its solutions"),
    ],
    ids=["variable", "import", "glue", "source"],
)
def test_what_would_carry_a_solution_out_is_refused(small, inside, after, message):
    small.configure(show_solutions=False)
    ending = f"```{{code-cell}}\n{inside}\n```\n\n```{{solution-end}}\n```\n\n{after}"
    small.edit("chapters/sample.md", "```{solution-end}\n```", ending)
    result = small.make("html")
    assert result.returncode and "sample.md:36: " in result.stdout and message in result.stdout
