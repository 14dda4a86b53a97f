"""One handed-in notebook: whose it is, the values that `check` printed, and what she wrote."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from publish.book import homework, keys
from publish.book.source import Source
from publish.marking import cells, doubts
from publish.marking.cells import PICTURE, Cell
from publish.marking.inbox import File
from selfcheck import NOT_A_NUMBER, Verdicts, checksum, judge

SLIPS = {keys.AS_PERCENT: doubts.PERCENT, NOT_A_NUMBER: doubts.NO_NUMBER}
PASTED = re.compile(rf"!\[[^][]*\]\((?:attachment:[^()]*|{PICTURE.pattern})\)|{PICTURE.pattern}")
RECORDED = re.compile(r"^(\w+): .*?(?: \[적은 답: (.*)\])?$", re.MULTILINE)


class Task(NamedTuple):
    """An exercise of the book."""

    page: str
    name: str
    is_written: bool
    verdicts: dict[str, Verdicts]


@dataclass
class Work:
    title: str = field(default="", compare=False)
    values: dict[str, str] = field(default_factory=dict)  # as `check` printed them
    doubt: str = ""
    text: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    # A second run may change these without changing her answer.
    outputs: list[str] = field(default_factory=list, compare=False)  # of each piece of her code
    pictures: list[str] = field(default_factory=list, compare=False)  # as data: addresses

    @property
    def is_begun(self) -> bool:
        return bool(self.values or self.text or self.code)


@dataclass
class Submission:
    path: str
    number: str = ""
    name: str = ""
    works: dict[str, Work] = field(default_factory=dict)  # by the exercise's label
    remarks: Work = field(default_factory=Work)  # what she wrote outside the exercises
    may_answer_outside: bool = False  # whether that is more than playing with the book's cells
    problems: list[str] = field(default_factory=list)


def tasks(sources: list[Source]) -> dict[str, Task]:
    all_keys, found = keys.by_exercise(sources), {}
    for source in sources:
        for piece in (piece for piece in source.outline.pieces if piece.kind == "exercise"):
            verdicts = all_keys[piece.exercise].verdicts if piece.exercise in all_keys else {}
            is_written = not verdicts or bool(re.search(" · (토론|과제)", piece.text))
            name = short_title(piece.text) or piece.exercise
            found[piece.exercise] = Task(source.name, name, is_written, verdicts)
    return found


def read(file: File, known: dict[str, Task]) -> Submission:
    found = Submission(cells.tidy(file.path), problems=[file.problem] if file.problem else [])
    if file.problem:
        return found
    try:
        notebook = cells.read(file.content)
    except cells.DAMAGED:
        found.problems.append("노트북으로 읽을 수 없다. 파일이 손상되었거나 노트북이 아니다.")
        return found
    found.number, found.name = (_filled_in(notebook, name) for name in ("number", "name"))
    sources = [cell.source for cell in notebook]
    parts = {name: [notebook[i] for i in own] for name, own in homework.parts(sources).items()}
    as_given, outside = homework.listed_in(sources), parts.pop("")
    if given_outside := homework.listed_in([cell.source for cell in outside]):
        found.remarks = _written(outside, as_given)
        found.may_answer_outside = bool(found.remarks.text) or (
            any(found.remarks.outputs) and _count(outside) > len(given_outside)
        )
    elif parts:
        found.problems.append("첫 셀이 지워져서 연습문제 밖에 적은 것은 읽지 못했다.")
    for label, own in parts.items():
        if label in known:
            found.works[label] = work = _written(own, as_given)
            title = re.search(r"^#+ (.*)", own[0].source, re.MULTILINE)
            work.title = re.sub(r"\\(.)|[ ★]+$", r"\1", title[1]) if title else label
            if known[label].verdicts:
                _add_values(work, label, known[label], own, notebook)
        else:
            found.problems.append(f"지금의 책에 없는 문제({label})는 채점하지 않았다.")
    pages = {known[label].page for label in found.works}
    for label, task in known.items():
        if task.page in pages:
            found.works.setdefault(label, Work(task.name, doubt=doubts.DELETED))
    found.problems += _problems(found)
    return found


def short_title(title: str) -> str:
    """Without the kind of exercise and its stars."""
    return title.split(" ·")[0]


def listing(doubt: str, works: list[Work]) -> str:
    return f"{doubt}: {', '.join(short_title(work.title) for work in works)}."


def _problems(found: Submission) -> Iterator[str]:
    if not found.works:
        yield "이 책의 학생용 노트북이 아니거나, 학번 칸이 없던 옛 판이다."
    elif not any(work.is_begun for work in found.works.values()):
        yield "답이 하나도 없다. 저장하지 않고 냈을 수 있다."
    for doubt in doubts.MEANINGS:
        if works := [work for work in found.works.values() if work.doubt == doubt]:
            yield listing(doubt, works)
    if found.remarks.text:
        yield "연습문제 밖에 적은 글이 있다."
    if found.works and not (found.number and found.name):
        yield "학번이나 이름이 비어 있다."


def _count(part: list[Cell]) -> int:
    """How many different cells it has, leaving out empty ones and magics."""
    return len({cell.source for cell in part if re.match(r"\s*[^\s%!]", cell.source)})


def _filled_in(notebook: list[Cell], field: str) -> str:
    code = "\n".join(cell.source for cell in notebook if cell.is_code)
    typed = re.findall(rf"^\s*student_{field} *=([^#\n]*)", code, re.MULTILINE)
    values = (unicodedata.normalize("NFKC", value).strip(" \t\"'“”‘’") for value in typed)
    return " ".join(next(filter(None, values), "").split())


def _written(part: list[Cell], as_given: set[str]) -> Work:
    work = Work()
    for cell in (cell for cell in part if homework.fingerprint(cell.source) not in as_given):
        work.pictures += cell.pictures
        if not cell.is_code:
            work.text += filter(None, [PASTED.sub("[그림]", homework.written_in(cell.source))])
        elif code := homework.without_name(cell.source):
            work.code.append(code)
            work.outputs.append(cell.printed + cell.shown)
    return work


def _add_values(work: Work, label: str, task: Task, own: list[Cell], notebook: list[Cell]) -> None:
    call = re.compile(rf"""^[^#\n]*check\(\s*["']{re.escape(label)}["']""", re.MULTILINE)
    checks = [cell for cell in notebook if cell.is_code and call.search(cell.source)]
    recorded = [line for cell in checks for line in RECORDED.findall(cell.printed)]
    given = [(name, value) for name, value in recorded if value and name in task.verdicts]
    work.values = dict(given)
    verdicts = (judge(value, task.verdicts[name]) for name, value in work.values.items())
    hers = [cell for cell in own if cell.is_code and cell.source.strip() in work.code]
    unprinted = task.verdicts.keys() - dict(recorded).keys() and (work.code or work.values)
    if not checks:
        work.doubt = doubts.MISSING
    elif work.is_begun and any(cell.failed and not cell.ran for cell in checks):
        work.doubt = doubts.FAILED
    elif unprinted or any(cell in hers and not cell.printed for cell in checks):
        work.doubt = doubts.UNRUN
    elif any(_is_changed(cell, hers, checks) for cell in checks if cell.printed):
        work.doubt = doubts.CHANGED
    elif len(set(given)) > len(work.values):
        work.doubt = doubts.SEVERAL
    elif task.verdicts.keys() - work.values.keys() and _says_more(work, checks):
        work.doubt = doubts.NO_VALUE
    else:
        work.doubt = next((SLIPS[verdict] for verdict in verdicts if verdict in SLIPS), "")


def _is_changed(check: Cell, hers: list[Cell], checks: list[Cell]) -> bool:
    """Whether it, or a cell that it draws on, has been edited since it printed its values."""
    needs = cells.names(check).needs
    sources = [cell for cell in hers if cell not in checks and cells.names(cell).sets & needs]
    if sources and check in hers:  # They may draw on any cell above in their turn.
        sources += [cell for cell in hers[: hers.index(check)] if cell not in checks]
    unseen = (checksum(cell.source) not in check.ran for cell in sources)
    return not check.ran.startswith(checksum(check.source)) or any(unseen)


def _says_more(work: Work, checks: list[Cell]) -> bool:
    """Whether an answer that she left blank could be in her text or her other code."""
    other_code = set(work.code) - {cell.source.strip() for cell in checks}
    return bool(work.text or other_code or (work.code and not work.values))
