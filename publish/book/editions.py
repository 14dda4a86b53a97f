"""Who may see what. It is decided here, before any writer sees the book."""

from dataclasses import dataclass, replace
from typing import TypeVar

from publish.book.model import Book, Exercise, Keys, Solution, find, without
from publish.book.settings import Released, Settings

Part = TypeVar("Part")


@dataclass(frozen=True)
class Edition:
    solutions: Released
    keys: Released
    guide: bool  # the lesson plan and publishing steps, which a class's copies do not need

    def of(self, book: Book) -> Book:
        pages = [
            without(page, lambda _: False) if self.shows(page.name) else unsolved(page)
            for page in book.pages
            if self.guide or not page.is_guide
        ]
        for exercise in find(pages, Exercise):
            exercise.keys = self.allowed(exercise.keys)
        how_to_run = unsolved(book.how_to_run)
        return replace(book, pages=pages, how_to_run=how_to_run, solved=self.solutions is True)

    def shows(self, page: str) -> bool:
        """Whether the solutions that stand on this page are shown."""
        return _includes(self.solutions, page)

    def allowed(self, keys: Keys) -> Keys:
        """A withheld key keeps only the names of its answers."""
        if _includes(self.keys, keys.page):
            return keys
        return replace(keys, verdicts={name: [] for name in keys.verdicts})


INSTRUCTOR = Edition(solutions=True, keys=True, guide=True)


def student(settings: Settings) -> Edition:
    """The handouts and the class pack."""
    return Edition(solutions=False, keys=settings.show_solutions, guide=False)


def public(settings: Settings) -> Edition:
    """The site."""
    return Edition(solutions=settings.show_solutions, keys=settings.show_solutions, guide=True)


def unsolved(part: Part) -> Part:
    return without(part, lambda node: isinstance(node, Solution))


def _includes(released: Released, page: str) -> bool:
    return released if isinstance(released, bool) else page in released
