"""`make class`, with real JupyterLab in Chromium."""

import json
import os
import re
import socket
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from tests import optional

pytestmark = pytest.mark.skipif(os.name == "nt", reason="stops a POSIX process group")


def wait_until_listening(port):
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.1)


@contextmanager
def classroom(project, command="class"):
    """Yield the address that `make class` prints."""
    with project.serving(command, announces=r"http://\S+token=\w{20,}") as address:
        wait_until_listening(urlsplit(address).port)
        yield address


def test_the_server_is_private_and_edits_are_never_overwritten(small):
    with classroom(small) as address:
        assert address.startswith("http://127.0.0.1:")
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with pytest.raises(urllib.error.HTTPError, match="403"):
            direct.open(address.partition("/lab")[0] + "/api/contents")
    small.edit("classroom/sample.ipynb", "값은", "학생이 고친 값은")
    (small.root / "classroom" / "README.txt").unlink()
    small.edit("classroom-instructor/sample.ipynb", "비밀의 답은", "교수자가 고친 답은")
    assert small.make("clean").returncode == 0
    with classroom(small, "instructor") as address:
        solved = direct.open(re.sub("/lab.*[?]", "/api/contents/sample.ipynb?", address)).read()
        exports = json.load(direct.open(re.sub("/lab.*[?]", "/api/nbconvert?", address)))
        assert "html" in exports and not [name for name in exports if "pdf" in name]
        assert "교수자가 고친 답은" in json.dumps(json.loads(solved), ensure_ascii=False)
        assert "비밀의 답은" not in small.read("classroom/sample.ipynb")
        assert "학생이 고친 값은" in small.read("classroom/sample.ipynb")
        assert "sample.ipynb" in small.read("classroom/README.txt")


def test_open_run_all_edit_and_see_the_change(project, visitor):
    expect = optional.need("playwright.sync_api").expect
    with classroom(project) as address:
        page = visitor()
        page.set_default_timeout(90_000)
        page.goto(address)
        page.locator(".jp-RenderedMarkdown li a").nth(1).click()
        page.get_by_text("lending.simulate").wait_for()
        page.get_by_text("(ipykernel) | 대기").wait_for()
        page.get_by_role("menuitem", name="실행", exact=True).click()
        page.locator(".lm-Menu [data-command='runmenu:run-all']").click()
        cell = page.locator(".jp-CodeCell", has_text="lending.simulate")
        expect(cell).to_contain_text("정확도: 0.727", timeout=90_000)
        page.locator(".jp-OutputArea img").wait_for(state="attached")

        cell.locator(".cm-line", has_text="seed=6").click()
        page.keyboard.press("End")
        for _ in "6)":
            page.keyboard.press("Backspace")
        page.keyboard.type("8)")
        page.keyboard.press("Control+Enter")
        expect(cell).to_contain_text(re.compile(r"정확도: 0\.(?!727)\d{3}"), timeout=90_000)
        page.close()
