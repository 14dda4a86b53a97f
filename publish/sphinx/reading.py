"""Read a doctree into the model. `Reader._<tagname>` reads each kind of node."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.utils import get_source_line
from sphinx import addnodes
from sphinx.util.tags import Tags

from publish.book import model
from publish.book.model import Node, Words
from publish.book.source import Source
from publish.sphinx import cells, mathml

UNSEEN = (nodes.Invisible, nodes.footnote, nodes.system_message, nodes.meta, addnodes.toctree)
# What only groups its children.
WRAPPERS = {"inline", "compound", "glossary", "legend", "PassthroughTextElement", "abbreviation"}
WRAPPERS |= {"pending_xref", "download_reference", "title_reference", "centered"}
STYLES: dict[str, Any] = {
    **dict.fromkeys(["strong", "emphasis"], "strong"),  # Hangul has no italics.
    **{"subscript": "sub", "superscript": "sup"},
}


class Reader:
    """Reads what any MyST document holds. Subclasses add what a page or a deck has besides."""

    def __init__(self, document: nodes.document, source: Source, images: Path) -> None:
        self.document, self.source, self.images = document, source, images
        self.notes = {note["ids"][0]: note for note in document.findall(nodes.footnote)}
        self.level, self.place = 0, source.path

    def blocks(self, children: Iterable[Any]) -> list[Node]:
        found: list[Node] = []
        for in_a_line, run in groupby(self._read_all(children), _is_within_a_line):
            pieces: Any = list(run)
            found += [model.Paragraph(pieces, place=self.place)] if in_a_line else pieces
        return found

    def words(self, children: Iterable[Any]) -> Words:
        return list(self._read_all(children))

    def _read_all(self, children: Iterable[Any]) -> Iterator[Any]:
        for node in children:
            if isinstance(node, nodes.Text):
                yield node.astext().replace("\n", " ")
                continue
            file, line = get_source_line(node)
            if line and file and Path(file).name == Path(self.source.path).name:
                self.place = self.source.place(line)
            place = self.place
            if not isinstance(node, (*UNSEEN, nodes.section, nodes.footnote_reference)):
                yield from map(model.Anchor, node["ids"])
            for read in self._read(node):
                if isinstance(read, Node):
                    read.place = read.place or place
                yield read

    def _read(self, node: Any) -> Iterable[Any]:
        if isinstance(node, UNSEEN):
            return []
        if node.tagname in WRAPPERS:
            return self._read_all(node.children)
        if node.tagname in STYLES:
            return [model.Styled(STYLES[node.tagname], self.words(node))]
        if reader := getattr(self, f"_{node.tagname}", None):
            return reader(node)
        return [model.WebOnly(f"{{{node.tagname.replace('_', '-')}}}")]

    def _numbered(self, node: Any, kind: str, caption: Iterable[Any]) -> Words:
        return self.words(caption)

    # Within a line

    def _literal(self, node: Any) -> Iterator[Any]:
        yield model.Code(node.astext())

    def _math(self, node: Any) -> Iterator[Any]:
        yield model.Math(mathml.formula(node)[0])

    def _reference(self, node: Any) -> Iterator[Any]:
        if any(node.findall(nodes.image)):
            yield from self._read_all(node.children)
        else:
            yield model.Link(self.words(node), url=node.get("refuri", ""))

    def _footnote_reference(self, node: Any) -> Iterator[Any]:
        note = self.notes.pop(node.get("refid"), None)
        if note:
            yield model.Footnote(node.astext(), self.blocks(note[1:]))
            self.notes[node["refid"]] = note  # It was out of reach of its own marks.

    def _image(self, node: Any) -> Iterator[Any]:
        if not (file := cells.image_file(node, self.images)):
            yield model.WebOnly(f"the image {node['uri'][:60]}, which is not a file in the book")
            return
        width = node.get("width") or (f"{node['scale']}%" if "scale" in node else "")
        alt, drawn = cells.alt_text(node), cells.is_drawn(node)
        yield model.Picture(*file, alt, str(width), drawn)

    def _raw(self, node: Any) -> Iterator[Any]:
        html = node.astext().strip()
        if "html" not in node["format"].split() or re.fullmatch(r"<!--.*-->", html, re.DOTALL):
            return
        if re.fullmatch(r"<br\s*/?>", html):
            yield model.LineBreak()
        elif box := re.match(r'<input class="task-list-item-checkbox"( checked)?', html):
            yield "[✓]" if box[1] else "[  ]"
        else:
            yield model.WebOnly(f"raw HTML, {html[:40]}")

    # Blocks

    def _section(self, node: Any) -> Iterator[Any]:
        self.level += 1
        title = self._numbered(node, "section", node[0])
        advanced = self.level > 1 and node[0].astext().startswith("심화:")
        section = model.Section(self.level, node["ids"], title, self.blocks(node[1:]), advanced)
        self.level -= 1
        yield section

    def _paragraph(self, node: Any) -> Iterable[Any]:
        content = self.words(node)
        if all(
            isinstance(word, model.Anchor | model.Picture) or _is_within_a_line(word)
            for word in content
        ):
            alone = len(content) == 1 and isinstance(content[0], model.Picture)
            return content if alone else [model.Paragraph(content)]
        return self.blocks(node)  # A pasted table, say, parts the paragraph.

    def _rubric(self, node: Any) -> Iterator[Any]:
        yield model.Paragraph([model.Styled("strong", self.words(node))])

    def _attribution(self, node: Any) -> Iterator[Any]:
        yield model.Paragraph(["— ", *self.words(node)])

    def _line_block(self, node: Any) -> Iterator[Any]:
        lines = [[model.LineBreak(), *self.words(line)] for line in node.findall(nodes.line)]
        yield model.Paragraph([word for line in lines for word in line][1:])

    def _math_block(self, node: Any) -> Iterator[Any]:
        yield model.Equation(mathml.formula(node)[0])

    def _literal_block(self, node: Any) -> Iterator[Any]:
        code = re.sub(r"\x1b\[[\d;]*m", "", node.astext()).strip("\n")
        if "output" in node["classes"]:
            yield model.Printed(code.rstrip())
        else:
            language = node.get("language", "default")
            is_python = language in ("default", "py", "python3", "ipython", "ipython3")
            yield model.Listing(code.rstrip(), "python" if is_python else language)

    def _bullet_list(self, node: Any) -> Iterator[Any]:
        start = node.get("start", 1) if isinstance(node, nodes.enumerated_list) else None
        yield model.Items([self.blocks(item) for item in node], start)

    _enumerated_list = _bullet_list

    def _definition_list(self, node: Any) -> Iterator[Any]:
        in_glossary = isinstance(node.parent, addnodes.glossary)
        for *terms, meaning in node:
            for term in terms:
                anchor = term["ids"][0] if term["ids"] else ""
                yield model.Definition(anchor, self.words(term), self.blocks(meaning), in_glossary)

    _field_list = _definition_list

    def _citation(self, node: Any) -> Iterator[Any]:
        label, *paragraphs = node
        words = [word for paragraph in paragraphs for word in self.words(paragraph)]
        yield model.Citation(node["ids"][0], f"[{label.astext()}]", words)

    def _table(self, node: Any) -> Iterator[Any]:
        group = node.next_node(nodes.tgroup)
        head, body = (
            [self._entries(row) for part in group if part.tagname == name for row in part]
            for name in ("thead", "tbody")
        )
        titled = isinstance(node[0], nodes.title)
        caption = self._numbered(node, "table", node[0]) if titled else []
        yield model.Table(head, body, caption, name=next(iter(node["names"]), ""))

    def _entries(self, row: Any) -> list[model.Entry]:
        entries = []
        for entry in row:
            align = next((c[5:] for c in entry["classes"] if c.startswith("text-")), "left")
            spans = entry.get("morecols", 0) + 1, entry.get("morerows", 0) + 1
            entries.append(model.Entry(self.blocks(entry), align, *spans))
        return entries

    def _figure(self, node: Any, kind: str = "figure") -> Iterator[Any]:
        captions = [child for child in node if isinstance(child, nodes.caption)]
        legends = [child for child in node if isinstance(child, nodes.legend)]
        body = self.blocks(child for child in node if child not in [*captions, *legends])
        caption = self._numbered(node, kind, captions[0]) if captions else []
        yield model.Figure(body, caption, node["ids"][0] if node["ids"] else "")
        yield from self.blocks(legends)

    def _block_quote(self, node: Any) -> Iterator[Any]:
        yield model.Quotation(self.blocks(node))

    def _transition(self, node: Any) -> Iterator[Any]:
        if "footnotes" not in node["classes"]:
            yield model.Rule()

    def _only(self, node: Any) -> Iterable[Any]:
        """As in stock Jupyter Book, `{only} html` is for the web and `{only} latex` for print."""
        return self.blocks(node) if Tags(["latex"]).eval_condition(node["expr"]) else []

    def _admonition(self, node: Any) -> Iterator[Any]:
        titled = len(node) and isinstance(node[0], nodes.title | nodes.rubric)
        title, body = (node[0], node[1:]) if titled else ([], node)
        folded = "dropdown" in [*node["classes"], node.get("design_component")]
        yield model.Box(self.words(title), self.blocks(body), folded)

    _sidebar = _topic = _admonition
    _subtitle = _rubric

    def _container(self, node: Any) -> Iterable[Any]:
        component = node.get("design_component")
        if component in ("card", "dropdown", "tab-item"):
            return self._admonition(node)
        if component == "card-title":
            return self._rubric(node)
        if node.get("literal_block"):
            return self._figure(node, "code-block")
        return self.blocks(node)


def _is_within_a_line(read: Any) -> bool:
    inline = model.Code, model.Math, model.Styled, model.Link, model.Footnote, model.LineBreak
    return isinstance(read, (str, model.Blank, *inline))
