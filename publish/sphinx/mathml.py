"""Sphinx math renderer that writes MathML at build time, so no script is needed to read it."""

import re
from collections.abc import Iterable

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from publish import pandoc
from publish.sphinx import number_of
from publish.sphinx.study import link_to

logger = logging.getLogger(__name__)
_seen: list[pandoc.Formula] = []
_rendered: dict[pandoc.Formula, str] = {}


def formula(node: nodes.Element) -> pandoc.Formula:
    """As Sphinx reads it: bare rows are aligned, and a blank line starts another formula."""
    if isinstance(node, nodes.math):
        return node.astext().strip(), False
    parts = [
        rf"\begin{{aligned}}{part}\end{{aligned}}"
        if r"\\" in part and r"\begin" not in part
        else part
        for part in re.split(r"\n\s*\n", node.astext().strip())
    ]
    rows = r" \\ ".join(parts)
    return rf"\begin{{gathered}}{rows}\end{{gathered}}" if len(parts) > 1 else rows, True


def equation_number(node: nodes.Element, docname: str, env: BuildEnvironment) -> str:
    if tag := re.search(r"\\tag\{(.*?)\}", node.astext()):
        return tag[1]
    return number_of(node, "displaymath", docname, env) if node.get("number") else ""


def collect(app: Sphinx, doctree: nodes.document) -> None:
    for kind in (nodes.math, nodes.math_block):
        _seen.extend(map(formula, doctree.findall(kind)))


def render(app: Sphinx, env: BuildEnvironment) -> None:
    _convert(_seen)
    _seen.clear()


def check(document: nodes.document) -> None:
    """Before the page is written, since a build of the handouts alone writes none."""
    found = [*document.findall(nodes.math), *document.findall(nodes.math_block)]
    _convert(map(formula, found))  # those pasted from a cell after the pages were read
    for node in (node for node in found if not _rendered[formula(node)]):
        advice = "docs/writing.md lists the TeX that is not known"
        logger.warning("cannot read the formula %s; %s", formula(node)[0], advice, location=node)


def visit(writer: HTML5Translator, node: nodes.Element) -> None:
    _convert([formula(node)])
    mathml = _rendered[formula(node)]
    if isinstance(node, nodes.math_block):
        number = equation_number(node, writer.builder.current_docname, writer.builder.env)
        writer.body.append(writer.starttag(node, "div", "", CLASS="equation"))
        writer.body.append(f'<div class="formula" tabindex="0">{mathml}</div>')
        if number:
            writer.body.append(f'<span class="equation-number">({writer.encode(number)})</span>')
        writer.body.append("".join(map(link_to, node["ids"][:1])) + "</div>\n")
    else:
        writer.body.append(mathml)
    raise nodes.SkipNode


def _convert(wanted: Iterable[pandoc.Formula]) -> None:
    _rendered.update(pandoc.mathml(each for each in wanted if each not in _rendered))


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
    app.connect("doctree-read", collect)
    app.connect("env-updated", render)
