"""Sphinx math renderer that writes MathML at build time, so no script is needed to read it."""

import re

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging
from sphinx.writers.html5 import HTML5Translator

from publish import pandoc

logger = logging.getLogger(__name__)
_seen: list[pandoc.Formula] = []
_rendered: dict[pandoc.Formula, str] = {}


def _formula(node: nodes.Element) -> pandoc.Formula:
    return node.astext(), isinstance(node, nodes.math_block)


def collect(app: Sphinx, doctree: nodes.document) -> None:
    for kind in (nodes.math, nodes.math_block):
        _seen.extend(map(_formula, doctree.findall(kind)))


def render(app: Sphinx, env: BuildEnvironment) -> None:
    _rendered.update(pandoc.formulas(_seen, "html", "--mathml"))


def visit(writer: HTML5Translator, node: nodes.Element) -> None:
    tex, display = _formula(node)
    found = re.search(r"<math.*</math>", _rendered[tex, display], re.DOTALL)
    if not found:
        logger.warning("cannot read the formula %s", tex, location=node)
    elif display:
        if node.get("number"):
            logger.warning("numbered equations are not supported", location=node)
        writer.body.append(f'<div class="formula" tabindex="0">{found[0]}</div>')
    else:
        writer.body.append(found[0])
    raise nodes.SkipNode


def setup(app: Sphinx) -> None:
    app.add_html_math_renderer("mathml", (visit, None), (visit, None))
    app.connect("doctree-read", collect)
    app.connect("env-updated", render)
