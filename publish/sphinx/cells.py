"""What a cell's tags and outputs mean, for the model and the web page alike."""

import mimetypes
import re
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote

from bs4 import BeautifulSoup, Tag
from docutils import nodes
from sphinx.util.images import parse_data_uri

from publish.book import model

ACTIVE = ["script", "input", "img", "svg", "iframe", "video", "audio", "canvas"]


def is_cell(node: nodes.Node) -> bool:
    return isinstance(node, nodes.container) and node.get("nb_element") == "cell_code"


def part(cell: nodes.Element, name: str) -> list[nodes.Element]:
    """The cell's "source" or "output", if it has one."""
    return [child for child in cell.children if child.get("nb_element") == f"cell_code_{name}"]  # type: ignore


def tags(cell: nodes.Element) -> list[str]:
    return cell["cell_metadata"]["book_tags"]


def showing(cell: nodes.Element, name: str) -> model.Showing:
    """How its "input" or "output" is shown."""
    if {"remove-cell", f"remove-{name}"} & set(tags(cell)):
        return "removed"
    return "folded" if {"hide-cell", f"hide-{name}"} & set(tags(cell)) else "shown"


def is_drawn(image: nodes.image) -> bool:
    return "jupyter_execute" in image["uri"]


def alt_text(image: nodes.image) -> str:
    """Its own, or else its caption."""
    if image.get("alt"):
        return image["alt"]
    figure = image.parent if isinstance(image.parent, nodes.figure) else nodes.figure()
    return next((caption.astext() for caption in figure.findall(nodes.caption)), "그림")


def image_file(image: nodes.image, root: Path) -> tuple[bytes, str] | None:
    """Its content and suffix, unless it is at another site or missing."""
    if pasted := parse_data_uri(image["uri"]):
        return pasted.data, mimetypes.guess_extension(pasted.mimetype) or ""
    file = root / image.get("candidates", {}).get("*", unquote(image["uri"]))
    is_ours = "://" not in image["uri"] and file.is_file()
    return (file.read_bytes(), file.suffix.lower()) if is_ours else None


def words_in(html: str) -> str:
    """The text of an HTML output that holds nothing else."""
    soup = BeautifulSoup(html, "html.parser")
    return "" if soup.find([*ACTIVE, "table"]) else " ".join(soup.get_text(" ").split())


def tables_in(html: str) -> Iterator[model.Node]:
    """The tables in a cell's HTML output, such as a DataFrame's, and any line below them."""
    soup = BeautifulSoup(html, "html.parser")
    if not soup.table or soup.find(ACTIVE):
        return
    for block in soup.find_all(["table", "p"]):
        if block.name == "table":
            rows = block.find_all("tr")
            head = [_entries(row) for row in rows if row.find_parent("thead")]
            body = [_entries(row) for row in rows if not row.find_parent("thead")]
            caption: model.Words = [block.caption.text] if block.caption else []
            yield model.Table(head, body, caption, computed=True)
        elif not block.find_parent("table"):
            yield model.Paragraph([block.text])


def _entries(row: Tag) -> list[model.Entry]:
    return [
        model.Entry(
            [model.Paragraph([re.sub(r"\s+", " ", entry.text).strip()])],
            "right" if i else "left",
            int(entry.get("colspan", 1)),
            int(entry.get("rowspan", 1)),
        )
        for i, entry in enumerate(row.find_all(["th", "td"]))
    ]
