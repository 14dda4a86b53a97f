"""Have nbval run each page's cells against its recorded outputs, and run its starter code."""

import math
import os
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from publish import ROOT, BuildError
from publish.book import options
from publish.book.kernel import CORES
from publish.book.source import Source
from publish.check import recorded
from publish.files import write_whole

NBVAL = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "-p", "publish.check.nbval_plugin"]
NBVAL += ["--nbval", "--nbval-current-env", "-vv", "--color=no", "--junit-xml=report.xml"]
QUIET = (
    "import contextlib, io; _quiet = contextlib.redirect_stderr(io.StringIO()); _quiet.__enter__()"
)
LOUD = "_quiet.__exit__(None, None, None)"
# The starters run last, with the names put back as they were before the first exercise. Data is
# copied, since a solution may add to a table in place.
REMEMBER = """\
def _copied(name, value):
    import copy
    try:
        return value if name in get_ipython().user_ns_hidden else copy.deepcopy(value)
    except Exception:  # a module, an open file
        return value
_names = globals().get('_names') or {n: _copied(n, v) for n, v in list(globals().items())}"""
RESTORE = """\
for _name in set(globals()) - set(_names) - {'_names'}:
    del globals()[_name]
globals().update(_names)"""

Run = tuple[str, list[NotebookNode]]  # a notebook's path and its cells


def run(sources: list[Source]) -> int:
    """Return the number of cells compared, or raise with every difference."""
    runs = [(f"{s.docname}.ipynb", [*compared_cells(s), *_student_cells(s)]) for s in sources]
    runs = sorted((each for each in runs if each[1]), key=lambda each: -len(each[1]))
    lanes: list[list[Run]] = [[] for _ in range(min(CORES, len(runs)))]
    for each in runs:
        min(lanes, key=lambda lane: sum(len(cells) for _, cells in lane)).append(each)
    with ThreadPoolExecutor() as pool:
        faults = [fault for found in pool.map(_run_lane, lanes) for fault in found]
    faults += [fault for source in sources for fault in [*_unread(source), *_lax_keys(source)]]
    if faults:
        raise BuildError("\n\n".join(dict.fromkeys(faults)))
    return sum(bool(cell.execution_count) for _, cells in runs for cell in cells)


def compared_cells(source: Source) -> list[NotebookNode]:
    """The page's cells with their recorded outputs. nbval compares only cells with a count."""
    records = recorded.read(source)
    if len(records) != len(source.cells):
        raise BuildError(
            f"{source.path}: {len(source.cells)} cells but {len(records)} recorded outputs. "
            "Run `make accept` and read the difference."
        )
    cells, parting = [], _parting(source) if _student_cells(source) else math.inf
    for cell, line, record in zip(source.cells, source.cell_lines, records, strict=True):
        place = source.place(line)
        if line >= parting:
            parting = math.inf
            cells.append(new_code_cell(REMEMBER, metadata={"at": place}))
        if re.search(r"#\s*(NBVAL_|PYTEST_VALIDATE_)", cell.source):
            raise BuildError(f"{place}: a cell may not opt out of nbval")
        cells += _runnable(cell, place, execution_count=1, outputs=[*map(_output, record.texts)])
        if assertions := _key_assertions(cell):
            cells.append(new_code_cell(assertions, metadata={"at": place}))
    return cells


def _parting(source: Source) -> float:
    """The line from which the student's notebook and the solved one differ."""
    own = (p.line for p in source.outline.pieces if p.kind == "starter" or p.solves)
    return min(own, default=math.inf)


def _student_cells(source: Source) -> list[NotebookNode]:
    """What Run All runs from there in the student's, up to the last starter that does anything."""
    cells = [new_code_cell(f"{REMEMBER}\n{RESTORE}", metadata={"at": source.path})]
    needed, own, parting = 0, iter(source.cells), _parting(source)
    for piece in source.outline.pieces:
        place = source.place(piece.line)
        if piece.kind == "cell" and (cell := next(own)) and not piece.solves:
            cells += _runnable(cell, place) if piece.line > parting else []
        elif piece.kind == "starter":
            cells.append(new_code_cell(piece.text, metadata={"at": place}))
            needed = needed if piece.only_blanks else len(cells)
    return cells[:needed]


