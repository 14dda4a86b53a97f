"""What a student notebook carries so that `make grade` can read it back without running it."""

import re
import unicodedata

from publish.files import digest

NAME_CELL = """\
# 과제로 낼 때에는 따옴표 안에 학번과 이름을 적는다.
student_number = ""  # 학번
student_name = ""  # 이름"""
HOW_TO_ANSWER = "<strong>답안</strong> (이 셀을 두 번 누르고, `text` 아래의 빈 줄에 적는다.)"
MARK = re.compile(r'<a id="([^"]+)" class="exercise"></a>')


def mark(label: str) -> str:
    return f'<a id="{label}" class="exercise"></a>'


def answer_cell(headings: list[str]) -> str:
    """In a block of plain text, since Markdown would strike out part of `0.1~0.2, 0.3~0.4`."""
    boxes = [f"[{heading}]\n\n```text\n\n```" for heading in headings] or ["```text\n\n```"]
    return "\n\n".join([HOW_TO_ANSWER, *boxes])


def written_in(cell: str) -> str:
    """An answer cell without what it came with."""
    text = re.sub(r"^```(text)? *\n?", "", cell.replace(HOW_TO_ANSWER, ""), flags=re.MULTILINE)
    return re.sub(r"\n\s*\n", "\n\n", text).strip()


def inventory(cells: list[str]) -> str:
    """A comment for the first cell, by which her cells can be told from the book's.

    It is in the text because editors rewrite a cell's id and metadata.
    """
    return f"<!-- cells: {' '.join(map(fingerprint, cells))} -->"


def listed_in(cells: list[str]) -> set[str]:
    return set(" ".join(re.findall(r"<!-- cells: ([0-9a-f ]*) -->", "".join(cells))).split())


def fingerprint(cell: str) -> str:
    return digest(unicodedata.normalize("NFC", cell).strip().encode("utf-8"))[:8]
