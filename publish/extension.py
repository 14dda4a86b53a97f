"""The Sphinx extension: executes the pages first, then tidies and finishes the site."""

import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError

from publish import (
    BuildError,
    bibliography,
    execute,
    markup,
    memo,
    pages,
    search,
    settings,
    webfonts,
)

# Lists labels, those of solutions too, and nothing on this site reads it.
UNWANTED = ["objects.inv"]


def parts_folder(doctrees: Path) -> Path:
    """Where each page's full body waits for the handouts and notebooks, outside the site."""
    return doctrees / "parts"


class Site:
    """The state of one HTML build."""

    def __init__(self, app: Sphinx) -> None:
        self.settings = settings.load()
        self.pages = {page.name: page for page in pages.load()}
        self.index: dict[str, list[dict[str, Any]]] = {}
        self.out, self.parts = Path(app.outdir), parts_folder(Path(app.doctreedir))
        execute.refresh(list(self.pages.values()))
        # An earlier build may have left solutions or instructor files here.
        for folder in (self.parts, self.out / "downloads", self.out / "chapters"):
            shutil.rmtree(folder, ignore_errors=True)
        self.parts.mkdir(parents=True)
        (self.out / "_static").mkdir(parents=True, exist_ok=True)

    def fill_page(
        self, app: Sphinx, docname: str, template: str, context: dict[str, Any], doctree: Any
    ) -> None:
        if doctree is None:
            return
        page = self.pages[Path(docname).name]
        inputs = context["body"], page.name, _terms(app.env, docname), self.settings.show_solutions
        try:
            part, shown, self.index[page.name] = memo.remember(
                f"page-{page.name}", _versions, *inputs
            )
        except BuildError as error:
            raise SphinxError(str(error)) from None
        (self.parts / f"{page.name}.html").write_text(part, encoding="utf-8")
        explorers = execute.explorers(page.notebook)
        for name, data in explorers.items():
            script = f'showExplorer("{name}", {data.strip()});\n'
            (self.out / "_static" / f"{name}.js").write_text(script, encoding="utf-8")
        downloads = self._downloads(page) if app.config.book_downloads else {}
        context.update(body=shown, explorers=list(explorers), downloads=downloads)

    def _downloads(self, page: pages.Page) -> dict[str, str]:
        links = {}
        if page.cells:
            links["노트북"] = f"{page.name}.ipynb"
        if page.has_handout:
            links["유인물 PDF"] = f"{page.name}-student.pdf"
        links |= {"전체 PDF": "student.pdf", "수업 꾸러미": "class.zip"}
        if page.name == "guide" and self.settings.show_solutions:
            links["교수자용 PDF"] = "instructor.pdf"
        return links

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if error:
            return
        static = self.out / "_static"
        index = search.script([entry for name in self.pages for entry in self.index[name]])
        (static / "search-index.js").write_text(index, encoding="utf-8")
        texts = [*self.out.rglob("*.html"), *static.glob("*.js"), static / "book.css"]
        site = "".join(path.read_text(encoding="utf-8") for path in texts)
        webfonts.write(site, static)
        shown = set(re.findall(r'_images/([^"]+)"', site))
        for image in (self.out / "_images").glob("*"):
            shutil.copyfile(image, self.parts / image.name)
            if image.name not in shown:
                image.unlink()
        for name in UNWANTED:
            (self.out / name).unlink(missing_ok=True)


def _versions(
    html: str, page: str, terms: dict[str, str], show_solutions: bool
) -> tuple[str, str, list[dict[str, Any]]]:
    """A page's full body, the body that the site shows, and its search entries."""
    body = markup.tidy(html, page, terms)
    part = str(body)
    if not show_solutions:
        markup.without_solutions(body)
    for form in body.find_all("div", class_="form"):
        form.decompose()
    return part, str(body), search.entries(page, body)


def _terms(env: BuildEnvironment, docname: str) -> dict[str, str]:
    if Path(docname).name in ("glossary", "references"):
        return {}
    return {
        markup.term_name(name): f"{Path(home).name}.html#{anchor}"
        for (kind, name), (home, anchor) in env.domaindata["std"]["objects"].items()
        if kind == "term"
    }


def _start(app: Sphinx) -> None:
    try:
        site = Site(app)
    except BuildError as error:
        raise SphinxError(str(error)) from None
    if app.builder.name == "html":
        app.builder.search = False  # type: ignore[attr-defined]
        app.connect("html-page-context", site.fill_page)
        app.connect("build-finished", site.finish, priority=900)


def _everything(app: Sphinx, env: BuildEnvironment, *changes: set[str]) -> list[str]:
    """Re-read every page: outputs and settings change without the page's file changing."""
    return list(env.found_docs)


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {"title": "검색"}, "search.html"


def setup(app: Sphinx) -> None:
    app.setup_extension("publish.mathml")
    bibliography.register()
    app.add_config_value("book_downloads", False, "html")
    # Jupyter Book always sets these, for stock extensions that this book does not load.
    for unused in ("comments_config", "use_jupyterbook_latex"):
        app.add_config_value(unused, None, "")
    app.connect("builder-inited", _start)
    app.connect("env-get-outdated", _everything)
    app.connect("html-collect-pages", _search_page)
