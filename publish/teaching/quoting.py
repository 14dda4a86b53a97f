"""`{book}` stands for one block of the book, found by its label or by words in it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from publish import BuildError
from publish.book import model
from publish.book.model import Node, all_text, find
from publish.teaching import NotInTheBook

KINDS: dict[str, Any] = {
    "box": model.Box,
    "code": model.Listing,
    "equation": model.Equation,
    "list": model.Items,
    "paragraph": model.Paragraph,
    "table": model.Table,
}
OPTIONS = {
    "rows": (model.Table, model.Items),
    "columns": model.Table,
    "blank": model.Table,
    "sentences": (model.Paragraph, model.Box, model.Figure),
}


def quote(wanted: str, options: dict[str, str], pages: list[model.Page], place: str) -> Node:
    kind, _, words = wanted.partition(" ")
    if words and kind not in KINDS:
        raise BuildError(f"{place}: {{book}} takes a label, or words after one of {[*KINDS]}")
    found = [
        block
        for labels, block in _blocks([part for page in pages for part in page.body])
        if (
            isinstance(block, KINDS[kind]) and words in all_text(block) if words else kind in labels
        )
    ]
    if len(found) != 1:
        places = " or ".join(block.place for block in found)
        raise NotInTheBook(
            f"{place}: {wanted} " + (f"could be {places}" if found else "is not in the book")
        )
    block = model.without(found[0], lambda node: isinstance(node, model.Anchor | model.Footnote))
    for option, typed in options.items():
        if not isinstance(block, OPTIONS[option]):  # type: ignore[arg-type]
            raise BuildError(f"{place}: {wanted} has no {option}")
        names = [name.strip() for name in typed.split(",")]
        try:
            block = PARTS[option](block, names)
        except LookupError as error:
            raise NotInTheBook(f"{place}: {wanted} has no {error} among its {option}") from None
    return block


def _blocks(blocks: list[Node]) -> Iterator[tuple[set[str], Node]]:
    """Each block with its labels."""
    labels: set[str] = set()
    for block in blocks:
        if isinstance(block, model.Anchor):
            labels.add(block.name.removeprefix("equation-"))
            continue
        yield labels, block
        labels = set()
        if isinstance(block, model.Cell):
            yield from _blocks([model.Listing(block.source, "python", place=block.place)])
            yield from _blocks(block.outputs)
        elif isinstance(block, model.Section | model.Box | model.Exercise):
            yield from _blocks(block.body)


def _positions(names: list[str], parts: list[Any]) -> list[int]:
    """Of the part whose text is each name, or else of those that start with it."""
    positions = []
    for name in names:
        labels = [all_text(part[:1] if isinstance(part, list) else part) for part in parts]
        own = [i for i, label in enumerate(labels) if label == name]
        if not (own := own or [i for i, label in enumerate(labels) if label.startswith(name)]):
            raise KeyError(name)
        positions += own
    return positions


def _rows(block: Any, names: list[str]) -> Node:
    field = "body" if isinstance(block, model.Table) else "items"
    rows = getattr(block, field)
    return replace(block, **{field: [rows[i] for i in _positions(names, rows)]})


def _columns(table: model.Table, names: list[str]) -> Node:
    kept = [0, *_positions(names, table.head[0])]
    head, body = ([[row[i] for i in kept] for row in rows] for rows in (table.head, table.body))
    return replace(table, head=head, body=body)


def _blank(table: model.Table, names: list[str]) -> Node:
    for row in table.body:
        for i in _positions(names, table.head[0]):
            row[i].body = [model.Paragraph([model.Blank([model.Solution("", [], row[i].body)])])]
    return table


def _sentences(block: Any, numbers: list[str]) -> Node:
    is_figure = isinstance(block, model.Figure)
    words = block.caption if is_figure else next(find(block, model.Paragraph)).content
    sentences: dict[str, model.Words] = {"1": []}
    for word in words:
        for piece in re.split(r"((?<=[.?]) )", word) if isinstance(word, str) else [word]:
            sentences[str(len(sentences))].append(piece)
            if piece == " " and word != " ":
                sentences[str(len(sentences) + 1)] = []
    words[:] = [word for number in numbers for word in sentences[number]]
    return block


PARTS: dict[str, Any] = {
    "rows": _rows,
    "columns": _columns,
    "blank": _blank,
    "sentences": _sentences,
}
