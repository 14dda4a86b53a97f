"""The site in Chromium. `visitor` fails any test whose page reaches outside or throws."""

import re
from urllib.parse import unquote, urldefrag

import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from matplotlib.figure import Figure

from biaslab import explorers
from publish.outputs import search
from tests import optional
from tests.book import PAGES, TOPICS, WITH_CELLS, web_body

expect = optional.need("playwright.sync_api").expect
browser = optional.browser()

PATHS = [*(f"chapters/{name}.html" for name in PAGES), "search.html?q=기저율"]


@pytest.mark.parametrize(("theme", "width"), [("light", 360), ("dark", 1280)])
@pytest.mark.parametrize("path", PATHS)
def test_a_page_fits_and_is_accessible(site, visitor, path, theme, width):
    page, missing = visitor(width, color_scheme=theme), []
    page.on("response", lambda response: response.ok or missing.append(response.url))
    page.goto(site + path)
    assert page.locator("details[open]").count() == 0
    page.evaluate(browser.OPEN_SOLUTIONS)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth)")
    assert page.locator("input[type=search]").count() == 1
    assert browser.serious_violations(page) == []
    assert missing == []


@pytest.mark.parametrize("path", PATHS)
def test_a_first_visit_is_light(site, chromium, path):
    assert browser.first_visit_bytes(chromium, site + path) <= 350_000


def test_every_link_leads_somewhere(built):
    files = [path.resolve() for path in (built.build / "html").rglob("*.html")]
    soups = {f: BeautifulSoup(f.read_text(encoding="utf-8"), "html.parser") for f in files}
    for file, soup in soups.items():
        for link in soup.select("a[href]:not([href^='https://'])"):
            address, anchor = map(unquote, urldefrag(link["href"]))
            target = (file.parent / address).resolve() if address else file
            assert target.exists(), (file.name, address)
            assert not anchor or soups[target].find(id=anchor), (file.name, anchor)


def test_each_page_with_cells_offers_its_notebook(built):
    for name in WITH_CELLS:
        assert web_body(built, name).select(f"a[download][href$='/{name}.ipynb']")


@pytest.mark.parametrize("name", PAGES)
def test_korean_is_set_in_our_own_font_with_no_markup_left(built, name):
    body = web_body(built, name)
    for weight in ("regular", "bold"):
        font = TTFont(built.build / "html" / "_static" / f"book-{weight}.woff2")
        assert set(map(ord, re.findall("[가-힣]", body.text))) <= set(font.getBestCmap())
    maths = TTFont(built.build / "html" / "_static" / "math.woff2").getBestCmap()
    symbols = "".join(token.text for token in body.select("mi, mo, mn"))
    assert {symbol for symbol in symbols if ord(symbol) not in maths} <= {"\u2061"}  # invisible
    for code in body.select("pre, code, math"):
        code.decompose()
    assert not re.findall(r"[*$`\\]|:::|Exercise|Solution|Fig\.", body.text)


def test_aligned_rows_meet_at_their_sign_and_no_comma_can_start_a_line(built, site, visitor):
    page = visitor(360)
    page.goto(f"{site}chapters/primer.html")
    sides = page.locator("mtd:first-child > *").evaluate_all(
        "(all) => all.map((part) => part.getBoundingClientRect().right)"
    )
    assert sides.count(pytest.approx(max(sides), abs=1)) == 2
    for name in PAGES:
        after = (math.next_sibling for math in web_body(built, name).select(":not(.word) > math"))
        assert not any(str(text).startswith((",", ".")) for text in after), name


def test_the_book_works_from_disk(built, visitor):
    page = visitor(360)
    page.goto((built.build / "html" / "index.html").as_uri())
    page.get_by_role("searchbox").fill("대리 변수를")
    page.keyboard.press("Enter")
    page.locator("#search-results a[href*='proxy.html']").first.click()
    expect(page.locator(".explorer .result")).to_contain_text("83.7%")
    page.evaluate(browser.FONTS_LOADED)
    loaded = page.evaluate(
        "[...document.fonts].filter((f) => f.status == 'loaded').map((f) => f.family)"
    )
    assert set(loaded) - {"Book Symbols"} == {"Book Sans", "Book Math"}  # one file, two names
    with page.expect_download() as saving:
        page.get_by_role("link", name="노트북", exact=True).click()
    assert saving.value.suggested_filename == "proxy.ipynb"
    assert saving.value.path().read_text(encoding="utf-8") == built.read("_build/class/proxy.ipynb")


def test_the_chosen_theme_follows_the_reader(site, visitor):
    page = visitor()
    page.goto(site + PATHS[0])
    page.get_by_role("button", name="어둡게").click()
    page.goto(site + PATHS[1])
    expect(page.locator("body")).to_have_css("background-color", "rgb(22, 25, 29)")
    expect(page.locator("img")).to_have_css("filter", re.compile("invert"))


@pytest.mark.parametrize("name", TOPICS)
def test_an_explorer_answers_keyboard_and_touch(site, visitor, name):
    page = visitor(360, has_touch=True)
    page.goto(f"{site}chapters/{name}.html")
    result, chart = page.locator(".explorer .result"), page.locator(".explorer svg")
    explorer, controls = (
        getattr(explorers, name)(),
        page.locator(".explorer :is(input, select)").all(),
    )
    for control in controls:
        page.goto(f"{site}chapters/{name}.html?anew")
        before, start = chart.inner_html(), control.input_value()
        if control.get_attribute("type") == "range":
            control.tap(position={"x": 4 if start != "0" else 60, "y": 20})
            assert control.input_value() != start and chart.inner_html() != before
            before = chart.inner_html()
            control.press("End")
        else:
            control.press("Home" if start != "0" else "ArrowDown")
        assert chart.inner_html() != before
        settings = {
            key: own.values[int(shown.input_value())]
            for (key, own), shown in zip(explorer.controls.items(), controls, strict=True)
        }
        expect(result).to_have_text(explorer.scene(**settings)[1])


