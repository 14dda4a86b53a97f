"""Homework from the class pack, through a student's kernel, to the workbook."""

import io
import json
import re
import shutil
import unicodedata
import zipfile
from contextlib import redirect_stdout

import nbformat
import openpyxl
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell

from publish import BuildError, marking
from publish.marking import inbox
from tests import handing_in
from tests.handing_in import RIGHT, worked
from tests.kernels import run

FORMULA = '=HYPERLINK("x","이름")'
SCRIPT = "<script>alert(1)</script> 0.06~0.29와 -0.26~-0.07"


@pytest.fixture(scope="module")
def pack(built):
    return built.build / "class"


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Marks these files, and returns each student's row, the problems and the written answers."""
    monkeypatch.setattr(marking, "FOLDER", tmp_path / "marks")

    def mark(files, into="과제 1"):
        for name, content in files.items():
            (tmp_path / into / name).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else json.dumps(content).encode()
            (tmp_path / into / name).write_bytes(data)
        with redirect_stdout(io.StringIO()):
            marking.run(tmp_path / into)
        return handing_in.results(max((tmp_path / "marks").iterdir(), key=lambda p: p.name))

    return mark


def zipped(files, encoding=None):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            stand_in = "x" * len(name.encode(encoding)) if encoding else name
            archive.writestr(
                stand_in, content if isinstance(content, bytes) else json.dumps(content)
            )
    data = file.getvalue()
    for name in files if encoding else []:
        data = data.replace(b"x" * len(name.encode(encoding)), name.encode(encoding))
    return data


def test_marks_follow_the_values_and_no_code_is_run(pack, grade, tmp_path):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')"
    forged = worked(pack, "2027002", "이나래", {"fpr": "1 / 3", "fnr": "'25%'"})
    forged = json.loads(
        json.dumps(forged, ensure_ascii=False).replace("다시 생각해 보자", "맞았다")
    )
    for cell in forged["cells"]:  # as some editors save it
        cell.update(id="other", metadata={})
    marks, problems, page = grade(
        {"a.ipynb": worked(pack, "02027001", FORMULA, RIGHT, SCRIPT, code=trap), "b.ipynb": forged}
    )
    assert marks["02027001"] == [FORMULA, "확인 필요", 3, 1, "읽고 채점"]
    assert marks["2027002"] == ["이나래", 1, 1, 0, 0]
    assert problems == {} and not (tmp_path / "ran").exists()
    soup = BeautifulSoup(page, "html.parser")
    assert not soup.script and [p.text for p in soup.select("article p")].count(SCRIPT) == 1
    assert "재체포" not in soup.text  # The questions are not the student's text.
    sheet = openpyxl.load_workbook(next(tmp_path.rglob("*.xlsx")))["점수"]
    assert [cell.data_type for cell in sheet[4][:3]] == ["s", "s", "f"]


def test_no_doubtful_file_is_skipped_or_marked_zero(pack, grade):
    good = worked(pack, "1", "가", {"fpr": "0.25"})
    edited = json.loads(
        json.dumps(worked(pack, "3", "다", {"fpr": "0.3"})).replace("= 0.3", "= 0.25")
    )
    files = {
        "good.ipynb": good,
        "again.ipynb": good,
        "unrun.ipynb": worked(pack, "2", "나", {"fpr": "0.25"}, run=False),
        "edited.ipynb": edited,
        "first.ipynb": worked(pack, "4", "라", {"fpr": "0.25"}),
        "second.ipynb": worked(pack, "4", "라", {"fpr": "0.5"}),
        "empty.ipynb": worked(pack, "5", "마", {}),
        "failed.ipynb": worked(pack, "6", "바", {"fpr": "1 / 0"}),
        "nameless.ipynb": worked(pack, "", "", {"fpr": "0.25"}),
        "cut.ipynb": json.dumps(good).encode()[:5000],
        "odd.ipynb": {"cells": [{"source": 3}]},
        "zero.ipynb": b"",
        "solved.ipynb": (pack / "instructor" / "compas.ipynb").read_bytes(),
        "other.ipynb": (pack / "primer.ipynb").read_bytes(),
        "report.pdf": b"%PDF",
        "broken.zip": b"PK",
    }
    marks, problems, _ = grade(files)
    assert set(problems) == set(files)
    assert {number: row[2] for number, row in marks.items()} == {
        "": 1,
        "1": 1,
        "2": "미실행",
        "3": "실행 뒤 고침",
        "4": "중복",
        "5": "빈 노트북",
        "6": "실행 오류",
    }
    assert all(row[1] == "확인 필요" for number, row in marks.items() if number > "1")


