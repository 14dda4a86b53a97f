"""Have nbval run the pages' cells and compare their text with the recorded outputs."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.etree import ElementTree

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook, new_output

from publish import BuildError, lanes, options, recorded
from publish.pages import Page

TEXT_ONLY = 'get_ipython().display_formatter.active_types = ["text/plain"]'
NBVAL = [sys.executable, "-m", "pytest", "-p", "nbval.plugin", "--nbval", "--nbval-current-env"]


def run(pages: list[Page]) -> int:
    """Return the number of cells compared, or raise with every difference."""
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(_run_lane, lanes.split([page for page in pages if page.cells])))
    if faults := [fault for _, found in results for fault in found]:
        raise BuildError("\n\n".join(faults))
    return sum(compared for compared, _ in results)


def write_notebook(pages: list[Page], path: Path) -> list[NotebookNode]:
    """Join pages to their recorded outputs. nbval compares only cells with a count."""
    cells = []
    for page in pages:
        cells.append(
            new_code_cell(lanes.RESET.format(display=TEXT_ONLY), metadata={"at": page.path})
        )
        for cell, line, record in zip(
            page.cells, page.cell_lines, recorded.read(page), strict=True
        ):
            place = {"at": f"{page.path}:{line}"}
            if re.search(r"#\s*(NBVAL_|PYTEST_VALIDATE_)", cell.source):
                raise BuildError(f"{place['at']}: a cell may not opt out of nbval")
            outputs = [
                new_output("stream", name="stdout", text=text)
                if kind == "printed"
                else new_output("display_data", {"text/plain": text})
                for kind, text in record
            ]
            cells.append(
                new_code_cell(cell.source, execution_count=1, outputs=outputs, metadata=place)
            )
            if assertions := options.key_assertions(cell.metadata):
                cells.append(new_code_cell(assertions, metadata=place))
    path.write_text(nbformat.writes(new_notebook(cells=cells)), encoding="utf-8")
    return cells


def _run_lane(lane: list[Page]) -> tuple[int, list[str]]:
    """How many cells nbval compared, and what it found wrong."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        cells = write_notebook(lane, Path(folder, "lane.ipynb"))
        result = subprocess.run(
            [*NBVAL, "-vv", "--color=no", "--junit-xml=report.xml", "lane.ipynb"],
            cwd=folder,
            env=lanes.environment() | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        report = Path(folder, "report.xml")
        cases = list(ElementTree.parse(report).iter("testcase")) if report.exists() else []
    if len(cases) != len(cells):
        raise BuildError(
            f"nbval ran {len(cases)} of {len(cells)} cells\n{result.stdout}{result.stderr}"
        )
    faults = [
        f"{cell.metadata.at}: {_plain(fault.text or fault.tag)}"
        for cell, case in zip(cells, cases, strict=True)
        for fault in case
    ]
    return sum(bool(cell.execution_count) for cell in cells), faults


def _plain(report: str) -> str:
    """nbval's report without colours or its cell number, which counts through the lane."""
    return re.sub(r"#x1B\[[\d;]*m|(?<=\n)Cell \d+: ", "", report)