def test_people_change_sides_and_the_gaps_are_those_shown(site, visitor):
    page = visitor()
    page.goto(f"{site}chapters/compas.html")
    for words in ("기저율 51.4%", "FPR 44.8%", "FPR 23.5%", "FPR +21.3%p(비 1.91)"):
        expect(page.locator(".explorer")).to_contain_text(words)
    low, high = (page.locator(f".explorer path[class='{c}']").first for c in ("a", "a filled"))
    before = low.get_attribute("d").count("M")
    page.locator(".explorer input").first.press("End")
    counts = [group.get_attribute("d").count("M") for group in (low, high)]
    assert (before, *counts) == (14, 45, 6)  # of the 51 in 100 who were rearrested
    # When they have arrived, all who are now low risk stand left of those who are not.
    page.wait_for_function(
        "([low, high]) => low.getBoundingClientRect().right < high.getBoundingClientRect().left",
        arg=[low.element_handle(), high.element_handle()],
    )


def test_the_loop_plays_round_by_round(site, visitor):
    page = visitor()
    page.clock.install()
    page.goto(f"{site}chapters/feedback.html")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.get_by_role("button", name="재생").click()
    expect(page.locator(".result")).to_contain_text(" 1회차")
    page.clock.run_for(750)
    expect(page.locator(".result")).to_contain_text(" 3회차")
    page.clock.run_for(20_000)
    expect(page.locator(".result")).to_contain_text("30회차")
    expect(page.get_by_role("button", name="재생")).to_be_visible()


@pytest.mark.parametrize("name", TOPICS)
def test_without_scripts_there_is_a_still_figure(site, visitor, name):
    page = visitor(java_script_enabled=False)
    page.goto(f"{site}chapters/{name}.html")
    expect(page.locator(f"#explore-{name} img")).to_be_visible()


@pytest.fixture(scope="module")
def passages(built):
    return {n: [p.text for p in web_body(built, n).select("p, pre, tr, h2")] for n in PAGES}


@pytest.mark.parametrize(
    ("query", "term"),
    [
        ("대리 변수", "대리변수"),
        ("기저율이란", "기저율"),
        ("피드백루프에서는", "피드백 루프"),
        ("양성률", "양성률"),
        ("거짓 양성률은", "거짓양성률"),
        ("위양성률", "거짓양성률"),
        ("Base Rate", "기저율"),
        ("calibration", "보정"),
        ("feedback loops", "피드백 루프"),
        ("프록시가 뭐야?", "대리변수"),
        ("4/5 규칙", "5분의 4 규칙"),
        ("연습문제 3.1", "연습 3.1"),
        ("연습 3.4번", "연습 3.4"),
        ("3.4절", "3.4 실제 자료"),
        ("기대값", "기댓값"),
        ("proxy variable", "대리변수"),
        ("굿하트", "굿하트"),  # only in a solution
        ("차이 하한", "차이 하한"),  # in a table
        ("most_records", "most_records"),  # in code
        ("연습 9.9", None),
    ],
)
def test_search_finds_every_page_that_has_the_term(passages, site, visitor, query, term):
    page = visitor()
    page.goto(f"{site}search.html?q={query}")
    links = page.locator("#search-results a").evaluate_all("(all) => all.map((a) => a.href)")
    if not term:
        assert links == []
        return
    for name, own in passages.items():
        if any(term in passage for passage in own):
            assert any(f"/{name}.html?" in link for link in links), name
    expect(page.locator("#search-results mark").first).to_be_visible()
    page.locator("#search-results a").first.click()
    expect(page.locator("main mark").first).to_be_in_viewport()


@pytest.mark.parametrize(
    ("query", "figure"), [("평균 대출 115건", "fig-walks"), ("두 구역이 같다", "explore-feedback")]
)
def test_search_finds_a_figure_by_its_labels_and_controls(site, visitor, query, figure):
    page = visitor(360, 640)
    page.goto(f"{site}search.html?q={query}")
    page.locator(f"#search-results a[href$='#{figure}']").click()
    expect(page.locator(f"#{figure}.found, #{figure} mark").first).to_be_in_viewport()


def test_a_label_with_a_formula_keeps_its_words(tmp_path):
    figure = Figure()
    figure.text(0, 0, r"rate $\varepsilon$ & cost")
    figure.savefig(tmp_path / "hers.svg")
    assert search._labels("hers.svg", tmp_path) == ["rate … & cost"]


def test_an_excerpt_never_flattens_a_formula(built):
    index = built.read("_build/html/_static/search-index.js")
    assert "d=12+" not in index and "0.82+" not in index and "\\frac" not in index
    assert "[수식 … 1.64 …]" in index and "P(Y=1)" in index


def test_typing_does_not_fetch_the_whole_font(site, visitor):
    page, requests = visitor(), []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(site + PATHS[0])
    page.get_by_role("searchbox").fill("깆")
    page.evaluate(browser.FONTS_LOADED)
    assert not any(url.endswith(".otf") for url in requests)


def test_the_query_stays_text(site, visitor):
    query, page = "<img src=x onerror=alert(1)> (.* 보정", visitor()
    page.goto(f"{site}search.html?q={query}")
    expect(page.locator("#search-status")).to_contain_text(query)
    assert page.locator("main img").count() == 0
