"""The PDF handouts of one edition: the whole book, and each page that can be taught alone."""

from collections.abc import Iterator
from pathlib import Path

from publish.book import model
from publish.book.model import Book, Node, find
from publish.outputs.press import Parts, Press, press_for
from publish.outputs.typeset import label_of, quote


def write(book: Book, folder: Path, *, topics: bool = True) -> None:
    folder.mkdir(exist_ok=True)
    edition = "instructor" if book.solved else "student"
    with press_for(book.pages) as press:
        press.answer_room = not book.solved
        press.live = {name: book.address_of(p, name) for p in book.pages for name in p.explorers}
        whole = [(page.name, page.body) for page in book.pages]
        _print(press, book, whole, None, folder / f"{edition}.pdf")
        for page in (page for page in book.pages if page.has_handout and topics):
            back: Parts = [(home, [section]) for home, section in book.cited_by(page).values()]
            parts = [(page.name, page.body), *back]
            _print(press, book, parts, page.title, folder / f"{page.name}-{edition}.pdf")


def _print(press: Press, book: Book, parts: Parts, topic: str | None, file: Path) -> None:
    linked = {label_of(a.page, a.anchor) for _, body in parts for a in find(body, model.Link)}
    present = {label_of(page, anchor) for page, body in parts for anchor in _anchors(body)}
    course = "".join(f"{quote(value, '_config.yml')}, " for value in book.course)
    opening = (
        f"#show: handout.with(title: {quote(book.title, '_config.yml')}, "
        f'edition: "{"교수자용" if book.solved else "학생용"}", '
        f"course: ({course}), topic: {quote(topic, parts[0][0]) if topic else 'none'}, "
        f"name-line: {str(not book.solved).lower()})\n"
    )
    content = (press.source(page, body, linked & present, boxed=False) for page, body in parts)
    file.write_bytes(press.compile(file.name, opening + "".join(content), parts))


def _anchors(body: list[Node]) -> Iterator[str]:
    for node in find(body, Node):
        match node:
            case model.Section(level, anchors):
                yield from [*anchors, *[""] * (level == 1)]
            case model.Anchor(name) | model.Definition(name) | model.Citation(name):
                yield from filter(None, [name])
