"""Runs Typst on parts of the model: for the handouts, the sheets and the slides' pictures."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typst

from publish import FONTS, MATH_FONT, BuildError, pandoc
from publish.book import model
from publish.book.model import Node, find
from publish.outputs import memo
from publish.outputs.typeset import Typesetter, formula_of

TEMPLATE = Path(__file__).with_name("handout.typ")

Parts = list[tuple[str, list[Node]]]  # blocks, with the name of the page that they are from


@dataclass
class Press:
    formulas: dict[pandoc.Formula, str]
    images: Path
    answer_room: bool = False
    live: dict[str, str] = field(default_factory=dict)

    def source(self, page: str, body: list[Node], labels: set[str], *, boxed: bool) -> str:
        options: Any = {"answer_room": self.answer_room, "live": self.live}
        setter = Typesetter(page, self.formulas, labels, self.images, **options)
        return f"#{setter.blocks(body, boxed=boxed)}\n"

    def compile(self, name: str, source: str, parts: Parts, **options: Any) -> Any:
        """`source` was made from `parts`. The file of this name is set again only if it changed."""
        try:  # Pictures are named by their digests, so the source stands for them too.
            return memo.remember(name, lambda *_: self._compile(source, **options), source, options)
        except typst.TypstError as error:
            raise BuildError(f"{self._culprit(parts)}: {error}") from None

    def _culprit(self, parts: Parts) -> str:
        """The first formula or picture that fails on its own; Typst knows nothing of lines."""
        for page, body in parts:
            for node in find(body, (model.Math, model.Equation, model.Picture)):
                try:
                    self._compile(self.source(page, [node], set(), boxed=True))
                except typst.TypstError:
                    what = f"the formula {node.tex}" if hasattr(node, "tex") else "the image"
                    return f"{node.place}: the handouts cannot set {what}"
        return "The handouts cannot be set"

    def _compile(self, source: str, **options: Any) -> Any:
        return typst.compile(  # type: ignore[misc]
            f"{TEMPLATE.read_text(encoding='utf-8')}\n{source}".encode(),
            root=str(self.images),
            font_paths=[str(FONTS), str(MATH_FONT.parent)],
            ignore_system_fonts=True,
            **options,
        )


@contextmanager
def press_for(nodes: list[Any]) -> Iterator[Press]:
    maths: Any = find(nodes, (model.Math, model.Equation))
    with TemporaryDirectory() as images:
        yield Press(pandoc.formulas(map(formula_of, maths), "typst"), Path(images))
