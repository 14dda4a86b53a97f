"""The chapter's shape."""

import re

import pytest
import yaml

from biaslab import beside
from publish.check import recorded
from tests.book import CORE, PAGES, TOPICS, web_body


def exercises(name):
    return re.findall(
        r"\{exercise(?:-start)?\} (.*?)\n(.*?)\{solution-end\}", PAGES[name].text, re.DOTALL
    )


@pytest.mark.parametrize("name", TOPICS)
def test_a_topic_has_its_parts(name):
    parts = [
        "먼저 짐작해 보자",
        "짐작의 답",
        "{prf:",
        "pictures.",
        "## 실제 자료",
        "## 직접 바꿔 보기",
        "## 모형이 빠뜨린 것",
        f"explore-{name}",
    ]
    assert [part for part in parts if part not in PAGES[name].text] == []
    assert len(exercises(name)) >= 4


def test_only_the_ideas_are_open_code(built):
    listings = ".cell > .cell_input pre, .cell_output .highlight-python pre"
    lines = 0
    for name in CORE:
        body = web_body(built, name)
        for exercise in body.select(".exercise, .solution"):
            exercise.decompose()
        open_code = "\n".join(code.text for code in body.select(listings))
        assert open_code and not re.search(
            r"plt\.|plots\.|table\(|import (numpy|pandas)", open_code
        )
        lines += len(open_code.strip().split("\n"))
    assert lines <= 150


def test_every_exercise_is_graded_and_has_a_check_or_the_marks_of_a_good_answer():
    found = [exercise for name in PAGES for exercise in exercises(name)]
    assert len(found) >= 25
    for title, text in found:
        kind = re.fullmatch(r".+ · (계산|코드|토론|과제) ★{1,3}", title)[1]
        assert ("\ncheck:" if kind in ("계산", "코드") else "좋은 답의 요건") in text, title


def test_every_glossary_term_is_linked_from_the_text(built):
    terms = {f"glossary.html#{term['id']}" for term in web_body(built, "glossary").select("dt")}
    links = {a["href"] for name in PAGES for a in web_body(built, name).select("a.term")}
    assert terms == links


def test_every_figure_has_alt_text_of_its_own():
    for page in PAGES.values():
        for cell, record in zip(page.cells, recorded.read(page), strict=True):
            if "drawn" in dict(record.texts):
                assert cell.metadata.mystnb.image.alt, page.name


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("feedback", {"explore = 0.2": "explore = 0.5"}),
        ("compas", {"threshold = -0.8, 0.5": "threshold = -0.3, 0.65"}),
        ("proxy", {"share, strength = 0.4, 1": "share, strength = 0.25, 1.5"}),
        ("obermeyer", {"top = 0.3, 0.9, 0.03": "top = 0.4, 0.8, 0.05"}),
        ("credit", {"repay = 0.7": "repay = 0.8"}),
        ("generative", {'share": 0.05, "n': 'share": 0.1, "n'}),
        ("subgroup", {"share, slope = 0.05, 2": "share, slope = 0.15, 1"}),
    ],
)
def test_theory_follows_a_parameter_that_a_reader_changes(name, changes):
    cells = [p.text for p in PAGES[name].outline.pieces if p.kind == "cell" and not p.solves]
    last = max(i for i, cell in enumerate(cells) if "beside(" in cell)
    code, tables = "\n".join(cells[: last + 1]), []
    for old, new in changes.items():
        assert len(re.findall(rf"\b{re.escape(old)}\b", code)) == 1
        code = code.replace(old, new)
    code = code.replace("beside(", "kept(").replace("plt.show()", "plt.close()")
    exec(code, {"kept": lambda *given, **options: tables.append(beside(*given, **options))})
    usual = [text for record in recorded.read(PAGES[name]) for _, text in record.texts]
    assert tables and not {repr(table) for table in tables} & set(usual)
    assert max(abs(float(z)) for table in tables for z in table.text["z"]) < 4


def test_the_core_stands_without_the_two_further_topics(project):
    toc = yaml.safe_load(project.read("_toc.yml"))
    del toc["parts"][1]
    project.write("_toc.yml", yaml.safe_dump(toc))
    result = project.make("html")
    assert result.returncode == 0, result.stdout
    body = web_body(project, "compas")
    assert "「선택적 관측: 거절이 만드는 자료」" in body.text and not body.select("a[href*=credit]")
