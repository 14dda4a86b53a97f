"""Shape a doctree for the browser, once the model has been read from it."""

import base64
import mimetypes
import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.writers.html5 import HTML5Translator

from publish.sphinx import boxes, cells

SHORT_FORMULA = 30  # characters of TeX that, with a particle, still fit across a phone


class fold(nodes.General, nodes.Element):
    pass


class summary(nodes.General, nodes.TextElement):
    pass


class scroller(nodes.General, nodes.Element):
    pass


def shape(document: nodes.document, app: Sphinx, *, solved: bool) -> None:
    for image in document.findall(nodes.image):
        image["alt"] = cells.alt_text(image)
        image["classes"] += ["drawn"] * cells.is_drawn(image)
    for solution in list(document.findall(boxes.solution)):
        if solved:
            _embed_images(solution, Path(app.srcdir))
        else:
            solution.parent.remove(solution)
    for node in reversed(list(document.findall(nodes.Element))):
        is_comment = isinstance(node, nodes.raw) and re.fullmatch(
            r"(?s)\s*<!--((?!-->).)*-->\s*", node.astext()
        )
        if is_comment or isinstance(node, nodes.comment) or node.get("only_blanks"):
            node.parent.remove(node)
        elif cells.is_cell(node):
            _fold_cell(node)
        elif isinstance(node, nodes.admonition):
            _fold_box(node)
        elif isinstance(node, nodes.table) or "text_html" in node["classes"]:
            node.parent.replace(node, wrapper := scroller())
            wrapper.append(node)
        elif isinstance(node, nodes.raw) and "task-list-item-checkbox" in node.astext():
            node[:] = [nodes.Text(node.astext().replace("<input", '<input aria-label="완료"'))]
        elif isinstance(node, nodes.math):
            _keep_particle(node)
        elif isinstance(node, nodes.sidebar) and not node[0].astext():
            node.pop(0)
        elif isinstance(node, nodes.section) and node[0].astext().startswith("심화:"):
            node["classes"] += ["advanced"] * (node.parent is not document)


def _embed_images(solution: nodes.Element, root: Path) -> None:
    """As files of their own they would stay on a server after an upload without solutions."""
    for image in solution.findall(nodes.image):
        if file := cells.image_file(image, root):
            kind = mimetypes.types_map.get(file[1], "image/webp")
            image["uri"] = f"data:{kind};base64,{base64.b64encode(file[0]).decode('ascii')}"
            image["candidates"] = {"?": image["uri"]}


def _fold_cell(cell: nodes.Element) -> None:
    prompt = cell["cell_metadata"].get("mystnb", {}).get("code_prompt_show")
    parts = {"input": cells.part(cell, "source"), "output": cells.part(cell, "output")}
    cell.children = []
    if "hide-cell" in cells.tags(cell):
        kept = [n for name in parts for n in parts[name] if cells.showing(cell, name) != "removed"]
        title = prompt or ("코드와 결과 보기" if parts["output"] else "코드 보기")
        cell.append(fold("", summary(text=title), *kept, classes=["hidden"]))
        return
    for name, title in {"input": "코드 보기", "output": "결과 보기"}.items():
        if cells.showing(cell, name) == "shown":
            cell.extend(parts[name])
        elif cells.showing(cell, name) == "folded" and parts[name]:
            cell.append(fold("", summary(text=prompt or title), *parts[name], classes=["hidden"]))


def _fold_box(box: nodes.admonition) -> None:
    is_solution = isinstance(box, boxes.solution)
    if is_solution or {"dropdown", "toggle"} & set(box["classes"]):
        classes = ["solution"] if is_solution else ["admonition", *box["classes"]]
        title, *body = box.children
        folded = fold("", summary("", "", *title.children), *body, ids=box["ids"], classes=classes)
        box.parent.replace(box, folded)


def _keep_particle(math: nodes.math) -> None:
    """Browsers may break a line after a formula, which would strand its particle or comma."""
    parent = math.parent
    at = parent.index(math)
    after = parent[at + 1] if at + 1 < len(parent) else None
    kept = r"\)?[가-힣]*[,.:;?!)]*" if len(math.astext()) <= SHORT_FORMULA else r"[,.:;?!)]*"
    particle = re.match(kept, after) if isinstance(after, nodes.Text) else None
    if particle and particle[0]:
        word = nodes.inline("", "", math, nodes.Text(particle[0]), classes=["word"])
        parent[at : at + 2] = [word, nodes.Text(particle.string[particle.end() :])]


class Translator(HTML5Translator):
    def starttag(self, node: Any, tagname: str, *rest: Any, **attributes: Any) -> str:
        if isinstance(node, nodes.citation):
            attributes["role"] = "listitem"  # docutils gives a role that ARIA has withdrawn
        return super().starttag(node, tagname, *rest, **attributes)

    def visit_literal_block(self, node: Any) -> None:
        try:
            super().visit_literal_block(node)
        finally:  # A block that scrolls must be within the keyboard's reach.
            self.body[-1] = self.body[-1].replace("<pre", '<pre tabindex="0"', 1)


def _as_tag(name: str, **attributes: str) -> tuple[Any, Any]:
    return (
        lambda writer, node: writer.body.append(writer.starttag(node, name, "", **attributes)),
        lambda writer, node: writer.body.append(f"</{name}>\n"),
    )


def setup(app: Sphinx) -> None:
    app.set_translator("html", Translator, override=True)
    app.add_node(fold, html=_as_tag("details"))
    app.add_node(summary, html=_as_tag("summary"))
    app.add_node(scroller, html=_as_tag("div", CLASS="table", tabindex="0"))
