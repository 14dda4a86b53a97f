import os
import re
import shutil
from pathlib import Path

import matplotlib
import pytest
from filelock import FileLock

from tests import optional
from tests.project import Project

matplotlib.use("agg")

KOREAN_FOLDER = "통계 수업 (1분반)"


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """The whole book after `make`, built once and shared by all workers. Read only."""
    base = tmp_path_factory.getbasetemp()
    shared = base.parent if "PYTEST_XDIST_WORKER" in os.environ else base
    project = Project(shared / KOREAN_FOLDER)
    with FileLock(shared / "built.lock"):
        if not project.root.exists():
            Project.copy(project.root)
            result = project.make("all", LC_ALL="C", PYTHONWARNDEFAULTENCODING="1")
            project.write("make.log", result.stdout)
    assert (project.build / "html").exists(), project.read("make.log")
    return project


@pytest.fixture
def project(built, tmp_path):
    """An editable copy of the whole book, its cells already executed."""
    shutil.copytree(built.root, tmp_path / "book")
    return Project(tmp_path / "book")


def small_book(root, *overlays):
    """The project with tests/small, and then each of `overlays`, in place of the chapter."""
    project = Project.copy(root)
    for page in [
        *root.glob("chapters/*.md"),
        *root.glob("tests/expected/*"),
        *root.glob("teaching/*/*.md"),
    ]:
        page.unlink()
    for name in ("small", *overlays):
        shutil.copytree(Path(__file__).with_name(name), root, dirs_exist_ok=True)
    return project


@pytest.fixture
def small(small_caches, tmp_path):
    """Not yet built, though its cells and fonts are cached."""
    project = small_book(tmp_path / "small")
    for name in ("cells", "memo"):
        shutil.copytree(small_caches / name, project.build / name)
    return project


@pytest.fixture(scope="session")
def small_caches(tmp_path_factory):
    project = small_book(tmp_path_factory.mktemp("caches") / "small")
    project.make("html")
    return project.build


@pytest.fixture(scope="module")
def chromium():
    browser = optional.browser()
    with browser.chromium(light=True) as found:
        if not found:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(browser.HOW_TO_INSTALL)
        yield found


@pytest.fixture(scope="module")
def site(built):
    with optional.browser().serve(built.build / "html") as address:
        yield address


@pytest.fixture
def visitor(chromium):
    """Opens tabs that can reach only this machine, and fails on any error or outside request."""
    faults, contexts = [], []

    def route(route):
        faults.append(route.request.url)
        route.abort()

    def open_tab(width=1280, height=800, **options):
        size = {"width": width, "height": height}
        contexts.append(chromium.new_context(viewport=size, **options))
        contexts[-1].route(re.compile(r"^(?!http://127\.0\.0\.1:|file:)"), route)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults
