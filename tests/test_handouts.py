import re

import numpy as np
import pytest

from tests import pdf
from tests.book import CORE, PAGES, TOPICS, solution_marks, squash, text_of, web_body

ALONE = [*TOPICS, "audit", "summary"]
FILES = {
    "student": [name for name in PAGES if not PAGES[name].is_guide],
    "instructor": list(PAGES),
    **{f"{name}-{edition}": [name] for name in ALONE for edition in ("student", "instructor")},
}
MM = pdf.MM
UNPRINTED = ".downloads, nav, form, .hidden > summary, .hidden .cell_input"
every_file = pytest.mark.parametrize("file", FILES)


def path_of(project, file):
    return project.build / "pdf" / f"{file}.pdf"


def text_in(project, file):
    return squash(pdf.text_in(path_of(project, file)))


def headings_in(document):
    return {squash(entry.get_title()) for entry in document.get_toc()}


def alt_texts(element):
    """Of every figure in a tagged PDF's structure."""
    element = element.get_object()
    if isinstance(element, list):
        return [alt for child in element for alt in alt_texts(child)]
    if not isinstance(element, dict):
        return []
    if element.get("/S") == "/Figure":
        return [element["/Alt"]]
    return alt_texts(element["/K"]) if "/K" in element else []


def test_the_files_are_these(built):
    sheets = {f"{name}-worksheet{end}" for name in TOPICS for end in ("", "-key")}
    found = {path.stem for path in (built.build / "pdf").iterdir()}
    assert found == {*FILES, *sheets, "audit-worksheet"}


@every_file
def test_all_that_the_web_book_shows_is_printed(built, file):
    text, wanted = text_in(built, file), []
    for name in FILES[file]:
        body = web_body(built, name)
        for hidden in body.select(UNPRINTED + ", .solution" * ("student" in file)):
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
    document, structure = pdf.pages_of(path_of(built, file)), pdf.structure_of(path_of(built, file))
    xml = structure.root_object["/Metadata"].get_data().decode("utf-8")
    text = text_in(built, file) + squash(str([headings_in(document), structure.metadata, xml]))
    found = {
        mark in text for name in FILES[file] for marks in solution_marks(name) for mark in marks
    }
    assert found == {"instructor" in file}
    if "student" in file:
        assert not re.search(r"연습\d\.\d풀이", text)
        assert document.count_attachments() == 0


@every_file
def test_each_figure_is_drawn_as_vectors_with_its_alt_text(built, file):
    structure = pdf.structure_of(path_of(built, file))
    images = [image for name in FILES[file] for image in web_body(built, name).select("img")]
    shown = [
        image
        for image in images
        if "instructor" in file or not image.find_parent(class_="solution")
    ]
    found = alt_texts(structure.root_object["/StructTreeRoot"])
    assert sorted(found) == sorted(image["alt"] for image in shown)
    assert not any(map(pdf.has_bitmap, pdf.pages_of(path_of(built, file))))


@every_file
def test_pages_are_a4_with_embedded_fonts_and_nothing_stranded(built, file):
    document = pdf.pages_of(path_of(built, file))
    headings = headings_in(document)
    assert squash(text_of(web_body(built, FILES[file][0]).h1)) in headings
    for number, page in enumerate(document, 1):
        width, height = page.get_size()
        assert (round(width / MM), round(height / MM)) == (210, 297)
        text = page.get_textpage()
        margins = [(0, 0, 20 * MM, height), (190 * MM, 0, width, height)]
        assert not any(text.get_text_bounded(*margin).strip() for margin in margins), number
        assert squash(pdf.body_text(page).strip().split("\n")[-1]) not in headings, number
    for page in pdf.structure_of(path_of(built, file)).pages:
        for font in (font.get_object() for font in page["/Resources"]["/Font"].values()):
            if font["/Subtype"] != "/Type3":
                descriptor = font["/DescendantFonts"][0].get_object()["/FontDescriptor"]
                assert {"/FontFile2", "/FontFile3"} & set(descriptor)


@pytest.mark.parametrize("name", ALONE)
def test_a_topic_handout_stands_alone(built, name):
    text, body = text_in(built, f"{name}-student"), web_body(built, name)
    assert "학번이름" in text
    assert "학번이름" not in text_in(built, f"{name}-instructor")
    for solution in body.select(".solution"):
        solution.decompose()
    for link in body.select("a.term, a[href^='references.html#']"):
        page, anchor = link["href"].split(".html#")
        entry = web_body(built, page).find(id=anchor)
        assert squash(text_of(entry.p or entry)) in text


def test_the_student_handouts_are_short_and_their_pages_full(built):
    documents = {name: pdf.pages_of(path_of(built, f"{name}-student")) for name in TOPICS}
    assert sum(len(documents[name]) for name in CORE) <= 42
    for name, document in documents.items():
        assert len(document) <= 9
        for number, page in enumerate(list(document)[:-1], 1):
            ink = np.asarray(page.render(scale=0.5, grayscale=True).to_pil()).min(axis=1) < 250
            longest_gap = np.diff(np.flatnonzero(ink)).max() / len(ink)
            assert longest_gap < 0.25, (name, number)


def test_a_code_exercise_has_no_ruled_lines(small):
    def rules(kind):
        small.write("chapters/sample.md", source.replace("· 계산", f"· {kind}"))
        assert small.make("pdf").returncode == 0
        (page,) = pdf.structure_of(path_of(small, "sample-student")).pages
        return sum(operator == b"f" for _, operator in page.get_contents().operations)

    source = small.read("chapters/sample.md")
    assert rules("계산") - rules("코드") == 4


def test_course_details_stay_text(small):
    course = r"""#統計 통계 *개론* $x$ <1반> @교수 \ " // ]"""
    small.edit("_config.yml", "name: ''", f"name: '{course}'")
    small.edit("_config.yml", "term: ''", "term: 2027.10")
    assert small.make("pdf").returncode == 0
    for file in ("student", "sample-instructor"):
        text = text_in(small, file)
        assert squash(course) in text and "2027.10" in text


def test_a_failed_build_names_the_page_and_keeps_the_last_good_files(small):
    assert small.make("pdf").returncode == 0
    good, source = (
        (small.build / "pdf" / "student.pdf").read_bytes(),
        small.read("chapters/sample.md"),
    )
    for addition, words in [
        ("<marquee>글</marquee>", "cannot set raw HTML, <marquee>"),
        ("![그림](https://example.org/a.png)", "not a file in the book"),
        ("龘", "U+9F98"),
        ("$\\text{龘}$", "U+9F98"),
    ]:
        small.write("chapters/sample.md", f"{source}\n{addition}\n")
        result = small.make("pdf")
        assert (
            result.returncode
            and "chapters/sample.md:32" in result.stdout
            and words in result.stdout
        )
        assert (small.build / "pdf" / "student.pdf").read_bytes() == good
