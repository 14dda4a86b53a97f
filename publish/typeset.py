"""Tidied HTML to Typst. Text goes in only as string literals, so it is never read as markup."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

from bs4 import NavigableString, Tag
from fontTools.ttLib import TTFont

from publish import FONTS, BuildError, pandoc
from publish.markup import text_of

# Typst carries the same face for code; matplotlib's copy tells us what it covers.
CODE_FONT = Path(
    str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSansMono.ttf"))
)
PLAIN_WRAPPERS = {
    "cell",
    "cell_input",
    "cell_output",
    "output",
    "table",
    "citation-list",
    "docutils",
}
INLINE = {"a", "span", "strong", "em", "code", "math", "br", "sub", "sup"}
INLINE_CALLS = {"strong": "strong", "em": "strong", "sub": "sub", "sup": "super"}
SPACE = '" "'


@cache
def _glyphs(font: Path) -> set[int]:
    with TTFont(font) as face:
        return set(face.getBestCmap())


def quote(text: str, source: str, *, code: bool = False) -> str:
    """A Typst string, after checking that the fonts can print it."""
    for character in set(text) - {"\n"}:
        if ord(character) not in _glyphs(FONTS / "Pretendard-Regular.otf") and not (
            code and ord(character) in _glyphs(CODE_FONT)
        ):
            raise BuildError(
                f"{source}: the handout font lacks {character!r} (U+{ord(character):04X}). "
                "It has Hangul and Latin letters, but no Hanja or emoji."
            )
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def formula_of(math: Tag) -> pandoc.Formula:
    return math.annotation.text, math.get("display") == "block"


def _joined(pieces: list[str]) -> str:
    return "{" + "; ".join(["[]", *pieces]) + "}"


class Typesetter:
    """Writes one page. The functions it calls are defined in handout.typ."""

    def __init__(
        self,
        page: str,
        formulas: dict[pandoc.Formula, str],
        anchors: set[str],
        *,
        answer_room: bool,
    ) -> None:
        self.page, self.source = page, f"chapters/{page}.md"
        self.formulas, self.anchors, self.answer_room = formulas, anchors, answer_room

    def blocks(self, parent: Tag) -> str:
        children = [child for child in parent.children if child.name or child.strip()]
        if any(child.name is None or child.name in INLINE for child in children):
            return self._words(parent)
        return (
            "{\n[]\n"
            + "\n".join(self._anchor(child) + self._block(child) for child in children)
            + "\n}"
        )

    def _anchor(self, tag: Tag) -> str:
        target = f"{self.page}.html#{tag.get('id')}"
        return f'anchor("{target}"); ' if target in self.anchors else ""

    def _block(self, tag: Tag) -> str:
        classes = set(tag.get_attribute_list("class"))
        if tag.name in ("h1", "h2", "h3", "h4"):
            start = (
                f'; anchor("{self.page}.html")'
                if tag.name == "h1" and f"{self.page}.html" in self.anchors
                else ""
            )
            return f"heading(level: {tag.name[1]}, {self._words(tag, whole=False)}){start}"
        if tag.name == "p":
            following = tag.find_next_sibling()
            leads_in = following and {"formula", "table"} & set(following.get("class", []))
            paragraph = f"par({self._words(tag)})"
            return f"keep-with-next({paragraph})" if leads_in else paragraph
        if tag.name in ("ul", "ol"):
            items = ", ".join(self.blocks(item) for item in tag.find_all("li", recursive=False))
            return (
                f"list({items})"
                if tag.name == "ul"
                else f"enum(start: {tag.get('start', 1)}, {items})"
            )
        if tag.name == "dt":
            return f"term({self._words(tag)}, {self.blocks(tag.find_next_sibling('dd'))})"
        if tag.name == "dd" or "form" in classes:
            return "[]"
        if tag.name == "table":
            return self._table(tag)
        if tag.name == "img":
            return f"picture({self._quote(Path(tag['src']).name)}, {self._quote(tag['alt'])})"
        if tag.name == "figure" and tag.img and tag.figcaption:
            return f"captioned({self._block(tag.img)}, {self._words(tag.figcaption.p)})"
        if tag.name == "details" or "admonition" in classes:
            return self._box(tag, classes)
        if "formula" in classes:
            following = tag.find_next_sibling()
            continues = following is not None and following.name == "p"
            formula = self._formula(tag.math)
            return f"keep-with-next({formula})" if continues else formula
        if "citation" in classes:
            return f"citation({self._quote(tag.span.text)}, {self._words(tag.p)})"
        if "advanced" in classes:
            return f"advanced({self.blocks(tag)})"
        if tag.name == "div" and tag.find("div", class_="highlight", recursive=False):
            return self._listing(tag, classes)
        if tag.name in ("section", "dl") or (tag.name == "div" and classes & PLAIN_WRAPPERS):
            return self.blocks(tag)
        raise self._unknown(tag)

    def _box(self, tag: Tag, classes: set[str]) -> str:
        title, *rest = tag.find_all(recursive=False)
        heading, body = self._words(title), _joined([self._block(child) for child in rest])
        if "exercise" in classes:
            lines = 4 + 2 * max(1, title.text.count("★")) if self.answer_room else 0
            return f"exercise({heading}, {body}, lines: {lines})"
        return f"{'solution' if tag.name == 'details' else 'note'}({heading}, {body})"

    def _listing(self, tag: Tag, classes: set[str]) -> str:
        text = quote(tag.pre.text.rstrip(), self.source, code=True)
        if "output" in classes:
            return f"printed({text})"
        is_python = classes & {"starter", "highlight-python", "highlight-default"}
        return f'listing({text}, "{"python" if is_python else "txt"}")'

    def _table(self, table: Tag) -> str:
        rows = [row.find_all(["th", "td"]) for row in table.find_all("tr")]
        if table.caption or table.select("[colspan], [rowspan]") or len(set(map(len, rows))) > 1:
            raise self._unknown(table)
        of_numbers = "dataframe" in table.get_attribute_list("class")
        aligns = [
            "right"
            if (of_numbers and i) or "text-right" in cell.get_attribute_list("class")
            else "left"
            for i, cell in enumerate(rows[0])
        ]
        cells = ", ".join(self._words(cell.p or cell) for row in rows for cell in row)
        return f"ruled(({', '.join(aligns)},), {cells})"

    def _words(self, parent: Tag, *, whole: bool = True) -> str:
        """Inline content. Typst would break Hangul between syllables, so each word is a box."""
        words: list[list[str]] = [[]]
        for atom in self._atoms(parent):
            if atom == SPACE:
                words.append([])
            else:
                words[-1].append(atom)
        pieces = []
        for word in filter(None, words):
            text = word[0] if len(word) == 1 else _joined(word)
            pieces += [SPACE, f"box({text})" if whole and re.search("[가-힣]", text) else text]
        return _joined(pieces[1:])

    def _atoms(self, parent: Tag) -> Iterator[str]:
        for child in parent.children:
            if isinstance(child, NavigableString):
                for piece in filter(None, re.split(r"([ \n]+)", child)):
                    yield SPACE if piece.isspace() else self._quote(piece)
            elif child.name == "math":
                yield self._formula(child)
            elif child.name == "code":
                yield f"raw({quote(text_of(child), self.source, code=True)})"
            elif child.name == "br":
                yield "linebreak()"
            elif child.name in INLINE:
                call = self._inline_call(child)
                yield from (
                    a if a == SPACE or not call else f"{call}{a})" for a in self._atoms(child)
                )
            else:
                raise self._unknown(child)

    def _inline_call(self, tag: Tag) -> str:
        """The opening of the call that styles or links each of the tag's words."""
        if tag.name in INLINE_CALLS or "caption-number" in tag.get_attribute_list("class"):
            return f"{INLINE_CALLS.get(tag.name, 'strong')}("
        address = link_target(self.page, tag)
        if "://" in address:
            return f"link({self._quote(address)}, "
        return f'link(label("{address}"), ' if address in self.anchors else ""

    def _formula(self, math: Tag) -> str:
        self._quote(math.annotation.text)
        # pandoc writes TeX's thin negative space, \!, as a whole em, and symbols then overlap.
        return self.formulas[formula_of(math)].replace("#h(-1em)", "#h(-1em / 6)")

    def _quote(self, text: str) -> str:
        return quote(text, self.source)

    def _unknown(self, tag: Tag) -> BuildError:
        return BuildError(f"{self.source}: the handouts cannot set {str(tag)[:120]}")


def link_target(page: str, link: Tag) -> str:
    address = link.get("href", "")
    return f"{page}.html{address}" if address.startswith("#") else address
