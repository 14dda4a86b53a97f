"""A build shows today's results, fails loudly, and recovers by itself."""

import os
import re
import signal
import subprocess
import time

import pytest

from tests.project import JUPYTER_BOOK

SAMPLE, HTML = "chapters/sample.md", "_build/html/chapters/sample.html"
PLAIN = [*JUPYTER_BOOK, "build", ".", "--warningiserror"]
MISSING_GLYPH = 'from biaslab import plots\nplots.lines([1, 2], "龘").figure.canvas.draw()\n'


def test_our_code_names_every_encoding(built):
    ours = rf"{re.escape(built.root.name)}.*EncodingWarning"
    assert "Built _build/html" in built.read("make.log")
    assert not re.findall(ours, built.read("make.log"))


@pytest.mark.parametrize("plain", [False, True], ids=["make", "jupyter-book"])
def test_changed_code_and_data_show_in_the_next_build(small, plain):
    def build():
        result = small.run(PLAIN) if plain else small.make("html")
        assert result.returncode == 0, result.stdout
        return result.stdout

    build()
    assert "순찰 0.125, 기록 609건" in small.read(HTML)
    small.edit("code/biaslab/feedback.py", "FULL_COVER = 100", "FULL_COVER = 200")
    build()
    assert "순찰 0.250" in small.read(HTML)
    small.edit("code/biaslab/data/oakland_top_cells.csv", "609", "777")
    build()
    assert "기록 777건" in small.read(HTML)
    small.edit(SAMPLE, "값은", "고친 값은")
    assert "Executing: nothing" in build()
    assert "고친 값은" in small.read(HTML)
    assert "고친 값은" in small.read("_build/html/_static/search-index.js")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("print(", "1 / 0\nprint(", "ZeroDivisionError"),
        ("print(", "import warnings\nwarnings.warn('careful')\nprint(", "careful"),
        ("print(", f"{MISSING_GLYPH}print(", "Glyph"),
        ("값은", "{numref}`fig-nowhere` 값은", "fig-nowhere"),
        ("값은", "[](nowhere.md) 값은", "nowhere"),
        ("lum2016", "nobody2016", "nobody2016"),
        ("값은", "$\\nosuchcommand$ 값은", "nosuchcommand"),
        ("값은", "**값은", "unpaired"),
    ],
    ids=["error", "warning", "glyph", "figure", "link", "citation", "formula", "emphasis"],
)
def test_a_fault_fails_twice_and_names_its_page(small, old, new, words):
    small.edit(SAMPLE, old, new)
    for _ in range(2):
        result = small.make("html")
        assert result.returncode
        assert "sample.md" in result.stdout and words in result.stdout, result.stdout
    assert not (small.build / "html").exists()


def test_removing_a_target_breaks_the_page_that_was_not_edited(small):
    small.edit(SAMPLE, "값은", "[실행](#running) 값은")
    assert small.make("html").returncode == 0
    small.edit("chapters/guide.md", "(running)=\n", "")
    for _ in range(2):
        result = small.make("html")
        assert result.returncode and "sample.md" in result.stdout


@pytest.mark.skipif(os.name == "nt", reason="kills a POSIX process group")
@pytest.mark.parametrize("appeared", ["cells", "draft/doctrees/parts/sample.html", "draft/class"])
def test_a_killed_build_recovers(small, appeared):
    with subprocess.Popen(small.command("all"), cwd=small.root, start_new_session=True) as build:
        while not (small.build / appeared).exists():
            assert build.poll() is None
            time.sleep(0.005)
        os.killpg(build.pid, signal.SIGKILL)
    result = small.make("all")
    assert result.returncode == 0, result.stdout
    assert "순찰 0.125" in small.read(HTML)


def test_a_misspelt_setting_does_not_publish_solutions(small):
    small.edit("_config.yml", "show_solutions: true", "show_solution: false")
    assert "show_solutions must be true or false" in small.make("html").stdout
    assert not (small.build / "html").exists()
