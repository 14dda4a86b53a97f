"""Worksheets, exams and quiz papers as PDF: each without its answers, and as a key."""

from pathlib import Path

from publish.book.editions import unsolved
from publish.book.model import Sheet, Solution, find
from publish.outputs.press import Press, press_for
from publish.outputs.typeset import quote


def write(sheets: list[Sheet], byline: str, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    with press_for(sheets) as press:
        for sheet in sheets:
            _print(press, unsolved(sheet), byline, folder, is_key=False)
            if any(find(sheet, Solution)):
                _print(press, sheet, byline, folder, is_key=True)


def _print(press: Press, sheet: Sheet, byline: str, folder: Path, *, is_key: bool) -> None:
    title = quote(sheet.title + " (교수자용 답안)" * is_key, sheet.place)
    name_line = str(not is_key).lower()
    opening = f"#show: sheet.with({title}, {quote(byline, '_config.yml')}, {name_line})\n"
    body = press.source(sheet.name, sheet.body, set(), boxed=True)
    file = folder / f"{sheet.name}{'-key' * is_key}.pdf"
    file.write_bytes(press.compile(file.name, opening + body, [(sheet.name, sheet.body)]))
