"""`{{범죄를 저지를 확률은 어디서나 #}}` stands for the number or formula that the book has at #.

In the words around it, @ is any other number or formula.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from publish import ROOT
from publish.book.source import Source, read_text
from publish.teaching import FOLDER, NotInTheBook

QUOTATION = re.compile(r"\{\{([^{}]*#[^{}]*)\}\}")
VALUE = r"(?:\$[^$\n]+\$|(?<![\d.,])(?>[-−]?\d+(?:[.,]\d+)*(?:%p?)?))"


def sources(kind: str, pages: list[Source]) -> Iterator[Source]:
    """The files of teaching/<kind>, less those of a page that _toc.yml leaves out."""
    listed = {page.name for page in pages}
    for path in sorted((FOLDER / kind).glob("[!.]*.md")):
        if path.stem in listed or not (ROOT / "chapters" / path.name).exists():
            yield Source(path.relative_to(ROOT).as_posix(), f"{kind}-{path.stem}", read_text(path))


def page_name(source: Source) -> str:
    return source.name.partition("-")[2]


def of_pages(sources: list[Source], pages: list[Source]) -> list[Source]:
    """Those whose numbers are checked. A lecturer's own exam has numbers of its own."""
    return [source for source in sources if page_name(source) in {page.name for page in pages}]


def filled(source: Source, pages: list[Source]) -> Source:
    """From the page of the same name, or else from any. Solutions are never quoted."""
    pages = [page for page in pages if page.name == page_name(source)] or pages
    pieces = (piece for page in pages for piece in page.outline.pieces if not piece.solves)
    text = "\n".join(p.text for p in pieces if p.kind in ("prose", "caption")).replace("**", "")

    def value(quotation: re.Match[str]) -> str:
        before, *between, after = (
            re.escape(words).replace("@", VALUE) for words in quotation[1].strip().split("#")
        )
        wanted = VALUE.join(["", *between, ""])
        found = set(re.findall(f"{before}({wanted}){after}", text))
        if len(found) != 1:
            line = source.text.count("\n", 0, quotation.start()) + 1
            fault = f"could be {' or '.join(sorted(found))}" if found else "is not in the book"
            raise NotInTheBook(f"{source.place(line)}: {quotation[0]} {fault}")
        return found.pop()

    return replace(source, text=QUOTATION.sub(value, source.text))
