"""The search index, made from the written pages so that it holds all that they show and no more.

The book is small enough to search by substring in the browser.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from publish.book.model import term_name

BLOCKS = {"p", "li", "dt", "dd", "tr", "caption", "summary", "div", "pre", "h1", "h2", "h3", "h4"}
UNSEEN = {"script", "style", "form", "annotation"}
FLAT_MATHS = {"math", "semantics", "annotation", "mrow", "mi", "mn", "mo", "mtext", "mspace"}


def script(pages: dict[str, Any]) -> str:
    """`pages` has each page's <main> by its address.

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
    index = {"sections": sections, "aliases": aliases}
    return f"startSearch({json.dumps(index, ensure_ascii=False)});\n"


def meaning_of(term: Any) -> Any:
    return next(term.itersiblings("dd"))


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
