"""Moving finished outputs into _build: all of them or none, and never over someone's work."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from publish import BUILD, ROOT, BuildError
from publish.files import digest, files_in, read_json, write_json

# People open these in programs that save: notebooks in Jupyter, handouts in a PDF viewer,
# slides in PowerPoint.
EDITABLE = ["class", "pdf", "slides", "quiz"]


@contextmanager
def drafting(draft: Path) -> Iterator[None]:
    """An empty draft folder, which no other command uses meanwhile."""
    BUILD.mkdir(exist_ok=True)
    with FileLock(BUILD / "lock"):
        shutil.rmtree(draft, ignore_errors=True)
        yield


def put_in_place(draft: Path, names: list[str]) -> None:
    rescue_edits(names)
    # Windows refuses to move what a program has open, so everything old moves first.
    moves = [(BUILD / name, draft / f"old-{name}") for name in names if (BUILD / name).exists()]
    moves += [(draft / name, BUILD / name) for name in names]
    done: list[tuple[Path, Path]] = []
    try:
        for source, target in moves:
            source.rename(target)
            done.append((source, target))
    except (OSError, KeyboardInterrupt) as error:
        for source, target in reversed(done):
            target.rename(source)
        if isinstance(error, KeyboardInterrupt):
            raise
        name = moves[len(done)][0].name
        raise BuildError(f"Cannot replace _build/{name}. Close its files and run again.") from None
    for name in names:
        if name in EDITABLE:
            write_json(_list_of(name), _digests(name))
        print(f"Built _build/{name}")


def rescue_edits(names: list[str]) -> None:
    """Copy out every file in these outputs that is not as the last build left it."""
    shelter = ROOT / "classroom-rescued" / time.strftime("%Y-%m-%d %H.%M.%S")
    for name in sorted(set(names) & set(EDITABLE)):
        built = read_json(_list_of(name)) if _list_of(name).exists() else {}
        edited = [file for file, found in _digests(name).items() if built.get(file) != found]
        for file in edited:
            (shelter / name / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(BUILD / name / file, shelter / name / file)
        if edited:
            where = (shelter / name).relative_to(ROOT).as_posix()
            print(f"Files in _build/{name} that may hold your work are kept in {where}")


def _digests(name: str) -> dict[str, str]:
    return {file: digest(path.read_bytes()) for file, path in files_in(BUILD / name)}


def _list_of(name: str) -> Path:
    return BUILD / f".{name}.json"
