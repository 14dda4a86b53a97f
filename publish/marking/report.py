"""The workbook of marks and the page of written answers. Students' text is only ever text."""

from pathlib import Path
from typing import Any

from jinja2 import Template
from xlsxwriter import Workbook
from xlsxwriter.utility import xl_range

from publish.marking import doubts
from publish.marking.marks import Marks, absence
from publish.marking.submission import SLIPS, short_title
from selfcheck import RIGHT, UNANSWERED

UNFINISHED = "확인 필요"
FIRST_ROW = 3  # of the students, counting from 0
HOW = "수치 답은 하나에 1점이다. 노란 칸에 점수를 적으면 합계가 나온다."


def write_workbook(marks: Marks, byline: str, path: Path) -> None:
    with Workbook(str(path), {"in_memory": True}) as book:
        _add_marks(book, marks, byline)
        files = [
            (f.path, f.number, f.name, " ".join(f.problems)) for f in marks.files if f.problems
        ]
        columns = {"파일": 45, "학번": 12, "이름": 12, "확인할 내용": 80}
        _add_list(book, "확인할 파일", columns, files)
        columns = {"학번": 12, "이름": 12, "연습": 32, "답의 이름": 18, "적은 답": 14, "점수": 6}
        _add_list(book, "수치 답", columns | {"판정": 16, "파일": 45}, _answers(marks))
        _add_list(book, "노란 칸의 뜻", {"노란 칸": 16, "뜻": 80}, [*doubts.MEANINGS.items()])


def write_answers(marks: Marks, byline: str, path: Path) -> None:
    template = Path(__file__).with_name("answers.html").read_text(encoding="utf-8")
    page = Template(template, autoescape=True).render(marks=marks, byline=byline)
    path.write_text(page, encoding="utf-8")


def _add_marks(book: Any, marks: Marks, byline: str) -> None:
    columns: list[Any] = []
    for label, title in marks.titles.items():
        task, name = marks.tasks[label], short_title(title)
        if task.verdicts:
            columns.append((f"{name}\n수치 {len(task.verdicts)}점", label, marks.automatic))
        if task.is_written:
            columns.append((f"{name}\n서술", label, marks.written))
    sheet = _add_sheet(book, "점수")
    _put(sheet, 0, [byline], book.add_format())
    _put(sheet, 1, [HOW], book.add_format())
    heading = book.add_format({"bold": True, "text_wrap": True, "align": "center", "bottom": 1})
    _put(sheet, 2, ["학번", "이름", "합계", *(title for title, _, _ in columns)], heading)
    sheet.set_row(2, 64)
    sheet.set_column(0, 2 + len(columns), 15, book.add_format({"align": "center", "shrink": True}))
    sheet.freeze_panes(FIRST_ROW, 3)
    last = 2 + max(len(columns), 1)
    for row, student in enumerate(marks.students, FIRST_ROW):
        values = [mark(student, label) for _, label, mark in columns]
        _put(sheet, row, [student.number, student.name, None, *values])
        span, is_open = xl_range(row, 3, row, last), any(isinstance(v, str) for v in values)
        formula = f'=IF(COUNT({span})=COLUMNS({span}),SUM({span}),"{UNFINISHED}")'
        sheet.write_formula(
            row, 2, formula, None, UNFINISHED if is_open or not values else sum(values)
        )
    yellow = book.add_format({"bg_color": "#FFF2CC"})
    rule = {"type": "formula", "criteria": f"=ISTEXT(D{FIRST_ROW + 1})", "format": yellow}
    sheet.conditional_format(FIRST_ROW, 3, FIRST_ROW + len(marks.students), last, rule)


def _answers(marks: Marks) -> list[tuple]:
    rows = []
    for student in marks.students:
        for label, title in marks.titles.items():
            for file, work in student.works(label):
                doubt = absence(file, work) or work.doubt
                for name, verdict in marks.verdicts(label, work).items():
                    answer = name, work.values.get(name), *_judged(doubt, verdict)
                    rows.append((student.number, student.name, title, *answer, file.path))
    return rows


def _judged(doubt: str, verdict: str) -> tuple[int | None, str]:
    """One number's mark, if it is sure, and a word for the marker."""
    if doubt and doubt not in doubts.OF_ONE_NUMBER:
        return None, doubt
    if verdict == UNANSWERED:
        return (None, doubts.NO_VALUE) if doubt == doubts.NO_VALUE else (0, "빈칸")
    if verdict in SLIPS:
        return None, SLIPS[verdict]
    return (1, "정답") if verdict == RIGHT else (0, "오답")


def _add_sheet(book: Any, name: str) -> Any:
    """It prints one page wide."""
    sheet = book.add_worksheet(name)
    sheet.set_landscape()
    sheet.fit_to_pages(1, 0)
    return sheet


def _add_list(book: Any, name: str, widths: dict[str, int], rows: list[Any]) -> None:
    sheet = _add_sheet(book, name)
    _put(sheet, 0, list(widths), book.add_format({"bold": True, "bottom": 1}))
    for column, width in enumerate(widths.values()):
        sheet.set_column(column, column, width)
    for row, values in enumerate(rows, 1):
        _put(sheet, row, values)
    sheet.freeze_panes(1, 0)


def _put(sheet: Any, row: int, values: Any, look: Any = None) -> None:
    for column, value in enumerate(values):
        if isinstance(value, str):
            # XlsxWriter would take <r>…</r> for its own markup.
            sheet.write_string(row, column, value + " " * value.endswith("</r>"), look)
        elif value is not None:
            sheet.write_number(row, column, value, look)
