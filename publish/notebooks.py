"""A page as a plain Jupyter notebook: ordinary Markdown, code cells and answer cells."""

import re
from collections.abc import Iterator
from copy import copy
from typing import Any

from bs4 import BeautifulSoup, Tag
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from publish import BuildError, checks, markup, pandoc
from publish.backmatter import Backmatter
from publish.pages import Page

SET_UP = """\
# 준비: 이 셀을 가장 먼저 실행한다.
import sys
from pathlib import Path

if not Path("selfcheck").is_dir():
    if not Path("class.zip").is_file():
        raise FileNotFoundError("class.zip 파일 하나를 압축된 그대로 이 노트북 옆에 올린다.")
    sys.path.insert(0, str(Path("class.zip").resolve()))
from selfcheck import check"""
OPENING = """\
<p>노트북만 따로 열었다면(Colab 등) 웹 책의 ‘수업 꾸러미’ 단추로 받은 \
<code>class.zip</code> 파일 하나를 압축된 그대로 이 노트북 옆에 올린다. \
꾸러미를 풀어서 열었다면 바로 실행하면 된다. 표와 그림은 셀을 실행하면 나타난다.</p>"""
METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
MARKDOWN = "gfm-tex_math_gfm"
# Stand-ins for <strong>, as Jupyter would print the asterisks of `**대리변수(proxy)**라`.
BOLD_START, BOLD_END = "\ue000", "\ue001"


class Converter:
    """Cuts one page into cells. Markdown cells hold HTML until `to_markdown`."""

    def __init__(
        self, page: Page, body: BeautifulSoup, neighbours: set[str], back: Backmatter
    ) -> None:
        self.page, self.body = page, body
        cells = body.find_all("div", class_="cell")
        if len(cells) != len(page.cells):
            raise BuildError(f"{page.path}: a removed cell cannot go into the notebooks")
        self.sources = {id(cell): source for cell, source in zip(cells, page.cells, strict=True)}
        self.keys: dict[str, dict[str, Any]] = {}
        self.back = back
        self.neighbours = neighbours

    def notebook(self, *, solutions: bool) -> NotebookNode:
        cited = self.body if solutions else markup.without_solutions(copy(self.body))
        pieces = [*self._pieces(self.body, solutions)]
        for section in self.back.cited_by(cited).values():
            pieces += self._pieces(section, solutions)
        title, *rest = pieces
        cells = [new_markdown_cell(title + OPENING), new_code_cell(SET_UP)]
        for piece in rest:
            if not isinstance(piece, str):
                cells.append(piece)
            elif cells[-1].cell_type == "markdown" and not piece.startswith("<h"):
                cells[-1].source += piece
            else:
                cells.append(new_markdown_cell(piece))
        for number, cell in enumerate(cells):
            cell.id = f"cell-{number}"
        return new_notebook(cells=cells, metadata=METADATA)

    def _pieces(self, parent: Tag, solutions: bool) -> Iterator[Any]:
        """HTML strings and code cells, in order."""
        for block in parent.find_all(recursive=False):
            classes = block.get_attribute_list("class")
            if block.name == "section":
                yield from self._pieces(block, solutions)
            elif "cell" in classes:
                yield from self._cell(block)
            elif "exercise" in classes:
                yield from self._exercise(block, solutions)
            elif "solution" not in classes:
                yield self._html(block)

    def _cell(self, block: Tag) -> Iterator[Any]:
        hidden = {} if block.find("pre") else {"jupyter": {"source_hidden": True}}
        yield new_code_cell(self.sources[id(block)].source, metadata=hidden)
        if caption := block.find("figcaption"):
            yield self._html(caption.p)

    def _exercise(self, exercise: Tag, solutions: bool) -> Iterator[Any]:
        solution, label = exercise.find_next_sibling("details"), exercise["id"]
        starter = exercise.find("div", class_="starter")
        keys = {
            name: key
            for cell in solution.find_all("div", class_="cell")
            for name, key in self.sources[id(cell)].metadata.get("check", {}).items()
        }
        code = starter.text.strip() if starter else ""
        if bool(starter) != bool(keys) or not all(re.search(rf"^{n}\b", code, re.M) for n in keys):
            raise BuildError(
                f"{self.page.path}: the starter of {label} must set each name under `check`"
            )
        for block in exercise.find_all(recursive=False):
            if block is not starter:
                yield self._html(block)
        call = checks.call(label, list(keys))
        if keys:
            self.keys[label] = {name: checks.sealed(name, key) for name, key in keys.items()}
        if solutions:
            yield from self._pieces(solution, solutions)
            if keys:
                yield new_code_cell(call)
            return
        if keys:
            yield new_code_cell(f"{code}\n\n{call}")
        yield new_markdown_cell("<p>(이 셀을 두 번 눌러 풀이와 설명을 적는다.)</p>")

    def _html(self, original: Tag) -> str:
        """A block as the bare HTML that pandoc turns into portable Markdown."""
        holder = markup.parse("")
        holder.append(block := copy(original))
        if block.name == "summary":
            block.name = "h4"
        elif "admonition-title" in block.get_attribute_list("class"):
            block.name = "h3"
        elif "admonition" in block.get_attribute_list("class"):
            block.name = "blockquote"
            block.p.string.wrap(holder.new_tag("strong"))
        for term in holder.find_all("dt"):
            term.string.wrap(holder.new_tag("strong"))
            term.extend([": ", *term.find_next_sibling("dd").extract().p.contents])
            term.name = "li"
        for citation in holder.find_all("div", class_="citation"):
            citation.p.insert(0, citation.span.extract().text + " ")
        for link in holder.find_all("a"):
            self._relink(link)
        for listing in holder.find_all("pre"):
            listing.string = listing.text
        for number in holder.find_all("span", class_="caption-number"):
            number.name, number.string = "strong", number.text.strip()
            number.insert_after(" ")
        for strong in holder.find_all("strong"):
            strong.insert(0, BOLD_START)
            strong.append(BOLD_END)
        for wrapper in holder.find_all(["div", "span", "strong"]):
            wrapper.unwrap()
        for tag in holder.find_all(["dl", "li", "pre", "code", "table", "p", "h3"]):
            tag.name = "ul" if tag.name == "dl" else tag.name
            tag.attrs = {"class": "python"} if tag.name == "pre" else {}
        return str(holder)

    def _relink(self, link: Tag) -> None:
        address = link.get("href", "")
        name = address.partition(".html")[0]
        local = {"glossary": "#용어", "references": "#참고문헌"}
        if "://" in address:
            link.attrs = {"href": address}
        elif name in local or name in self.neighbours:
            link.attrs = {"href": local.get(name, f"{name}.ipynb")}
        else:
            link.unwrap()


def to_markdown(notebooks: list[NotebookNode]) -> None:
    cells = [cell for book in notebooks for cell in book.cells if cell.cell_type == "markdown"]
    unique = list(dict.fromkeys(cell.source for cell in cells))
    converted = dict(zip(unique, pandoc.convert(unique, "html", MARKDOWN), strict=True))
    for cell in cells:
        text = converted[cell.source]
        cell.source = text.replace(BOLD_START, "<strong>").replace(BOLD_END, "</strong>")
