"""The model as Typst. Text goes in only as string literals, so it is never read as markup."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from importlib.metadata import distribution
from pathlib import Path

import uharfbuzz

from publish import FONTS, HANJA_FONT, MATH_FONT, BuildError, pandoc
from publish.book import model
from publish.book.model import Node, Words
from publish.files import digest, write_whole

# Typst carries the same face for code; matplotlib's copy tells us what it covers.
CODE_FONT = Path(
    str(distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf/DejaVuSansMono.ttf"))
)
TEXT_FONTS = (FONTS / "Pretendard-Regular.otf", HANJA_FONT, MATH_FONT)
IMAGES = {".png", ".jpg", ".jpeg", ".gif", ".svg", ".webp"}
DRAWN_SCALE = 0.82  # makes a figure's 11-point labels match 9-point captions
STYLES = {"strong": "strong", "sub": "sub", "sup": "super"}
TABLE_WIDTH = 90  # digits that fit across the page
SPACE = '" "'


@cache
def _glyphs(*fonts: Path) -> set[str]:
    faces = [uharfbuzz.Face(font.read_bytes()) for font in fonts]
    return {chr(code) for face in faces for code in face.unicodes} | {"\n", "\t"}


def quote(text: str, place: str, *, code: bool = False) -> str:
    """A Typst string, after checking that the fonts can print it."""
    for character in set(text) - _glyphs(*TEXT_FONTS, *[CODE_FONT] * code):
        raise BuildError(
            f"{place}: the handout fonts lack {character!r} (U+{ord(character):04X}). They have "
            "Hangul, Latin letters, maths symbols and 4,888 common Hanja, but no emoji."
        )
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'


def formula_of(node: model.Math | model.Equation) -> pandoc.Formula:
    return node.tex, isinstance(node, model.Equation)


def label_of(page: str, anchor: str) -> str:
    return digest(f"{page}#{anchor}".encode())


def _joined(pieces: list[str]) -> str:
    return "{" + "; ".join(["[]", *pieces]) + "}"


class Typesetter:
    """Writes one page. The functions it calls are defined in handout.typ."""

    def __init__(
        self,
        page: str,
        formulas: dict[pandoc.Formula, str],
        labels: set[str],
        images: Path,
        *,
        answer_room: bool,
        live: dict[str, str],
    ) -> None:
        """`labels` are the targets of links in the same file.

        `live` has each interactive figure's address on the site.
        """
        self.live = live
        self.page, self.formulas, self.labels, self.images = page, formulas, labels, images
        self.answer_room, self.place = answer_room, page
        self.placed: set[str] = set()
        self.noted: set[str] = set()

    def blocks(self, blocks: list[Node], *, boxed: bool = True) -> str:
        """Unless they are `boxed` in another block, a numbered figure among them may float."""
        pieces = []
        printed = [block for block in blocks if not _is_unprinted(block)]
        for i, block in enumerate(printed):
            following = next((b for b in printed[i + 1 :] if not isinstance(b, model.Anchor)), None)
            text = self._block(block, boxed)
            pieces.append(f"keep-with-next({text})" if _leads_to(block, following) else text)
        return "{\n[]\n" + "\n".join(pieces) + "\n}"

    def _block(self, block: Node, boxed: bool = True) -> str:
        self.place = block.place or self.place
        match block:
            case model.Section():
                return self._section(block, boxed)
            case model.Paragraph(content):
                return f"par({self._words(content)})"
            case model.Equation(number=number):
                return (
                    f"equation({self._formula(block)}, {self._quote(number) if number else 'none'})"
                )
            case model.Items(items, start):
                listed = ", ".join(map(self.blocks, items))
                return f"list({listed})" if start is None else f"enum(start: {start}, {listed})"
            case model.Definition(anchor, term, [model.Paragraph(content)], in_glossary=True):
                entry = f"short-term({self._words(term)}, {self._words(content)})"
                return _joined([self._anchor(anchor), entry])
            case model.Definition(anchor, term, meaning):
                entry = f"term({self._words(term)}, {self.blocks(meaning)})"
                return _joined([self._anchor(anchor), entry]) if anchor else entry
            case model.Citation(anchor, label, content):
                entry = f"citation({self._quote(label)}, {self._words(content)})"
                return _joined([self._anchor(anchor), entry])
            case model.Table():
                return _joined([self._table(part) for part in _narrow_parts(block)])
            case model.Picture():
                return self._picture(block)
            case model.Figure(body, caption, name):
                if name in self.live:
                    site = model.Link(["웹 책"], url=self.live[name])
                    caption = [*caption, " ", site, "에서는 이 그림을 직접 움직여 볼 수 있다."]
                floats = not boxed and bool(caption) and isinstance(caption[0], model.Styled)
                figure = f"captioned({self.blocks(body)}, {self._words(caption)})"
                return f"afloat({figure})" if floats else figure
            case model.Box(title, body):
                heading = self._words(title) if model.text_of(title) else "none"
                return f"note({heading}, {self.blocks(body)})"
            case model.Quotation(body):
                return f"quotation({self.blocks(body)})"
            case model.Rule():
                return "rule"
            case model.Listing(code, language):
                return f"listing({self._quote(code, code=True)}, {self._quote(language)})"
            case model.Starter(code, only_blanks):
                return "[]" if only_blanks else self._block(model.Listing(code, "python"))
            case model.Printed(text):
                return f"printed({self._quote(text, code=True)})"
            case model.Cell(source, outputs, code):
                # Paper cannot unfold, so folded code is left out and a folded result is printed.
                if code != "shown":
                    return self.blocks(outputs, boxed=boxed)
                listing = self._block(model.Listing(source, "python"))
                return (
                    _joined([f"keep-with-next({listing})", self.blocks(outputs)])
                    if outputs
                    else listing
                )
            case model.Exercise(_, title, kind, stars, body):
                lines = 2 + 2 * max(1, stars) if self.answer_room and kind != "코드" else 0
                room = f"lines: {lines}, solved: {str(not self.answer_room).lower()}"
                return f"exercise({self._words(title)}, {self.blocks(body)}, {room})"
            case model.Solution(_, title, body):
                return f"solution({self._words(title)}, {self.blocks(body)})"
            case model.Room(lines, key):
                return f"filled({self.blocks(key[0].body)})" if key else f"room({lines})"
            case model.Form(rows):
                entries = (self._entry(entry.body) for row in rows for entry in row)
                return f"form({', '.join(entries)})"
        return _joined(list(self._atoms([block])))

    def _section(self, section: model.Section, boxed: bool) -> str:
        title = self._words(section.title, whole=False)
        names = [*section.anchors, *[""] * (section.level == 1)]
        heading = f"heading(level: {section.level}, {title})"
        body = self.blocks(section.body, boxed=section.advanced or boxed)
        text = _joined([heading, *map(self._anchor, names), body])
        return f"advanced({text})" if section.advanced else text

    def _anchor(self, name: str) -> str:
        label = label_of(self.page, name)
        if label not in self.labels or label in self.placed:
            return "[]"
        self.placed.add(label)
        return f'anchor("{label}")'

    def _table(self, table: model.Table) -> str:
        def cells(rows: list[list[model.Entry]], call: str) -> str:
            return "".join(
                f"table.cell(colspan: {entry.columns}, rowspan: {entry.rows}, "
                f"align: {entry.align}, {call}({self._entry(entry.body)})), "
                for row in rows
                for entry in row
            )

        columns = sum(entry.columns for row in [*table.head, *table.body][:1] for entry in row)
        caption = self._words(table.caption) if table.caption else "none"
        head, body = cells(table.head, "strong"), cells(table.body, "")
        rigid = str(table.computed or columns > 8).lower()
        return (
            f"ruled({max(columns, 1)}, {len(table.head)}, ({head}), ({body}), {caption}, {rigid})"
        )

    def _entry(self, body: list[Node]) -> str:
        match body:
            case [model.Paragraph(content)]:
                return self._words(content)
        return self.blocks(body)

    def _picture(self, picture: model.Picture) -> str:
        if picture.suffix not in IMAGES:
            raise self._cannot_set(f"a {picture.suffix} image; use PNG, JPEG or SVG")
        file = self.images / f"{digest(picture.data)}{picture.suffix}"
        if not file.exists():
            write_whole(file, picture.data)
        size = str(DRAWN_SCALE if picture.drawn else 0.75)  # A pixel is 0.75 points.
        if width := re.fullmatch(r"([\d.]+) *(px|%|pt|mm|cm|in|em)?", picture.width):
            in_pixels = width[2] in (None, "px")
            size = f"{width[1]} * 0.75pt" if in_pixels else f"{width[1]}{width[2]}"
        return f'picture("/{file.name}", {self._quote(picture.alt)}, {size})'

    def _words(self, content: Words, *, whole: bool = True) -> str:
        """Typst would break Hangul between syllables, so each word is a box."""
        words: list[list[str]] = [[]]
        for atom in self._atoms(content):
            if atom == SPACE or atom.startswith(("footnote(", "linebreak(")):
                words += [[atom], []]
            else:
                words[-1].append(atom)
        pieces = []
        for word in filter(None, words):
            text = word[0] if len(word) == 1 else _joined(word)
            boxed = whole and re.search("[가-힣]", text) and not text.startswith("footnote(")
            pieces.append(f"box({text})" if boxed else text)
        return _joined(pieces)

    def _atoms(self, content: Words) -> Iterator[str]:
        for word in content:
            match word:
                case str():
                    for piece in filter(None, re.split(r"( +)", word)):
                        yield SPACE if piece.isspace() else self._quote(piece)
                case model.Math():
                    yield self._formula(word)
                case model.Code(text):
                    yield f"raw({self._quote(text, code=True)})"
                case model.LineBreak():
                    yield "linebreak()"
                case model.Footnote(number, body):
                    yield self._footnote(number, body)
                case model.Blank(key):
                    yield f"blank({self._entry(key[0].body) if key else 'none'})"
                case model.Anchor(name):
                    yield self._anchor(name)
                case model.Picture():
                    yield f"box({self._picture(word)})"
                case model.Styled(content=inner) | model.Link(content=inner):
                    call = self._call(word)
                    for atom in self._atoms(inner):
                        plain = atom == SPACE or atom.startswith("footnote(") or not call
                        yield atom if plain else f"{call}{atom})"
                case model.WebOnly(name):
                    self.place = word.place
                    raise self._cannot_set(f"{name}. {word.advice}")
                case _:
                    raise self._cannot_set(f"a {type(word).__name__.lower()} within a line")

    def _footnote(self, number: str, body: list[Node]) -> str:
        if number in self.noted:
            return f"super({self._quote(number)})"
        self.noted.add(number)
        # The first paragraph goes on the number's line.
        text = _joined([self._entry(body[:1]), self.blocks(body[1:])])
        return f"footnote(numbering: _ => {self._quote(number)}, {text})"

    def _call(self, node: model.Styled | model.Link) -> str:
        """The opening of the call that styles or links each of its words."""
        if isinstance(node, model.Styled):
            return f"{STYLES[node.style]}("
        if node.url:
            return f"link({self._quote(node.url)}, "
        label = label_of(node.page, node.anchor)
        return f'link(label("{label}"), ' if label in self.labels else ""

    def _formula(self, node: model.Math | model.Equation) -> str:
        self._quote(node.tex)
        text = self.formulas[formula_of(node)]
        # pandoc writes TeX's thin negative space, \!, as a whole em, and symbols then overlap.
        text = text.replace("#h(-1em)", "#h(-1em / 6)")
        # Typst spaces a bare bar like \mid, and leaves no gap between a case and its condition.
        text = re.sub(r"(?<!lr\()\\\|(?!\))", r' class("normal", \\|)', text)
        return text.replace(" & ", " quad & ") if "cases(" in text else text

    def _quote(self, text: str, *, code: bool = False) -> str:
        return quote(text, self.place, code=code)

    def _cannot_set(self, what: str) -> BuildError:
        return BuildError(f"{self.place}: the handouts cannot set {what}.")


def _narrow_parts(table: model.Table) -> Iterator[model.Table]:
    """A computed table that is wider than the page, in parts that each repeat its first column."""
    rows = [*table.head, *table.body]
    if not table.computed or len({len(row) for row in rows}) != 1 or len(rows[0]) < 3:
        yield table
        return
    widths = [max(map(_width, column)) + 3 for column in zip(*rows, strict=True)]
    parts = [[0]]
    for column in range(1, len(widths)):
        if len(parts[-1]) > 1 and sum(widths[i] for i in [*parts[-1], column]) > TABLE_WIDTH:
            parts.append([0])
        parts[-1].append(column)
    for part in parts:
        head, body = ([[row[i] for i in part] for row in each] for each in (table.head, table.body))
        yield replace(table, head=head, body=body)


def _width(entry: model.Entry) -> int:
    text = "".join(model.text_of(line.content) for line in model.find(entry, model.Paragraph))
    return len(text) + len(re.findall("[가-힣]", text)) // 2


def _is_unprinted(block: Node) -> bool:
    return isinstance(block, model.Cell) and block.code != "shown" and not block.outputs


def _leads_to(block: Node, following: Node | None) -> bool:
    """Whether a page may not end between the two."""
    match block, following:
        case model.Paragraph([model.Styled()]), _:  # a subheading
            return True
        case model.Cell(code="shown", outputs=[]), model.Cell(outputs=[_, *_] as outputs):
            return not any(model.find(outputs, model.Figure))  # Its result is in the next cell.
        case (model.Paragraph(), model.Equation() | model.Table() | model.Room()) | (
            model.Equation(),
            model.Paragraph(),
        ):
            return True
    return False