def _runnable(cell: NotebookNode, place: str, **expected: object) -> list[NotebookNode]:
    tags = options.tags(cell.metadata)
    if "skip-execution" in tags:
        return []
    metadata = {"at": place, "tags": sorted(tags & {"raises-exception"})}
    run = new_code_cell(cell.source, metadata=metadata, **expected)
    if "remove-stderr" not in tags:
        return [run]
    return [new_code_cell(QUIET, metadata=metadata), run, new_code_cell(LOUD, metadata=metadata)]


def _output(recorded_text: tuple[str, str]) -> NotebookNode:
    kind, text = recorded_text
    if kind == "raised":
        name, _, value = text.partition(": ")
        return new_output("error", ename=name, evalue=value, traceback=[])
    if kind == "printed":
        return new_output("stream", name="stdout", text=text)
    return new_output("display_data", {"text/plain": text})


def _key_assertions(cell: NotebookNode) -> str:
    """Code that fails unless the values that a cell has set are those in its answer key."""
    return "\n".join(
        f"assert abs({name} - {key['answer']}) <= {options.within(key)}, "
        f"f'the key for {name} says {key['answer']}, but the cell gives {{{name}}}'"
        for name, key in cell.metadata.get("check", {}).items()
    )


def _lax_keys(source: Source) -> Iterator[str]:
    for cell, line in zip(source.cells, source.cell_lines, strict=True):
        for name, key in cell.metadata.get("check", {}).items():
            within = options.within(key)
            limit = max(0.02, abs(key["answer"]) / 10)
            passed = [
                wrong for wrong in key.get("mistakes", {}) if abs(wrong - key["answer"]) <= within
            ]
            if within > limit or passed:
                fault = f"the mistake {passed[0]}" if passed else f"answers off by over {limit:g}"
                yield f"{source.place(line)}: `within: {within}` of {name} would pass {fault}"


def _unread(source: Source) -> Iterator[str]:
    cells = zip(source.cells, source.cell_lines, recorded.read(source), strict=True)
    for cell, line, record in cells:
        if record.code != recorded.code_digest(cell.source):
            yield (
                f"{source.place(line)}: this code is not the recorded code. "
                "Run `make accept` and reread the text that it lists."
            )


def _run_lane(lane: list[Run]) -> list[str]:
    """What nbval found wrong."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for path, cells in lane:
            write_whole(Path(folder, path), nbformat.writes(new_notebook(cells=cells)).encode())
        alone = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1", "PYTHONPATH": str(ROOT)}
        result = subprocess.run(
            [*NBVAL, *(path for path, _ in lane)],
            cwd=folder,
            env=os.environ | alone,
            capture_output=True,
            encoding="utf-8",
        )
        report = Path(folder, "report.xml")
        cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
    cells = [cell for _, own in lane for cell in own]
    if len(cases) != len(cells):
        raise BuildError(
            f"nbval ran {len(cases)} of {len(cells)} cells\n{result.stdout}{result.stderr}"
        )
    if (error := next((e for case in cases for e in case.iter("error")), None)) is not None:
        raise BuildError(f"nbval {error.get('message')}")  # Not a cell's fault: none could run.
    return [
        f"{cell.metadata.at}: {_plain(fault.text or fault.tag)}"
        for cell, case in zip(cells, cases, strict=True)
        for fault in case
    ]


def _plain(report: str) -> str:
    """nbval's report without colours or its cell number, which is not the page's."""
    return re.sub(r"#x1B\[[\d;]*m|(?<=\n)Cell \d+: ", "", report)
