"""The printed and written numbers are the recorded ones, and the checks fail when they are not."""

import pytest

from publish import pages, prose, verify

SAMPLE, RECORD = "chapters/sample.md", "tests/expected/sample.txt"
KEY = "---\ncheck: {share: %s}\n---\nshare = 5 / 8\nfrom biaslab"


def test_nbval_compares_every_cell_of_the_book():
    book = pages.load()
    assert verify.run(book) == sum(page.text.count("```{code-cell}") for page in book) > 90


def test_every_number_in_the_text_has_a_source():
    assert prose.check(pages.load()) > 300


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
    ],
)
def test_check_fails_on(small, file, old, new, report):
    small.edit(file, old, new)
    result = small.make("check")
    assert result.returncode
    assert all(words in result.stdout for words in report), result.stdout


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
    (ours,), (theirs,) = prose.numbers_in(f"값은 {written}다"), prose.numbers_in(printed)
    assert ours.rounds_from(theirs) == matches


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("primer", "caption: ", "caption: 정확도는 0.61이다. "),
        ("compas", "```{solution-end}", "답은 12.3%다.\n\n```{solution-end}"),
        ("feedback", "## 정리\n", "## 정리\n\n다른 절에서 출력한 96.9%다.\n"),
    ],
    ids=["caption", "solution", "another section's number"],
)
def test_the_prose_check_reads(name, old, new):
    (page,) = (page for page in pages.load() if page.name == name)
    with pytest.raises(prose.BuildError, match=rf"{name}\.md:\d+: .* is not printed"):
        prose.check([pages.Page(name, page.text.replace(old, new, 1))])
