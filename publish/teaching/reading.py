"""A deck's or a worksheet's MyST as the model. Sphinx never sees it, so no site can hold it."""

from collections.abc import Iterable, Iterator
from io import StringIO
from typing import Any, ClassVar
from urllib.parse import unquote

from docutils import nodes
from docutils.core import publish_doctree
from docutils.parsers.rst import Directive, directives
from myst_parser.parsers.docutils_ import Parser

from publish import BuildError
from publish.book import model
from publish.book.source import Source
from publish.sphinx.korean import CloseEmphasis
from publish.sphinx.reading import Reader
from publish.teaching import quoting
from publish.teaching.values import page_name

EXTENSIONS = ["amsmath", "attrs_inline", "colon_fence", "dollarmath"]


class book(nodes.Element):
    pass


class counted(nodes.Element):
    """Speaker's notes with their minutes, or an answer with the lines to leave for it."""


class Quotation(Directive):
    required_arguments, final_argument_whitespace = 1, True
    option_spec: ClassVar = dict.fromkeys(quoting.OPTIONS, directives.unchanged_required)

    def run(self) -> list[nodes.Node]:
        node = book(wanted=self.arguments[0], options=self.options)
        node.source, node.line = self.state_machine.get_source_and_line(self.lineno)
        return [node]


class Counted(Directive):
    required_arguments, has_content = 1, True

    def run(self) -> list[nodes.Node]:
        if not self.arguments[0].isdecimal() or int(self.arguments[0]) > 100:
            raise self.error(f"{{{self.name}}} takes a whole number up to 100")
        node = counted(kind=self.name, count=int(self.arguments[0]))
        node.source, node.line = self.state_machine.get_source_and_line(self.lineno)
        self.state.nested_parse(self.content, self.content_offset, node)
        return [node]


class TeachingReader(Reader):
    def __init__(self, source: Source, unsolved: model.Book, counts: str) -> None:
        """`counts` names the directive that this kind of source may use: notes or answer."""
        super().__init__(_parse(source), source, source.folder)
        self.counts, self.name = counts, page_name(source)
        self.page = next((page for page in unsolved.pages if page.name == self.name), None)
        self.pages = [self.page] if self.page else unsolved.pages
        tops = [node for node in self.document.children if not isinstance(node, nodes.Invisible)]
        if len(tops) != 1 or not isinstance(tops[0], nodes.section):
            raise BuildError(f"{source.path}: everything must stand under one `# 제목`")
        self.top, self.level = tops[0], 1

    def slide(self, section: Any) -> model.Slide:
        steps: list[list[Any]] = [[]]
        notes = []
        for node in section[1:]:
            if isinstance(node, counted) and node["kind"] == "notes":
                notes.append(node)
            elif "block_break" in node["classes"]:
                steps.append([])
            elif not (isinstance(node, nodes.section) and section is self.top):
                steps[-1].append(node)
        return model.Slide(
            self.words(section[0]),
            [self.blocks(step) for step in steps],
            self.blocks(child for note in notes for child in note),
            sum(note["count"] for note in notes),
            place=self.source.place(section.line),
        )

    def _read(self, node: Any) -> Iterable[Any]:
        if "blank" in node["classes"]:
            return [model.Blank([model.Solution("", [], [model.Paragraph(self.words(node))])])]
        return super()._read(node)

    def _image(self, node: Any) -> Iterator[Any]:
        for read in super()._image(node):
            if isinstance(read, model.WebOnly):
                raise BuildError(f"{self.place}: put {unquote(node['uri'])} beside this file")
            yield read

    def _book(self, node: Any) -> Iterator[Any]:
        block = quoting.quote(node["wanted"], node["options"], self.pages, self.place)
        if isinstance(block, model.Table) and block.is_form and self.counts == "answer":
            block = model.Form(block.body)
        yield block

    def _counted(self, node: Any) -> Iterator[Any]:
        if node["kind"] != "answer" or self.counts != "answer":
            raise BuildError(f"{self.place}: {{{node['kind']}}} cannot stand here")
        body = self.blocks(node)
        yield model.Room(node["count"], [model.Solution("", [], body)] if body else [])


def deck(source: Source, unsolved: model.Book) -> model.Deck:
    reader = TeachingReader(source, unsolved, "notes")
    sections = [node for node in reader.top.children if isinstance(node, nodes.section)]
    slides = [reader.slide(section) for section in [reader.top, *sections]]
    if reader.page and (cited := unsolved.cited_by(reader.page).get("references")):
        slides.append(
            model.Slide(["이 주제의 참고문헌"], [cited[1].body], [], 0, place=source.path)
        )
    shown = {figure.name for figure in model.find(slides, model.Figure)}
    live = {n: data for page in reader.pages for n, data in page.explorers.items() if n in shown}
    return model.Deck(reader.name, model.text_of(slides[0].title), slides, live, place=source.path)


def sheet(source: Source, unsolved: model.Book) -> model.Sheet:
    reader = TeachingReader(source, unsolved, "answer")
    title, *body = reader.top.children
    name = f"{reader.name}-worksheet"
    return model.Sheet(name, title.astext(), reader.blocks(body), place=source.path)


def _parse(source: Source) -> nodes.document:
    for name, directive in {"book": Quotation, "notes": Counted, "answer": Counted}.items():
        directives.register_directive(name, directive)
    faults = StringIO()
    settings = {
        "myst_enable_extensions": EXTENSIONS,
        "warning_stream": faults,
        "halt_level": 5,
        "doctitle_xform": False,
        "syntax_highlight": "none",
        "_disable_config": True,
    }
    document = publish_doctree(
        source.text, source.path, parser=Parser(), settings_overrides=settings
    )
    if faults.getvalue():
        raise BuildError(faults.getvalue().strip())
    CloseEmphasis(document).apply()
    return document
