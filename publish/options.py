"""The options that a cell may have. myst-nb ignores a misspelt one, so they are checked here."""

from collections.abc import Iterator
from typing import Any

DEFAULT_WITHIN = 0.005

NUMBER = int | float
KEY = {"answer": NUMBER, "hint": str, "within": NUMBER, "fraction": bool, "mistakes": dict}
CELL = {
    "tags": list,
    "check": dict,
    "mystnb": {"figure": {"name": str, "caption": str}, "image": {"alt": str}},
}


def faults(options: dict[str, Any]) -> Iterator[str]:
    """What is wrong with one cell's options. Stop at the first: later ones assume it is right."""
    yield from _misfits(options, CELL, "the cell's options")
    for name, key in options.get("check", {}).items():
        yield from _misfits(key, KEY, name)
        if not {"answer", "hint"} <= set(key):
            yield f"{name} needs an answer and a hint"
        for value, advice in key.get("mistakes", {}).items():
            if not isinstance(value, NUMBER) or not isinstance(advice, str):
                yield f"each mistake of {name} is `number: advice`; quote advice that has a comma"


def _misfits(value: Any, shape: Any, name: str) -> Iterator[str]:
    if not isinstance(value, dict if isinstance(shape, dict) else shape):
        yield f"{name} cannot be {value!r}"
    elif isinstance(shape, dict):
        for key in value:
            if key not in shape:
                yield f"unknown option {key!r} in {name}; known: {', '.join(shape)}"
            else:
                yield from _misfits(value[key], shape[key], key)


def key_assertions(options: dict[str, Any]) -> str:
    """Code that fails unless the values a cell has set are those in its answer key."""
    return "\n".join(
        f"assert abs({name} - {key['answer']}) <= {key.get('within', DEFAULT_WITHIN)}, "
        f"f'the key for {name} says {key['answer']}, but the cell gives {{{name}}}'"
        for name, key in options.get("check", {}).items()
    )
