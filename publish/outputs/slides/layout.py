"""Where each part of a slide goes, and the largest type at which all of it fits. Units are points.

Widths are reckoned for a wide Korean face, since PowerPoint sets the text in the machine's own.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from publish import BuildError
from publish.book import model
from publish.book.model import Node
from publish.outputs.slides.art import EQUATION_SIZE, Art, Run, cannot_show

SIZES = range(28, 17, -1)
LEADING, GAP, INDENT, PADDING = 1.4, 0.6, 1.3, 0.45  # in ems
TABLE, CODE, SMALL_PRINT = 0.85, 0.75, 14  # two shares of the slide's type size, and a size
WIDE = 1.75  # A picture wider than this many times its height stands above the text.
SHORTEST_PICTURE = 230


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
    blocks = [(i, block) for i, step in enumerate(slide.steps) for block in step]
    blocks = [(i, block) for i, block in blocks if not isinstance(block, model.Anchor)]
    figures = [each for each in blocks if isinstance(each[1], model.Figure | model.Picture)]
    title = list(art.runs(slide.title))
    title_size = next((s for s in (30, 27, 24) if _rows(title, s * 1.03, TITLE.width) == 1), 22)
    if len(figures) > 1 or _rows(title, title_size, TITLE.width) > 2:
        raise BuildError(f"{slide.place}: a slide takes one picture and a title of two lines")
    blocks = [each for each in blocks if each not in figures]
    blocks += [
        (i, Caption(f.caption)) for i, f in figures if isinstance(f, model.Figure) and f.caption
    ]
    for size in SIZES:
        text, picture = BODY, None
        for step, figure in figures:
            shown = next(model.find(figure, model.Picture), None)
            if not shown:
                raise cannot_show(figure)
            below = sum(_height(block, size, BODY.width, art) + GAP * size for _, block in blocks)
            _, width, height = art.raster(shown)
            area, text = _divide(width / height, below)
            picture = Placed(step, figure, area)
        placed = list(_stack(blocks, size, text, art))
        bottom = max((each.area.y + each.area.height for each in placed), default=0)
        if bottom <= BODY.y + BODY.height:
            return Plan(title_size, size, text, placed, picture)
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
    entries = [
        [
            [run for part in e.body for line in lines(part, em, art) for run in line.runs]
            for e in row
        ]
        for row in rows
    ]
    room = 2 * PADDING * em + 2
    columns = [
        ["".join(run.text for run in runs) for runs in c] for c in zip(*entries, strict=True)
    ]
    wanted = [max(map(_ems, column)) * em + room for column in columns]
    least = [max(map(_ems, " ".join(column).split() or [""])) * em + room for column in columns]
    share = min(1, (width - sum(least)) / (sum(wanted) - sum(least) or 1e-9))
    widths = [low + max(share, 0) * (high - low) for low, high in zip(least, wanted, strict=True)]
    tallest = [
        max(_rows(runs, em, own - room + 1) for runs, own in zip(row, widths, strict=True))
        for row in entries
    ]
    return entries, widths, [(count * LEADING + PADDING) * em for count in tallest]


def _divide(shape: float, text_height: float) -> tuple[Area, Area]:
    """The picture's area and the text's."""
    x, y, width, height = BODY
    if shape > WIDE or not text_height:
        tall = min(width / shape, max(height - text_height, SHORTEST_PICTURE))
        picture = Area(x + (width - tall * shape) / 2, y, tall * shape, tall)
        return picture, Area(x, y + tall + 8, width, height - tall - 8)
    wide = min(540, height * shape)
    return Area(x, y, wide, wide / shape), Area(x + wide + 24, y, width - wide - 24, height)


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
