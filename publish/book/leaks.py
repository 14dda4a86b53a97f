"""Ways in which a page would carry part of a solution out of it."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from publish import BuildError
from publish.book.editions import Edition
from publish.book.execute import Result
from publish.book.source import Source


def refuse(sources: list[Source], results: dict[str, Result], site: Edition) -> None:
    glued = {key for source in sources for key in _glued_in_solutions(source, results[source.name])}
    solved = [source for source in sources if any(piece.solves for piece in source.outline.pieces)]
    withheld = {PurePosixPath(source.path).stem for source in solved if not site.shows(source.name)}
    for source in sources:
        for piece in (piece for piece in source.outline.pieces if not piece.solves):
            place = source.place(piece.line)
            pasted = re.findall(r"\{glue[\w:]*\}`([^`]+)`", piece.text)
            for target in [piece.text] if piece.kind == "paste" else pasted:
                if (key := target.rpartition("::")[2].partition(":")[0]) in glued:
                    raise BuildError(f"{place}: {key} is glued in a solution but shown outside it")
            for target in re.findall(r"\{(?:nb-)?download\}`(?:[^`]*<)?([^`>]+)>?`", piece.text):
                file = PurePosixPath(target)
                if file.stem in withheld and file.suffix in ("", ".md", ".ipynb"):
                    raise BuildError(f"{place}: downloading {target} would give away its solutions")


def _glued_in_solutions(source: Source, result: Result) -> Iterator[str]:
    for piece, outputs in zip(source.cell_pieces, result.outputs, strict=True):
        for output in outputs if piece.solves else []:
            yield from filter(None, [output.get("metadata", {}).get("scrapbook", {}).get("name")])
