"""The options that a cell may have. myst-nb ignores a misspelt one, so they are checked here."""

from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

DEFAULT_WITHIN = 0.005

NUMBER = int | float
KEY = {"answer": NUMBER, "hint": str, "within": NUMBER, "fraction": bool, "mistakes": dict}
CELL = {"tags": list, "check": dict, "mystnb": dict}
# Jupyter's own, which jupytext carries into a Markdown page.
JUPYTER = ["collapsed", "deletable", "editable", "id", "jupyter", "scrolled", "slideshow"]
SHOWN = {
    "figure": dict.fromkeys(["name", "caption", "align", "classes", "caption_before"], object),
    "image": dict.fromkeys(["alt", "width", "height", "scale", "align", "classes"], object),
    **dict.fromkeys(["code_prompt_show", "code_prompt_hide", "markdown_format"], str),
    **dict.fromkeys(["output_stderr", "text_lexer", "error_lexer"], str),
    **dict.fromkeys(["number_source_lines", "merge_streams", "scroll_outputs"], bool),
    **dict.fromkeys(["remove_code_source", "remove_code_outputs"], bool),
}
TAGS = [
    *(f"{verb}-{part}" for verb in ("hide", "remove") for part in ("cell", "input", "output")),
    *("remove-stderr", "remove-stdout", "raises-exception", "skip-execution", "web-only"),
]


def tags(options: dict[str, Any]) -> set[str]:
    """A cell's tags, in one spelling."""
    found = {str(tag).replace("_", "-") for tag in options.get("tags", [])}
    removals = {"remove_code_source": "remove-input", "remove_code_outputs": "remove-output"}
    return found | {tag for key, tag in removals.items() if options.get("mystnb", {}).get(key)}


def within(key: dict[str, Any]) -> float:
    """An answer's tolerance. The default shrinks with a small answer, or 0 would pass for 0.004."""
    return key.get("within", min(DEFAULT_WITHIN, abs(key["answer"]) / 10) or DEFAULT_WITHIN)


def faults(options: dict[str, Any], *, typed: bool) -> Iterator[str]:
    """What is wrong with one cell's options. Stop at the first: later ones assume it is right.

    Unless they were `typed`, they may hold anything that an editor stores.
    """
    ours = {k: v for k, v in options.items() if k in CELL or (typed and k not in JUPYTER)}
    yield from _misfits(ours, CELL, "the cell's options")
    yield from _misfits(options.get("mystnb", {}), SHOWN, "mystnb")
    for tag in sorted(tags(options) - set(TAGS)):
        for meant in get_close_matches(tag, TAGS, n=1, cutoff=0.8):
            yield f"unknown tag {tag!r}; did you mean {meant}?"
    for name, key in options.get("check", {}).items():
        yield from _misfits(key, KEY, name)
        if not {"answer", "hint"} <= set(key):
            yield f"{name} needs an answer and a hint"
        if within(key) <= 0:
            yield f"`within` of {name} must be above 0"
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
