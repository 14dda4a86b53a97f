"""Reads teaching/: the decks, worksheets and quiz questions, which quote the book."""

from publish import ROOT, BuildError

FOLDER = ROOT / "teaching"


class NotInTheBook(BuildError):
    """A source quotes something that the book does not have, or has more than once."""
