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
        ("print(", "import os\nos._exit(1)\nprint(", "ended its kernel"),
        ("값은", "**값은", "unpaired"),
    ],
    ids=["error", "warning", "glyph", "figure", "link", "citation", "formula", "exit", "emphasis"],
)
def test_a_fault_fails_twice_and_names_its_line(small, old, new, words):
    small.edit(SAMPLE, old, new)
    for _ in range(2):
        result = small.make("html")
        assert result.returncode
        assert re.search(r"sample.md:(8|10|16)\b", result.stdout), result.stdout
        assert words in result.stdout and "Traceback (most recent call last):" not in result.stdout
    assert not (small.build / "html").exists()


def test_removing_a_target_breaks_the_page_that_was_not_edited(small):
    small.edit(SAMPLE, "값은", "[실행](#running) 값은")
    assert small.make("html").returncode == 0
    small.edit("chapters/guide.md", "(running)=\n", "")
    for _ in range(2):
        result = small.make("html")
        assert result.returncode and "sample.md" in result.stdout


@pytest.mark.skipif(os.name == "nt", reason="kills a POSIX process group")
@pytest.mark.parametrize("appeared", ["cells", "draft/html/chapters/sample.html", "draft/class"])
def test_a_killed_build_recovers(small, appeared):
    with subprocess.Popen(small.command("all"), cwd=small.root, start_new_session=True) as build:
        while not (small.build / appeared).exists():
            assert build.poll() is None
            time.sleep(0.005)
        os.killpg(build.pid, signal.SIGKILL)
    result = small.make("all")
    assert result.returncode == 0, result.stdout
    assert "순찰 0.125" in small.read(HTML)


@pytest.mark.skipif(os.name == "nt", reason="signals a POSIX process")
def test_ctrl_c_does_not_wait_for_the_cells(small, tmp_path):
    started = tmp_path / "started"
    endless = f"open({str(started)!r}, 'w').close()\nwhile True: pass\nprint("
    small.edit(SAMPLE, "print(", endless)
    options = {"cwd": small.root, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    # Tests that were started in the background ignore Ctrl+C, and so would the build.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    build = subprocess.Popen(small.command("all"), start_new_session=True, **options)
    signal.signal(signal.SIGINT, inherited)
    try:
        while not started.exists():
            assert build.poll() is None
            time.sleep(0.01)
        build.send_signal(signal.SIGINT)
        assert "Traceback" not in build.communicate(timeout=60)[1]
    except BaseException:
        os.killpg(build.pid, signal.SIGKILL)  # or the cell would spin for ever
        raise
    assert build.returncode == 130


def test_a_page_sees_nothing_of_another(small):
    meddler = (
        "import numpy, pandas, os\nnumpy.set_printoptions(precision=2)\npandas.marked = True\n"
        "os.environ['MARK'] = '1'\nopen('left.txt', 'w').close()"
    )
    witness = (
        "import numpy, pandas, os\nprint(numpy.array([1 / 3]), hasattr(pandas, 'marked'), "
        "'MARK' in os.environ, os.path.exists('left.txt'))"
    )
    for page in ("index", "guide", "glossary", "references"):
        cells = "".join(f"\n```{{code-cell}}\n{code}\n```\n" for code in (witness, meddler))
        small.write(f"chapters/{page}.md", small.read(f"chapters/{page}.md") + cells)
    assert small.make("accept").stdout.count("+[0.33333333] False False False") == 4
    assert small.make("check").returncode == 0
    assert not (small.root / "chapters" / "left.txt").exists()


def test_a_change_in_any_file_that_a_cell_reads_shows(small, tmp_path):
    (small.root / "data").mkdir()
    files = {
        "chapters/mine.py": "N = 11",
        "chapters/a.csv": "12",
        "data/b.csv": "13",
        "../c.csv": "14",
    }
    for name, text in files.items():
        small.write(name, text)
    paths = ["a.csv", "../data/b.csv", str(tmp_path / "c.csv")]
    code = f"import mine\nprint(mine.N, *(open(path).read() for path in {paths}))\nprint("
    small.edit(SAMPLE, "print(", code)
    assert "+11 12 13 14" in small.make("accept").stdout
    for name, expected in zip(files, ["21 12", "22 13", "23 14", "23 24"], strict=True):
        small.write(name, files[name].replace("1", "2", 1))
        assert re.search(rf"^\+.*{expected}", small.make("accept").stdout, re.MULTILINE)
    assert re.search(
        r"sample.md:10: the notebooks cannot carry data/b.csv", small.make("notebooks").stdout
    )
