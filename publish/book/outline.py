"""A page's headings, paragraphs, cells and exercises with their lines, found without Sphinx."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin
from nbformat import NotebookNode

from publish import BuildError

PARSER = MarkdownIt().use(colon_fence_plugin).use(myst_block_plugin).use(dollarmath_plugin)
PARSER.disable("inline")
NOT_PROSE = {"code", "code-block", "sourcecode", "literalinclude", "include", "raw", "bibliography"}
NOT_PROSE |= {"book"}
NAMES_A_FILE = {"image", "figure", "glue:figure"}
OPTIONS = re.compile(r"---\n.*?^---\n|(?::[\w-]+:[^\n]*\n)*", re.DOTALL | re.MULTILINE)
SHOWN_OPTION = re.compile(r":?(?:alt|caption):(.*)")

Kind = Literal["heading", "exercise", "prose", "caption", "comment", "cell", "starter", "paste"]


@dataclass
class Piece:
    kind: Kind
    line: int
    text: str
    exercise: str = ""  # the label of the exercise that it states
    solves: str = ""  # the label of the exercise that it solves
    body_line: int = 0  # of a heading or an exercise: where what follows its title starts

    @property
    def only_blanks(self) -> bool:
        """Whether it is a starter that does no more than name the answers."""
        return bool(re.fullmatch(r"(\w+ = \.\.\.( +#.*)?\n)+", f"{self.text}\n"))


class Outline:
    def __init__(self, notebook: NotebookNode, place: Callable[[int], str]) -> None:
        self.pieces: list[Piece] = []
        self._place = place
        self._inside = {"exercise": "", "solution": ""}
        self._gate: tuple[str, int, int] | None = None  # its kind, line and depth
        self._left_open = False
        for cell, before in zip(notebook.cells, notebook.metadata.source_map, strict=True):
            if cell.cell_type == "markdown":
                self._markdown(cell.source, before + 1, 0)
            elif cell.cell_type == "code":
                if self._left_open:  # jupytext finds a cell even between ::: marks.
                    raise self._nested_cell(before + 1)
                self._add("cell", before + 1, cell.source)
                shown = cell.metadata.get("mystnb", {})
                for part, option in (("figure", "caption"), ("image", "alt")):
                    if isinstance(shown, dict) and isinstance(shown.get(part), dict):
                        self._add("caption", before + 1, str(shown[part].get(option, "")))
        if self._gate:
            kind, line, _ = self._gate
            raise BuildError(f"{place(line)}: {{{kind}-start}} has no {{{kind}-end}}")

    def _add(self, kind: Kind, line: int, text: str, body_line: int = 0) -> None:
        if text.strip() or kind in ("cell", "exercise"):
            states, solves = self._inside.values()
            self.pieces.append(Piece(kind, line, text, states, solves, body_line))

    def _markdown(self, text: str, first: int, depth: int) -> None:
        lines, done = text.split("\n"), 0
        kinds = ("heading_open", "fence", "colon_fence", "code_block", "myst_line_comment")
        for token in PARSER.parse(text):
            is_html_comment = token.type == "html_block" and token.content.startswith("<!--")
            if token.map and (token.type in kinds or is_html_comment):
                start, end = token.map
                self._paragraphs(lines[done:start], first + done)
                done = end
                if token.type == "heading_open":
                    kind: Kind = "prose" if any(self._inside.values()) else "heading"
                    self._add(kind, first + start, lines[start], first + end)
                elif token.type == "myst_line_comment":
                    for offset, comment in enumerate(token.content.split("\n")):
                        self._add("comment", first + start + offset, comment.strip())
                elif token.type.endswith("fence"):
                    self._fence(token, first + start, depth)
                    closed = end > start + 1 and token.markup in lines[end - 1]
                    self._left_open = not closed
        self._paragraphs(lines[done:], first + done)

    def _paragraphs(self, lines: list[str], first: int) -> None:
        text = "\n".join(lines)
        for paragraph in re.finditer(r"(?:^.*\S.*\n?)+", text, re.MULTILINE):
            self._add("prose", first + text.count("\n", 0, paragraph.start()), paragraph[0].strip())

    def _fence(self, token: Token, line: int, depth: int) -> None:
        directive = re.fullmatch(r"\{(.+?)\}(.*)", token.info.strip())
        if not directive:
            if token.type == "colon_fence":
                self._markdown(token.content, line + 1, depth + 1)
            elif token.info.strip() == "python" and self._inside["exercise"]:
                self._add("starter", line, token.content.strip("\n"))
            return
        name, argument = directive[1], directive[2].strip()
        if name == "code-cell":
            raise self._nested_cell(line)
        if name.startswith("glue"):
            self._add("paste", line, argument)
        if name in NOT_PROSE:
            return
        options = OPTIONS.match(token.content)[0]  # type: ignore[index]
        body_line, outside = line + 1 + options.count("\n"), dict(self._inside)
        kind, _, gate = name.partition("-")
        if kind in self._inside and gate:
            self._pass_gate(kind, gate, line, depth)
        if name in ("exercise", "exercise-start"):
            label = re.search(r"^:?label: *(\S+)", options, re.MULTILINE)
            self._inside["exercise"] = label[1] if label else f"line {line}"
            self._add("exercise", line, argument, body_line)
        elif kind == "solution":
            self._inside["solution"] = argument
        elif name not in NAMES_A_FILE:
            self._add("prose", line, argument)
        self._add("prose", line, " ".join(SHOWN_OPTION.findall(options)))
        self._markdown(token.content[len(options) :], body_line, depth + 1)
        if name in self._inside:
            self._inside = outside

    def _nested_cell(self, line: int) -> BuildError:
        return BuildError(
            f"{self._place(line)}: a {{code-cell}} runs only outside other blocks. "
            "Close the block above it, or for an exercise use {exercise-start} or {solution-start}."
        )

    def _pass_gate(self, kind: str, gate: str, line: int, depth: int) -> None:
        if gate == "start" and not self._gate:
            self._gate = kind, line, depth
        elif gate == "end" and self._gate and self._gate[::2] == (kind, depth):
            self._gate, self._inside[kind] = None, ""
        elif self._gate:
            open_kind, opened, _ = self._gate
            raise BuildError(
                f"{self._place(opened)}: {{{open_kind}-start}} has no {{{open_kind}-end}}"
            )
        else:
            raise BuildError(f"{self._place(line)}: {{{kind}-end}} has no {{{kind}-start}}")
