"""The search index, made from the written pages so that it holds all that they show and no more.

The book is small enough to search by substring in the browser.
"""

import json
import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sphinx.util.images import parse_data_uri

from publish.book.model import term_name

BLOCKS = {"p", "li", "dt", "dd", "tr", "caption", "summary", "div", "pre", "h1", "h2", "h3", "h4"}
UNSEEN = {"script", "style", "form", "annotation"}
FLAT_MATHS = {"math", "semantics", "annotation", "mrow", "mi", "mn", "mo", "mtext", "mspace"}


def script(pages: dict[str, Any], folder: Path, explorers: dict[str, str]) -> str:
    """`pages` has each page's <main> by its address in `folder`.

    A script rather than JSON, which a page opened from disk could not fetch.
    """
    sections = []
    aliases: dict[str, str] = {}
    for address, main in pages.items():
        for place in filter(_is_place, main.iter()):
            title, *passages = _passages(place) or [""]
            if place.tag == "section" and place.getparent() is main:
                page = title
            if place.tag == "dt":
                passages = _passages(meaning_of(place))
                korean = re.findall(r"다른 표기: (.*)\.", " ".join(passages))
                others = ", ".join(re.findall(r"\((.*)\)", title) + korean).split(", ")
                aliases |= dict.fromkeys(filter(None, others), term_name(title))
            entry = {"page": page, "title": title, "passages": passages}
            minor = bool({"citation", "solution"} & set(place.classes))
            sections.append({"url": f"{address}#{place.get('id')}", **entry, "minor": minor})
        for image in main.find_class("drawn"):
            holder = next(each for each in image.iterancestors() if each.get("id"))
            labels = _labels(image.get("src"), (folder / address).parent)
            labels += _controls(explorers.get(holder.get("id"), "{}"))
            number = "".join(
                each.text_content() for each in holder.find_class("caption-number")[:1]
            )
            title = number.strip() if holder.tag == "figure" and number else "번호 없는 그림"
            entry = {"page": page, "title": title, "passages": [*dict.fromkeys(labels)]}
            sections.append({"url": f"{address}#{holder.get('id')}", **entry, "minor": True})
    index = {"sections": sections, "aliases": aliases}
    return f"startSearch({json.dumps(index, ensure_ascii=False)});\n"


def meaning_of(term: Any) -> Any:
    return next(term.itersiblings("dd"))


def _labels(source: str, folder: Path) -> list[str]:
    """The words in a cell's picture. matplotlib draws them as outlines, each under a comment."""
    if not re.search(r"^data:image/svg|\.svg$", source):
        return []
    embedded = parse_data_uri(source)
    svg = embedded.data if embedded else (folder / unquote(source)).read_bytes()
    comments = re.findall(r"<!-- (.*?) -->", svg.decode("utf-8"))
    labels = (re.sub(r"\$.*?\$", "…", unescape(comment)) for comment in comments)
    return [label for label in labels if re.search(r"[^\W\d]", label)]


def _controls(explorer: str) -> Iterator[str]:
    for control in json.loads(explorer).get("controls", []):
        yield control["label"]
        yield from [] if control["slider"] else control["options"]


def _is_place(element: Any) -> bool:
    if not isinstance(element.tag, str) or not element.get("id"):
        return False
    is_term = element.tag == "dt" and "glossary" in element.getparent().classes
    kinds = {"exercise", "solution", "citation"} & set(element.classes)
    return element.tag == "section" or is_term or bool(kinds)


def _passages(place: Any) -> list[str]:
    lines = "".join(_text(place)).split("\0")
    return list(filter(None, (" ".join(line.split()).strip("· ") for line in lines)))


def _text(element: Any, in_row: bool = False) -> Iterator[str]:
    """With \\0 between passages."""
    if element.tag == "pre":
        yield element.text_content().replace("\n", "\0")
        return
    yield element.text or ""
    for child in element:
        if child.tag == "math":
            yield _formula(child)
        elif isinstance(child.tag, str) and not _is_apart(child):
            edge = " " if in_row else "\0"
            yield edge * (child.tag in BLOCKS)
            yield from _text(child, in_row or child.tag == "tr")
            yield " · " if child.tag in ("th", "td") else edge * (child.tag in BLOCKS)
        yield child.tail or ""


def _is_apart(element: Any) -> bool:
    return element.tag in UNSEEN or _is_place(element) or "glossary" in element.classes


def _formula(math: Any) -> str:
    """Flattened, a power or a fraction would say something false, so only its words are kept."""
    tokens = list(math.iter("mi", "mn", "mo", "mtext"))
    if {element.tag for element in math.iter()} <= FLAT_MATHS:
        return "".join(token.text or "" for token in tokens)
    words = (t.text for t in tokens if t.tag == "mtext" or (t.tag == "mn" and len(t.text) > 3))
    kept = "".join(f" … {word}" for word in dict.fromkeys(filter(None, words)))
    return f"[수식{kept}{' …' * bool(kept)}]"
