"""The pages that _toc.yml lists, in reading order."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

import yaml
from sphinx.util.matching import patmatch
from sphinx_external_toc.api import FileItem, GlobItem, SiteMap
from sphinx_external_toc.parsing import MalformedError, parse_toc_data

from publish import ROOT, BuildError
from publish.book.source import Source, read_text
from publish.files import project_files

SUFFIXES = (".md", ".ipynb")


def load(toc: Path = ROOT / "_toc.yml") -> list[Source]:
    try:
        site_map = parse_toc_data(yaml.safe_load(read_text(toc)))
    except (yaml.YAMLError, MalformedError) as error:
        raise BuildError(f"{toc.name}: {error}") from None
    present = [name for name in project_files() if name.endswith(SUFFIXES)]
    entries = _entries(site_map, site_map.root.docname, present)
    paths = list(dict.fromkeys(_file_of(entry, present, toc) for entry in entries))
    stems = Counter(Path(path).stem for path in paths)
    sources = []
    for path in paths:
        stem = Path(path).stem
        name = stem if stems[stem] == 1 else path.rpartition(".")[0].replace("/", "-")
        sources.append(_parsed(path, name, read_text(ROOT / path)))
    return sources


@lru_cache(maxsize=256)  # for `make serve`
def _parsed(path: str, name: str, text: str) -> Source:
    source = Source(path, name, text)
    source.validate()
    return source


def left_out(sources: list[Source]) -> list[str]:
    """Files in chapters/ that look like pages but are in no output."""
    pages = {name for name in project_files(ROOT / "chapters") if name.endswith(SUFFIXES)}
    included = "\n".join(re.findall(r"\{include\}.*", "".join(source.text for source in sources)))
    strays = pages - {source.path for source in sources}
    return sorted(path for path in strays if Path(path).name not in included)


def unlinked(text: str, source: Source, absent: list[str]) -> str:
    """`text` with links to left-out pages as plain words, so that any page can be dropped."""

    def words(link: re.Match[str]) -> str:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(source.path), link[2]))
        if path not in absent:
            return link[0]
        title = re.search(r"^# (.*)", read_text(ROOT / path), re.MULTILINE)
        return link[1] or f"「{title[1] if title else Path(path).stem}」"

    return re.sub(r"\[([^\]]*)\]\(([^)\s]+\.(?:md|ipynb))\)", words, text)


def _entries(site_map: SiteMap, entry: str, present: list[str]) -> Iterator[str]:
    yield entry
    for tree in site_map[entry].subtrees if entry in site_map else []:
        found: list[str] = []
        for item in tree.items:
            if isinstance(item, FileItem):
                found.append(str(item))
            elif isinstance(item, GlobItem):
                found += sorted(path for path in present if patmatch(path.rpartition(".")[0], item))
        for child in reversed(found) if tree.reversed else found:
            yield from _entries(site_map, child, present)


def _file_of(entry: str, present: list[str], toc: Path) -> str:
    found = [path for path in present if entry in (path, path.rpartition(".")[0])]
    if len(found) == 1:
        return found[0]
    lines = read_text(toc).split("\n")
    line = next((number for number, text in enumerate(lines, 1) if entry in text), 1)
    fault = f"could be {' or '.join(found)}" if found else "has no .md or .ipynb file"
    raise BuildError(f"{toc.name}:{line}: the page {entry} {fault}")
