"""Keep the latest result of a slow, pure step between builds."""

import hashlib
import pickle
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeVar

from publish import BUILD, FONTS, HANJA_FONT, MATH_FONT
from publish.files import write_whole

Result = TypeVar("Result")


def remember(slot: str, step: Callable[..., Result], *inputs: Any) -> Result:
    """`step(*inputs)`, unless the slot holds its result for these inputs and this code."""
    key = hashlib.sha256(_own_code() + repr(inputs).encode("utf-8")).digest()
    path = BUILD / "memo" / slot
    if path.exists() and (stored := path.read_bytes()).startswith(key):
        return pickle.loads(stored.removeprefix(key))
    result = step(*inputs)
    write_whole(path, key + pickle.dumps(result))
    return result


@cache
def _own_code() -> bytes:
    """The writers, their fonts and the versions of their libraries."""
    folder = Path(__file__).parent
    files = [
        *folder.rglob("*.py"),
        *folder.glob("*.typ"),
        *FONTS.glob("*.otf"),
        MATH_FONT,
        HANJA_FONT,
    ]
    versions = " ".join(map(version, ["typst", "fonttools"])).encode()
    return hashlib.sha256(b"".join([versions, *(p.read_bytes() for p in sorted(files))])).digest()