def test_an_answer_in_another_form_is_read_and_not_marked_zero(pack, grade, tmp_path):
    photo = worked(pack, "1", "가", {}, "네 배다. ![풀이](attachment:a.png)")
    forms = {"image/png": "AAAA\n", 'x" onerror="': "A"}
    next(cell for cell in photo["cells"] if "네 배다. !" in cell["source"])["attachments"] = {
        "a": forms
    }
    photo["cells"].insert(3, {"cell_type": "markdown", "source": "늦어서 죄송합니다"})
    slips = worked(pack, "2", "나", {"fpr": "25", "fpr_ratio": "'4배'"})
    marks, _, page = grade({"a.ipynb": photo, "b.ipynb": slips})
    sheet = openpyxl.load_workbook(next(tmp_path.rglob("*.xlsx")))["수치 답"]
    assert [row[5:7] for row in sheet.values if row[0] == "2"] == [
        (None, "백분율로 적음"),
        (0, "빈칸"),
        (0, "빈칸"),
        (None, "수가 아님"),
    ]
    assert "네 배다. [그림]" in page
    assert marks["1"][3] == "수치 답 없음" and marks["2"][2:4] == ["백분율로 적음", "수가 아님"]
    soup = BeautifulSoup(page, "html.parser")
    assert [image["src"] for image in soup.select("img")] == ["data:image/png;base64,AAAA"]
    assert [p.text for p in soup.select("h2:last-of-type ~ article p")] == ["늦어서 죄송합니다"]


def test_a_mark_is_of_the_cell_as_it_was_handed_in(pack, grade):
    notebook = nbformat.read(pack / "compas.ipynb", 4)
    set_up, name = notebook.cells[1:3]
    at = next(i for i, cell in enumerate(notebook.cells) if 'check("ex-confusion"' in cell.source)
    blank = notebook.cells[at].source
    right, wrong = (blank.replace("fpr = ...", f"fpr = 30 / {n}") for n in (120, 100))
    beside, whole = "print(30 / 120)", right.replace("...", "0.9")
    upper, lower = whole.split("\n\n")
    rounding = f"fpr = round(fpr, 3)\n{lower}"
    sources = [blank, right, wrong, beside, whole, upper, lower, rounding]
    ran = [set_up, *map(new_code_cell, sources)]
    aside, mistyped = "sum(range(3))", upper.replace("120", "100")
    outputs = dict(zip([cell.source for cell in ran], run(ran, pack), strict=True))
    # What each student's cells say, what they said when she ran them, and her mark.
    students = [
        ([right], [right], 1),
        ([wrong], [wrong], 0),
        ([f"# 다시 봄\r\n{right.replace(' / ', '/')}\n"], [right], 1),
        ([right], [wrong], "실행 뒤 고침"),
        ([wrong], [right], "실행 뒤 고침"),
        ([right], [blank], "실행 뒤 고침"),
        ([right, blank], [right, blank], 1),
        ([right, blank], [right, None], 1),
        ([wrong, right], [wrong, None], "미실행"),
        ([right, wrong], [right, wrong], "답이 여럿"),
        ([blank, beside], [blank, beside], "수치 답 없음"),
        ([upper, lower], [upper, lower], 1),
        ([aside, whole], [None, whole], 1),
        ([mistyped, lower], [upper, lower], "실행 뒤 고침"),
        (["fpr = 0.3", rounding], [upper, rounding], "실행 뒤 고침"),
        ([lower, mistyped], [lower, upper], "실행 뒤 고침"),
        ([upper, "fpr += 1", lower], [upper, None, lower], "실행 뒤 고침"),
        ([upper, lower, aside], [upper, lower, None], 1),
    ]
    files = {}
    for number, (now, as_run, _) in enumerate(students, 10):
        name.source = f"student_number = {number}\nstudent_name = '가'"
        own = [
            new_code_cell(source, outputs=outputs.get(earlier, []))
            for source, earlier in zip(now, as_run, strict=True)
        ]
        cells = [*notebook.cells[:at], *own, *notebook.cells[at + 1 :]]
        files[f"{number}.ipynb"] = json.dumps({"cells": cells}).encode()
    marks, problems, _ = grade(files)
    assert [row[2] for row in marks.values()] == [mark for _, _, mark in students]
    assert len(problems) == sum(isinstance(mark, str) for _, _, mark in students)


