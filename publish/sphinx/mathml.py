"""Sphinx math renderer that writes MathML at build time, so no script is needed to read it."""

import re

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
    _rendered.update(pandoc.formulas(_seen, "html", "--mathml"))


def visit(writer: HTML5Translator, node: nodes.Element) -> None:
    tex, display = wanted = formula(node)
    if wanted not in _rendered:  # pasted from a cell after the pages were read
        _rendered.update(pandoc.formulas([wanted], "html", "--mathml"))
    found = re.search(r"<math.*</math>", _rendered[wanted], re.DOTALL)
    if not found:
        logger.warning(
            "cannot read the formula %s; docs/writing.md lists the TeX that is not known",
            tex,
            location=node,
        )
    elif display:
        number = equation_number(node, writer.builder.current_docname, writer.builder.env)
        writer.body.append(writer.starttag(node, "div", "", CLASS="equation"))
        writer.body.append(f'<div class="formula" tabindex="0">{found[0]}</div>')
        if number:
            writer.body.append(f'<span class="equation-number">({writer.encode(number)})</span>')
        writer.body.append("".join(map(link_to, node["ids"][:1])) + "</div>\n")
    else:
        writer.body.append(found[0])
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
    app.connect("doctree-read", collect)
    app.connect("env-updated", render)
