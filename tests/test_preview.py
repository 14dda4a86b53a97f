"""`make serve`, with a browser on the page that is being edited."""

import os
import urllib.error
import urllib.request

import pytest

from tests import optional

pytestmark = pytest.mark.skipif(os.name == "nt", reason="stops a POSIX process group")


def test_a_save_shows_in_place_an_error_names_its_line_and_the_next_save_recovers(small, visitor):
    expect = optional.need("playwright.sync_api").expect
    small.edit("chapters/sample.md", "값은 0.125다.", "값은 0.125다." + "\n\n긴 글이다." * 60)
    small.edit("chapters/index.md", "첫 문장이다.", "[](sample.md)를 읽는다.")
    with small.serving("serve", "PORT=0", announces=r"http://127\.0\.0\.1:\d+/") as address:
        page, other = visitor(), visitor()
        page.goto(f"{address}chapters/sample.html")
        other.goto(address)
        page.evaluate("scrollTo(0, 900)")

        def save(old, new, shown, where=page, file="chapters/sample.md"):
            small.edit(file, old, new)
            expect(where.locator("body")).to_contain_text(shown, timeout=30_000)

        save("둘에 셋을", "둘에 뷁을", "둘에 뷁을")
        page.wait_for_function("Math.abs(scrollY - 900) < 10")
        save("값은 0.125다", "{numref}`nope` 값은 0.125다", "sample.md:16: WARNING: undefined")
        save("{numref}`nope` ", "고친 ", "고친 값은")
        expect(page.get_by_role("alert")).to_have_count(0)
        save("/ 800", "/ 0", "sample.md:10: the cell failed")
        save("/ 0", "/ 400", "순찰 0.250")
        save("# 보기", "# 새 제목", "「새 제목」", other)
        save("show_solutions: true", "show_solutions: maybe", "must be true", file="_config.yml")
        save("maybe", "false", "새 제목", file="_config.yml")
        expect(page.locator("[role=alert], .solution")).to_have_count(0, timeout=30_000)

        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(urllib.request.Request(address, headers={"Host": "other.example:80"}))
        assert "already running" in small.make("serve", "PORT=0").stdout
