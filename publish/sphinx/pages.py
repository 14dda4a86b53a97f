"""Read a resolved page into the model, with its numbers, links, cells and exercises."""

import posixpath
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from docutils import nodes
from sphinx.environment import BuildEnvironment

from publish.book import model
from publish.book.execute import Result
from publish.book.model import Words
from publish.book.source import Source
from publish.sphinx import cells, mathml, number_of
from publish.sphinx.reading import Reader


class PageReader(Reader):
    def __init__(
        self,
        document: nodes.document,
        env: BuildEnvironment,
        sources: dict[str, Source],
        results: dict[str, Result],
        keys: dict[str, model.Keys],
    ) -> None:
        super().__init__(document, sources[env.docname], Path(env.srcdir))
        self.env, self.sources, self.results, self.keys = env, sources, results, keys
        self.result = results[self.source.name]
        self.starters = {p.text: p for p in self.source.outline.pieces if p.kind == "starter"}
        self.in_exercise = False

    def page(self) -> model.Page:
        source, body = self.source, self.blocks(self.document.children)
        title = next((model.text_of(top.title) for top in model.find(body, model.Section)), "")
        has_handout = any(model.find(body, model.Exercise)) and not source.is_guide
        has_notebook = has_handout or (bool(source.cells) and not source.is_guide)
        facts = source.is_guide, has_notebook, has_handout, self.result.explorers
        names = source.name, source.docname, source.folder, title
        return model.Page(*names, body, *facts, place=source.path)

    def _numbered(self, node: Any, kind: str, caption: Iterable[Any]) -> Words:
        if kind == "section":
            numbers = self.env.toc_secnumbers.get(self.env.docname, {})
            parts = numbers.get("" if self.level == 1 else f"#{node['ids'][0]}")
            return [*([".".join(map(str, parts)) + " "] if parts else []), *self.words(caption)]
        number = number_of(node, kind, self.env.docname, self.env)
        name = self.env.config.numfig_format[kind] % number
        lead: Words = [model.Styled("strong", [name]), " "] if number else []
        return lead + self.words(caption)

    def _reference(self, node: Any) -> Iterator[Any]:
        address = urlsplit(node.get("refuri", ""))
        if address.scheme or any(node.findall(nodes.image)):
            yield from super()._reference(node)
            return
        docname = self.env.docname
        if address.path:
            beside = posixpath.join(posixpath.dirname(docname), unquote(address.path))
            docname = posixpath.normpath(beside).removesuffix(".html")
        page = self.sources[docname].name if docname in self.sources else ""
        anchor = node.get("refid") or unquote(address.fragment)
        yield model.Link(self.words(node), page=page, anchor=anchor)

    _number_reference = _reference

    def _raw(self, node: Any) -> Iterator[Any]:
        for read in super()._raw(node):
            if isinstance(read, model.WebOnly) and "text_html" in node["classes"]:
                html = node.astext().strip()
                yield from list(cells.tables_in(html)) or self._plain_form(html)
            else:
                yield read

    def _plain_form(self, html: str) -> Iterator[Any]:
        """The text that came with a cell's HTML output, unless it only names an object."""
        outputs = (o for result in self.results.values() for cell in result.outputs for o in cell)
        for data in (output.get("data", {}) for output in outputs):
            plain = data.get("text/plain", "<>")
            if data.get("text/html", "").strip() == html and not re.fullmatch(r"<.*>", plain):
                yield model.Printed(plain)
                return
        if words := cells.words_in(html):
            yield model.Paragraph([words])
        else:
            yield model.WebOnly("this cell's HTML output", "Tag the cell web-only")

    def _math_block(self, node: Any) -> Iterator[Any]:
        number = mathml.equation_number(node, self.env.docname, self.env)
        yield model.Equation(mathml.formula(node)[0], number)

    def _literal_block(self, node: Any) -> Iterator[Any]:
        starter = self.starters.get(node.astext().strip("\n"))
        if starter and self.in_exercise and "output" not in node["classes"]:
            node["only_blanks"] = starter.only_blanks
            yield model.Starter(starter.text, starter.only_blanks)
        else:
            yield from super()._literal_block(node)

    def _exercise(self, node: Any) -> Iterator[Any]:
        stars, keys = node[0].astext().count("★"), self.keys.get(node["label"], model.Keys())
        kind = "".join(re.findall(r" · (계산|코드|토론|과제)[ ★]*$", node[0].astext()))
        self.in_exercise = True
        body = self.blocks(node[1:])
        self.in_exercise = False
        yield model.Exercise(node["label"], self.words(node[0]), kind, stars, body, keys)

    def _solution(self, node: Any) -> Iterator[Any]:
        yield model.Solution(node["target_label"], self.words(node[0]), self.blocks(node[1:]))

    def _container(self, node: Any) -> Iterable[Any]:
        return self._cell(node) if cells.is_cell(node) else super()._container(node)

    def _cell(self, node: Any) -> Iterator[Any]:
        before = self.source.notebook.cells[: node["cell_index"]]
        index = sum(cell.cell_type == "code" for cell in before)
        outputs = [] if "web-only" in cells.tags(node) else self.blocks(cells.part(node, "output"))
        shown = cells.showing(node, "input"), cells.showing(node, "output")
        source = self.source.cells[index].source
        yield model.Cell(source, outputs, *shown, cells.tags(node), self.result.read[index])
