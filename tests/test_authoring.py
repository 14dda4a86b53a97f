"""What Jupyter Book's manual teaches works in every output. tests/manual is written that way."""

import re
import shutil

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont

from publish import ROOT
from tests import optional, pdf
from tests.book import PAGES, squash, text_of, web_body
from tests.conftest import small_book
from tests.project import JUPYTER_BOOK, Project
from tests.test_hidden_solutions import site_text
from tests.test_notebooks import code_cells, faults, load, printed, run

SAMPLE = "chapters/sample.md"
EVERYWHERE = """\
洪吉童은 統計學을|2 ** 3|식 (1.1)과 정리 1.1, 표 1.1, 그림 1.1을|각주에도|인용한 문장이다
더 안쪽 항목|풀어 쓴 설명|끝낸 일|이름이 붙은 표|목록으로 쓴 표|둘째 줄|파일에서 읽은 그림
정의 1.1 (선형)|증명의 내용|정리 1.1 (기댓값의 선형성)
여백에 적은 말|접어 둔 상자|조심할 내용|펼치면 나오는 말|둘째 탭의 내용
다른 카드의 내용|평균은 77.5점이다|그림 1.2|풀이가 없는 문제|연습 1.3 평범한|두 상자 사이의 글"""
SECRETS = ["비밀의소제목", "비밀의문장", "비밀의각주", "비밀의짧은풀이"]


@pytest.fixture(scope="module")
def manual(tmp_path_factory):
    project = small_book(tmp_path_factory.mktemp("manual") / "book", "manual")
    result = project.make("all")
    assert result.returncode == 0, result.stdout
    return project


def notebook_text(folder):
    cells = [cell.source for cell in load(folder, "writing").cells if cell.cell_type == "markdown"]
    return squash(re.sub(r"</?strong>|\\", "", "".join(cells)))


def test_each_construct_is_in_each_output(manual):
    outputs = {
        "web": squash(text_of(web_body(manual, "writing"))),
        "pdf": squash(pdf.text_in(manual.build / "pdf" / "writing-student.pdf")),
        "notebook": notebook_text(manual.build / "class"),
    }
    for name, text in outputs.items():
        wanted = map(squash, re.split(r"[|\n]", EVERYWHERE))
        assert [phrase for phrase in wanted if phrase not in text] == [], name
        assert "1.2" in text and ("웹에만" in text) == (name == "web")
        assert not re.search(r"Proof|Theorem|Exercise|Show|:::|\{prf|<div", text), name


def test_cell_tags(manual):
    body, paper = web_body(manual, "writing"), pdf.text_in(manual.build / "pdf" / "student.pdf")
    folded = " ".join(fold.text for fold in body.select("details.hidden"))
    assert all(words in folded for words in ("folded_code", "min", "접은셀"))
    assert "접은코드 42" in body.text and "접은코드 42" not in folded
    assert all(words in paper for words in ("접은코드 42", "min", "접은셀", "ZeroDivisionError"))
    for text in (body.text, paper):
        assert not any(words in text for words in ("지운셀", "지운출력", "read_csv"))
    assert "folded_code" not in paper
    assert "굵은 출력" in paper and "수식이 든 출력" in paper and "$y^3$ " not in paper
    assert all(f"값{column}.123456789" in paper for column in range(14))
    assert paper.count("각주에도") == 1 and "(가)" in paper and "비밀의 메모" not in str(body)


def test_the_notebook_runs_alone_with_the_zip_and_shows_its_images(manual, tmp_path):
    notebook = load(manual.build / "class", "writing")
    shutil.copy(manual.build / "class.zip", tmp_path)
    results = run(code_cells(notebook), tmp_path)
    assert [fault.ename for fault in faults(results) if "ename" in fault] == ["ZeroDivisionError"]
    assert "접은코드 42" in printed(results)
    (cell,) = (cell for cell in notebook.cells if "attachments" in cell)
    assert re.findall(r"\(attachment:(.*?)\)", cell.source) == list(cell.attachments)


def test_a_notebook_page_is_run_again_and_linked(manual):
    body = web_body(manual, "more/lab")
    assert "새 출력 42" in body.text and "낡은" not in body.text
    assert "새 출력 42" in pdf.text_in(manual.build / "pdf" / "student.pdf")
    assert load(manual.build / "class", "lab").cells[2].attachments
    assert "sample.ipynb" in load(manual.build / "class", "lab").cells[2].source


