"""The Sphinx extension that _config.yml names. It joins the pages, the model and the site."""

from collections.abc import Iterator
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import click
import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import SphinxError
from sphinx.transforms.post_transforms import SphinxPostTransform

from publish import ROOT, BuildError
from publish.book import contents, editions, execute, keys, leaks, model, options, settings
from publish.book.source import Source
from publish.outputs import site
from publish.sphinx import bibliography, boxes, korean, mathml, study, web
from publish.sphinx.pages import PageReader

STOCK = ["sphinx_design", "sphinx_proof", "sphinx_togglebutton"]
OURS = ["boxes", "gates", "korean", "mathml", "web"]
# These write nothing that a student is given.
HARMLESS_BUILDERS = {"linkcheck", "dummy"}


class Prepared(NamedTuple):
    """`make` loads, executes and checks the pages before it starts Sphinx; see build.read."""

    sources: list[Source]
    results: dict[str, execute.Result]
    keys: dict[str, model.Keys]
    site: bool = True
    only: set[str] | None = None


class Reading:
    """One build's sources, and the pages read from them so far."""

    current: "Reading"
    prepared: Prepared | None = None

    def __init__(self, toc: Path) -> None:
        command = click.get_current_context(silent=True)  # of `jupyter-book build --config`
        config = command.params.get("config") if command else None
        sources = self.prepared.sources if self.prepared else contents.load(toc)
        own = self.prepared or Prepared(sources, {}, keys.by_exercise(sources))
        _, self.results, self.keys, self.site, self.only = own
        self.settings = settings.load(sources, Path(config or ROOT / "_config.yml"))
        self.edition = editions.public(self.settings)
        self.sources = {source.docname: source for source in sources}
        self.left_out = contents.left_out(sources)
        self.pages: dict[str, model.Page] = Reading.current.pages if self.only else {}

    def book(self) -> model.Book:
        pages = [self.pages[docname] for docname in self.sources if docname in self.pages]
        guides = [page for page in pages if page.is_guide]
        running = [s for s in model.find(guides, model.Section) if "running" in s.anchors]
        own = self.settings
        return model.Book(own.title, own.course, own.byline, pages, [*running[:1]], own.address)


class ReadPage(SphinxPostTransform):
    """Runs once references are resolved, and before anything is shaped for the browser."""

    default_priority = 45
    builders = ("html",)

    def run(self, **_: Any) -> None:
        build, docname = Reading.current, self.env.docname
        boxes.resolve(self.document, self.env)
        korean.quote_titles(self.document)
        korean.link_terms(self.document, self.app)
        reader = PageReader(self.document, self.env, build.sources, build.results, build.keys)
        build.pages[docname] = page = reader.page()
        mathml.check(self.document)
        if build.site:
            allowed = {label: build.edition.allowed(own) for label, own in build.keys.items()}
            study.add_answer_boxes(self.document, allowed)
            study.mark_guesses(self.document)
            study.add_links(self.document)
            web.shape(self.document, self.app, solved=build.edition.shows(page.name))


def _configure(app: Sphinx, config: Config) -> None:
    try:
        Reading.current = build = Reading(Path(app.srcdir, config.external_toc_path))
    except BuildError as error:
        raise SphinxError(str(error)) from None
    if build.left_out:
        print(f"Not in _toc.yml, and so in no output: {', '.join(build.left_out)}")
    config.include_patterns = [source.path for source in build.sources.values()]
    # Every page reaches myst-nb as an executed notebook; see _hand_over.
    config.nb_custom_formats = {".md": ["nbformat.reads", {"as_version": 4}, False]}
    config.nb_execution_mode = "off"
    config.nb_render_markdown_format = "myst"  # for formulas and tables in a cell's Markdown
    config.myst_linkify_fuzzy_links = False  # or "run.py" would be a link
    config.html_domain_indices = False
    # Jupyter Book's manual teaches the card syntax that sphinx-design now warns about.
    config.suppress_warnings = [*config.suppress_warnings, "design.card_legacy"]