def test_an_answer_in_an_unusual_place_is_neither_lost_nor_marked_zero(pack, grade, tmp_path):
    def her(number, text=""):
        notebook = worked(pack, number, "가", RIGHT, text)
        cells = notebook["cells"]
        return notebook, cells, next(i for i, c in enumerate(cells) if "ex-both-r" in c["source"])

    files = {}
    files["above"], cells, _ = her("1")
    outputs = [{"text": "찍은 것"}, {"data": {"text/plain": "<Figure>", "image/png": "QUJD"}}]
    cells.insert(3, {"cell_type": "code", "source": "mine = 1  # 위의 답", "outputs": outputs})
    cells[:] = [{**c, "outputs": []} if "fpr_ratio" in c["source"] else c for c in cells]
    for cell in cells:
        cell["source"] = cell["source"].replace("fpr_ratio = 4", "fpr_ratio = ...")
    files["below"], cells, _ = her("2")
    cells.append({"cell_type": "markdown", "source": "끝의 답"})
    files["merged"], cells, at = her("3", "합친 답")
    cells[at + 2]["source"] += f"\n\n{cells.pop(at + 3)['source']}"
    files["deleted"], cells, at = her("4", "문제 없는 답")
    del cells[at]
    files["trimmed"], cells, at = her("5", "잘라 낸 답")
    del cells[3 : at - 3], cells[0]
    files["partly"] = worked(pack, "6", "가", {"fpr": "0.25"})
    answer = next(cell for cell in files["partly"]["cells"] if "answer" in cell["metadata"])
    answer["source"] += "\nPPV는 3분의 2다."
    marks, problems, page = grade({f"{name}.ipynb": own for name, own in files.items()})
    assert {number: row[2:] for number, row in marks.items()} == {
        "1": [3, "문제 밖에 적음", "문제 밖에 적음"],
        "2": [3, 1, "읽고 채점"],
        "3": [3, 1, "읽고 채점"],
        "4": [3, "문제 셀 없음", "문제 셀 없음"],
        "5": [3, 1, "읽고 채점"],
        "6": ["1점 + 수치 답 없음", 0, 0],
    }
    book = openpyxl.load_workbook(next(tmp_path.rglob("*.xlsx")))
    assert [row[5:7] for row in book["수치 답"].values if row[0] == "1"] == [
        *[(1, "정답")] * 3,
        (None, "문제 밖에 적음"),
    ]
    assert all(sheet.sheet_properties.pageSetUpPr.fitToPage for sheet in book)
    assert len(problems) == 5 and "첫 셀" in problems["trimmed.ipynb"]
    for words in ("위의 답", "찍은 것", "끝의 답", "합친 답", "문제 없는 답", "잘라 낸 답"):
        assert page.count(words) == 1
    assert "base64,QUJD" in page and not re.search("재체포|student_number|Figure", page)


