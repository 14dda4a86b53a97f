"""What slides need beyond text: formulas as MathML and as runs of text, and pictures as PNG."""

from collections.abc import Iterator
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple
from xml.etree import ElementTree

from PIL import Image

from publish import BuildError, pandoc
from publish.book import model
from publish.book.model import Node, Words, find
from publish.outputs.press import press_for
from publish.outputs.typeset import formula_of

PIXELS = 4  # to a point
EQUATION_SIZE = 20  # points, as drawn
SPACED = set("=<>≤≥≈∼→←×+−∣⋅")


class Run(NamedTuple):
    text: str
    style: frozenset[str] = frozenset()  # of strong, italic, code, sub and sup


class Raster(NamedTuple):
    png: bytes
    width: float  # in points
    height: float


@dataclass
class Art:
    mathml: dict[pandoc.Formula, str]
    rasters: dict[Any, Raster]

    def raster(self, node: model.Picture | model.Equation) -> Raster:
        return self.rasters[_identity(node)]

    def runs(self, words: Words, style: frozenset[str] = frozenset()) -> Iterator[Run]:
        for word in words:
            match word:
                case str():
                    yield Run(word, style)
                case model.Code(text):
                    yield Run(text, style | {"code"})
                case model.Math():
                    yield from _in_a_line(
                        ElementTree.fromstring(self.mathml[formula_of(word)]), style
                    )
                case model.Styled(name, content):
                    yield from self.runs(content, style | {name})
                case model.Link(content):
                    yield from self.runs(content, style)
                case model.LineBreak():
                    yield Run("\n", style)
                case model.Anchor():
                    pass
                case _:
                    raise cannot_show(word)


def cannot_show(node: Node) -> BuildError:
    what = getattr(node, "name", "") or f"a {type(node).__name__.lower()}"
    return BuildError(f"{node.place}: a slide cannot show {what} here")


def make(decks: list[model.Deck]) -> Art:
    maths: Any = list(find(decks, (model.Math, model.Equation)))
    mathml = pandoc.mathml(map(formula_of, maths))
    for node in (node for node in maths if not mathml[formula_of(node)]):
        raise BuildError(f"{node.place}: cannot read the formula {node.tex}")
    drawn = {_identity(node): node for node in find(decks, (model.Picture, model.Equation))}
    rasters = _rasters(list(drawn.values())) if drawn else []
    return Art(mathml, dict(zip(drawn, rasters, strict=True)))


def _identity(node: Any) -> Any:
    return node.data if isinstance(node, model.Picture) else node.tex


def _rasters(nodes: list[Any]) -> list[Raster]:
    opening = (
        "#set page(width: auto, height: auto, margin: 2pt)\n#show: typography\n"
        f'#set text({EQUATION_SIZE}pt, top-edge: "bounds", bottom-edge: "bounds")\n'
        "#let equation(formula, number) = formula\n"
        "#let picture(file, alt, size) = image(file, width: 400pt)\n"
    )
    with press_for(nodes) as press:
        pages = "#pagebreak()\n".join(press.source("", [n], set(), boxed=True) for n in nodes)
        pngs = press.compile(
            "slides.png", opening + pages, [("", nodes)], format="png", ppi=72 * PIXELS
        )
    return [
        Raster(png, *(side / PIXELS for side in Image.open(BytesIO(png)).size))
        for png in ([pngs] if isinstance(pngs, bytes) else pngs)
    ]


def _in_a_line(element: ElementTree.Element, style: frozenset[str]) -> Iterator[Run]:
    """MathML as text that PowerPoint can edit: a fraction gets a slash, and brackets if need be."""
    tag, text, parts = element.tag.partition("}")[2], element.text or "", list(element)
    if tag == "mi":
        slanted = len(text) == 1 and element.get("mathvariant") != "normal"
        yield Run(text, style | {"italic"} if slanted else style)
    elif tag == "mo":
        roomy = text in SPACED and not style & {"sub", "sup"} and element.get("form") != "prefix"
        yield Run(f" {text} " if roomy else {",": ", ", "\u2061": ""}.get(text, text), style)
    elif tag in ("mn", "mtext"):
        yield Run(text, style)
    elif tag == "mfrac":
        yield from [*_grouped(parts[:1], style), Run("/", style), *_grouped(parts[1:], style)]
    elif tag == "msqrt":
        yield from [Run("√", style), *_grouped(parts, style)]
    elif tag in ("msub", "msup", "msubsup", "munder", "munderover"):
        yield from _in_a_line(parts[0], style)
        for part, place in zip(
            parts[1:], ["sup"] if tag == "msup" else ["sub", "sup"], strict=False
        ):
            yield from _in_a_line(part, style | {place})
    elif tag == "mover":
        yield from _grouped(parts[:1], style)
        mark = "".join(parts[1].itertext())
        yield Run({"‾": "\u0304", "¯": "\u0304", "^": "\u0302"}.get(mark, mark), style)
    elif tag == "mroot":
        yield from [*_in_a_line(parts[1], style | {"sup"}), Run("√", style)]
        yield from _grouped(parts[:1], style)
    elif tag in ("mtable", "mtr"):
        for i, part in enumerate(parts):
            yield from [Run(("; " if tag == "mtable" else " ") * bool(i), style)]
            yield from _in_a_line(part, style)
    elif tag != "annotation":
        for part in parts:
            yield from _in_a_line(part, style)


def _grouped(elements: list[ElementTree.Element], style: frozenset[str]) -> list[Run]:
    runs = [run for element in elements for run in _in_a_line(element, style)]
    return runs if len(runs) == 1 else [Run("(", style), *runs, Run(")", style)]