def test_the_fonts_have_every_symbol_and_hanja(manual):
    static = manual.build / "html" / "_static"
    symbols = "".join(token.text for token in web_body(manual, "writing").select("mi, mo, mn"))
    assert "∇" in symbols
    assert {ord(s) for s in symbols} - set(TTFont(static / "math.woff2").getBestCmap()) <= {0x2061}
    assert set(map(ord, "洪吉童統計學")) <= set(TTFont(static / "hanja.woff2").getBestCmap())


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1440)])
def test_the_page_fits_and_its_tabs_work(manual, visitor, theme, width):
    page = visitor(width, color_scheme=theme)
    page.goto((manual.build / "html" / "chapters" / "writing.html").as_uri())
    assert not page.get_by_text("둘째 탭의 내용이다.").is_visible()
    page.get_by_text("맥", exact=True).click()
    assert page.get_by_text("둘째 탭의 내용이다.").is_visible()
    page.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert optional.browser().serious_violations(page) == []
    assert "sphinx-design" not in manual.read("_build/html/chapters/sample.html")


def test_all_of_a_solution_is_withheld_and_all_of_the_page_is_checked(manual, tmp_path):
    assert all(secret in notebook_text(manual.build / "class" / "instructor") for secret in SECRETS)
    server = shutil.copytree(manual.build / "html", tmp_path / "server")
    assert all(secret in site_text(server) for secret in [*SECRETS, "숨은값"])
    hidden = Project(shutil.copytree(manual.root, tmp_path / "hidden"))
    hidden.configure(show_solutions=False)
    assert hidden.make("all").returncode == 0
    shutil.copytree(hidden.build / "html", server, dirs_exist_ok=True)
    text = site_text(server)
    assert [secret for secret in [*SECRETS, "숨은값", "secret_table"] if secret in text] == []
    for command in ("accept", "check"):
        result = hidden.make(command)
        assert result.returncode == 0, result.stdout


def test_a_renamed_guide_stays_out_of_the_students_copy(small):
    small.write("chapters/plan.md", "---\nrole: guide\n---\n\n# 안내\n\n수업 계획이다.\n")
    small.write("_toc.yml", "root: chapters/index\nentries:\n- file: chapters/plan\n")
    result = small.make("all")
    assert "no output: chapters/glossary.md" in result.stdout and result.returncode == 0
    for edition, has_plan in (("student", False), ("instructor", True)):
        assert ("수업 계획이다" in pdf.text_in(small.build / "pdf" / f"{edition}.pdf")) == has_plan
    assert "instructor.pdf" in small.read("_build/html/chapters/plan.html")


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        (SAMPLE, "```{solution-end}\n```", "", "sample.md:24: {solution-start} has no"),
        (SAMPLE, "둘에", "```{code-cell}\n1\n```\n둘에", "sample.md:21: a {code-cell} runs only"),
        (SAMPLE, "```{code-cell}\n", "```{code-cell}\n---\ntags: [\n---\n", "sample.md:10: cannot"),
        ("_toc.yml", "chapters/guide", "chapters/gide", "_toc.yml:8: the page chapters/gide has"),
        (
            SAMPLE,
            "값은",
            "<iframe></iframe>\n\n값은",
            "sample.md:16: the notebooks cannot show raw",
        ),
        (SAMPLE, "값은", "값은", "sample.md:6: the file is not UTF-8"),
        (
            SAMPLE,
            "ex-sum\n```\n",
            "ex-sun\n```\n\n```{code-cell}\n:check: {x: {answer: 5, hint: 가}}\nx = 5\n```\n",
            "sample.md:27: this cell is in a solution of ex-sun, but no exercise",
        ),
    ],
    ids=["open gate", "nested cell", "options", "contents", "raw HTML", "cp949", "label"],
)
def test_a_slip_is_named_with_its_line(small, file, old, new, message):
    small.edit(file, old, new)
    if "UTF-8" in message:
        (small.root / file).write_bytes(small.read(file).encode("cp949"))
    result = small.make("notebooks")
    assert result.returncode and message in result.stdout and "Traceback" not in result.stdout


def test_the_chapter_joins_a_stock_book_by_the_recipe(tmp_path):
    recipe = (ROOT / "docs" / "your-own-book.md").read_text(encoding="utf-8")
    config, toc = re.findall(r"```yaml\n(.*?)```", recipe, re.DOTALL)
    hers = Project(tmp_path)
    shutil.copytree(ROOT / "chapters", tmp_path / "bias")
    hers.write("intro.md", "# 내 책\n")
    hers.write("_config.yml", f"title: 내 책\n{config}")
    hers.write("_toc.yml", f"format: jb-book\nroot: intro\n{toc}")
    result = hers.run([*JUPYTER_BOOK, "build", ".", "-W", "-n", "--keep-going"], MPLBACKEND="")
    assert result.returncode == 0, result.stdout
    for name, source in PAGES.items():
        body = BeautifulSoup(hers.read(f"_build/html/bias/{name}.html"), "html.parser").article
        assert len(body.select(".solution.dropdown")) == source.text.count("{solution-start}")
        assert len(body.select(".solution")) == source.text.count("{solution-start}")
        assert not any(
            "**" in text
            for p in body.select("p")
            for text in p.find_all(string=True, recursive=False)
        )
        assert ("def most_records" in body.text) == (name == "feedback")
