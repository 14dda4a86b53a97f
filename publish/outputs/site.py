"""The web book around the pages that Sphinx writes: search, fonts, and figures' data."""

import json
import re
import shutil
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import lxml.html

import selfcheck
from publish import FONTS
from publish.book.model import Book, Definition, find
from publish.outputs import downloads, search, webfonts

WITHDRAWN = '#set text(14pt, font: "Pretendard")\n이 파일은 지금 공개하지 않는다.'


def clear(folder: Path) -> None:
    """An earlier build may have left solutions or instructor files here."""
    for name in ("downloads", "_downloads", "_images", "_sources"):
        shutil.rmtree(folder / name, ignore_errors=True)
    for page in list(folder.rglob("*.html")):
        page.unlink()


def glossary_of(book: Book) -> str:
    pages = (p for p in book.pages if any(term.in_glossary for term in find(p, Definition)))
    return next((page.docname for page in pages), "")


def finish(book: Book, folder: Path, *, in_haste: bool) -> None:
    static = folder / "_static"
    pages = {
        f"{page.docname}.html": _main_of(folder / f"{page.docname}.html") for page in book.pages
    }
    explorers = {name: data for page in book.pages for name, data in page.explorers.items()}
    index = search.script(pages, folder, explorers)
    (static / "search-index.js").write_text(index, encoding="utf-8")
    (static / "book.js").write_text(_for_scripts(pages), encoding="utf-8")
    for name, data in explorers.items():
        (static / f"{name}.js").write_text(f'showExplorer("{name}", {data});\n', encoding="utf-8")
    if in_haste:
        webfonts.write_uncut(static)
        return
    texts = [*folder.rglob("*.html"), *static.glob("*.js"), *static.glob("book.css")]
    site = "".join(path.read_text(encoding="utf-8") for path in texts)
    webfonts.write(site + downloads.LABELS, static)
    # It lists labels, those of solutions too, and nothing on this site reads it.
    (folder / "objects.inv").unlink(missing_ok=True)
    if not book.solved:
        _blank_what_is_withheld(site, folder)


def _main_of(page: Path) -> Any:
    return lxml.html.document_fromstring(page.read_text(encoding="utf-8")).find(".//main")


def _for_scripts(pages: dict[str, Any]) -> str:
    """How selfcheck reads an answer, and the terms and sources that open in place."""
    notes = {}
    for address, main in pages.items():
        for term in (term for listed in main.find_class("glossary") for term in listed.iter("dt")):
            notes[f"{address}#{term.get('id')}"] = (
                f"<dl>{_html(term, search.meaning_of(term))}</dl>"
            )
        for source in main.find_class("citation"):
            notes[f"{address}#{source.get('id')}"] = _html(*source.iter("p"))
    reading = {"typed": selfcheck.TYPED, "largest": selfcheck.LARGEST, "right": selfcheck.RIGHT}
    reading |= {"unanswered": selfcheck.UNANSWERED, "notANumber": selfcheck.NOT_A_NUMBER}
    return f"const BOOK = {json.dumps(reading | {'notes': notes}, ensure_ascii=False)};\n"


def _html(*elements: Any) -> str:
    html = "".join(lxml.html.tostring(element, encoding="unicode") for element in elements)
    return re.sub(r' id="[^"]*"', "", html)


def _blank_what_is_withheld(site: str, folder: Path) -> None:
    """An upload overwrites files but deletes none, so each withheld file needs a stand-in."""
    import typst

    linked = set(map(unquote, re.findall(r'_downloads/[^"]+', site)))
    for file in folder.glob("_downloads/*/*"):
        if file.relative_to(folder).as_posix() not in linked:
            file.write_bytes(b"")
    (folder / "downloads").mkdir(exist_ok=True)
    fonts: Any = {"font_paths": [str(FONTS)], "ignore_system_fonts": True}
    notice: Any = typst.compile(WITHDRAWN.encode(), **fonts)
    (folder / "downloads" / "instructor.pdf").write_bytes(notice)
