"""The files in a folder or an LMS's zip, and in the zips within it. Nothing is unpacked to disk."""

import lzma
import zlib
from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple
from zipfile import BadZipFile, ZipFile, ZipInfo

from publish import BuildError
from publish.files import LITTER, files_in

LARGEST, MOST_FILES, DEEPEST = 50_000_000, 20_000, 2  # bytes of one file; files; zips in zips
UNREADABLE = (OSError, BadZipFile, RuntimeError, EOFError, ValueError, zlib.error, lzma.LZMAError)
UTF8_NAME = 0x800


class File(NamedTuple):
    path: str
    content: bytes = b""
    problem: str = ""


def files(handed_in: Path) -> Iterator[File]:
    if not handed_in.exists():
        raise BuildError(f"FROM: there is no folder or zip file {handed_in}")
    on_disk = dict(files_in(handed_in)) if handed_in.is_dir() else {handed_in.name: handed_in}
    found = (file for name, path in on_disk.items() for file in _from_disk(name, path))
    empty = True
    for file in islice(found, MOST_FILES):
        empty = False
        yield file
    if empty or next(found, None):
        raise BuildError(f"FROM: {handed_in} must hold between 1 and {MOST_FILES:,} files")


def _from_disk(name: str, path: Path) -> Iterator[File]:
    try:
        with path.open("rb") as stream:
            yield from _in_zip(name, stream, 0) if _is(name, ".zip") else _one(name, stream, 0)
    except UNREADABLE:
        yield File(name, problem="파일을 열 수 없다. 손상되었거나 암호가 걸려 있다.")


def _in_zip(name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
    with ZipFile(stream) as archive:
        for entry in (entry for entry in archive.infolist() if not entry.is_dir()):
            path = f"{name}/{_name(entry)}"
            try:
                with archive.open(entry) as inner:
                    yield from _one(path, inner, depth + 1)
            except UNREADABLE:
                yield File(path, problem="압축을 풀 수 없다. 손상되었거나 암호가 걸려 있다.")


def _one(name: str, stream: IO[bytes], depth: int) -> Iterator[File]:
    parts = PurePosixPath(name).parts
    if {*LITTER, "__MACOSX"} & set(parts) or parts[-1].startswith("._"):
        return
    # Read by content, since browsers and LMSs add .json or .txt to a notebook's name.
    start = stream.read(64)
    is_zip = _is(name, ".zip") and depth <= DEEPEST
    if not (is_zip or _is(name, ".ipynb") or start.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{")):
        yield File(name, problem="노트북(.ipynb)이 아니다.")
    elif len(content := start + stream.read(LARGEST)) > LARGEST:
        yield File(name, problem=f"{LARGEST // 10**6} MB보다 커서 읽지 않았다.")
    else:
        yield from _in_zip(name, BytesIO(content), depth) if is_zip else [File(name, content)]


def _is(name: str, suffix: str) -> bool:
    return name.lower().endswith(suffix)


def _name(entry: ZipInfo) -> str:
    """Korean Windows writes names in cp949 without saying so."""
    if entry.flag_bits & UTF8_NAME:
        return entry.filename
    return entry.filename.encode("cp437", "replace").decode("cp949", "replace")
