"""What a student does in the web book: answers, guesses, links, notes, Back and printing."""

import json
import re

import pytest

from selfcheck import judge
from tests import optional, pdf
from tests.book import PAGES, TOPICS, squash, web_body

expect = optional.need("playwright.sync_api").expect
browser = optional.browser()

TYPED = [
    "0.25",
    "25%",
    "1/4",
    " .25 ",
    "２５％",
    "1 / 3",
    "¼",
    "25",
    "30",
    "−0.02",
    "1,202",
    "2.5e-1",
]
TYPED += [
    "",
    " ",
    "0,25",
    "0.25.",
    "1/0",
    "0/0",
    "넷",
    "1e999",
    "nan",
    "0x10",
    "1_0",
    "1/4/2",
    "1½",
    ".",
]
# Each block that hides something to its right: its text, and whether it says so.
HIDING = """() => [...document.querySelectorAll("main *")]
  .filter((e) => e.scrollWidth > e.clientWidth + 1 && getComputedStyle(e).overflowX !== "visible")
  .filter((e) => !e.matches("select, svg"))
  .map((e) => [e.textContent, getComputedStyle(e, "::after").content.includes("옆으로")])"""


def test_the_page_and_the_notebook_judge_alike(built, site, visitor):
    cases = []
    for name, source in PAGES.items():
        boxes = web_body(built, name).select(".answers input")
        keys = {
            n: key for cell in source.cells for n, key in cell.metadata.get("check", {}).items()
        }
        assert [box["name"] for box in boxes] == list(keys)
        for box, key in zip(boxes, keys.values(), strict=True):
            assert re.search("[가-힣]|[A-Z]{3}", box.parent.text)
            verdicts = json.loads(box["data-verdicts"])
            ends = [repr(end) for low, high, _ in verdicts for end in (low, high)]
            assert judge(key["answer"], verdicts) == "맞았다."
            cases += [(typed, verdicts) for typed in [*TYPED, *ends, str(key["answer"])]]
    page = visitor()
    page.goto(f"{site}chapters/compas.html")
    found = page.evaluate(
        "(json) => JSON.parse(json).map((each) => judge(...each))", json.dumps(cases)
    )
    assert found == [judge(*case) for case in cases]


@pytest.mark.parametrize("way", ["from disk", "served", "cached"])
def test_all_is_as_she_left_it_after_back_and_reload(built, site, chromium, way):
    root = f"{(built.build / 'html').as_uri()}/" if way == "from disk" else site
    with browser.with_page_cache(chromium, way == "cached") as own:
        page = own.new_page(viewport={"width": 360, "height": 640})
        page.goto(f"{root}chapters/compas.html")
        page.get_by_label("내 짐작").fill("<b>둘 다</b> 맞다")
        page.get_by_role("button", name="이대로 정하기").click()
        page.locator(".explorer input").first.press("End")
        page.get_by_label("FPR", exact=True).fill("1/4")
        page.keyboard.press("Enter")
        page.get_by_text("연습 3.1 풀이").click()
        link = page.locator("#ex-counterexample a[href*='identity']")
        link.evaluate(
            "(a) => { a.href = 'proxy.html'; a.scrollIntoView(); a.focus(); window.kept = 1; }"
        )
        state = """() => [
          document.querySelector(".my-guess").textContent,
          document.querySelector("textarea").readOnly,
          document.querySelector("[name=fpr]").value, document.querySelector("output").textContent,
          [...document.querySelectorAll("details[open]")].map((fold) => fold.id),
          document.querySelector(".explorer input").value,
          document.querySelector(".result").textContent,
          Boolean(document.activeElement.closest("#ex-counterexample")),
          Math.abs(document.activeElement.getBoundingClientRect().top - 64) < 30]"""
        left = page.evaluate(state)
        assert left[:6] == [
            "내 짐작: <b>둘 다</b> 맞다",
            True,
            "1/4",
            "맞았다.",
            ["ex-confusion-solution"],
            "9",
        ]
        assert left[-2:] == [True, True]
        page.keyboard.press("Enter")
        page.wait_for_url("**/proxy.html")
        page.get_by_role("button", name="어둡게").click()
        for go in ("history.back()", "location.reload()"):
            assert browser.after(page, go, state, left) == left
            assert browser.evaluate(page, "Boolean(window.kept)") == (
                "back" in go and way == "cached"
            )
            assert browser.evaluate(page, "document.getElementById('theme').textContent") == "밝게"
        page.close()


def test_clearing_forgets_every_page(site, visitor):
    page = visitor()
    for name in ("feedback", "compas"):
        page.goto(f"{site}chapters/{name}.html")
        page.get_by_label("내 짐작").fill("절반")
        page.locator(".answers input").first.fill("3")
        page.locator(".solution summary").first.click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="모두 지우기").click()
    for next_step in (page.go_back, page.close):
        expect(page.get_by_label("내 짐작")).to_have_value("")
        expect(page.locator(".answers input").first).to_have_value("")
        expect(page.locator("details[open]")).to_have_count(0)
        next_step()