def _start(app: Sphinx) -> None:
    build, builder = Reading.current, app.builder.name
    if build.edition.solutions is not True and builder not in {"html", *HARMLESS_BUILDERS}:
        raise SphinxError(
            f"show_solutions is not true, but the {builder} builder would show the solutions. "
            "Use `make`, which builds the site and the PDF handouts without them."
        )
    if not build.prepared:
        try:
            sources = list(build.sources.values())
            build.results = execute.results(sources)
            leaks.refuse(sources, build.results, build.edition)
        except BuildError as error:
            raise SphinxError(str(error)) from None
    if not build.site:  # Resolving each page is all that the model needs.
        Path(app.outdir, "_static").mkdir(parents=True, exist_ok=True)  # Extensions write there.
        for step in ("write_doc_serialized", "write_doc", "copy_assets", "finish"):
            setattr(app.builder, step, lambda *_: None)
    elif builder == "html":
        if not build.only:
            site.clear(Path(app.outdir))
        app.builder.search = False  # type: ignore[attr-defined]
        app.connect("html-page-context", _fill_page)
        app.connect("html-collect-pages", _search_page)
        app.connect("build-finished", _finish, priority=900)


def _hand_over(app: Sphinx, docname: str, text: list[str]) -> None:
    build = Reading.current
    if source := build.sources.get(docname):
        text[0] = nbformat.writes(_executed(source, build.results[source.name], app))


def _executed(source: Source, result: execute.Result, app: Sphinx) -> nbformat.NotebookNode:
    notebook = deepcopy(source.notebook)
    notebook.metadata.language_info = nbformat.from_dict(
        {"name": "python", "pygments_lexer": "ipython3"}
    )
    # myst-nb adds one to each line twice.
    notebook.metadata.source_map = [before - 1 for before in notebook.metadata.source_map]
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = contents.unlinked(cell.source, source, Reading.current.left_out)
        # myst-nb does not read the images that Jupyter pastes.
        for name, forms in cell.get("attachments", {}).items():
            (kind, content), *_ = forms.items()
            address = f"data:{kind};base64,{''.join(content.split())}"
            for spelling in (name, quote(name)):
                cell.source = cell.source.replace(f"attachment:{spelling}", address)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell, outputs in zip(cells, result.outputs, strict=True):
        cell.outputs = nbformat.from_dict(outputs)
        if app.builder.name == "html":
            # myst-nb would drop a removed cell, which the notebooks still have to run.
            tags = options.tags(cell.metadata)
            cell.metadata.tags = sorted(tags & {"remove-stdout"})
            cell.metadata.tags += ["remove-output"] * bool(tags & {"remove-cell", "remove-output"})
            cell.metadata.get("mystnb", {}).pop("remove_code_source", None)
            cell.metadata.book_tags = sorted(tags)
    return notebook


def _everything(app: Sphinx, env: Any, *changes: set[str]) -> list[str]:
    """Re-read every page: outputs and settings change without the page's file changing."""
    return list(Reading.current.only or env.found_docs)


def _fill_page(
    app: Sphinx, docname: str, template: str, context: dict[str, Any], doctree: nodes.document
) -> None:
    build = Reading.current
    context["course"] = " · ".join(build.settings.course)
    if page := build.pages.get(docname):
        context["explorers"] = list(page.explorers)


def _search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    glossary = site.glossary_of(Reading.current.book())
    yield "search", {"title": "검색", "glossary": glossary}, "search.html"


def _finish(app: Sphinx, error: Exception | None) -> None:
    if not error:
        build = Reading.current
        site.finish(build.edition.of(build.book()), Path(app.outdir), in_haste=bool(build.only))


def setup(app: Sphinx) -> None:
    for name in [*STOCK, *(f"publish.sphinx.{module}" for module in OURS)]:
        app.setup_extension(name)
    bibliography.register()
    # Jupyter Book always sets these, for stock extensions that this book does not load.
    for unused in ("comments_config", "use_jupyterbook_latex"):
        app.add_config_value(unused, None, "")
    app.add_post_transform(ReadPage)
    app.connect("config-inited", _configure, priority=400)
    app.connect("builder-inited", _start)
    app.connect("source-read", _hand_over)
    app.connect("env-get-outdated", _everything)
