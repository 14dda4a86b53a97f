"""The decks and worksheets that today's book can supply."""

from collections.abc import Callable
from typing import TypeVar

from publish.book.model import Book, Deck, Sheet
from publish.book.source import Source
from publish.check import prose
from publish.teaching import NotInTheBook, reading, values

Material = TypeVar("Material")


class Teaching:
    """Rewriting a page must not stop the book, so a source that quotes what is gone is left out.

    If `strict`, that is an error instead.
    """

    def __init__(self, pages: list[Source], unsolved: Book, *, strict: bool) -> None:
        self.pages, self.unsolved, self.strict = pages, unsolved, strict
        self.left_out: list[str] = []

    def decks(self) -> list[Deck]:
        return self._read("slides", reading.deck)

    def sheets(self) -> list[Sheet]:
        return self._read("worksheets", reading.sheet)

    def _read(self, kind: str, read: Callable[[Source, Book], Material]) -> list[Material]:
        sources = list(values.sources(kind, self.pages))
        prose.check(self.pages, only=values.of_pages(sources, self.pages))
        found = []
        for source in sources:
            try:
                found.append(read(values.filled(source, self.pages), self.unsolved))
            except NotInTheBook as error:
                if self.strict:
                    raise
                self.left_out.append(f"Not built: {error}")
        return found
