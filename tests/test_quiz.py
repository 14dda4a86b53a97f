"""The question bank over many seeds, and `make quiz` as a lecturer runs it."""

import math
import re
import zipfile
from collections import Counter
from html import unescape
from random import Random
from statistics import NormalDist
from xml.etree import ElementTree

import pytest

from publish import BuildError
from publish.outputs import quiz as papers
from publish.teaching import quiz
from publish.teaching.questions import Choice, Numeric
from tests import optional, pdf
from tests.book import TOPICS, squash
from tests.test_hidden_solutions import site_text

BANK = quiz.load(TOPICS)
DRAWN = [q for questions in BANK.values() for q in questions if not isinstance(q, Choice)]
CHOICES = [q for questions in BANK.values() for q in questions if isinstance(q, Choice)]
NUMBER = r"\d+(?:\.\d+)?"


def by_hand(working, table):
    """What a calculator gives, with the question's own table for Φ."""
    python = working.translate(str.maketrans({"×": "*", "÷": "/", "−": "-", "^": "**"}))
    python = python.replace("√", "root").replace("Φ", "table")
    return eval(python, {"root": math.sqrt, "table": lambda z: table[round(z, 6)]})


@pytest.mark.parametrize("topic", TOPICS)
def test_each_topic_has_three_questions_of_each_kind(topic):
    assert min(Counter(isinstance(q, Choice) for q in BANK[topic]).values()) >= 3
    assert len(BANK[topic]) >= 6


@pytest.mark.parametrize("make", DRAWN, ids=lambda make: make.__name__)
def test_a_numeric_question_is_well_posed_and_can_be_done_by_hand(make):
    for seed in range(100):
        question = make(Random(seed))
        listed = re.findall(rf"Φ\(({NUMBER})\) = ({NUMBER})", question.text)
        table = {float(z): float(chance) for z, chance in listed}
        assert all(abs(NormalDist().cdf(z) - chance) < 6e-4 for z, chance in table.items())
        assert abs(by_hand(question.working, table) - question.answer) < 0.6 * question.tolerance
        assert question.digits or abs(question.answer - round(question.answer)) < 1e-9
        assert not 0 < abs(question.answer) < 5 * question.tolerance
        numbers = re.findall(NUMBER, question.working)
        assert len(numbers) <= 15 and all(len(n.replace(".", "").strip("0")) <= 3 for n in numbers)
        # Each number comes from the question, or is explained, or is a sum of the question's.
        text = re.sub(r"(?<=\d),(?=\d)", "", f"{question.text} {question.why} 1 2 100")
        stated = set(re.findall(NUMBER, text))
        stated |= {f"{int(percent) / 100:g}" for percent in re.findall(r"(\d+)%", text)}
        counts = sum(int(n) for n in re.findall(r"(\d+)명", text))
        assert set(numbers) <= stated | {str(counts)}, question


def test_a_choice_has_three_misconceptions_and_length_is_no_clue():
    assert all(len(q.wrong) == 3 and q.right not in q.wrong for q in CHOICES)
    longest = sum(len(q.right) > max(map(len, q.wrong)) for q in CHOICES)
    assert longest <= len(CHOICES) / 2


def test_the_four_papers_differ_and_are_balanced_under_any_seed():
    for seed in range(12):
        drawn = quiz.draw(BANK, 14, seed)
        assert Counter(map(len, drawn.versions)) == {1: 7, 4: 7}
        assert all(len({q.text for q in own}) == len(own) for own in drawn.versions)
        for (choice,) in (own for own in drawn.versions if len(own) == 1):
            asked = [a for paper in drawn.papers.values() for a in paper if a.question is choice]
            assert sorted(a.options.index(choice.right) for a in asked) == [0, 1, 2, 3]
    assert quiz.draw(BANK, 8, 1) == quiz.draw(BANK, 8, 1) != quiz.draw(BANK, 8, 2)


