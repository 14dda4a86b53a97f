"""What a student does on a page: answer boxes, guesses and links to share."""

import json
import re
from collections.abc import Iterator
from html import escape

from docutils import nodes

from publish.book.model import Keys
from publish.files import digest
from publish.sphinx import boxes, cells

GUESSES = {"먼저 짐작해 보자": "guess", "짐작의 답": "guess-answer"}


def add_answer_boxes(document: nodes.document, keys: dict[str, Keys]) -> None:
    """`keys` are those that the edition allows. study.js shows the boxes."""
    for exercise in document.findall(boxes.exercise):
        if own := keys.get(exercise["label"]):
            rows = (
                f"<label><span>{escape(own.prompts[name])}</span>"
                f'<input name="{escape(name)}" autocomplete="off" maxlength="40" '
                f'data-verdicts="{escape(json.dumps(verdicts, ensure_ascii=False))}"></label>'
                "<output></output>"
                for name, verdicts in own.verdicts.items()
            )
            button = "답 확인" if any(own.verdicts.values()) else "답 적어 두기"
            form = f'<form class="answers" hidden>{"".join(rows)}<button>{button}</button></form>'
            exercise.append(nodes.raw("", form, format="html"))


def mark_guesses(document: nodes.document) -> None:
    for box in document.findall(nodes.admonition):
        box["classes"] += filter(None, [GUESSES.get(box[0].astext())])


def add_links(document: nodes.document) -> None:
    """Give each heading, exercise, figure and formula an id that other edits do not change."""
    taken = {name for node in document.findall(nodes.Element) for name in node["ids"]}
    for image in list(document.findall(nodes.image)):
        if cells.is_drawn(image) and isinstance(image.parent, nodes.container):
            image.parent.replace(image, figure := nodes.figure())
            figure.append(image)
    for node, wanted, holder in list(_shareable(document)):
        named = [name for name in node["ids"] if not re.fullmatch(r"id\d+|.*-solution-\d+", name)]
        if isinstance(node, nodes.section) or not named:
            while wanted in taken - set(node["ids"]):
                wanted += "-"
            named = [wanted]
            taken.add(wanted)
        # The first id is the element's own. Sphinx finds a number by it, so a section keeps its.
        others = [name for name in node["ids"] if name != named[0]]
        first = node["ids"][:1] if isinstance(node, nodes.section | nodes.figure) else []
        node["ids"] = list(dict.fromkeys([*first, named[0], *others]))
        if holder is not None:
            holder.append(nodes.raw("", link_to(named[0]), format="html"))


def link_to(name: str) -> str:
    return f'<a class="share" href="#{escape(name)}" aria-label="이곳의 주소 복사"></a>'


def _shareable(
    document: nodes.document,
) -> Iterator[tuple[nodes.Element, str, nodes.Element | None]]:
    """Each with the id to give it, and the element that takes its link."""
    for node in document.findall(nodes.Element):
        if isinstance(node, nodes.section):
            yield node, re.sub(r"\W+", "-", node[0].astext()).strip("-") or "section", node[0]
        elif isinstance(node, boxes.exercise):
            yield node, node["label"], node[0]
        elif isinstance(node, boxes.solution):
            yield node, f"{node['target_label']}-solution", None
        elif isinstance(node, nodes.figure):
            caption = node.next_node(nodes.caption)
            yield node, f"figure-{_short(node)}", node if caption is None else caption
        elif isinstance(node, nodes.math_block):
            yield node, f"formula-{_short(node)}", None  # mathml.py writes its link


def _short(node: nodes.Element) -> str:
    return digest(node.astext().encode("utf-8"))[:6]
