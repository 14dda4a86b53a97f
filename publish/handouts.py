"""The PDF handouts: both full editions, and a pair for each page that can be taught alone."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import typst
from bs4 import Tag

from publish import FONTS, BuildError, markup, pages, pandoc, settings
from publish.backmatter import Backmatter
from publish.typeset import Typesetter, formula_of, link_target, quote

TEMPLATE = Path(__file__).with_name("handout.typ")
EDITIONS = {"student": "학생용", "instructor": "교수자용"}
# The lesson plan and publishing steps are not for the class's copies.
INSTRUCTOR_ONLY = {"guide"}


class Press:
    def __init__(self, parts: Path, edition: str) -> None:
        self.parts, self.edition, self.settings = parts, edition, settings.load()
        self.solved = edition == "instructor"
        self.book = [
            page for page in pages.load() if self.solved or page.name not in INSTRUCTOR_ONLY
        ]
        self.bodies = {
            p.name: markup.read_part(parts, p.name, solutions=self.solved) for p in self.book
        }
        maths = [formula_of(m) for body in self.bodies.values() for m in body.find_all("math")]
        self.formulas = pandoc.formulas(maths, "typst")

    def whole(self, folder: Path) -> None:
        self._print(self.bodies, folder / f"{self.edition}.pdf", topic=None)

    def topics(self, folder: Path) -> None:
        back = Backmatter(self.parts)
        for page in self.book:
            body = self.bodies[page.name]
            if page.has_handout:
                bodies = {page.name: body, **back.cited_by(body)}
                self._print(
                    bodies, folder / f"{page.name}-{self.edition}.pdf", markup.text_of(body.h1)
                )

    def _print(self, bodies: dict[str, Tag], path: Path, topic: str | None) -> None:
        linked = {link_target(name, a) for name, body in bodies.items() for a in body.find_all("a")}
        present = {f"{name}.html" for name in bodies} if topic is None else set()
        present |= {
            f"{name}.html#{tag['id']}"
            for name, body in bodies.items()
            for tag in body.find_all(["section", "figure", "div", "dt"], id=True)
        }
        content = {
            name: Typesetter(
                name, self.formulas, linked & present, answer_room=not self.solved
            ).blocks(body)
            for name, body in bodies.items()
        }
        course = "".join(f"{quote(value, '_config.yml')}, " for value in self.settings.course)
        opening = (
            f"{TEMPLATE.read_text(encoding='utf-8')}\n#show: handout.with("
            f"title: {quote(self.settings.title, '_config.yml')}, "
            f'edition: "{EDITIONS[self.edition]}", '
            f"course: ({course}), topic: {quote(topic, path.name) if topic else 'none'}, "
            f"name-line: {str(not self.solved).lower()})\n"
        )
        try:
            path.write_bytes(
                self._compile(opening + "".join(f"#{text}\n" for text in content.values()))
            )
        except typst.TypstError as error:
            raise BuildError(f"{self._culprit(opening, content) or path.name}: {error}") from None

    def _culprit(self, opening: str, content: dict[str, str]) -> str | None:
        """The first page that fails on its own; Typst knows nothing of pages."""
        for name in content:
            alone = Typesetter(name, self.formulas, set(), answer_room=False).blocks(
                self.bodies[name]
            )
            try:
                self._compile(f"{opening}#{alone}")
            except typst.TypstError:
                return f"chapters/{name}.md"
        return None

    def _compile(self, source: str) -> bytes:
        pdf: bytes = typst.compile(  # type: ignore[misc]
            source.encode("utf-8"),
            root=str(self.parts),
            font_paths=[str(FONTS)],
            ignore_system_fonts=True,
        )
        return pdf


def write(parts: Path, folder: Path) -> None:
    folder.mkdir()

    def print_edition(edition: str) -> None:
        press = Press(parts, edition)
        press.whole(folder)
        press.topics(folder)

    with ThreadPoolExecutor() as pool:
        list(pool.map(print_edition, EDITIONS))
