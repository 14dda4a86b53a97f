"""The cells of a handed-in notebook, as plain text and pictures."""

import ast
import json
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from publish.book import homework

# Jupyter attaches a pasted picture, and Colab writes it into the text.
PICTURE = re.compile(r"data:image/(?:png|jpeg|gif|webp);base64,[A-Za-z0-9+/=]+")
RAN = re.compile(r"<!-- ran: ([0-9a-f ]*) -->")
DAMAGED = (ValueError, LookupError, TypeError, AttributeError, RecursionError)


class Cell(NamedTuple):
    is_code: bool
    source: str
    pictures: list[str]  # pasted or drawn, as data: addresses
    printed: str = ""
    shown: str = ""  # its other outputs, as text
    ran: str = ""  # left by `check`: the checksums of the cells run until then, the latest first
    failed: bool = False


class Names(NamedTuple):
    needs: set[str]  # read before the cell sets them
    sets: set[str]


def read(content: bytes) -> list[Cell]:
    """Raises one of DAMAGED unless it is a notebook."""
    return [part for cell in json.loads(content.decode("utf-8-sig"))["cells"] for part in _of(cell)]


def tidy(text: str | list[str]) -> str:
    """Macs part Hangul into letters, and half an emoji cannot be written to a file."""
    whole = "".join(text).replace("\r\n", "\n").encode("utf-8", "replace").decode("utf-8")
    return unicodedata.normalize("NFC", whole)


def names(cell: Cell) -> Names:
    """The code is only parsed, without its magics. Code that does not parse has no names."""
    found = Names(set(), set())
    with suppress(SyntaxError, MemoryError, *DAMAGED), warnings.catch_warnings(action="ignore"):
        for statement in ast.parse(re.sub(r"(?m)^[%!].*", "", cell.source)).body:
            used = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
            found.needs.update({n.id for n in used if isinstance(n.ctx, ast.Load)} - found.sets)
            found.sets.update(n.id for n in used if isinstance(n.ctx, ast.Store))
            if isinstance(statement, ast.FunctionDef):
                found.sets.add(statement.name)
    return found


def _of(cell: dict[str, Any]) -> Iterator[Cell]:
    source, outputs = tidy(cell["source"]), cell.get("outputs", [])
    forms = [*cell.get("attachments", {}).values(), *(each.get("data", {}) for each in outputs)]
    images = (item for own in forms for item in own.items() if item[0].startswith("image/"))
    addresses = (f"data:{kind};base64,{''.join(''.join(data).split())}" for kind, data in images)
    pictures = PICTURE.findall(" ".join([source, *addresses]))
    if cell["cell_type"] != "code":
        # An answer may have been merged with the question below it.
        headings = (heading.start() for heading in homework.HEADING.finditer(source))
        starts = [start for start in headings if homework.HOW_TO_ANSWER in source[:start]]
        for start, end in zip([0, *starts], [*starts, None], strict=True):
            yield Cell(False, source[start:end], [] if start else pictures)
        return
    printed = tidy([tidy(output.get("text", "")) for output in outputs])
    shown = "\n".join(tidy(own.get("text/plain", "")) for own in forms if "image/png" not in own)
    ran = RAN.search(tidy([tidy(own.get("text/html", "")) for own in forms]))
    failed = any("ename" in output for output in outputs)
    yield Cell(True, source, pictures, printed, shown.strip("\n"), ran[1] if ran else "", failed)