def test_the_way_is_within_reach_from_the_middle_of_a_page(site, visitor):
    page = visitor(360, permissions=["clipboard-read", "clipboard-write"])
    page.goto(f"{site}chapters/compas.html#실제-자료-브라워드-카운티")
    expect(page.get_by_role("searchbox")).to_be_in_viewport()
    place = page.evaluate("scrollY")
    assert place > 2000
    source = page.locator("section:has(> #실제-자료-브라워드-카운티) .bibtex-citation a")
    assert source.bounding_box()["width"] >= 24
    source.click()
    expect(page.get_by_role("dialog")).to_contain_text("ProPublica (2016)")
    page.keyboard.press("Escape")
    expect(source).to_be_focused()
    page.get_by_role("button", name="차례").click()
    assert page.evaluate("scrollY") == place
    page.locator("#contents").get_by_text("3.9 연습문제").click()
    expect(page.locator("#contents")).to_be_hidden()
    page.locator("#ex-confusion .share").click()
    expect(page.locator("#status")).to_have_text("주소를 복사했다.")
    assert page.evaluate("navigator.clipboard.readText()").endswith("compas.html#ex-confusion")
    page.locator("#ex-match-fpr .copy").click()
    expect(page.locator("#status")).to_have_text("코드를 복사했다.")
    assert page.evaluate("navigator.clipboard.readText()").startswith(
        "sample = compas.simulate(seed=0)\n"
    )


@pytest.mark.parametrize("name", PAGES)
def test_each_heading_exercise_figure_and_equation_has_its_link(built, name):
    body = web_body(built, name)
    ids = [element["id"] for element in body.select("[id]")]
    assert len(ids) == len(set(ids))
    assert all(image.find_parent("figure") for image in body.select("img"))
    for element in body.select("h1, h2, h3, .exercise, figure, .equation"):
        assert not re.fullmatch(r"#id\d+", element.select_one(".share")["href"])


@pytest.mark.parametrize("name", TOPICS)
def test_on_a_phone_nothing_is_hidden_without_a_sign(site, visitor, name):
    page = visitor(360, height=640)
    page.goto(f"{site}chapters/{name}.html")
    page.locator(f"#explore-{name}").evaluate(
        "(e) => e.closest('.cell').querySelector('summary').focus()"
    )
    page.evaluate("document.activeElement.scrollIntoView({ block: 'end' })")
    page.keyboard.press("Tab")
    expect(page.locator(".explorer svg")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".explorer :focus")).to_be_in_viewport()
    page.evaluate(browser.OPEN_SOLUTIONS)
    page.evaluate(browser.FONTS_LOADED)
    page.wait_for_function(f"({HIDING})().every(([, saysSo]) => saysSo)", timeout=5000)
    hiding = [text for text, _ in page.evaluate(HIDING)]
    assert hiding and not any(
        "≈0.585" in text or "모두 나머지라고 답할 때\n" in text for text in hiding
    )


def test_a_swipe_that_starts_on_a_slider_only_scrolls(site, visitor):
    page = visitor(360, has_touch=True, is_mobile=True)
    page.goto(f"{site}chapters/compas.html#explore-compas")
    slider = page.locator(".explorer input").first
    slider.scroll_into_view_if_needed()
    before, place, box = slider.input_value(), page.evaluate("scrollY"), slider.bounding_box()
    touch = page.context.new_cdp_session(page)
    for kind, down in [("touchStart", 0), *(("touchMove", 25 * i) for i in range(1, 7))]:
        point = {"x": box["x"] + 8, "y": box["y"] + 20 + down}
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_function(f"scrollY < {place}")
    assert slider.input_value() == before


def test_on_a_projector_the_figure_grows(site, visitor):
    page = visitor(1920, height=1080)
    page.goto(f"{site}chapters/proxy.html")
    chart = page.locator(".explorer svg")
    assert chart.bounding_box()["width"] > 650
    page.locator("#explore-proxy .enlarge").click()
    page.wait_for_function("document.querySelector('.explorer svg').clientHeight > 850")


def test_printing_from_the_dark_theme(site, visitor, tmp_path):
    page = visitor(color_scheme="dark")
    page.goto(f"{site}chapters/compas.html")
    page.get_by_role("button", name="밝게").click()
    page.get_by_role("button", name="어둡게").click()
    page.evaluate(browser.OPEN_SOLUTIONS)
    page.emulate_media(media="print")
    expect(page.locator("main p").last).to_have_css("color", "rgb(28, 33, 40)")
    expect(page.locator("img.drawn").first).to_have_css("filter", "none")
    page.pdf(path=tmp_path / "page.pdf", format="A4")
    printed = squash(pdf.whole_text(tmp_path / "page.pdf"))
    lines = [line for code in page.locator("pre").all_inner_texts() for line in code.split("\n")]
    assert [line for line in lines if line.isascii() and squash(line) not in printed] == []
    assert "FPR44.8%" in printed and "복사" not in printed and "검색" not in printed


def test_without_scripts_no_dead_control_shows_and_the_contents_open(site, visitor):
    page = visitor(360, java_script_enabled=False)
    page.goto(f"{site}chapters/compas.html")
    expect(page.locator("main :is(input, textarea, button):visible")).to_have_count(0)
    page.get_by_role("button", name="차례").click()
    expect(page.locator("#contents")).to_be_visible()
