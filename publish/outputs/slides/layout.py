"""Where each part of a slide goes, and the largest type at which all of it fits. Units are points.

Widths are reckoned for a wide Korean face, since PowerPoint sets the text in the machine's own.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from publish import BuildError
from publish.book import model
from publish.book.model import Node
from publish.outputs.slides.art import EQUATION_SIZE, Art, Run, cannot_show

SIZES, BESIDE_A_PICTURE = range(30, 17, -1), 26
LEADING, GAP, INDENT, PADDING = 1.4, 0.7, 1.3, 0.45  # in ems
TABLE, CODE, SMALL_PRINT = 0.85, 0.75, 14  # two shares of the slide's type size, and a size
WIDEST_BESIDE, SHORTEST_ABOVE = (580, 470), 230  # of a picture: first choice first


class Area(NamedTuple):
    x: float
    y: float
    width: float
    height: float


SLIDE, TITLE, BODY = Area(0, 0, 960, 540), Area(40, 20, 880, 66), Area(40, 96, 880, 408)
FOOT = Area(40, 510, 880, 20)


class Line(NamedTuple):
    """A paragraph of a text box."""

    runs: list[Run]
    size: float
    depth: int = 0
    number: int = 0  # of an item in a numbered list; any other item is -1
    heads: bool = False


class Placed(NamedTuple):
    step: int
    block: Node
    area: Area


@dataclass
class Plan:
    title_size: int
    size: int
    text: Area
    blocks: list[Placed]
    picture: Placed | None


def plan(slide: model.Slide, art: Art) -> Plan:
    parts = [(i, b) for i, step in enumerate(slide.steps) for b in step]
    figures = [part for part in parts if isinstance(part[1], model.Figure | model.Picture)]
    blocks = [p for p in parts if p not in figures and not isinstance(p[1], model.Anchor)]
    title = list(art.runs(slide.title))
    title_size = next((s for s in (34, 30, 26) if _rows(title, s * 1.03, TITLE.width) == 1), 22)
    if len(figures) > 1 or _rows(title, title_size, TITLE.width) > 2:
        raise BuildError(f"{slide.place}: a slide takes one picture and a title of two lines")
    for step, figure in figures:
        if not any(model.find(figure, model.Picture)):
            raise cannot_show(figure)
        if isinstance(figure, model.Figure) and figure.caption:
            blocks.append((step, Caption(figure.caption)))
    sizes = [size for size in SIZES if size <= BESIDE_A_PICTURE or not figures]
    for size, widest in product(sizes, WIDEST_BESIDE):
        text, picture = BODY, None
        for step, figure in figures:
            area, text = _divide(figure, _total(blocks, size, BODY.width, art), widest, art)
            picture = Placed(step, figure, area)
        if (spare := text.height - _total(blocks, size, text.width, art)) >= 0:
            # Room that is left over goes partly above the text, and mostly below.
            text = text._replace(y=text.y + spare / 3, height=text.height - spare / 3)
            return Plan(title_size, size, text, list(_stack(blocks, size, text, art)), picture)
    raise BuildError(f"{slide.place}: too much for one slide at {SIZES[-1]} points. Split it.")


class Caption(model.Paragraph):
    pass


def lines(block: Node, size: float, art: Art, depth: int = 0) -> Iterator[Line]:
    """A block of text as the paragraphs of one text box."""
    match block:
        case Caption(content):
            yield Line(list(art.runs(content)), SMALL_PRINT)
        case model.Citation(_, label, content):
            yield Line(list(art.runs([label, " ", *content])), SMALL_PRINT)
        case model.Paragraph(content):
            yield Line(list(art.runs(content)), size, depth)
        case model.Listing(code) | model.Printed(code):
            yield Line([Run(code, frozenset({"code"}))], size * CODE, depth)
        case model.Items(items, start):
            for i, item in enumerate(filter(None, items)):
                first, *rest = (line for part in item for line in lines(part, size, art, depth + 1))
                yield from [first._replace(number=-1 if start is None else start + i), *rest]
        case model.Box(title, body):
            yield Line(list(art.runs([model.Styled("strong", title)])), size * CODE, heads=True)
            yield from (line for part in body for line in lines(part, size, art, depth))
        case model.Quotation(body):
            yield from (line for part in body for line in lines(part, size, art, depth + 1))
        case model.Anchor():
            pass
        case _:
            raise cannot_show(block)


def grid(table: model.Table, size: float, width: float, art: Art) -> tuple[list, list, list]:
    """Each entry's runs, each column's width and each row's height."""
    rows, em = [*table.head, *table.body], size * TABLE
    if len({len(row) for row in rows}) != 1:
        raise BuildError(f"{table.place}: a slide cannot show a table with merged entries")
    entries = [[_in_one_line(entry.body, art) for entry in row] for row in rows]
    room = (2 * PADDING + 0.5) * em  # with some to spare, as a wrapped entry would push others down
    columns = [
        ["".join(run.text for run in runs) for runs in c] for c in zip(*entries, strict=True)
    ]
    wanted = [max(map(_ems, column)) * em + room for column in columns]
    least = [max(map(_ems, " ".join(column).split() or [""])) * em + room for column in columns]
    share = min(1, (width - sum(least)) / (sum(wanted) - sum(least) or 1e-9))
    widths = [low + max(share, 0) * (high - low) for low, high in zip(least, wanted, strict=True)]
    tallest = [
        max(_rows(runs, em, own - room + 0.1) for runs, own in zip(row, widths, strict=True))
        for row in entries
    ]
    return entries, widths, [(count * LEADING + PADDING) * em for count in tallest]