def test_the_import_files_hold_what_the_keys_say(tmp_path):
    odd = "<b>&amp; {x=1} ~#: \\ $a$ *b* _c_ 50% [1](2)"
    own = [
        Choice(odd, f"%{odd}", "이유", {"가": "<i>", "나": "이유", "다": "이유"}),
        lambda rng: Numeric(odd + str(x := -rng.randint(1, 99)), x / 8, "<i>", "1"),
    ]
    drawn = quiz.draw({**BANK, "own": own}, 44, 3)
    papers.write(drawn, "통계학 <1/2> 분반", tmp_path)
    questions = [question for versions in drawn.versions for question in versions]

    gift = optional.need("pygiftparser.parser")
    text = re.sub(r"\$CATEGORY.*\n\n", "", (tmp_path / "quiz-moodle.gift").read_text("utf-8"))
    parsed = gift.parse(text).questions
    assert len(parsed) == len(questions) == 22 * 5
    for question, read in zip(questions, parsed, strict=True):
        said = unescape(re.sub(r"\\(.)", r"\1", read.text.removeprefix("[html]")))
        assert squash(said).startswith(squash(question.text))
        if isinstance(question, Choice):
            assert sorted(option.percentage for option in read.answer.options) == [0, 0, 0, 1]
        else:
            assert read.answer.options[0].text.startswith(f"{question.written}:")

    with zipfile.ZipFile(tmp_path / "quiz-canvas.zip") as package:
        (name,) = (n for n in package.namelist() if re.search(r"/text2qti_\w+\.xml", n))
        content = package.read(name)
        assert name in package.read("imsmanifest.xml").decode()
    items = ElementTree.fromstring(content).findall(".//{*}item")
    for question, item in zip(questions, items, strict=True):
        said = unescape(re.sub("</?p>", "", item.find(".//{*}mattext").text))
        assert said.startswith(question.text)
        if isinstance(question, Numeric):
            low, high = (float(item.find(f".//{{*}}{end}").text) for end in ("vargte", "varlte"))
            assert low < question.answer < high <= low + 2.001 * question.tolerance
    checker = optional.need("qti_package_maker.common.package_integrity")
    assert checker.check_package(str(tmp_path / "quiz-canvas.zip")) == []


def test_make_quiz_writes_papers_and_keys_and_publishes_nothing(built, project):
    project.configure(course={"name": "통계학 개론"})
    result = project.make("quiz", "TOPICS=feedback compas", "LENGTH=6", "SEED=5")
    assert result.returncode == 0, result.stdout
    drawn = quiz.draw(quiz.load(["feedback", "compas"]), 6, 5)
    for form, asked in drawn.papers.items():
        paper, key = (project.build / "quiz" / f"quiz-{form}{end}.pdf" for end in ("", "-key"))
        pages = pdf.pages_of(paper)
        assert len(pages) <= 2 and round(pages[0].get_width() / pdf.MM) == 210
        printed, keyed = (squash(pdf.whole_text(path)) for path in (paper, key))
        assert "통계학개론" in printed and "학번" in printed and "SEED" not in printed
        for question in (each.question for each in asked):
            why = squash(getattr(question, "solution", question.why))
            assert squash(question.text) in printed and why in keyed and why not in printed
    public = site_text(built.build / "html")
    assert [q.text for q in CHOICES if squash(q.text) in public] == []


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ("TOPICS=feedbak", "no questions on feedbak"),
        ("LENGTH=999", "allow 1 to 42"),
        ("LENGTH=0", "allow 1 to 42"),
        ("SEED=봄", "SEED must be a whole number"),
        ("TOPIC=feedback", "quiz takes TOPICS"),
    ],
)
def test_a_wrong_setting_is_named(small, setting, message):
    result = small.make("quiz", setting)
    assert result.returncode and message in result.stdout


def test_a_faulty_bank_is_named():
    with pytest.raises(BuildError, match="this question twice"):
        quiz.draw({"own": CHOICES[:1] * 2}, 2, 1)
    with pytest.raises(BuildError, match="four different answers"):
        quiz.draw({"own": [lambda rng: Numeric("둘은?", 2, "", "2")]}, 1, 1)
