"""The decks, the worksheets and the lesson plans."""

import re
import shutil

import pytest
from pptx import Presentation
from pptx.util import Pt

from publish import ROOT
from tests import optional, pdf
from tests.book import PAGES, TOPICS, solution_marks, squash

every_topic = pytest.mark.parametrize("name", TOPICS)
# Each slide, with all its steps shown: what sticks out of the slide's body.
OVERFLOWING = """() => Reveal.getSlides().flatMap((slide, i) => {
  Reveal.slide(i, 0, 99);
  const foot = slide.querySelector("footer").getBoundingClientRect();
  const parts = [...slide.querySelectorAll("h1, h2, figure, .text > *, .text > * > *, .result")];
  return parts.filter((part) => {
    const box = part.getBoundingClientRect();
    return box.bottom > foot.top + 1 || box.right > foot.right + 1
      || part.scrollWidth > part.clientWidth + 2;
  }).map((part) => `${i + 1}: ${part.textContent}`);
})"""
DECK = """\
# 보기의 슬라이드

## 값은 {{값은 #다}}

```{book} paragraph 라는 말을 쓴다
```

+++

<b>는 `</script>`처럼 글이다. $x^{a+b} \\frac{1}{n-1}$

:::{notes} 2
말할 것
:::
""".replace("<b>", "\\<b>")
EXAM = """\
# 기말

0.3의 스무 배는 [여섯]{.blank}이다.

```{figure} 그림1.png
내가 그린 그림
```
"""


def slides_of(project, name):
    return list(Presentation(project.build / "slides" / f"{name}.pptx").slides)


def words_on(slide):
    return squash("".join(slide.element.xpath(".//a:t/text()")))


def minutes_of(project, name):
    notes = (slide.notes_slide.notes_text_frame.text for slide in slides_of(project, name))
    return [int(text.partition("분")[0]) for text in notes]


@every_topic
def test_a_deck_fits_works_alone_and_has_the_live_figure(built, visitor, tmp_path, name):
    expect = optional.need("playwright.sync_api").expect
    alone = tmp_path / "deck.html"
    alone.write_bytes((built.build / "slides" / f"{name}.html").read_bytes())
    page = visitor()
    page.goto(alone.as_uri())
    page.wait_for_function("Reveal.isReady()")
    page.evaluate("Promise.all([...document.fonts].map((font) => font.load()))")
    assert page.evaluate(OVERFLOWING) == []
    at = page.evaluate("Reveal.getSlides().findIndex((slide) => slide.querySelector('.explorer'))")
    page.evaluate(f"Reveal.slide({at})")
    before = page.inner_html(".explorer svg")
    page.locator(".explorer input").first.press("End")
    assert page.inner_html(".explorer svg") != before
    page.keyboard.press("PageDown")  # a presenter's remote
    expect(page).to_have_url(re.compile(f"#/{at + 1}$"))
    if name == TOPICS[0]:
        with page.expect_popup() as opening:
            page.keyboard.press("s")
        expect(opening.value.locator(".speaker-controls-notes")).to_contain_text("2분")
        page.wait_for_timeout(1000)  # The speaker's view once sent the deck back a slide.
        assert page.evaluate("Reveal.getIndices().h") == at + 1


@every_topic
def test_the_powerpoint_file_has_the_same_slides_with_notes_and_no_solution(built, name):
    slides, html = slides_of(built, name), built.read(f"_build/slides/{name}.html")
    assert len(slides) == html.count("<section data-timing") >= 12
    assert all(minutes_of(built, name)[:-1])
    for slide in slides:
        assert slide.shapes.title.text
        for shape in slide.shapes:
            assert shape.left + shape.width <= Pt(960) and shape.top + shape.height <= Pt(540)
    clicks = sum(len(slide.element.xpath(".//*[@nodeType='clickEffect']")) for slide in slides)
    assert clicks == (ROOT / "teaching/slides" / f"{name}.md").read_text("utf-8").count("\n+++\n")
    marks = [mark for page in PAGES for own in solution_marks(page) for mark in own]
    public = squash(html) + "".join(map(words_on, slides))
    assert [mark for mark in marks if mark in public] == []


