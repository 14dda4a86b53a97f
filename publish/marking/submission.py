"""One handed-in notebook: whose it is, the values that `check` printed, and what she wrote."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from publish.book import homework, keys
from publish.book.source import Source
from publish.marking.inbox import File
from selfcheck import NOT_A_NUMBER, Verdicts, judge, stamp

# Each of these stands in the workbook in place of a mark.
UNRUN, CHANGED, FAILED, MISSING = "미실행", "실행 뒤 고침", "실행 오류", "답 셀 없음"
NO_VALUE, SEVERAL = "수치 답 없음", "답이 여럿"
SLIPS = {keys.AS_PERCENT: "백분율로 적음", NOT_A_NUMBER: "수가 아님"}
# Jupyter attaches a pasted picture, and Colab writes it into the text.
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
RECORDED = re.compile(r"^(\w+): .*?(?: \[적은 답: (.*)\])?$", re.MULTILINE)


class Task(NamedTuple):
    """An exercise of the book."""

    is_written: bool
    verdicts: dict[str, Verdicts]


@dataclass
class Work:
    title: str = field(default="", compare=False)
    values: dict[str, str] = field(default_factory=dict)  # as `check` printed them
    doubt: str = ""
    text: list[str] = field(default_factory=list)
    code: list[str] = field(default_factory=list)
    pictures: list[str] = field(default_factory=list)  # as data: addresses

    @property
    def is_begun(self) -> bool:
        return bool(self.values or self.text or self.code)


@dataclass
class Submission:
    path: str
    number: str = ""
    name: str = ""
    works: dict[str, Work] = field(default_factory=dict)  # by the exercise's label
    remarks: Work = field(default_factory=Work)  # what she wrote above the exercises
    problems: list[str] = field(default_factory=list)


class Cell(NamedTuple):
    kind: str
    source: str
    printed: str
    is_as_run: bool  # whether `check` ran in the cell as it now reads
    failed: bool
    pictures: list[str]


def tasks(sources: list[Source]) -> dict[str, Task]:
    all_keys, found = keys.by_exercise(sources), {}
    for source in sources:
        for piece in (piece for piece in source.outline.pieces if piece.kind == "exercise"):
            verdicts = all_keys[piece.exercise].verdicts if piece.exercise in all_keys else {}
            is_written = not verdicts or bool(re.search(" · (토론|과제)", piece.text))
            found[piece.exercise] = Task(is_written, verdicts)
    return found


def read(file: File, known: dict[str, Task]) -> Submission:
    found = Submission(_tidy(file.path), problems=[file.problem] if file.problem else [])
    if file.problem:
        return found
    try:
        cells = [_cell(cell) for cell in json.loads(file.content.decode("utf-8-sig"))["cells"]]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        found.problems.append("노트북으로 읽을 수 없다. 파일이 손상되었거나 노트북이 아니다.")
        return found
    found.number, found.name = (_filled_in(cells, name) for name in ("number", "name"))
    as_given, parts = homework.listed_in([cell.source for cell in cells]), _by_exercise(cells)
    above = [cell for cell in parts.pop("") if cell.kind != "code"]
    found.remarks = _written(above if as_given else [], as_given)
    for label, own in parts.items():
        if label in known:
            found.works[label] = work = _written(own, as_given)
            title = re.search(r"^#+ (.*)", own[0].source, re.MULTILINE)
            work.title = re.sub(r"\\(.)|[ ★]+$", r"\1", title[1]) if title else label
            if known[label].verdicts:
                _add_values(work, label, known[label], cells)
        else:
            found.problems.append(f"지금의 책에 없는 문제({label})는 채점하지 않았다.")
    found.problems += _problems(found)
    return found


def _problems(found: Submission) -> Iterator[str]:
    if not found.works:
        yield "이 책의 학생용 노트북이 아니거나, 학번 칸이 없던 옛 판이다."
    elif not any(work.is_begun for work in found.works.values()):
        yield "답이 하나도 없다. 저장하지 않고 냈을 수 있다."
    for doubt in (UNRUN, CHANGED, FAILED, MISSING, NO_VALUE, SEVERAL, *SLIPS.values()):
        if titles := [w.title.split(" ·")[0] for w in found.works.values() if w.doubt == doubt]:
            yield f"{doubt}: {', '.join(titles)}."
    if found.works and not (found.number and found.name):
        yield "학번이나 이름이 비어 있다."


def _cell(cell: dict[str, Any]) -> Cell:
    source, outputs = _tidy("".join(cell["source"])), cell.get("outputs", [])
    printed = _tidy("".join("".join(output.get("text", "")) for output in outputs))
    attached = (form for forms in cell.get("attachments", {}).values() for form in forms.items())
    addresses = (f"data:{kind};base64,{''.join(''.join(data).split())}" for kind, data in attached)
    pictures = PICTURE.findall(" ".join([source, *addresses]))
    shown = ("".join(output.get("data", {}).get("text/html", "")).strip() for output in outputs)
    is_as_run, failed = stamp(source) in shown, any("ename" in output for output in outputs)
    return Cell(cell["cell_type"], source, printed, is_as_run, failed, pictures)


def _tidy(text: str) -> str:
    """Macs part Hangul into letters, and half an emoji cannot be written to a file."""
    whole = text.replace("\r\n", "\n").encode("utf-8", "replace").decode("utf-8")
    return unicodedata.normalize("NFC", whole)


def _filled_in(cells: list[Cell], field: str) -> str:
    code = "\n".join(cell.source for cell in cells if cell.kind == "code")
    typed = re.findall(rf"^\s*student_{field} *=([^#\n]*)", code, re.MULTILINE)
    values = (unicodedata.normalize("NFKC", value).strip(" \t\"'“”‘’") for value in typed)
    return " ".join(next(filter(None, values), "").split())


def _by_exercise(cells: list[Cell]) -> dict[str, list[Cell]]:
    """What stands above the first is under ""."""
    found: dict[str, list[Cell]] = {"": []}
    current = found[""]
    for cell in cells:
        if mark := homework.MARK.search(cell.source):
            current = found.setdefault(mark[1], [])
        current.append(cell)
    return found


def _written(cells: list[Cell], as_given: set[str]) -> Work:
    work = Work()
    for cell in (cell for cell in cells if homework.fingerprint(cell.source) not in as_given):
        if cell.kind == "code":
            work.code += filter(None, [cell.source.strip()])
        else:
            work.text += filter(None, [PICTURE.sub("그림", homework.written_in(cell.source))])
            work.pictures += cell.pictures
    return work


def _add_values(work: Work, label: str, task: Task, notebook: list[Cell]) -> None:
    call = re.compile(rf"""^[^#\n]*check\(\s*["']{re.escape(label)}["']""", re.MULTILINE)
    checks = [cell for cell in notebook if cell.kind == "code" and call.search(cell.source)]
    recorded = [line for cell in checks for line in RECORDED.findall(cell.printed)]
    given = [(name, value) for name, value in recorded if value and name in task.verdicts]
    work.values = dict(given)
    verdicts = (judge(value, task.verdicts[name]) for name, value in work.values.items())
    begun = [cell for cell in checks if cell.printed or cell.source.strip() in work.code]
    if not checks:
        work.doubt = MISSING
    elif any(cell.failed and not cell.is_as_run for cell in checks) and work.is_begun:
        work.doubt = FAILED
    elif task.verdicts.keys() - dict(recorded).keys() and (work.code or work.values):
        work.doubt = UNRUN
    elif stale := [cell for cell in begun if not cell.is_as_run and not cell.failed]:
        work.doubt = CHANGED if stale[0].printed else UNRUN
    elif len(set(given)) > len(work.values):
        work.doubt = SEVERAL
    elif work.is_begun and not work.values:
        work.doubt = NO_VALUE
    else:
        work.doubt = next((SLIPS[verdict] for verdict in verdicts if verdict in SLIPS), "")
