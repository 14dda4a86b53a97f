"""The printed and written numbers are the recorded ones, and the checks fail when they are not."""

import pytest

from publish import BuildError
from publish.book.source import Source
from publish.check import prose, verify
from publish.check.numbers import numbers_in
from tests.book import PAGES

SAMPLE, RECORD = "chapters/sample.md", "tests/expected/sample.txt"
KEY = "---\ncheck: {share: %s}\n---\nshare = 5 / 8\nfrom biaslab"


def test_nbval_compares_every_cell_of_the_book():
    book = list(PAGES.values())
    assert verify.run(book) == sum(page.text.count("```{code-cell}") for page in book) > 90


def test_every_number_in_the_text_has_a_source():
    assert prose.check(list(PAGES.values())) > 300


@pytest.mark.parametrize(
    ("file", "old", "new", "report"),
    [
        (
            "code/biaslab/feedback.py",
            "FULL_COVER = 100",
            "FULL_COVER = 200",
            ["sample.md:10", "0.250"],
        ),
        (RECORD, "609", "608", ["sample.md:10", "608", "609"]),
        (SAMPLE, "0.125다", "0.126다", ["sample.md:16: 0.126 is not printed", "section: 0.125"]),
        (SAMPLE, "값은", "```{code-cell}\n1\n```\n값은", ["2 cells but 1 recorded"]),
        (SAMPLE, "from biaslab", "# NBVAL_IGNORE_OUTPUT\nfrom biaslab", ["may not opt out"]),
        (
            SAMPLE,
            "from biaslab",
            KEY % "{answer: 0.652, hint: 나눈다.}",
            ["sample.md:10", "gives 0.625"],
        ),
        (
            SAMPLE,
            "from biaslab",
            KEY % "{answer: 0.625}",
            ["sample.md:10", "needs an answer and a hint"],
        ),
        (
            SAMPLE,
            "from biaslab",
            KEY % "{anser: 0.625}",
            ["sample.md:10", "unknown option 'anser'"],
        ),
        (
            SAMPLE,
            "from biaslab",
            KEY % "{answer: 1, hint: 가, mistakes: {2: 가, 나}}",
            ["has a comma"],
        ),
        (SAMPLE, "from biaslab", KEY % "{answer: 0.625, hint: 가, within: 0.7}", ["within: 0.7"]),
        (SAMPLE, "from biaslab", "import math\nfrom biaslab", ["sample.md:10", "not the recorded"]),
        (
            SAMPLE,
            "더하라.\n",
            "더하라.\n\n```python\nfeedback.simulat()\n```\n",
            ["md:23", "simulat"],
        ),
        (SAMPLE, "from biaslab", ":tags: [hide-inptu]\nfrom biaslab", ["did you mean hide-input"]),
        (SAMPLE, "값은", "% given: 0.3\n\n값은", ["sample.md:16: 0.3 is declared more often"]),
    ],
    ids=[
        "helper constant",
        "recorded digit",
        "sentence digit",
        "new cell",
        "opting out",
        "answer key",
        "no hint",
        "misspelt option",
        "comma in advice",
        "lax tolerance",
        "code with the same output",
        "typo in a starter",
        "misspelt tag",
        "unused given",
    ],
)
def test_check_fails_on(small, file, old, new, report):
    small.edit(file, old, new)
    result = small.make("check")
    assert result.returncode
    assert all(words in result.stdout for words in report), result.stdout


def test_a_starter_cannot_use_what_a_solution_has_added(small):
    small.edit(SAMPLE, "from biaslab", "table = {'a': 1}\nfrom biaslab")
    small.edit(SAMPLE, "다섯이다.\n", "다섯이다.\n\n```{code-cell}\ntable['b'] = total = 5\n```\n")
    starters = (
        f"```python\nprint({used})\n```\n" for used in ("table['a']", "table['b']", "total")
    )
    small.edit(SAMPLE, "더하라.\n", "더하라.\n\n" + "\n".join(starters))
    assert small.make("accept").returncode == 0
    report = small.make("check").stdout
    assert "KeyError: 'b'" in report and "'total' is not defined" in report
    assert "KeyError: 'a'" not in report


