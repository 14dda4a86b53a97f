"""The book as the writers see it. Numbers, references and titles are already resolved."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, TypeVar
from urllib.parse import quote

from selfcheck import Verdicts

Showing = Literal["shown", "folded", "removed"]


@dataclass
class Node:
    place: str = field(default="", kw_only=True)  # its file and line, for messages


# Within a line


@dataclass
class Code(Node):
    text: str


@dataclass
class Math(Node):
    tex: str


@dataclass
class Styled(Node):
    style: Literal["strong", "sub", "sup"]
    content: "Words"


@dataclass
class Link(Node):
    """To a `url`, or to a `page` of the book (by name) and an `anchor` in it."""

    content: "Words"
    url: str = ""
    page: str = ""
    anchor: str = ""


@dataclass
class Footnote(Node):
    number: str
    body: list[Node]


@dataclass
class LineBreak(Node):
    pass


@dataclass
class Blank(Node):
    """To be filled in on a worksheet."""

    key: list["Solution"]


Words = list[Node | str]

# Within a line or on their own


@dataclass
class Anchor(Node):
    name: str


@dataclass
class Picture(Node):
    data: bytes
    suffix: str
    alt: str
    width: str = ""  # as in CSS
    drawn: bool = False  # by a cell


@dataclass
class WebOnly(Node):
    """Something that only a browser can show. A writer that meets one fails with its name."""

    name: str
    advice: str = "Put it in an {only} html block"


# Blocks


@dataclass
class Section(Node):
    level: int  # 1 for the page
    anchors: list[str]
    title: Words  # with its number
    body: list[Node]
    advanced: bool = False


@dataclass
class Paragraph(Node):
    content: Words


@dataclass
class Equation(Node):
    tex: str
    number: str = ""


@dataclass
class Listing(Node):
    code: str
    language: str


@dataclass
class Starter(Node):
    """Code for the student to complete."""

    code: str
    only_blanks: bool  # and so of use only where it can be filled in


@dataclass
class Printed(Node):
    text: str


@dataclass
class Items(Node):
    items: list[list[Node]]
    start: int | None  # None for bullets


@dataclass
class Definition(Node):
    anchor: str
    term: Words
    meaning: list[Node]
    in_glossary: bool


@dataclass
class Citation(Node):
    anchor: str
    label: str
    content: Words


@dataclass
class Entry(Node):
    body: list[Node]
    align: str = "left"
    columns: int = 1
    rows: int = 1


@dataclass
class Table(Node):
    head: list[list[Entry]]
    body: list[list[Entry]]
    caption: Words = field(default_factory=list)
    computed: bool = False  # by a cell
    name: str = ""

    @property
    def is_form(self) -> bool:
        """Whether each row is a heading under which the student writes."""
        return self.name.startswith("form-")


@dataclass
class Figure(Node):
    body: list[Node]
    caption: Words  # with its number
    name: str = ""


@dataclass
class Box(Node):
    """A note, theorem, margin note, dropdown, tab or card."""

    title: Words
    body: list[Node]
    folded: bool = False


@dataclass
class Quotation(Node):
    body: list[Node]


@dataclass
class Rule(Node):
    pass


@dataclass
class Cell(Node):
    source: str
    outputs: list[Node]
    code: Showing
    result: Showing
    tags: list[str]
    read: list[str]  # the files that it opened


@dataclass
class Keys:
    page: str = ""  # the one that the solution stands on
    verdicts: dict[str, Verdicts] = field(default_factory=dict)  # by the name of each answer
    prompts: dict[str, str] = field(default_factory=dict)  # the comment beside each in the starter


@dataclass
class Exercise(Node):
    label: str
    title: Words  # with its number
    kind: str  # 계산, 코드, 토론 or 과제, if the title says so
    stars: int
    body: list[Node]
    keys: Keys


@dataclass
class Solution(Node):
    exercise: str  # its label
    title: Words
    body: list[Node]


@dataclass
class Room(Node):
    """Ruled lines on a worksheet or a quiz."""

    lines: int
    key: list[Solution]


@dataclass
class Form(Node):
    """The rest of a sheet, divided into boxes to write in. Each row is a heading and a prompt."""

    rows: list[list[Entry]]


@dataclass
class Page(Node):
    name: str
    docname: str
    folder: Path
    title: str
    body: list[Node]
    is_guide: bool
    has_notebook: bool
    has_handout: bool  # whether it can be taught alone
    explorers: dict[str, str]  # the JSON behind each interactive figure


@dataclass
class Book(Node):
    title: str
    course: list[str]
    byline: str  # the two together
    pages: list[Page]
    how_to_run: list[Node]  # the guide's section on running the notebooks
    address: str  # of the site, ending in a slash, if it is known
    solved: bool = True  # whether no solution is withheld

    def address_of(self, page: Page, anchor: str = "") -> str:
        """On the site, or "" if that is not known."""
        path = quote(f"{page.docname}.html") + (f"#{quote(anchor)}" if anchor else "")
        return self.address and self.address + path

    def cited_by(self, page: Page) -> dict[str, tuple[str, Section]]:
        """The terms and references that a page links to, for when it travels alone.

        Each section comes under its anchor, with the name of the page that it is taken from.
        """
        links = {(link.page, link.anchor) for link in find(page, Link) if link.page != page.name}
        kinds: Any = {"terms": ("용어", Definition), "references": ("참고문헌", Citation)}
        sections = {}
        for anchor, (title, kind) in kinds.items():
            cited = [
                (other.name, entry)
                for other in self.pages
                if any(name == other.name and target for name, target in links)
                for entry in find(other, kind)
                if entry.anchor and (other.name, entry.anchor) in links
            ]
            if cited:
                entries = [entry for _, entry in cited]
                sections[anchor] = cited[0][0], Section(2, [anchor], [title], entries)
        return sections


@dataclass
class Sheet(Node):
    """A worksheet, an exam or a quiz paper."""

    name: str
    title: str
    body: list[Node]


@dataclass
class Slide(Node):
    title: Words
    steps: list[list[Node]]  # what is there at first, then what each click adds
    notes: list[Node]
    minutes: int


@dataclass
class Deck(Node):
    name: str
    title: str
    slides: list[Slide]  # the first is the cover
    explorers: dict[str, str]


Found = TypeVar("Found")


def find(within: Any, kind: type[Found] | tuple[type[Found], ...]) -> Iterator[Found]:
    """Each node of this kind in a node or a list, in reading order."""
    if isinstance(within, kind):
        yield within
    for child in vars(within).values() if isinstance(within, Node) else within:
        if isinstance(child, Node | list):
            yield from find(child, kind)


def without(within: Any, unwanted: Callable[[Any], bool]) -> Any:
    """A copy of a node or a list, less the unwanted nodes."""
    if isinstance(within, list):
        return [without(child, unwanted) for child in within if not unwanted(child)]
    if isinstance(within, Node):
        lists = {name: value for name, value in vars(within).items() if isinstance(value, list)}
        return replace(within, **{name: without(value, unwanted) for name, value in lists.items()})
    return within


def text_of(words: Words, formula: Callable[[str], str] = str) -> str:
    """What a reader sees. `formula` turns TeX into what stands for it."""
    pieces = []
    for word in words:
        match word:
            case (str() as text) | Code(text):
                pieces.append(text)
            case Math(tex):
                pieces.append(formula(tex))
            case Styled(content=content) | Link(content=content):
                pieces.append(text_of(content, formula))
            case LineBreak():
                pieces.append(" ")
    return "".join(pieces)


def all_text(within: Any) -> str:
    """The titles, paragraphs, formulas and code in a node or a list, for finding it by."""
    pieces = []
    for node in find(within, Node):
        match node:
            case Paragraph(words) | Box(words) | Figure(caption=words):
                pieces.append(text_of(words))
            case Equation(text) | Listing(text) | Printed(text):
                pieces.append(text)
    return " ".join(pieces)


def term_name(entry: str) -> str:
    """'기저율' from the glossary heading '기저율 (base rate)'."""
    return entry.partition(" (")[0]
