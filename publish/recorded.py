"""The recorded text output of every cell: tests/expected/<page>.txt."""

import difflib
import re
from typing import Any

from publish import ROOT, BuildError
from publish.pages import Page

FOLDER = ROOT / "tests" / "expected"

# (kind, text) for each output of one cell; the kind is "printed" or "shown".
Record = list[tuple[str, str]]


def text_of(outputs: list[dict[str, Any]]) -> Record:
    """What nbval compares: all that a cell printed, then the plain text of what it showed."""
    printed = "".join(output.get("text", "") for output in outputs)
    shown = [("shown", output["data"]["text/plain"]) for output in outputs if "data" in output]
    return [("printed", printed), *shown] if printed else shown


def read(page: Page) -> list[Record]:
    path = FOLDER / f"{page.name}.txt"
    text = path.read_text(encoding="utf-8") if path.exists() else ""
    records = []
    for block in re.split(r"^=== .*\n", text, flags=re.MULTILINE)[1:]:
        _, *parts = re.split(r"^--- (printed|shown)\n", block, flags=re.MULTILINE)
        records.append(
            [(k, t.removesuffix("\n")) for k, t in zip(parts[::2], parts[1::2], strict=True)]
        )
    if len(records) != len(page.cells):
        raise BuildError(
            f"{page.path}: {len(page.cells)} cells but {len(records)} recorded outputs. "
            "Run `make accept` and read the difference."
        )
    return records


def drop_others(pages: list[Page]) -> None:
    """Delete the records of pages that are gone or have no cells."""
    for path in set(FOLDER.glob("*.txt")) - {FOLDER / f"{p.name}.txt" for p in pages if p.cells}:
        path.unlink()


def write(page: Page, records: list[Record]) -> str:
    """Record new outputs and return how they differ from the old."""
    new = "".join(
        f"=== {cell.source.partition(chr(10))[0]}\n"
        + "".join(f"--- {kind}\n{text}\n" for kind, text in record)
        for cell, record in zip(page.cells, records, strict=True)
    )
    path = FOLDER / f"{page.name}.txt"
    old = path.read_text(encoding="utf-8") if path.exists() else ""
    FOLDER.mkdir(exist_ok=True)
    path.write_text(new, encoding="utf-8", newline="\n")
    name = path.relative_to(ROOT).as_posix()
    return "".join(difflib.unified_diff(old.splitlines(True), new.splitlines(True), name, name))