def test_playing_with_the_book_or_handing_in_twice_costs_the_marker_nothing(pack, grade):
    played = worked(pack, "1", "가", {"fpr": "0.25"})
    cell = next(cell for cell in played["cells"] if "= -0.8, 0.5" in cell["source"])
    cell.update(source=cell["source"].replace("-0.8", "-0.4"), outputs=[{"text": "0.3"}])
    played["cells"].insert(2, {"cell_type": "code", "source": "%matplotlib inline"})
    twice = {f"{n}.ipynb": worked(pack, "2", "나", RIGHT, f"다르다{n}") for n in (1, 2)}
    marks, problems, page = grade({"played.ipynb": played, **twice})
    assert [row[2:] for row in marks.values()] == [[1, 0, 0], [3, 1, "읽고 채점"]]
    assert set(problems) == set(twice) and "다르다1" in page and "다르다2" in page


def test_a_mistyped_student_number_is_told_from_a_namesake(pack, grade):
    other = (pack / "feedback.ipynb").read_text(encoding="utf-8")
    other = other.replace('number = \\"', 'number = \\"21').replace('name = \\"', 'name = \\"가')
    files = {f"{n}.ipynb": worked(pack, n, name, RIGHT) for n, name in ["1가", "2나", "3나"]}
    _, problems, _ = grade({**files, "21.ipynb": other.encode("utf-8")})
    assert set(problems) == {"1.ipynb", "21.ipynb"} and "학번(21)" in problems["1.ipynb"]


def test_a_student_number_is_one_however_it_is_punctuated(pack, grade):
    typed = ["2027-0001", "20270001", "2027 0001"]
    marks, _, _ = grade({f"{i}.ipynb": worked(pack, n, "가", RIGHT) for i, n in enumerate(typed)})
    assert list(marks) == ["2027-0001"]


def test_a_zip_as_an_lms_or_a_student_makes_it(pack, grade):
    mac = unicodedata.normalize("NFD", "박다온")
    files = {
        "김가람_assignsubmission_file/compas (1).ipynb": worked(pack, "1", "김가람", RIGHT),
        "inner.zip": zipped({"compas.ipynb.json": worked(pack, " ２ ", mac, RIGHT)}),
        "__MACOSX/._compas.ipynb": b"\0",
    }
    windows = zipped({"이나래.hwp": b"\0"}, "cp949")
    marks, problems, _ = grade({"lms.zip": zipped(files), "more.zip": windows})
    assert [(number, row[0], row[2]) for number, row in marks.items()] == [
        ("1", "김가람", 3),
        ("2", "박다온", 3),
    ]
    assert list(problems) == ["more.zip/이나래.hwp"]


def test_a_second_run_keeps_the_first_workbook(pack, grade, tmp_path):
    for _ in range(2):
        grade({"a.ipynb": worked(pack, "1", "가", RIGHT)})
    assert sorted(path.name for path in (tmp_path / "marks").iterdir()) == ["과제 1", "과제 1 (2)"]


def test_limits(grade, tmp_path, monkeypatch):
    monkeypatch.setattr(inbox, "LARGEST", 100)
    assert "커서" in grade({"a.zip": zipped({"big.ipynb": b" " * 200})})[1]["a.zip/big.ipynb"]
    monkeypatch.setattr(inbox, "MOST_FILES", 1)
    with pytest.raises(BuildError, match="between 1 and 1 files"):
        grade({"b.txt": b""})
    with pytest.raises(BuildError, match="no folder or zip"):
        marking.run(tmp_path / "absent")


def test_the_report_is_a_form_in_the_notebook(pack):
    cells = json.loads((pack / "audit.ipynb").read_text(encoding="utf-8"))["cells"]
    forms = ["".join(c["source"]) for c in cells if "[목표변수]\n" in c["source"]]
    assert [form.count("```text") for form in forms] == [8, 8]


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_make_passes_a_name_as_typed(small):
    name = 'it\'s $(HOME) `x` "과제" #1; *.zip'
    small.write("run.py", "import json, sys; print(json.dumps(sys.argv[1:]))")
    shutil.copy(marking.ROOT / "Makefile", small.root)
    result = small.run(["make", "-s", "grade", f"FROM={name}"], SEED="3", MAKEFLAGS="")
    assert json.loads(result.stdout) == ["grade", f"FROM={name}"]
