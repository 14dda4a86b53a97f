"""What an instructor sets in _config.yml."""

import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

import yaml

from publish import ROOT, BuildError
from publish.book.source import Source, read_text

COURSE_FIELDS = ("name", "instructor", "term")

Released = bool | frozenset[str]  # all pages, none, or those with these names


@dataclass(frozen=True)
class Settings:
    title: str
    show_solutions: Released
    course: list[str]
    bibliography: str  # the text of the .bib files
    address: str  # of the site, ending in a slash, if it is known
    colab: str  # the GitHub repository to which the workflow publishes the notebooks, if any

    @property
    def byline(self) -> str:
        return " · ".join([self.title, *self.course])


class StrictLoader(yaml.BaseLoader):
    """Keeps every value as typed, so a term of 2027.10 is no number. Refuses a repeated key."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        lines: dict[str, int] = {}
        for key, _ in node.value:
            name, line = str(key.value), key.start_mark.line + 1
            if name in lines:
                raise BuildError(
                    f"_config.yml:{line}: {name} is also set on line {lines[name]}. Keep one."
                )
            lines[name] = line
        return super().construct_mapping(node, deep)


def load(sources: list[Source], path: Path = ROOT / "_config.yml") -> Settings:
    try:
        config = yaml.load(read_text(path), StrictLoader)
    except yaml.YAMLError as error:
        raise BuildError(f"_config.yml must be valid YAML: {error}") from None
    released = _released(config.get("show_solutions", "missing"), sources)
    course = config.get("course") or {}
    known = isinstance(course, dict) and set(course) <= set(COURSE_FIELDS)
    if not known or not all(isinstance(value, str) for value in course.values()):
        raise BuildError(f"_config.yml: course takes {', '.join(COURSE_FIELDS)}, each in quotes")
    values = [" ".join(course.get(field, "").split()) for field in COURSE_FIELDS]
    listed = config.get("bibtex_bibfiles") or []
    files = [ROOT / name for name in ([listed] if isinstance(listed, str) else listed)]
    bibliography = "".join(read_text(file) for file in files if file.is_file())
    title, course = config.get("title", ""), [*filter(None, values)]
    colab = os.environ.get("COLAB_REPOSITORY", "")
    return Settings(title, released, course, bibliography, _address(config), colab)


def _released(typed: Any, sources: list[Source]) -> Released:
    """There is no default, so that a misspelt key cannot publish the solutions."""
    if str(typed).lower() in ("true", "false"):
        return typed.lower() == "true"
    if not isinstance(typed, list):
        raise BuildError(
            "_config.yml: show_solutions must be true or false, or a list of pages such as "
            f"[feedback, compas], but is {typed or 'empty'}"
        )
    spellings = {
        spelling: source.name
        for source in sources
        for spelling in (source.path, source.docname, PurePosixPath(source.path).name)
        if spelling.count("/") or spelling.startswith(f"{source.name}.")
    } | {source.name: source.name for source in sources}
    for page in typed:
        if str(page) not in spellings:
            names = ", ".join(source.name for source in sources)
            raise BuildError(f"_config.yml: show_solutions lists {page}, but the pages are {names}")
    return frozenset(spellings[page] for page in typed)


def _address(config: dict[str, Any]) -> str:
    """The Pages workflow knows the site's address; otherwise it is Jupyter Book's setting."""
    address = os.environ.get("SITE_URL") or (config.get("html") or {}).get("baseurl") or ""
    if address and not re.fullmatch(r"https?://\S+", address):
        raise BuildError(f"_config.yml: html.baseurl must start with https://, but is {address}")
    return address and f"{address.rstrip('/')}/"