def test_accept_refuses_a_simulation_far_from_its_theory(small):
    cell = "import biaslab\nbiaslab.beside({'값': 0.5}, {'값': 0.125}, {'값': 0.01})"
    small.edit(SAMPLE, "값은", f"```{{code-cell}}\n{cell}\n```\n값은")
    result = small.make("accept")
    assert result.returncode and "sample.md:16: simulation and theory disagree" in result.stdout


def test_a_page_with_no_record_fails_until_it_is_accepted(small):
    (small.root / RECORD).unlink()
    assert "1 cells but 0 recorded" in small.make("check").stdout
    assert "+순찰 0.125" in small.make("accept").stdout
    assert small.make("check").returncode == 0


@pytest.mark.parametrize(
    ("written", "printed", "matches"),
    [
        ("75%", "0.7491", True),
        ("74%", "0.7491", False),
        ("0.7490", "0.7491", False),
        ("−0.12", "-0.123", True),
        ("0.12", "-0.123", False),
        ("$44.85\\%$", "44.85%", True),
    ],
)
def test_a_written_number_must_be_the_printed_one_rounded(written, printed, matches):
    (ours,), (theirs,) = numbers_in(f"값은 {written}다"), numbers_in(printed)
    assert ours.rounds_from(theirs) == matches


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("primer", "caption: ", "caption: 정확도는 0.61이다. "),
        ("compas", "```{solution-end}", "답은 12.3%다.\n\n```{solution-end}"),
        ("feedback", "## 정리\n", "## 정리\n\n다른 절에서 출력한 96.9%다.\n"),
        ("feedback", "B가 0.95건", "B가 0.35건"),
        ("compas", "PPV가 0.52로", "PPV가 0.45로"),
    ],
    ids=["caption", "solution", "another section's", "given elsewhere", "given in the paragraph"],
)
def test_the_prose_check_reads(name, old, new):
    page = PAGES[name]
    assert old in page.text
    with pytest.raises(BuildError, match=rf"{name}\.md:\d+: .* is (not printed|written 2 times)"):
        prose.check([Source(page.path, name, page.text.replace(old, new, 1))])


FIGURE = """\
그림 앞의 문단이다.

```{code-cell}
---
mystnb:
  figure: {name: fig-bars, caption: 두 막대의 설명}
---
from biaslab import plots

plots.bars({"FNR": [0.25, 0.5]}, "비율");
```

둘째 막대가 두 배다.

## 다른 절

상관없는 문단이다.

:::{exercise}"""


def test_a_changed_figure_fails_the_check_and_accept_lists_its_text(small):
    small.edit(SAMPLE, ":::{exercise}", FIGURE)
    assert "+bars width: 0.25 0.5" in small.make("accept").stdout
    small.edit("code/biaslab/plots.py", "column.fillna(0)", "column[::-1]")
    result = small.make("check")
    assert result.returncode and "0.5 0.25" in result.stdout
    listed = small.make("accept").stdout.partition("Reread")[2]
    assert "sample.md:18: 그림 앞의 문단이다." in listed and "sample.md:30: 둘째 막대가" in listed
    assert "두 막대의 설명" in listed and "상관없는" not in listed
    assert "Reread" not in small.make("accept").stdout
    small.edit(SAMPLE, "plots.bars", "_ = plots.bars")
    assert "둘째 막대가" in small.make("accept").stdout.partition("Reread")[2]


def test_make_refuses_a_page_that_contradicts_its_fresh_outputs(small):
    small.edit(SAMPLE, "/ 800", "/ 400")
    result = small.make("all")
    assert result.returncode and "sample.md:16: 0.125 is not printed" in result.stdout
    assert not (small.build / "pdf").exists()
    assert small.make("html").returncode == 0
    (small.root / RECORD).unlink()
    assert small.make("pdf").returncode == 0
