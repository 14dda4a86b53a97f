"""The chapter's shape."""

import re

import pytest

from tests.book import PAGES, TOPICS, web_body


def exercises(name):
    return re.findall(r"\{exercise\} (.*?)\n(.*?)\{solution-end\}", PAGES[name].text, re.DOTALL)


@pytest.mark.parametrize("name", TOPICS)
def test_a_topic_has_its_parts(name):
    parts = [
        "먼저 짐작해 보자",
        "## 실제 자료",
        "## 직접 바꿔 보기",
        "## 모형이 빠뜨린 것",
        f"explore-{name}",
    ]
    assert [part for part in parts if part not in PAGES[name].text] == []
    assert len(exercises(name)) >= 4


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
