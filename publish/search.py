"""The search index: the book is small enough to search by substring in the browser."""

import json
import re
from typing import Any

from bs4 import BeautifulSoup

from publish.markup import term_name, text_of


def entries(page: str, body: BeautifulSoup) -> list[dict[str, Any]]:
    """One entry for each section, exercise and glossary term. Solutions and outputs stay out."""
    found: dict[str, dict[str, Any]] = {}
    page_title = text_of(body.find("h1"))
    for block in body.find_all(["h1", "h2", "h3", "p", "tr", "dt"]):
        if block.find_parent(["details", "tr"]) or block.find_parent("table", "dataframe"):
            continue
        if definition := block.find_parent("dd"):
            place = title = definition.find_previous_sibling("dt")
        elif block.name == "dt":
            place = title = block
        else:
            place = block.find_parent("div", class_="exercise") or block.find_parent("section")
            title = place.find(["h1", "h2", "h3", "p"])
        url = f"chapters/{page}.html#{place.get('id', '')}"
        entry = found.setdefault(
            url, {"url": url, "page": page_title, "title": text_of(title), "passages": []}
        )
        if block is not title:
            cells = block.find_all(["th", "td"]) or [block]
            entry["passages"].append(" · ".join(map(text_of, cells)))
    return list(found.values())


def script(book: list[dict[str, Any]]) -> str:
    """A script rather than JSON, which a page opened from disk could not fetch."""
    aliases = {}
    for entry in book:
        if "#term-" in entry["url"]:
            english = re.findall(r"\((.*)\)", entry["title"])
            korean = re.findall(r"다른 표기: (.*)\.", " ".join(entry["passages"]))
            for alias in ", ".join(english + korean).split(", "):
                aliases[alias] = term_name(entry["title"])
    index = {"sections": book, "aliases": aliases}
    return f"startSearch({json.dumps(index, ensure_ascii=False)});\n"
