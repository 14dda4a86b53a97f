"""Batched pandoc calls: starting pandoc costs far more than converting a formula."""

import json
import re
import subprocess
from collections.abc import Iterable
from functools import cache
from importlib.metadata import distribution

SEPARATOR = "PANDOCBATCHSEPARATOR"

Formula = tuple[str, bool]  # the TeX, and whether it is displayed


@cache
def _executable() -> str:
    """The pinned pandoc. pypandoc itself would take the newest one on the machine."""
    return str(distribution("pypandoc_binary").locate_file("pypandoc/files/pandoc"))


def convert(text: str, source: str, target: str, *options: str) -> str:
    command = [_executable(), "--from", source, "--to", target, "--wrap=none", "--quiet", *options]
    return subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", check=True
    ).stdout


def _modern(tex: str) -> str:
    """Without what pandoc does not know: a tag, which the writers set, and plain TeX's fonts."""
    tex = re.sub(r"\\tag\*?\{[^{}]*\}", "", tex)
    return re.sub(r"\{\\(rm|bf|it|cal)\b\s*", r"\\math\1{", tex)


def formulas(wanted: Iterable[Formula], target: str, *options: str) -> dict[Formula, str]:
    unique, blocks = list(dict.fromkeys(wanted)), []
    if not unique:
        return {}
    for tex, display in unique:
        tex = _modern(tex)
        math = {"t": "Math", "c": [{"t": "DisplayMath" if display else "InlineMath"}, tex]}
        blocks += [{"t": "Plain", "c": [part]} for part in (math, {"t": "Str", "c": SEPARATOR})]
    document = {"pandoc-api-version": [1, 23], "meta": {}, "blocks": blocks}
    *pieces, _ = convert(json.dumps(document), "json", target, *options).split(SEPARATOR)
    return dict(zip(unique, map(str.strip, pieces), strict=True))


def mathml(wanted: Iterable[Formula]) -> dict[Formula, str]:
    """Empty for a formula that pandoc cannot read."""
    converted = formulas(wanted, "html", "--mathml").items()
    return {each: "".join(re.findall(r"(?s)<math.*</math>", html)) for each, html in converted}
