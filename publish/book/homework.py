"""What a student notebook carries so that `make grade` can read it back without running it."""

import re
import unicodedata

from publish.files import digest

NAME_CELL = """\
# 과제로 낼 때에는 따옴표 안에 학번과 이름을 적는다.
student_number = ""  # 학번
student_name = ""  # 이름"""
HOW_TO_ANSWER = "<strong>답안</strong> (이 셀을 더블클릭해 상자 안의 글을 바꾼다.)"
PLACEHOLDER = "(여기에 적는다.)"
INVENTORY = re.compile(r"<!-- cells: ([0-9a-f ]*) -->")
MARK = re.compile(r'<a id="([^"]+)" class="exercise"></a>')
HEADING = re.compile(rf"^(?=#.*\n\s*{MARK.pattern})", re.MULTILINE)
BACK_MATTER = re.compile(r'<a id="(terms|references)"></a>')


def mark(label: str) -> str:
    return f'<a id="{label}" class="exercise"></a>'


def answer_cell(headings: list[str]) -> str:
    """In a block of plain text, since Markdown would strike out part of `0.1~0.2, 0.3~0.4`."""
    box = f"```text\n{PLACEHOLDER}\n```"
    boxes = [f"[{heading}]\n\n{box}" for heading in headings] or [box]
    return "\n\n".join([HOW_TO_ANSWER, *boxes])


def written_in(cell: str) -> str:
    """An answer cell without what it came with."""
    text = cell
    for given in (*HOW_TO_ANSWER.split(" ", 1), PLACEHOLDER):
        text = text.replace(given, "")
    text = MARK.sub("", INVENTORY.sub("", text))
    text = re.sub(r"^```(text)? *\n?", "", text, flags=re.MULTILINE)
    return re.sub(r"\n\s*\n", "\n\n", text).strip()


def parts(cells: list[str]) -> dict[str, list[int]]:
    """The places of each exercise's cells, by its label. All others are under ""."""
    found: dict[str, list[int]] = {"": []}
    label = ""
    for place, cell in enumerate(cells):
        if heading := MARK.search(cell):
            label = heading[1]
        elif INVENTORY.search(cell) or BACK_MATTER.search(cell):
            label = ""
        found.setdefault(label, []).append(place)
    return found


def inventory(cells: list[str]) -> str:
    """A comment for the first cell of a part, by which her cells can be told from the book's.

    It is in the text because editors rewrite a cell's id and metadata.
    """
    return f"<!-- cells: {' '.join(map(fingerprint, cells))} -->"


def without_name(code: str) -> str:
    """A code cell without what the name cell asks for."""
    code = code.replace(NAME_CELL.partition("\n")[0], "")
    return re.sub(r"^\s*student_(number|name) *=.*", "", code, flags=re.MULTILINE).strip()


def listed_in(cells: list[str]) -> set[str]:
    return set(" ".join(INVENTORY.findall("".join(cells))).split())


def fingerprint(cell: str) -> str:
    return digest(unicodedata.normalize("NFC", INVENTORY.sub("", cell)).strip().encode("utf-8"))[:8]
