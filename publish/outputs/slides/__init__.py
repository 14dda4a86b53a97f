"""Each deck as one offline HTML file and as a PowerPoint file, from one layout."""

from pathlib import Path

from publish.book.model import Book, Deck
from publish.outputs.slides import art, layout, powerpoint, reveal


def write(decks: list[Deck], book: Book, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    made = art.make(decks)
    plans = [[layout.plan(slide, made) for slide in deck.slides] for deck in decks]
    reveal.write(decks, plans, made, book, folder)
    for deck, own in zip(decks, plans, strict=True):
        powerpoint.write(deck, own, made, book, folder / f"{deck.name}.pptx")
