"""Writing files whole, and telling whether someone has edited one since."""

import hashlib
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from publish import ROOT

# What Python, Jupyter and file managers leave in any folder that is used.
LITTER = {"__pycache__", ".ipynb_checkpoints", ".DS_Store", "Thumbs.db", "desktop.ini"}
# Folders beside the book's own that hold tooling, outputs, exams or a class's work.
NOT_THE_BOOK = ("_build", "benchmarks", "classroom*", "dist", "publish", "teaching", "tests")


def write_whole(path: Path, content: bytes) -> None:
    """A killed command leaves the old file or the new one, never half of it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.part")
    draft.write_bytes(content)
    draft.replace(path)


def digest(content: bytes) -> str:
    """The same for a text file with either kind of line ending."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:16]


def files_in(folder: Path) -> Iterator[tuple[str, Path]]:
    """Each file below `folder`, with its name from there."""
    for path in sorted(folder.rglob("*")):
        name = path.relative_to(folder)
        if path.is_file() and not LITTER & set(name.parts):
            yield name.as_posix(), path


def project_files(folder: Path = ROOT) -> Iterator[str]:
    """The files below `folder` that pages can be or use, named from the project's folder."""
    for parent, folders, files in os.walk(folder, followlinks=True):
        here = Path(parent)
        folders[:] = sorted(name for name in folders if is_the_books(here / name))
        for name in sorted(files):
            if is_the_books(here / name):
                yield (here / name).relative_to(ROOT).as_posix()


def is_the_books(path: Path, *, gone: bool = False) -> bool:
    """If `gone`, it need not exist any longer."""
    apart = path.parent == ROOT and path.is_dir() and any(map(path.match, NOT_THE_BOOK))
    # ~$ is the lock that Excel keeps beside an open workbook.
    hidden = path.name.startswith((".", "~$")) or path.name in LITTER
    return (gone or path.exists()) and not (apart or hidden or (path / "pyvenv.cfg").exists())


def read_json(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def write_json(path: Path, value: Any) -> None:
    write_whole(path, json.dumps(value, ensure_ascii=False).encode("utf-8"))
