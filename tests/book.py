"""What the book holds, for checking each output against."""

import re
import unicodedata
from functools import cache

from bs4 import BeautifulSoup

from publish.book import contents

PAGES = {page.name: page for page in contents.load()}
WITH_CELLS = [name for name, page in PAGES.items() if page.cells]
CORE = ["feedback", "compas", "proxy", "obermeyer", "subgroup"]
TOPICS = [*CORE, "credit", "generative"]


def squash(text):
    """Text without spacing, which differs between outputs."""
    return re.sub(r"\s", "", unicodedata.normalize("NFKC", text))


def text_of(element):
    """The words a reader sees, without the TeX that rides along in MathML."""
    pieces = (text for text in element.strings if text.parent.name != "annotation")
    return " ".join("".join(pieces).split())


def web_body(project, name):
    html = project.read(f"_build/html/chapters/{name}.html")
    return BeautifulSoup(html, "lxml").main


@cache
def solution_marks(name):
    """For each solution, its Korean phrases that occur nowhere else in the sources."""
    solution = re.compile(r"```\{solution-start\}.*?```\{solution-end\}", re.DOTALL)
    public = squash("".join(solution.sub("", page.text) for page in PAGES.values()))
    marks = []
    for text in solution.findall(PAGES[name].text):
        shown = re.sub(r"\n---\n.*?\n---\n", "", text, flags=re.DOTALL)
        phrases = map(squash, re.findall(r"[가-힣][가-힣 ]{13,}", shown))
        marks.append([phrase for phrase in phrases if phrase not in public])
    assert all(marks), f"a solution in {name} has no phrase of its own"
    return marks