def _in_one_line(blocks: list[Node], art: Art) -> list[Run]:
    return [run for block in blocks for line in lines(block, 0, art) for run in line.runs]


def _divide(figure: Node, text_height: float, widest: int, art: Art) -> tuple[Area, Area]:
    """The picture's area and the text's: above or beside it, whichever gives the larger picture."""
    _, own_width, own_height = art.raster(next(model.find(figure, model.Picture)))
    (x, y, width, height), shape = BODY, own_width / own_height
    above = min(width / shape, max(height - text_height - 9, SHORTEST_ABOVE))
    beside = min(widest / shape, height)
    if above >= beside or is_live(figure):
        picture = Area(x + (width - above * shape) / 2, y, above * shape, above)
        return picture, Area(x, y + above + 8, width, height - above - 8)
    picture = Area(x, y + (height - beside) / 3, beside * shape, beside)
    return picture, Area(x + picture.width + 24, y, width - picture.width - 24, height)


def is_live(figure: Node) -> bool:
    """Such a figure needs the slide's whole width, for its controls."""
    return isinstance(figure, model.Figure) and figure.name.startswith("explore-")


def _total(blocks: list[tuple[int, Node]], size: int, width: float, art: Art) -> float:
    heights = [_height(block, size, width, art) for _, block in blocks]
    return sum(heights) + GAP * size * len(heights[1:])


def _stack(blocks: list[tuple[int, Node]], size: int, text: Area, art: Art) -> Iterator[Placed]:
    y = text.y
    for step, block in blocks:
        height = _height(block, size, text.width, art)
        yield Placed(step, block, Area(text.x, y, text.width, height))
        y += height + GAP * size


def _height(block: Node, size: int, width: float, art: Art) -> float:
    """Infinite for what is too wide."""
    if isinstance(block, model.Equation):
        _, wide, tall = art.raster(block)
        scale = size / EQUATION_SIZE
        return tall * scale + GAP * size if 1.1 * wide * scale <= width else float("inf")
    if isinstance(block, model.Table):
        _, widths, heights = grid(block, size, width, art)
        return sum(heights) if sum(widths) <= width + 0.01 else float("inf")
    padding = 2 * PADDING * size * isinstance(block, model.Box | model.Listing)
    height = padding - GAP / 2 * size
    for line in lines(block, size, art):
        rows = _rows(line.runs, line.size, width - 2 * padding - line.depth * INDENT * line.size)
        height += rows * LEADING * line.size + GAP / 2 * size
    return height


def _rows(runs: list[Run], size: float, width: float) -> int:
    """How many lines the text takes when it breaks only at spaces."""
    rows, room = 0, width / size
    is_code = all("code" in run.style for run in runs)
    for text in "".join(run.text for run in runs).split("\n"):
        rows, used = rows + 1, 0.0
        for word in re.findall(r" *[^ ]+", text):
            wide = _ems(word, fixed=is_code)
            if used and used + wide > room:
                rows, used = rows + 1, 0
            extra, used = divmod(used + wide, room + 0.01)
            rows += int(extra)
    return rows


def _ems(text: str, *, fixed: bool = False) -> float:
    def one(character: str) -> float:
        if unicodedata.east_asian_width(character) in "WF" or character in "%=+−×<>≈→MW":
            return 0.61 if fixed and character.isascii() else 1
        return 0.61 if fixed else 0.36 if character in " .,:;()il|/" else 0.66

    return sum(map(one, text))
