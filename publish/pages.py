"""The book's pages as their author wrote them, in reading order."""

from dataclasses import dataclass
from functools import cache

import yaml
from jupytext.myst import MystMetadataParsingError, myst_to_notebook
from nbformat import NotebookNode

from publish import ROOT, BuildError, options


@cache
def parse(text: str) -> NotebookNode:
    return myst_to_notebook(text, add_source_map=True)


def code_cells(notebook: NotebookNode) -> list[NotebookNode]:
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


@dataclass
class Page:
    name: str
    text: str

    @property
    def path(self) -> str:
        return f"chapters/{self.name}.md"

    @property
    def notebook(self) -> NotebookNode:
        try:
            return parse(self.text)
        except MystMetadataParsingError as error:
            raise BuildError(f"{self.path}: {error}") from None

    @property
    def cells(self) -> list[NotebookNode]:
        return code_cells(self.notebook)

    @property
    def has_handout(self) -> bool:
        """Whether the page can be taught alone."""
        return bool(self.cells) and "{exercise}" in self.text

    @property
    def cell_lines(self) -> list[int]:
        """The line on which each code cell opens."""
        starts = zip(self.notebook.cells, self.notebook.metadata.source_map, strict=True)
        return [line for cell, line in starts if cell.cell_type == "code"]


def load() -> list[Page]:
    toc = yaml.safe_load((ROOT / "_toc.yml").read_text(encoding="utf-8-sig"))
    files = [toc["root"], *(entry["file"] for part in toc["parts"] for entry in part["chapters"])]
    paths = [(ROOT / file).with_suffix(".md") for file in files]
    for stray in sorted(set((ROOT / "chapters").glob("*.md")) ^ set(paths)):
        raise BuildError(f"chapters/{stray.name}: must both exist and be listed in _toc.yml")
    book = [Page(path.stem, path.read_text(encoding="utf-8-sig")) for path in paths]
    for page in book:
        for cell, line in zip(page.cells, page.cell_lines, strict=True):
            for fault in options.faults(cell.metadata):
                raise BuildError(f"{page.path}:{line}: {fault}")
    return book
