import re

import pymupdf
import pytest

from publish.markup import text_of
from tests.book import PAGES, TOPICS, solution_marks, squash, web_body

ALONE = [*TOPICS, "audit"]
FILES = {
    "student": [name for name in PAGES if name != "guide"],
    "instructor": list(PAGES),
    **{f"{name}-{edition}": [name] for name in ALONE for edition in ("student", "instructor")},
}
MM = 72 / 25.4
every_file = pytest.mark.parametrize("file", FILES)


def open_pdf(project, file):
    return pymupdf.open(stream=(project.build / "pdf" / f"{file}.pdf").read_bytes())


def body_of(page):
    """The page without its running head and number."""
    return pymupdf.Rect(0, 21 * MM, page.rect.width, page.rect.height - 18 * MM)


def text_in(pdf):
    return squash("".join(page.get_text(clip=body_of(page)) for page in pdf))


def test_the_files_are_these(built):
    assert {path.stem for path in (built.build / "pdf").iterdir()} == set(FILES)


@every_file
def test_all_that_the_web_book_shows_is_printed(built, file):
    pdf = open_pdf(built, file)
    text, wanted = text_in(pdf), []
    for name in FILES[file]:
        body = web_body(built, name)
        for hidden in body.select(".downloads, nav" + ", details" * ("student" in file)):
            hidden.decompose()
        wanted += map(
            text_of, body.select("h1, h2, h3, .admonition-title, summary, .caption-number")
        )
        wanted += [
            piece for block in body.select("pre, .dataframe td") for piece in block.text.split()
        ]
        wanted += re.findall(r"[가-힣]{2,}", " ".join(body.strings))
    assert [piece for piece in wanted if squash(piece) not in text] == []
    assert not re.findall(
        r"\\(?!python)[a-z]{2,}|\$|\*\*[가-힣]|:::|```|\{(?:cite|numref)|\ufffd", text
    )


@every_file
def test_solutions_are_in_the_instructors_edition_only(built, file):
    pdf = open_pdf(built, file)
    text = text_in(pdf) + squash(str([pdf.get_toc(), pdf.metadata, pdf.get_xml_metadata()]))
    found = {
        mark in text for name in FILES[file] for marks in solution_marks(name) for mark in marks
    }
    assert found == {"instructor" in file}
    if "student" in file:
        assert not re.search(r"연습\d\.\d풀이", text)
        assert pdf.embfile_count() == 0


@every_file
def test_each_figure_is_drawn_as_vectors_with_its_alt_text(built, file):
    pdf = open_pdf(built, file)
    images = [image for name in FILES[file] for image in web_body(built, name).select("img")]
    shown = [image for image in images if "instructor" in file or not image.find_parent("details")]
    objects = range(1, pdf.xref_length())
    figures = [x for x in objects if pdf.xref_get_key(x, "S")[1] == "/Figure"]
    assert sorted(pdf.xref_get_key(x, "Alt")[1] for x in figures) == sorted(i["alt"] for i in shown)
    assert not any(page.get_images() for page in pdf)


@every_file
def test_pages_are_a4_with_embedded_fonts_and_nothing_stranded(built, file):
    pdf = open_pdf(built, file)
    headings = {squash(title) for _, title, _ in pdf.get_toc()}
    assert squash(text_of(web_body(built, FILES[file][0]).h1)) in headings
    for page in pdf:
        assert (round(page.rect.width / MM), round(page.rect.height / MM)) == (210, 297)
        assert all(font[1] != "n/a" or font[2] == "Type3" for font in page.get_fonts())
        assert all(20 * MM < word[0] < word[2] < 190 * MM for word in page.get_text("words"))
        last_line = page.get_text(clip=body_of(page)).strip().split("\n")[-1]
        assert squash(last_line) not in headings, page.number


@pytest.mark.parametrize("name", ALONE)
def test_a_topic_handout_stands_alone(built, name):
    text, body = text_in(open_pdf(built, f"{name}-student")), web_body(built, name)
    assert "학번이름" in text
    assert "학번이름" not in text_in(open_pdf(built, f"{name}-instructor"))
    for solution in body.select("details"):
        solution.decompose()
    for link in body.select("a.term, a[href^='references.html#']"):
        page, anchor = link["href"].split(".html#")
        entry = web_body(built, page).find(id=anchor)
        assert squash(text_of(entry.p or entry)) in text


def test_course_details_stay_text(small):
    course = r"""#통계 *개론* $x$ <1반> @교수 \ " // ]"""
    small.edit("_config.yml", "name: ''", f"name: '{course}'")
    small.edit("_config.yml", "term: ''", "term: 2027.10")
    assert small.make("pdf").returncode == 0
    for file in ("student", "sample-instructor"):
        text = text_in(open_pdf(small, file))
        assert squash(course) in text and "2027.10" in text


def test_a_failed_build_names_the_page_and_keeps_the_last_good_files(small):
    assert small.make("pdf").returncode == 0
    good, source = (
        (small.build / "pdf" / "student.pdf").read_bytes(),
        small.read("chapters/sample.md"),
    )
    for addition, words in [
        ("<marquee>글</marquee>", "cannot set"),
        ("龘", "U+9F98"),
        ("$\\text{龘}$", "U+9F98"),
    ]:
        small.write("chapters/sample.md", f"{source}\n{addition}\n")
        result = small.make("pdf")
        assert (
            result.returncode and "chapters/sample.md" in result.stdout and words in result.stdout
        )
        assert (small.build / "pdf" / "student.pdf").read_bytes() == good