@every_topic
def test_a_worksheet_is_short_and_its_answers_are_only_in_the_key(built, name):
    sheet, key = (built.build / "pdf" / f"{name}-worksheet{end}.pdf" for end in ("", "-key"))
    assert len(pdf.pages_of(sheet)) <= 2
    printed, keyed = squash(pdf.whole_text(sheet)), squash(pdf.whole_text(key))
    assert "학번" in printed and "import" not in printed
    source = (ROOT / "teaching/worksheets" / f"{name}.md").read_text("utf-8")
    answers = re.findall(r"\{answer\} \d+\n([가-힣 ]{9,})", source)
    assert answers and all(squash(a) in keyed and squash(a) not in printed for a in answers)
    offered = {path.name for path in (built.build / "html" / "downloads").iterdir()}
    assert sheet.name in offered and key.name not in offered


def test_the_report_form_is_one_page(built):
    (page,) = pdf.pages_of(built.build / "pdf" / "audit-worksheet.pdf")
    assert all(word in page.get_textpage().get_text_bounded() for word in ("학번", "결정", "감시"))


def test_the_plans_add_up_the_decks_minutes(built):
    rows = re.findall(
        r"\| (\d+)~(\d+) \| \[\]\((\w+)\.md\) \| (.*) \| (.*) \|", PAGES["teaching"].text
    )
    assert {row[2] for row in rows} == set(TOPICS)
    previous = 0
    for start, end, name, skipped, homework in rows:
        slides = enumerate(zip(slides_of(built, name), minutes_of(built, name), strict=True), 1)
        kept = sum(minutes for i, (_, minutes) in slides if str(i) not in skipped.split(", "))
        assert int(start) in (0, previous) and int(end) == int(start) + kept <= 75, name
        assert max(map(int, homework.split(", "))) <= len(solution_marks(name))
        previous = int(end)


def test_a_deck_follows_the_book_and_an_exam_stays_off_the_site(small):
    small.configure(course={"name": "통계 <1> & 분반"})
    small.write("teaching/slides/sample.md", DECK)
    small.write("teaching/worksheets/exam.md", EXAM)
    small.write("teaching/slides/own.md", EXAM.replace("[여섯]{.blank}", "\n## 그림\n"))
    for kind in ("slides", "worksheets"):
        shutil.copy(
            ROOT / "tests/manual/chapters/pic.png", small.root / f"teaching/{kind}/그림1.png"
        )
    small.edit("chapters/sample.md", "/ 800", "/ 400")
    small.edit("chapters/sample.md", "0.125다", "0.250다")
    result = small.make("all")
    assert result.returncode == 0, result.stdout
    slide = slides_of(small, "sample")[1]
    assert slide.shapes.title.text == "값은 0.250"
    assert "<b>는</script>처럼글이다.xa+b1/(n−1)" in words_on(slide)
    html = small.read("_build/slides/sample.html")
    assert "값은 0.250" in html and "&lt;b&gt;는 <code>&lt;/script&gt;" in html
    assert "여섯" in pdf.whole_text(small.build / "pdf" / "exam-worksheet-key.pdf")
    assert not [
        path for path in (small.build / "html").rglob("*") if re.match("exam|own", path.name)
    ]
    assert "내가그린그림" in words_on(slides_of(small, "own")[1])
    for text in [
        words_on(slide),
        pdf.whole_text(small.build / "pdf" / "exam-worksheet.pdf"),
        small.read("_build/class/README.txt"),
        re.sub(r"\\+", "", small.read("_build/class/sample.ipynb")),
    ]:
        assert "통계<1>&분반" in squash(text)
    for page in (html, small.read("_build/html/chapters/sample.html")):
        assert "통계 &lt;1&gt; &amp; 분반" in page

    small.edit("chapters/sample.md", "값은 0.250다", "몫은 0.250다")
    result = small.make("all")
    assert result.returncode == 0 and "Not built: teaching/slides/sample.md:3: " in result.stdout
    assert "슬라이드" not in small.read("_build/html/chapters/sample.html")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{{값은 #다}}", "0.125", "sample.md:3: 0.125 is not printed"),
        ("라는 말을 쓴다", "비밀의 답은", "sample.md:5: paragraph 비밀의 답은 is not in the book"),
        ("+++", "긴 문장이 이어진다. " * 90, "sample.md:3: too much for one slide"),
        ("{notes}", "{note_s}", "sample.md:12: "),
    ],
    ids=["typed number", "solution", "overflow", "misspelt"],
)
def test_a_faulty_deck_is_refused_by_line(small, old, new, message):
    small.write("teaching/slides/sample.md", DECK.replace(old, new))
    result = small.make("slides")
    assert result.returncode and message in result.stdout
